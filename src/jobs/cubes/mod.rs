//! Jobs that build a certificate. Each is one cube of an obligation.
//!
//! A result is a small certificate of its own under `results/`, so jobs share nothing that is written, and each
//! resumes as `prove` does. Merging checks every proof again.

mod merge;
mod plan;
mod split;
mod work;

pub(super) use split::CubeJobs;

//! Meets obligations: which formulas to solve, in which order, and on which threads. None of this is trusted.
//!
//! Every claim comes down to obligations (`planning`), and each of those to cubes (`conquer`), whether
//! they are solved here, as jobs, or by a solver elsewhere. The certificate is the only state: a run
//! that resumes reads it, and carries on from there.

mod batch;
pub(crate) mod bound;
mod conquer;
mod cubes;
mod driver;
mod easy_witnesses;
mod effort;
mod export;
mod flows;
mod import;
mod ladder;
mod list;
mod mirror;
mod planning;
mod probe;
mod problem;
mod spectrum;
mod sweep;
#[cfg(test)]
mod tests;
mod topic;

pub(crate) use conquer::conquer;
pub(crate) use driver::Driver;
pub(crate) use driver::best_obligation;
pub use export::Export;
pub use import::{SolverAnswer, import};
pub(crate) use list::extend_list;
pub use list::{ListOptions, list};
pub use mirror::{MirrorOptions, mirror};
pub(crate) use problem::{Problem, check_listed};
pub use spectrum::prove;
pub use topic::Topic;

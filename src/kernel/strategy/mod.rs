//! The claim of a *strategy*: a position has this outcome, by answers that are written out.
//!
//! The answers are replayed against every reply. No formula is involved.

pub(crate) mod answers;
pub(crate) mod blocking;
pub(crate) mod check;
mod facts;

pub(crate) use facts::{Facts, who_wins};

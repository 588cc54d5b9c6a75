//! The claim of a *spectrum*: for each count that it asks about, whether a penult has that many tokens.
//!
//! A count is witnessed by a penult, or refuted with a range that holds it.

mod facts;
pub(super) mod grammar;
mod statement;

pub(crate) use facts::{End, Facts, Settled};
pub(crate) use statement::Rows;

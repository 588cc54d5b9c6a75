//! Turns what a solver derived into a small LRAT proof.
//!
//! None of this is trusted: the LRAT checker reads the result afresh.

mod binary;
mod drat;
mod log;
mod propagator;
mod trim;

#[cfg(test)]
pub(crate) use binary::BinaryWriter;
pub(crate) use drat::convert_drat;
pub(crate) use log::{ClauseId, ProofLog};
pub(crate) use trim::write_trimmed;

//! Tak penults without a solver: families that follow a rule, and annealing.
//!
//! None of this is trusted: the penult verifier sees each position before it counts.

mod bitboard;
mod channel;
mod episodes;
mod family;
mod grid;
mod range;
mod search;
mod snake;
#[cfg(test)]
mod tests;
mod threats;
mod tune;
mod walk;

pub use family::{ConstructOptions, Family, construct};
pub(crate) use range::Range;
pub(crate) use search::anneal;
pub use search::{SearchOptions, search};
pub(crate) use threats::can_anneal;

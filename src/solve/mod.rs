//! Who wins. None of this is trusted: only a strategy that a checker accepts is a proof.

mod allowance;
mod arena;
mod duel;
mod engine;
mod finder;
mod induction;
pub(crate) mod journal;
mod key;
mod partisan;
mod shares;
mod solution;
mod solving;
mod strategy;
mod table;
#[cfg(test)]
mod tests;
mod wording;

pub use duel::{Advice, Basis, Duel};
pub(crate) use finder::Finder;
pub use solution::Solution;
pub(crate) use solution::{Finding, Method};
pub(crate) use solving::check_has_result;
pub use solving::{SolveOptions, solve};

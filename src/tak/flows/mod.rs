//! Finds flows of charge that rule out few tokens on one board. `docs/tuning.md` has the reasons for its figures.
//!
//! The best flows solve a linear programme with hundreds of millions of columns. It is a distribution over the
//! patterns of each window, such that neighbours agree on their overlap. So it is solved by messages between
//! neighbours, in rounds at a falling temperature. A round is one `pass` over all patterns, and then many sweeps over
//! a `core` of the cheapest. The work does not depend on the number of threads.
//!
//! `family` finds flows for infinitely many boards at once, with the same beliefs and tables.

mod annealing;
mod arithmetic;
mod beliefs;
mod core;
mod family;
mod lowest;
mod message;
mod network;
mod pass;
mod programme;
mod reading;
mod schedule;

pub(crate) use annealing::{Attempt, Outcome, Progress};
pub(crate) use programme::Programme;

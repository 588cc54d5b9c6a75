//! The claim that a *mirror strategy* wins every game.
//!
//! A game that beats it shows the claim to be false. A refutation shows that there is no such game.

pub(crate) mod check;
mod facts;
pub(super) mod formula;
pub(super) mod grammar;
mod strategy;

pub(crate) use facts::Facts;
pub use strategy::Mirror;

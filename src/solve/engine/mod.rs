//! Who wins a safe position, by depth-first search. `docs/who-wins.md` explains the method.
//!
//! Whoever leaves the safe positions loses, so the game is to add sites without completing a
//! *forbidden set*: a least set of sites that would make the position unsafe. Those sets are all that
//! the search knows of the rules. They soon fall into *parts* that share no site, and by the
//! Sprague–Grundy theorem only the nimber of each part matters.
//!
//! Sets of sites are bits in one word. The sites are the safe moves of the position at the start.

mod columns;
mod mirroring;
mod nimbers;
mod part;
mod worker;

pub(super) use columns::minimal;
pub(super) use mirroring::Permutation;
pub(super) use nimbers::Nimbers;
pub(super) use worker::{Finding, Halted, Node, Puzzle, Worker};

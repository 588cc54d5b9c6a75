//! The one list of the kinds of claim. Each `match` here only hands a claim to its own folder.
//!
//! To add a kind, give it a folder beside `spectrum/` and a variant of [`Claim`] and of [`Facts`]. Add its name to
//! `Claim::read`, and the compiler asks for the rest. It may also bring a kind of [`Exhibit`], or a kind of [`Goal`] with a row in [`ENCODINGS`].

mod claim;
mod encodings;
mod exhibit;
mod facts;
mod goal;

pub(crate) use claim::Claim;
pub(crate) use encodings::ENCODINGS;
pub(crate) use encodings::{Encoding, Function};
pub(crate) use exhibit::Exhibit;
pub(in crate::kernel) use facts::Evidence;
pub(crate) use facts::Facts;
pub(crate) use goal::Goal;

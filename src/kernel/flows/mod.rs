//! The refutation of few tokens on large Tak boards by *discharging*, in exact integers.
//!
//! Three times the tokens of a penult are spread over small windows as charge. Overlapping windows pass charge to each
//! other, by tables of flows that depend only on what both can see. No window ends with less than its worst pattern
//! would leave it, so those least charges add up to a bound. `encodings/tak-flows-1.md` has the proof for one board,
//! and `encodings/tak-families-1.md` for infinitely many at once.

pub(crate) mod bands;
mod case;
pub(crate) mod catalogue;
pub(crate) mod cells;
pub(crate) mod census;
pub(crate) mod charge;
pub(crate) mod check;
pub(crate) mod family;
pub(super) mod grammar;
pub(crate) mod kind;
pub(crate) mod layout;
pub(crate) mod pattern;
mod possible;
pub(crate) mod tables;

pub(crate) use case::Case;
pub(crate) use family::Family;

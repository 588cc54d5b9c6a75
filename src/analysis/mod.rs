//! What provers know about a game: its winning sets as bits, its turns, and its symmetries. None of it is trusted.

pub(crate) mod bits;
pub(crate) mod open_sets;
pub(crate) mod orbits;
pub(crate) mod paths;
pub(crate) mod symmetries;
mod turns;

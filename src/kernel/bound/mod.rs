//! The claim of a *bound*: for every n ≠ 5, an n×n Tak penult has at least ⌊(n − 2)(n + 6)/3⌋ tokens, less a gap.
//!
//! Flows of charge between windows give the bound, if refutations show that the windows' lists of patterns are
//! complete, and settle the corner cases and the small boards. Those flows are the families of `kernel::flows`, with
//! the proof in `encodings/tak-families-1.md`. A stored claim that names its gap has the `flows` of this folder instead,
//! with the proof in `encodings/tak-bound-1.md`.

mod facts;
pub(crate) mod flows;
pub(super) mod formula;
pub(super) mod grammar;
pub(crate) mod needs;
pub(crate) mod window;

pub(crate) use facts::Facts;

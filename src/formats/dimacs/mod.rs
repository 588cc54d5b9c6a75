//! DIMACS CNF, with comments that say what the formula means.

mod read;
mod write;

pub(crate) use read::{Exported, MAX_SIZE, Reader};
pub(crate) use write::{write, write_clauses};

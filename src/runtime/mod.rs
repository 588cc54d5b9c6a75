//! How work is carried out, followed and stopped, and how it writes files. Nothing here knows of a claim's prover.

pub(crate) mod cleanup;
pub(crate) mod destination;
pub(crate) mod memory;
pub(crate) mod options;
pub(crate) mod progress;
pub(crate) mod scratch;
pub(crate) mod solver_choice;
pub(crate) mod stop;

//! Formulas, and the checkers of their refutations. Nothing here knows of games.

pub(crate) mod cnf;
pub(crate) mod cover;
pub(crate) mod lrat;

use serde::Serialize;

/// How far one refutation has come.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Summary {
    pub proved: bool,
    pub symmetry_breaking: bool,
    pub cubes: usize,
    pub cubes_checked: usize,
    /// Those that the certificate names but the folder lacks.
    pub proofs_absent: usize,
    /// Of the accepted proofs.
    pub bytes: u64,
}

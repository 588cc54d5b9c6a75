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
    /// Whether it is by flows of charge, and not by one formula.
    pub flows: bool,
}

impl Summary {
    /// Of a refutation that needs all these parts. A part that was not begun is one open cube.
    pub(in crate::kernel) fn of_flows(parts: &[Option<&Self>]) -> Self {
        let begun = || parts.iter().flatten();
        Self {
            proved: parts.iter().all(|part| part.is_some_and(|part| part.proved)),
            symmetry_breaking: true,
            cubes: parts.iter().map(|part| part.map_or(1, |part| part.cubes)).sum(),
            cubes_checked: begun().map(|part| part.cubes_checked).sum(),
            proofs_absent: begun().map(|part| part.proofs_absent).sum(),
            bytes: begun().map(|part| part.bytes).sum(),
            flows: true,
        }
    }
}

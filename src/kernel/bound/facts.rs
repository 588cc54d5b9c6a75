//! A lower bound on the tokens of a Tak penult, for every square board.

use std::fmt;

use crate::kernel::logic::Summary;
use crate::kernel::words::size;

#[derive(Debug)]
pub(crate) struct Facts {
    /// What is claimed.
    pub(in crate::kernel) gap: usize,
    /// If the flows are accepted and all that they need refuted is, those refutations.
    pub(in crate::kernel) proofs: Option<Vec<Summary>>,
}

impl Facts {
    /// Nothing unless it is proved.
    pub(crate) fn gap(&self) -> Option<usize> {
        self.proofs.as_ref().map(|_| self.gap)
    }

    pub(in crate::kernel) fn write(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let gap = self.gap;
        let less = if gap > 0 { format!(" − {gap}") } else { String::new() };
        let bound = format!(
            "every n ≠ 5, an n×n Tak penult has at least ⌊(n − 2)(n + 6)/3⌋{less} blue squares"
        );
        let Some(proofs) = &self.proofs else {
            return writeln!(f, "Incomplete. It is not shown that for {bound}.");
        };
        let (count, bytes) = (proofs.len(), proofs.iter().map(|it| it.bytes).sum());
        writeln!(f, "Theorem. For {bound}.\n")?;
        writeln!(
            f,
            "Checked: the flows of charge between windows, in exact integers, with the step from n to n + 2;"
        )?;
        writeln!(
            f,
            "and {count} LRAT refutations ({}), for the lists of patterns, the corner cases and the boards below 10×10.",
            size(bytes)
        )?;
        writeln!(f, "That these give the theorem is a written proof: encodings/tak-bound-1.md.")
    }
}

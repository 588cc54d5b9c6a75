//! The result for a lower bound on every board.

use std::fmt;

use serde_json::Value;

use super::wrapper::wraps_judgement;
use crate::formats::results;
use crate::kernel::{Judgement, Verdict, bound};

/// What is proved about L(n) for every n.
///
/// It displays as text for a reader, and serialises as the object that `--json` prints.
#[derive(Clone, Debug)]
pub struct BoundReport {
    pub(crate) judgement: Judgement,
}

wraps_judgement!(BoundReport, Bound, bound::Facts);

impl BoundReport {
    /// The c for which it is proved that, for every n ≠ 5, an n×n Tak penult has at least
    /// ⌊(n − 2)(n + 6)/3⌋ − c tokens. Nothing if the evidence is incomplete or fails.
    #[must_use]
    pub fn gap(&self) -> Option<usize> {
        self.gaps()?.into_iter().max()
    }

    /// The same for the n that are 0, 1 and 2 modulo 3, one by one. [`Self::gap`] is the greatest of these.
    #[must_use]
    pub fn gaps(&self) -> Option<[usize; 3]> {
        self.facts().gaps().filter(|_| self.verdict() == Verdict::Proved)
    }

    fn json(&self) -> Value {
        results::judgement(&self.judgement)
    }
}

impl fmt::Display for BoundReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.judgement.write(f, Vec::new())
    }
}

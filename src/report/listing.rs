//! The result for a list.

use std::fmt;

use serde_json::Value;

use super::wrapper::wraps_judgement;
use crate::formats::results;
use crate::kernel::{Judgement, Position, Setting, list};

/// Penults, one for each class under the symmetries that preserve the question.
///
/// It displays as a summary without the positions, and serialises as the object that `--json` prints.
#[derive(Clone, Debug)]
pub struct Listing {
    pub(crate) judgement: Judgement,
    /// A solver found no other class, and was taken at its word.
    pub(crate) is_exhausted: bool,
}

wraps_judgement!(Listing, List, list::Facts);

impl Listing {
    /// The penults. Each has been checked, and is the one of its class whose text sorts first.
    #[must_use]
    pub fn positions(&self) -> &[Position] {
        &self.facts().penults
    }

    /// The board and its constraints.
    #[must_use]
    pub fn setting(&self) -> &Setting {
        self.facts().question.setting()
    }

    /// Whether no class is missing, if only by the solver's word.
    #[must_use]
    pub fn is_complete(&self) -> bool {
        self.is_exhausted || self.is_proved()
    }

    /// Whether a checked proof shows that no class is missing.
    #[must_use]
    pub fn is_proved(&self) -> bool {
        self.facts().is_proved()
    }

    fn json(&self) -> Value {
        let mut object = results::judgement(&self.judgement);
        object["complete"] = self.is_complete().into();
        object
    }
}

impl fmt::Display for Listing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.is_exhausted {
            return self.judgement.write(f, Vec::new());
        }
        writeln!(f, "Found {}.", self.facts().classes())?;
        writeln!(
            f,
            "Each penult is checked. The solver says that the list is complete, but no proof of that was checked."
        )
    }
}

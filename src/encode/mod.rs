//! From a question to a formula. This is trusted code: `encodings/` proves it right.
//!
//! A released encoding never changes by a clause, because stored proofs refer to clauses by number.
//! `tests::released_encodings_never_change` pins them. To tune one, add a version.

mod circuit;
mod counter;
mod elimination;
mod reach;
mod region;
mod symmetry;
mod tak;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use circuit::Circuit;
use counter::Counter;
pub(crate) use counter::Tally;
pub(crate) use region::Region;
use symmetry::SymmetryBreaking;
pub(crate) use symmetry::from_centre;

use crate::Question;
use crate::claim::Span;
use crate::cnf::{Formula, Lit, Var};
use crate::game::{Board, Site};

/// The variable that says whether a site holds a token. It is the same in every encoding.
pub(crate) fn site_var(site: Site) -> Var {
    Var::from_index(site.index())
}

pub(crate) fn token(site: Site) -> Lit {
    site_var(site).positive()
}

/// A range that starts above this share of the sites lies above most penults, so its lower limit
/// is what the solver must reason about.
const DENSE_PERCENT: usize = 55;

/// All that determines a formula besides the question. Every value is sound on every board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Encoding {
    name: Name,
    version: Version,
    counter: Counter,
    symmetry: SymmetryBreaking,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Name {
    TakElimination,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, serde_repr::Serialize_repr, serde_repr::Deserialize_repr,
)]
#[repr(u8)]
enum Version {
    One = 1,
}

/// A formula, and the token counts that it happens to compute.
pub(crate) struct Encoded {
    pub formula: Formula,
    pub tally: Tally,
}

impl Encoding {
    /// The choice that measured best. Unlike the encodings, it may change between releases.
    pub(crate) fn best_for(question: &Question, break_symmetry: bool) -> Self {
        let dense = 100 * question.span().min > DENSE_PERCENT * question.board().site_count();
        let (counter, symmetry) = if dense {
            (Counter::Lines, SymmetryBreaking::LexLeader)
        } else {
            (Counter::Halving, SymmetryBreaking::LightestHalf)
        };
        let symmetry = if break_symmetry { symmetry } else { SymmetryBreaking::None };
        Self { name: Name::TakElimination, version: Version::One, counter, symmetry }
    }

    pub(crate) fn is_known(name: &str, version: u64) -> bool {
        Name::deserialize(Value::from(name)).is_ok()
            && Version::deserialize(Value::from(version)).is_ok()
    }

    pub(crate) fn breaks_symmetry(self) -> bool {
        self.symmetry != SymmetryBreaking::None
    }

    /// A formula that is satisfiable exactly when the board has a penult whose count lies in `span`.
    ///
    /// The span must end within the number of sites.
    pub(crate) fn encode(self, board: Board, span: Span) -> Encoded {
        let Self { name: Name::TakElimination, version: Version::One, counter, symmetry } = self;
        let mut circuit = Circuit::new(board);
        let mut tally = Tally::new(board, true, span);
        tak::require_penult(&mut circuit, board);
        counter.limit(&mut circuit, &mut tally, board, span);
        symmetry.impose(&mut circuit, &mut tally, board);
        Encoded { formula: circuit.finish(), tally }
    }
}

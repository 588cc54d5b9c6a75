//! What an encoding gives.

use super::counter::Tally;
use crate::kernel::logic::cnf::{Formula, Lit};

/// A formula, and the literals by which a prover splits it and reads its models. No proof depends on those.
#[derive(Default)]
pub(crate) struct Encoded {
    pub formula: Formula,
    /// For penults: the token counts that the formula happens to compute.
    pub tally: Option<Tally>,
    /// For `tak-euler`.
    pub classes: Classes,
    /// For a mirror strategy: the opponent's last move is on each site, and in each row of the grid.
    pub moves: Vec<Lit>,
    pub rows: Vec<Lit>,
    /// For a window: what its pattern has in each place.
    pub slots: Vec<Slot>,
}

/// For each side: its class is at least 1, and it is 2.
pub(crate) type Classes = Vec<[Lit; 2]>;

/// Each character that may stand there, with the literal that says that it does.
pub(crate) type Slot = Vec<(u8, Lit)>;

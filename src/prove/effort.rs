//! How many conflicts each kind of attempt may take. `docs/tuning.md` has the measurements.
//!
//! Budgets never count seconds, so that every run takes the same course on every machine.

use crate::Board;

/// After this many conflicts a cube splits. It bounds a solver's memory, and the work that a crash loses.
const CUBE_BUDGET: u32 = 500_000;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Effort {
    /// For one window of a known penult.
    pub window: u32,
    /// For a penult that the half-turn preserves.
    pub symmetric: u32,
    /// For a formula as a whole, before it is split.
    pub whole: u32,
    /// For one of the weaker lower bounds that an unfinished run reports.
    pub rung: u32,
    pub cube: u32,
    /// How many times a formula is split at the outset. A cube that splits later wastes its budget.
    pub depth: usize,
}

impl Effort {
    /// The hardest refutation costs about five times more for each step in the side of a square.
    pub(crate) fn for_board(board: Board) -> Self {
        let steps_past_8 = u32::try_from((board.site_count() + 8).isqrt().saturating_sub(8)).unwrap_or(u32::MAX);
        let scaled = |at_8: u32| at_8.saturating_mul(4_u32.saturating_pow(steps_past_8)).min(CUBE_BUDGET);
        let k = |name, default| crate::knob(name, default) as u32;
        Self {
            window: k("WINDOW", 500),
            symmetric: scaled(k("SYM", 1000)),
            whole: if steps_past_8 == 0 { CUBE_BUDGET } else { scaled(k("WHOLE", 1000)) },
            rung: scaled(2000),
            cube: CUBE_BUDGET,
            depth: crate::knob("DEPTH", (steps_past_8 as usize).clamp(1, 5)),
        }
    }
}

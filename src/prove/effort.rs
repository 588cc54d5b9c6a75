//! How much each kind of attempt may cost. `docs/tuning.md` has the reasons.
//!
//! Budgets count conflicts and steps, never seconds, so that every run takes the same course.

use crate::kernel::{Claim, Counter, Obligation};
use crate::tak::can_anneal;

/// After this many conflicts a cube splits. It bounds a solver's memory, and the work that a crash loses.
const CUBE_BUDGET: u32 = 1_000_000;

/// The same for `tak-euler`, which is used on larger boards, where a conflict takes longer.
const WEIGHED_CUBE_BUDGET: u32 = 400_000;

/// Conflicts for a formula that is only tried in passing.
pub(super) const HASTY: u32 = 10_000;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Effort {
    /// Rounds of annealing, each four times as long as the one before. With none, no family is used either.
    pub rounds: u32,
    /// Conflicts for one window of a known penult.
    pub window: u32,
    /// For `tak-euler`, and for the other encodings.
    pub weighed: Budgets,
    pub plain: Budgets,
}

/// In conflicts.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Budgets {
    /// For a formula as a whole, before it is split.
    pub whole: u32,
    /// For one of the weaker lower bounds that an unfinished run reports.
    pub rung: u32,
    pub cube: u32,
    /// How many times a formula is split at the outset. A cube that splits later wastes its budget.
    pub depth: usize,
}

impl Effort {
    /// Budgets grow with the board a little more slowly than its hardest refutation does.
    pub(crate) fn for_claim(claim: &Claim) -> Self {
        let board = claim.setting().board();
        let is_mirror = matches!(claim, Claim::Mirror(_));
        if is_mirror || !can_anneal(board) {
            // These have small formulas, whose cost depends little on the size of the board.
            let (whole, depth) =
                if is_mirror { (CUBE_BUDGET / 10, 1) } else { (CUBE_BUDGET / 4, 2) };
            let plain = Budgets { whole, rung: 10_000, cube: CUBE_BUDGET, depth };
            return Self { rounds: 0, window: 500, weighed: plain, plain };
        }
        // The side of a square that is about as hard. A long thin board is easier than its area suggests.
        let side = (board.site_count() + 8).isqrt().min(board.rows().min(board.cols()) + 2);
        let steps_past_8 = u32::try_from(side.saturating_sub(8)).unwrap_or(u32::MAX);
        let scaled = |at_8: u32, growth: u32, most| {
            at_8.saturating_mul(growth.saturating_pow(steps_past_8)).min(most)
        };
        let plain = Budgets {
            whole: if side <= 8 { CUBE_BUDGET } else { scaled(250, 4, CUBE_BUDGET) },
            rung: scaled(1000, 4, CUBE_BUDGET),
            cube: CUBE_BUDGET,
            depth: match side {
                ..=10 => 1,
                11 => 3,
                _ => 5,
            },
        };
        let cube = WEIGHED_CUBE_BUDGET;
        let weighed = Budgets {
            whole: if side <= 10 { cube } else { scaled(250, 2, cube) },
            rung: scaled(125, 2, cube),
            cube,
            // The first four are by the classes of the sides.
            depth: (side.saturating_sub(13) * 3 / 2 + 4).min(10),
        };
        Self { rounds: steps_past_8.clamp(1, 4) + 1, window: 500, weighed, plain }
    }

    pub(crate) fn budgets(self, obligation: &Obligation) -> Budgets {
        let (_, parameters) = obligation.encoding();
        if parameters.is_some_and(|parameters| parameters.counter == Counter::Shells) {
            self.weighed
        } else {
            self.plain
        }
    }

    /// For `split`, which should not do the work that it is there to hand out.
    pub(super) fn hasty(self) -> Self {
        let [weighed, plain] =
            [self.weighed, self.plain].map(|budgets| Budgets { whole: HASTY, ..budgets });
        Self { rounds: self.rounds.min(4), weighed, plain, ..self }
    }
}

//! The two stages of an attempt, and how the weight of Euler's formula moves.

/// Charges and temperatures are in thirds of a token.
pub(super) struct Stage {
    pub has_colours: bool,
    pub temperature: f32,
    /// For each round.
    pub cooling: f32,
    /// For each window: the choices of symbols that are told apart by details, and the patterns of its core.
    pub detailed: usize,
    pub cheapest: usize,
    pub leash: f32,
    /// The first rounds have no sweeps. The bound is looked at from a later round on, and for no more than so many.
    pub unswept: usize,
    pub first_look: usize,
    pub most_rounds: usize,
}

pub(super) const PLAIN: Stage = Stage {
    has_colours: false,
    temperature: 0.15,
    cooling: 0.85,
    detailed: 1200,
    cheapest: 1000,
    leash: 0.45,
    unswept: 4,
    first_look: 8,
    most_rounds: 16,
};

pub(super) const COLOURED: Stage = Stage {
    has_colours: true,
    temperature: 0.03,
    cooling: 0.87,
    detailed: 2000,
    cheapest: 1500,
    leash: 0.2,
    unswept: 0,
    first_look: 2,
    most_rounds: 60,
};

/// The weight starts at 10.5, and first moves by 2. The unit is that of a file of flows.
pub(super) const EULER: i32 = 10_752;
const EULER_STEP: i32 = 2048;

/// How often a stalled attempt goes on with colours, before its cube is split.
pub(super) const RETRIES: usize = 5;

/// How the weight should move if the formula has this sum, which is the slope of the bound. Nothing if it is about 0.
pub(super) fn euler_step(sum: f32, last: Option<i32>) -> Option<i32> {
    let sign = if sum > 0.0 { 1 } else { -1 };
    let size = last
        .map_or(EULER_STEP, |last| if last.signum() == sign { last.abs() } else { last.abs() / 2 });
    (sum.abs() > 0.3).then_some(sign * size)
}

//! One thread of `search`: it starts afresh again and again, and improves each start, or
//! the best so far, by annealing first the whole board and then one window at a time.

use fastrand::Rng;

use super::bitboard::Bitboard;
use super::snake;
use super::walk::{HOT, Schedule, WARM, Walker, pick};
use crate::kernel::{Position, Setting};
use crate::runtime::stop::Stop;

/// Up to about this many cells, annealing finds the best structure from an empty board.
const SMALL_BOARD: usize = 200;

/// Runs until `stop` is raised. `improve` gets each penult that is this thread's smallest so far.
pub(super) fn run<const WORDS: usize>(
    setting: &Setting,
    known: Option<&Position>,
    seed: u64,
    stop: &Stop,
    improve: &dyn Fn(Position),
) {
    let Some(walker) = Walker::<WORDS>::new(setting) else { return };
    let (board, rng) = (walker.board, &mut Rng::with_seed(seed));
    let mut fewest = usize::MAX;
    let mut visit = |tokens: Bitboard<WORDS>| {
        if tokens.count() < fewest {
            fewest = tokens.count();
            improve(walker.position(tokens));
        }
    };
    let mut champion = known.map(|known| (known.token_count(), Walker::bits(known)));
    for episode in (1_usize..).take_while(|_| !stop.is_raised()) {
        // Every second episode is of the shortest kind, every fourth of the next, and so on. So each
        // length gets an equal share of the time, whichever suits the board.
        let scale = 1 << episode.trailing_zeros().min(7);
        let whole = |per_cell, heat| {
            Schedule::whole(board, steps(per_cell * scale, board.site_count()), heat)
        };
        let mut tokens = match champion {
            Some((_, tokens)) if episode % 3 == 0 => tokens,
            _ if board.site_count() <= SMALL_BOARD && episode % 3 == 2 => {
                walker.walk(walker.start, &whole(200, HOT), rng, stop, &mut visit)
            }
            _ => walker.walk(
                snake::good_start(&walker, rng, stop),
                &whole(25, WARM),
                rng,
                stop,
                &mut visit,
            ),
        };
        let penalty = if setting.is_constrained() { pick(rng, &(1..4)) } else { 1 };
        for _ in (0..scale * board.site_count().max(256) / 1024).take_while(|_| !stop.is_raised()) {
            let (rows, cols) = (window(rng, board.rows()), window(rng, board.cols()));
            let schedule = Schedule {
                steps: steps(1000, rows.len() * cols.len()),
                rows,
                cols,
                heat: HOT,
                penalty,
            };
            let next = walker.walk(tokens, &schedule, rng, stop, &mut visit);
            if walker.cost(next, penalty) <= walker.cost(tokens, penalty) {
                tokens = next;
            }
        }
        let cost = walker.cost(tokens, 1).unwrap_or(usize::MAX);
        if champion.is_none_or(|(best, _)| cost <= best) {
            champion = Some((cost, tokens));
        }
    }
}

fn steps(per_cell: usize, cells: usize) -> u32 {
    u32::try_from(per_cell * cells).unwrap_or(u32::MAX)
}

/// A few lines, which may be cut short by the board's edge: most of the waste lies there.
fn window(rng: &mut Rng, lines: usize) -> std::ops::Range<usize> {
    let length = pick(rng, &(5..11)).min(lines);
    let start = pick(rng, &(0..lines - length + 5)).saturating_sub(2).min(lines - length);
    start..start + length
}

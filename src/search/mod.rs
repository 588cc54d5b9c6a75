//! Finds small Tak penults by simulated annealing, far sooner than a SAT solver does.
//!
//! None of this is trusted: the penult verifier sees each position before it counts.
//!
//! The walk stays among safe positions. It pays one unit for each token and one for each safe move
//! that is left, so the positions that cost least are the smallest penults.

mod bitboard;
mod threats;

use std::collections::BTreeMap;

use fastrand::Rng;

use crate::{Board, Position, Stop};
use bitboard::Bitboard;
use threats::Geometry;

/// The chance of accepting a step that costs one unit more, at the start and at the end of a walk.
const HOT: f64 = 0.16;
const COLD: f64 = 0.045;

/// How many steps pass between two looks at the clock.
const STEPS_PER_POLL: u32 = 1024;

/// The first penult of each size that one walk meets. The result depends on the arguments alone.
pub(crate) fn anneal(
    board: Board,
    seed: u64,
    steps: u32,
    stop: &Stop,
) -> BTreeMap<usize, Position> {
    let walk = match board.site_count().div_ceil(64) {
        1 => walk::<1>,
        2 => walk::<2>,
        3 => walk::<3>,
        4 => walk::<4>,
        5..=8 => walk::<8>,
        _ => walk::<16>,
    };
    walk(board, &mut Rng::with_seed(seed), steps, stop)
}

fn walk<const WORDS: usize>(
    board: Board,
    rng: &mut Rng,
    steps: u32,
    stop: &Stop,
) -> BTreeMap<usize, Position> {
    let geometry = Geometry::<WORDS>::new(board);
    let position =
        |tokens: Bitboard<WORDS>| Position::from_fn(board, |site| tokens.has(site.index()));
    let mut penults = BTreeMap::new();
    let (mut tokens, mut cost) = (Bitboard::EMPTY, board.site_count());
    for step in (0..steps).take_while(|step| step % STEPS_PER_POLL != 0 || !stop.is_raised()) {
        let Some(next) = neighbour(board, tokens, rng) else { continue };
        let Some(safe_moves) = geometry.safe_moves(next) else { continue };
        let next_cost = next.count() + safe_moves.count();
        let chance = HOT + (COLD - HOT) * f64::from(step) / f64::from(steps);
        if (cost..next_cost).all(|_| rng.f64() < chance) {
            (tokens, cost) = (next, next_cost);
            if safe_moves == Bitboard::EMPTY {
                penults.entry(cost).or_insert_with(|| position(tokens));
            }
        }
    }
    // A walk on a large board may never meet a penult, so fill up its last position.
    while let Some(safe_moves) = geometry.safe_moves(tokens) {
        let Some(site) = board.sites().find(|site| safe_moves.has(site.index())) else {
            penults.entry(tokens.count()).or_insert_with(|| position(tokens));
            break;
        };
        tokens = tokens.flipped(site.index());
    }
    penults
}

/// Adds or removes a token, or three times as often tries to move one by a king's step.
fn neighbour<const WORDS: usize>(
    board: Board,
    tokens: Bitboard<WORDS>,
    rng: &mut Rng,
) -> Option<Bitboard<WORDS>> {
    // Drawing `u32`s, unlike `usize`s, gives the same numbers on every platform.
    let mut below = |limit: usize| rng.u32(..u32::try_from(limit).unwrap_or(u32::MAX)) as usize;
    let (row, col) = (below(board.rows()), below(board.cols()));
    let cell = board.site(row, col).index();
    if below(4) == 0 {
        return Some(tokens.flipped(cell));
    }
    let row = (row + below(3)).checked_sub(1).filter(|&row| row < board.rows())?;
    let col = (col + below(3)).checked_sub(1).filter(|&col| col < board.cols())?;
    let other = board.site(row, col).index();
    (tokens.has(cell) != tokens.has(other)).then(|| tokens.flipped(cell).flipped(other))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::penult::{Status, classify};

    #[test]
    fn all_that_it_finds_are_penults_at_every_width_of_bitboard() {
        for (rows, cols) in [(2, 2), (8, 8), (3, 32), (12, 13), (32, 7), (17, 18), (32, 32)] {
            let penults = anneal(Board::tak(rows, cols), 1, 3000, &Stop::new());
            assert!(!penults.is_empty());
            for (count, position) in penults {
                assert_eq!(
                    (position.token_count(), classify(&position).status()),
                    (count, Status::Penult),
                    "{position}"
                );
            }
        }
        assert!(anneal(Board::tak(1, 5), 1, 3000, &Stop::new()).is_empty());
    }

    #[test]
    fn a_few_seeded_walks_reach_the_minimum_on_10x10() {
        assert!(
            (0..12)
                .any(|seed| anneal(Board::tak(10, 10), seed, 500_000, &Stop::new())
                    .contains_key(&42))
        );
    }
}

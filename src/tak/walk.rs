//! One walk of simulated annealing, within a window of the board.
//!
//! The walk stays among safe positions. It pays one unit for each token and at least one for each
//! safe move that is left, so the positions that cost least are the smallest penults.

use std::ops::Range;

use fastrand::Rng;

use super::bitboard::Bitboard;
use super::threats::Geometry;
use crate::kernel::{Board, Content, Position, Setting};
use crate::runtime::stop::Stop;

/// The chance of accepting a step that costs one unit more. At `HOT`, all structure melts. At
/// `WARM`, the ends of stripes rearrange themselves, but the stripes survive.
pub(super) const HOT: f64 = 0.16;
pub(super) const WARM: f64 = 0.11;
const COLD: f64 = 0.045;

/// How many steps pass between two looks at the clock.
const STEPS_PER_POLL: u32 = 1024;

/// Which cells a walk may change, for how long, and how boldly.
pub(super) struct Schedule {
    pub rows: Range<usize>,
    pub cols: Range<usize>,
    pub steps: u32,
    pub heat: f64,
    /// What a safe move costs. Above 1, it pushes towards penults that constraints make awkward.
    pub penalty: usize,
}

impl Schedule {
    pub(super) fn whole(board: Board, steps: u32, heat: f64) -> Self {
        Self { rows: 0..board.rows(), cols: 0..board.cols(), steps, heat, penalty: 1 }
    }
}

pub(super) struct Walker<const WORDS: usize> {
    pub board: Board,
    pub geometry: Geometry<WORDS>,
    /// For each cell, the cells that change with it; none if the pattern fixes it.
    pub orbits: Vec<Bitboard<WORDS>>,
    /// The tokens that the constraints force.
    pub start: Bitboard<WORDS>,
}

impl<const WORDS: usize> Walker<WORDS> {
    /// Nothing if the constraints contradict each other, or force a position that is not safe.
    pub(super) fn new(setting: &Setting) -> Option<Self> {
        let board = setting.board();
        let (mut orbits, mut start) = (vec![Bitboard::EMPTY; board.site_count()], Bitboard::EMPTY);
        for sites in setting.orbits(None) {
            let orbit = sites.iter().fold(Bitboard::EMPTY, |set, site| set.flipped(site.index()));
            match [false, true].map(|token| {
                sites.iter().any(|&site| setting.fixed(site) == Some(Content::token_if(token)))
            }) {
                [true, true] => return None,
                [true, false] => {}
                [false, true] => start = start | orbit,
                [false, false] => sites.iter().for_each(|site| orbits[site.index()] = orbit),
            }
        }
        let geometry = Geometry::new(board);
        geometry.safe_moves(start).map(|_| Self { board, geometry, orbits, start })
    }

    pub(super) fn bits(position: &Position) -> Bitboard<WORDS> {
        let tokens = position.board().sites().filter(|&site| position.has_token(site));
        tokens.fold(Bitboard::EMPTY, |set, site| set.flipped(site.index()))
    }

    pub(super) fn position(&self, tokens: Bitboard<WORDS>) -> Position {
        Position::from_fn(self.board, |site| tokens.has(site.index()))
    }

    /// Nothing if the position is not safe.
    pub(super) fn cost(&self, tokens: Bitboard<WORDS>, penalty: usize) -> Option<usize> {
        Some(tokens.count() + penalty * self.geometry.safe_moves(tokens)?.count())
    }

    /// Adds tokens on the cells, in order, wherever the constraints allow and the position stays safe.
    pub(super) fn fill(
        &self,
        tokens: Bitboard<WORDS>,
        cells: impl Iterator<Item = usize>,
    ) -> Bitboard<WORDS> {
        cells.fold(tokens, |tokens, cell| {
            Some(tokens | self.orbits[cell])
                .filter(|&more| self.cost(more, 0).is_some())
                .unwrap_or(tokens)
        })
    }

    /// Walks from a safe position, tells `visit` of the penults that it meets, and returns the
    /// cheapest position of the walk's second half.
    pub(super) fn walk(
        &self,
        mut tokens: Bitboard<WORDS>,
        schedule: &Schedule,
        rng: &mut Rng,
        stop: &Stop,
        visit: &mut impl FnMut(Bitboard<WORDS>),
    ) -> Bitboard<WORDS> {
        let &Schedule { steps, heat, penalty, .. } = schedule;
        let Some(mut cost) = self.cost(tokens, penalty) else { return tokens };
        let mut best = (cost, tokens);
        for step in (0..steps).take_while(|step| step % STEPS_PER_POLL != 0 || !stop.is_raised()) {
            let Some(next) = self.neighbour(tokens, schedule, rng) else { continue };
            let Some(next_cost) = self.cost(next, penalty) else { continue };
            let chance = heat + (COLD - heat) * f64::from(step) / f64::from(steps);
            if (cost..next_cost).all(|_| rng.f64() < chance) {
                (tokens, cost) = (next, next_cost);
                if cost == tokens.count() {
                    visit(tokens);
                }
                if cost <= best.0 || step < steps / 2 {
                    best = (cost, tokens);
                }
            }
        }
        // On a large board a walk may never meet a penult, so fill up what it found.
        let safe_moves = self.geometry.safe_moves(best.1).unwrap_or(Bitboard::EMPTY);
        let filled =
            self.fill(best.1, (0..self.board.site_count()).filter(|&cell| safe_moves.has(cell)));
        if self.cost(filled, 1) == Some(filled.count()) {
            visit(filled);
        }
        best.1
    }

    /// Adds or removes a token, or three times as often tries to move one by a king's step.
    fn neighbour(
        &self,
        tokens: Bitboard<WORDS>,
        schedule: &Schedule,
        rng: &mut Rng,
    ) -> Option<Bitboard<WORDS>> {
        let board = self.board;
        let (row, col) = (pick(rng, &schedule.rows), pick(rng, &schedule.cols));
        let cell = board.site(row, col).index();
        if pick(rng, &(0..4)) == 0 {
            return Some(tokens ^ self.orbits[cell]);
        }
        let row = (row + pick(rng, &(0..3))).checked_sub(1).filter(|&row| row < board.rows())?;
        let col = (col + pick(rng, &(0..3))).checked_sub(1).filter(|&col| col < board.cols())?;
        let other = board.site(row, col).index();
        (tokens.has(cell) != tokens.has(other))
            .then(|| tokens ^ self.orbits[cell] ^ self.orbits[other])
    }
}

/// Drawing a `u32`, unlike a `usize`, gives the same number on every platform.
pub(super) fn pick(rng: &mut Rng, range: &Range<usize>) -> usize {
    range.start + rng.u32(..u32::try_from(range.len()).unwrap_or(u32::MAX)) as usize
}

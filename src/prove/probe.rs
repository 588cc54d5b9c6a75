//! Quick guesses at a witness: keep most of a known penult, and solve one window of it anew.

use itertools::Itertools;

use super::problem::Problem;
use crate::kernel::{Lit, Position, Witness, holds};
use crate::runtime::stop::Stop;
use crate::solver::Backend;

/// The side of a window.
const WINDOW: usize = 6;

/// A penult for the problem, whose formula should not break symmetry. The `neighbours` are penults
/// with counts near its range, and `budget` is for each window of each.
pub(super) fn probe(
    problem: &Problem,
    neighbours: &[Position],
    backend: &dyn Backend,
    budget: u32,
    stop: &Stop,
) -> Option<Witness> {
    let (height, width) = neighbours.first()?.board().grid();
    let windows = window_starts(height).cartesian_product(window_starts(width));
    let mut guesses = windows.cartesian_product(neighbours).take_while(|_| !stop.is_raised());
    guesses.find_map(|(corner, known)| problem.look(&outside(known, corner), backend, budget, stop))
}

/// Windows overlap by about half, and the last one touches the far side.
fn window_starts(side: usize) -> impl Iterator<Item = usize> + Clone {
    let last = side.saturating_sub(WINDOW);
    (0..last).step_by(WINDOW / 2).chain([last])
}

/// The literals that fix a position everywhere but in one window.
fn outside(known: &Position, (top, left): (usize, usize)) -> Vec<Lit> {
    let board = known.board();
    let sites = board.sites().filter(|&site| {
        let (row, col) = board.row_col(site);
        !((top..top + WINDOW).contains(&row) && (left..left + WINDOW).contains(&col))
    });
    sites.map(|site| holds(board, site, known.content(site))).collect()
}

//! Quick guesses at a witness. Each adds clauses that make the search easier; none can refute anything.

use itertools::Itertools;

use super::attempt::Problem;
use super::effort::Effort;
use crate::cnf::Formula;
use crate::encode::token;
use crate::game::{Board, Position, Symmetry};
use crate::solver::{Answer, Backend, Task};
use crate::Stop;

/// The side of the square in which a known penult is solved anew.
const WINDOW: usize = 6;

/// A penult for the problem, whose formula should not break symmetry.
///
/// It tries to change one window of each of the `neighbours`, which are penults with counts near
/// the range, and then looks among the positions that the half-turn preserves.
pub(super) fn probe(problem: &Problem, neighbours: &[Position], backend: &dyn Backend, effort: Effort, stop: &Stop) -> Option<Position> {
    let board = problem.board;
    let solve = |formula: Formula, budget| {
        let t = std::time::Instant::now();
        let r = match (Task { formula: &formula, budget: Some(budget), proof_in: None, stop }).run(backend) {
            Ok(Answer::Satisfiable(model)) => problem.witness(&model).ok(),
            _ => None,
        };
        if crate::knob("TRACE", 0) > 1 || crate::knob("TRACE", 0) > 0 && budget > 500 { eprintln!("probe {} {budget} {:.2?} {:?}", problem.tokens, t.elapsed(), r.as_ref().map(Position::token_count)); }
        r
    };
    let windows = window_starts(board.rows()).cartesian_product(window_starts(board.cols()));
    let mut guesses = windows.cartesian_product(neighbours).take_while(|_| !stop.is_raised());
    let found = guesses.find_map(|(corner, known)| solve(fixed_outside(&problem.formula, known, corner), effort.window));
    found.or_else(|| solve(half_turn_invariant(&problem.formula, board), effort.symmetric))
}

/// Windows overlap by about half, and the last one touches the far side.
fn window_starts(side: usize) -> impl Iterator<Item = usize> + Clone {
    let last = side.saturating_sub(WINDOW);
    (0..last).step_by(WINDOW / 2).chain([last])
}

fn fixed_outside(formula: &Formula, known: &Position, (top, left): (usize, usize)) -> Formula {
    let board = known.board();
    let outside = board.sites().filter(|&site| {
        let (row, col) = board.row_col(site);
        !((top..top + WINDOW).contains(&row) && (left..left + WINDOW).contains(&col))
    });
    formula.with_units(&outside.map(|site| if known.has_token(site) { token(site) } else { !token(site) }).collect_vec())
}

fn half_turn_invariant(formula: &Formula, board: Board) -> Formula {
    let mut formula = formula.clone();
    for site in board.sites() {
        let image = Symmetry::HalfTurn.image(board, site);
        if image != site {
            formula.push(&[!token(site), token(image)]);
        }
    }
    formula
}

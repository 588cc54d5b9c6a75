//! The formulas about a part of a large Tak penult. `encodings/tak-bound-1.md`, section 3, has the proof.
//!
//! A *patch* is a window with one more line wherever the board goes on. Of the paths that come from
//! beyond it nothing is known, so each may or may not start at any cell of those lines.

mod corner;
mod marks;

use itertools::Itertools;

use crate::kernel::bound::window::{ANCHORED, EMPTY, END, LOOSE};
use crate::kernel::bound::window::{Local, Patterns, Window};
use crate::kernel::encode::circuit::{Circuit, token};
use crate::kernel::encode::reach::Links;
use crate::kernel::encode::tak::Paths;
use crate::kernel::encode::{Encoded, Slot};
use crate::kernel::game::{Side, Site};

/// Satisfiable if some penult has what is asked. It may be so even if none has.
pub(crate) fn encode(local: &Local) -> Encoded {
    match local {
        Local::Unlisted(window, patterns) => unlisted(*window, patterns),
        Local::Corner => {
            let (mut circuit, paths) = patch(corner::WINDOW);
            corner::require_failure(&mut circuit, &paths);
            Encoded { formula: circuit.finish(), ..Encoded::default() }
        }
    }
}

fn patch(window: Window) -> (Circuit, Paths) {
    let [top, bottom, left, right] = window.touches.map(|touches| usize::from(!touches));
    let (rows, cols) = (top + window.rows + bottom, left + window.cols + right);
    let (board, real) = (Window { rows, cols, ..window }.cells(), window.sides());
    let mut circuit = Circuit::new(board);
    let links = Links::new(&mut circuit, board);
    let starts = |circuit: &mut Circuit, side: Side, site| {
        let is_on_side = real.contains(&side) && side.has(board, site);
        let is_on_rim = Side::ALL.iter().any(|rim| !real.contains(rim) && rim.has(board, site));
        if is_on_rim && !is_on_side { circuit.fresh() } else { circuit.constant(is_on_side) }
    };
    let paths = Paths::from_starts(&mut circuit, board, |c, seed| links.reach(c, seed), starts);
    paths.require_penult(&mut circuit, &real);
    (circuit, paths)
}

fn unlisted(window: Window, patterns: &Patterns) -> Encoded {
    let (mut circuit, paths) = patch(window);
    let marks = marks::define(&mut circuit, &paths, window);
    let slot = |(cell, mark): (Site, Option<Side>)| {
        let ((row, col), [top, _, left, _]) = (window.cells().row_col(cell), window.touches);
        let site = paths.board.site(row + usize::from(!top), col + usize::from(!left));
        let sides = Side::ALL.into_iter().filter(|&side| window.is_on(side, cell)).collect_vec();
        match mark {
            Some(side) => marks::digits(&mut circuit, &marks[&(side, site)]),
            None => symbols(&mut circuit, &paths, site, &sides),
        }
    };
    let slots = window.slots().into_iter().map(slot).collect_vec();
    for pattern in patterns.iter() {
        // A text that is no pattern of this window excludes nothing.
        let differs = |(slot, symbol): (&Slot, u8)| {
            slot.iter().find(|(own, _)| *own == symbol).map(|&(_, shows)| !shows)
        };
        let clause: Option<Vec<_>> = slots.iter().zip(pattern.bytes()).map(differs).collect();
        if let Some(clause) = clause.filter(|_| pattern.len() == slots.len()) {
            circuit.require(clause);
        }
    }
    Encoded { formula: circuit.finish(), slots, ..Encoded::default() }
}

/// For a cell that lies on these sides of the board.
fn symbols(circuit: &mut Circuit, paths: &Paths, site: Site, sides: &[Side]) -> Slot {
    let has_token = token(site);
    match *sides {
        [] => {
            let anchored = paths.anchored(circuit, site);
            let loose = circuit.and([has_token, !anchored]);
            vec![(ANCHORED, anchored), (LOOSE, loose), (EMPTY, !has_token)]
        }
        [side] => {
            let leak = paths.leak(circuit, side, site);
            vec![(ANCHORED, has_token), (END, circuit.and([!has_token, !leak])), (EMPTY, leak)]
        }
        _ => vec![(ANCHORED, has_token), (END, !has_token)],
    }
}

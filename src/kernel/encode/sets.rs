//! The clauses that make a position a penult, for games whose winning sets can be listed.
//!
//! The sets are written here a second time on purpose: the penult verifier has its own.
//! `encodings/winning-sets-1.md` has the proof.

use itertools::{Itertools, iproduct};

use super::circuit::{Circuit, token};
use super::counter::Unary;
use crate::kernel::game::{Board, Site};

pub(crate) fn tic(board: Board) -> Vec<Vec<Site>> {
    let rows = board.sites().into_group_map_by(|&site| board.row_col(site).0);
    let cols = board.sites().into_group_map_by(|&site| board.row_col(site).1);
    [rows, cols].into_iter().flat_map(|lines| lines.into_values().sorted()).collect()
}

pub(crate) fn dnb(board: Board) -> Vec<Vec<Site>> {
    // The top-left dot of the box in row r and column c lies at (2r, 2c) on the board's grid.
    let sides = |(r, c): (usize, usize)| {
        [(0, 1), (1, 0), (1, 2), (2, 1)]
            .map(|(down, right)| board.site(2 * r + down, 2 * c + right))
    };
    iproduct!(0..board.rows() - 1, 0..board.cols() - 1)
        .map(|corner| sides(corner).to_vec())
        .collect()
}

/// Filling the board also wins. That only matters where nothing else does.
pub(crate) fn or_whole_board(sets: Vec<Vec<Site>>, board: Board) -> Vec<Vec<Site>> {
    if sets.is_empty() { vec![board.sites().collect()] } else { sets }
}

pub(crate) fn require_tic_penult(circuit: &mut Circuit, board: Board) {
    require_penult(circuit, board, tic(board));
}

pub(crate) fn require_dnb_penult(circuit: &mut Circuit, board: Board) {
    require_penult(circuit, board, dnb(board));
}

fn require_penult(circuit: &mut Circuit, board: Board, sets: Vec<Vec<Site>>) {
    let mut maximal = board.sites().map(|site| vec![token(site)]).collect_vec();
    for set in or_whole_board(sets, board) {
        let empties = Unary::count(circuit, &set.iter().map(|&site| !token(site)).collect_vec(), 3);
        circuit.require([empties.at_least(circuit, 2)]); // Safe
        for site in set {
            maximal[site.index()].push(!empties.at_least(circuit, 3));
        }
    }
    for clause in maximal {
        circuit.require(clause); // Maximal
    }
}

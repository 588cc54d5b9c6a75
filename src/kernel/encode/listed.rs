//! The clauses for a penult of any game of one colour whose winning sets can be listed.
//!
//! `encodings/games-1.md`, section 1, has the proof.

use std::collections::HashSet;

use itertools::Itertools;

use super::circuit::{Circuit, token};
use super::counter::Unary;
use super::sets::or_whole_board;
use crate::kernel::game::{Content, Play, WinningSets};
use crate::kernel::penult::Question;

/// A larger set gets a counter, since its subsets would be too many.
const MAX_SPELT_OUT: usize = 5;

pub(super) fn require_penult(circuit: &mut Circuit, question: &Question) {
    let board = question.board();
    let WinningSets::Listed(sets) = WinningSets::of(board, Content::Token) else {
        unreachable!("the encoding is for listed sets")
    };
    // The empty sites that each set must keep.
    let spare = if board.rules().play() == Play::Misere { 1 } else { 2 };
    let (mut maximal, mut forbidden) =
        (board.sites().map(|site| vec![token(site)]).collect_vec(), HashSet::new());
    for set in or_whole_board(sets.to_vec(), board) {
        if !(spare..=MAX_SPELT_OUT).contains(&set.len()) {
            let empties = set.iter().map(|&site| !token(site)).collect_vec();
            let empties = Unary::count(circuit, &empties, spare + 1);
            circuit.require([empties.at_least(circuit, spare)]); // Safe
            for site in set {
                maximal[site.index()].push(!empties.at_least(circuit, spare + 1));
            }
            continue;
        }
        for part in set.iter().copied().combinations(set.len() - spare + 1) {
            if forbidden.insert(part.clone()) {
                circuit.require(part.into_iter().map(|site| !token(site))); // Safe
            }
        }
        for part in set.iter().copied().combinations(set.len() - spare) {
            let is_full = circuit.and(part.iter().map(|&site| token(site)));
            for site in set.iter().filter(|site| !part.contains(site)) {
                maximal[site.index()].push(is_full);
            }
        }
    }
    for clause in maximal {
        circuit.require(clause); // Maximal
    }
}

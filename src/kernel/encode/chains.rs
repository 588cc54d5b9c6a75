//! The clauses for a penult of any connection game of one colour.
//!
//! `encodings/games-1.md`, section 2, has the proof.

use super::circuit::{Circuit, token};
use super::reach::Links;
use super::tak::Paths;
use crate::kernel::game::definition::Neighbours;
use crate::kernel::game::{Play, Side};
use crate::kernel::penult::Question;

pub(super) fn require_penult(circuit: &mut Circuit, question: &Question) {
    let board = question.board();
    let links = Links::new(circuit, board);
    if board.rules().play() == Play::Impartial {
        // A king's paths can cross without meeting, so they get no crossing clauses.
        let is_plane = board.rules().neighbours() != Some(Neighbours::King);
        let sides: &[Side] = if is_plane { &Side::ALL } else { &[] };
        return Paths::new(circuit, board, &links).require_penult(circuit, sides);
    }
    let near = Side::ALL.map(|side| links.reach_from(circuit, side).near);
    for site in board.sites() {
        let joins = [Side::Top, Side::Left].map(|side| {
            circuit.and([near[side as usize][site], near[side.opposite() as usize][site]])
        });
        for joins in joins {
            circuit.require([!token(site), !joins]); // Safe
        }
        circuit.require(joins.into_iter().chain([token(site)])); // Maximal
    }
}

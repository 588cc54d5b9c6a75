//! Symmetry breaking: constraints that some rotation or reflection of every position satisfies.
//!
//! A false theorem is likelier here than anywhere else. Each scheme is sound alone, but two together
//! are not, which is why a formula has room for only one. `encodings/tak-elimination-1.md`,
//! section 7, has the proof.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::circuit::Circuit;
use super::counter::Tally;
use super::region::Region;
use super::token;
use crate::game::{Board, Site, Symmetry};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum SymmetryBreaking {
    None,
    /// Read from the centre outwards, the position comes first among its images.
    LexLeader,
    /// The top-left quarter has the fewest tokens; on a square, the top-right one has no more
    /// than the bottom-left one.
    Quarters,
}

impl SymmetryBreaking {
    pub(super) fn impose(self, circuit: &mut Circuit, tokens: &mut Tally, board: Board) {
        match self {
            Self::None => {}
            Self::LexLeader => lex_leader(circuit, board),
            Self::Quarters => quarters(circuit, tokens, board),
        }
    }
}

fn quarters(circuit: &mut Circuit, tokens: &mut Tally, board: Board) {
    let [top_left, top_right, bottom_left, bottom_right] = Region::whole(board).corners().map(|corner| tokens.count(circuit, corner));
    for other in [&top_right, &bottom_left, &bottom_right] {
        top_left.keep_at_most(circuit, other);
    }
    if board.rows() == board.cols() {
        top_right.keep_at_most(circuit, &bottom_left);
    }
}

fn lex_leader(circuit: &mut Circuit, board: Board) {
    let order = from_centre(board);
    for symmetry in Symmetry::of(board) {
        let mut tied = circuit.constant(true);
        for &site in &order {
            let (mine, theirs) = (token(site), token(symmetry.image(board, site)));
            circuit.require([!tied, !mine, theirs]);
            let smaller = circuit.and([!mine, theirs]);
            tied = circuit.and([tied, !smaller]);
        }
    }
}

/// The sites by their distance from the centre; at equal distances, row by row.
pub(crate) fn from_centre(board: Board) -> Vec<Site> {
    let squared_offset = |line: usize, lines: usize| (2 * line + 1).abs_diff(lines).pow(2);
    let distance = |&site: &Site| {
        let (row, col) = board.row_col(site);
        squared_offset(row, board.rows()) + squared_offset(col, board.cols())
    };
    board.sites().sorted_by_key(distance).collect()
}

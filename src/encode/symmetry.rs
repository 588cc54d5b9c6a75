//! Symmetry breaking: of all rotations and reflections of a position, keep those with the least key.
//!
//! A key is a list of regions, and is compared by their token counts, one after another. A false
//! theorem is likelier here than anywhere else: any one key is sound, but two together are not, so a
//! formula has room for only one. `encodings/tak-elimination-1.md`, section 7, has the proof.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::circuit::Circuit;
use super::counter::Tally;
use super::region::Region;
use crate::game::{Board, Site, Symmetry};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum SymmetryBreaking {
    None,
    /// The key is the single cells, from the centre outwards.
    LexLeader,
    /// The key is half the board, two parts of that half, and then the cells. This also bounds
    /// the count of the half, which helps against an upper limit.
    LightestHalf,
}

impl SymmetryBreaking {
    pub(super) fn impose(self, circuit: &mut Circuit, tokens: &mut Tally, board: Board) {
        let key = self.key(board);
        for &symmetry in Symmetry::of(board) {
            let mut tied = circuit.constant(true);
            for &region in &key {
                let mine = tokens.count(circuit, region);
                let theirs = tokens.count(circuit, region.image(board, symmetry));
                tied = mine.compare(circuit, &theirs, tied);
            }
        }
    }

    fn key(self, board: Board) -> Vec<Region> {
        let cells = from_centre(board).into_iter().map(|site| Region::spanning(board, site, site));
        let [half, _, _] = Region::whole(board).halve();
        let [quarter, _, spine] = half.halve();
        match self {
            Self::None => Vec::new(),
            Self::LexLeader => cells.collect(),
            Self::LightestHalf => [half, spine, quarter]
                .into_iter()
                .filter(|region| region.area() > 0)
                .chain(cells)
                .collect(),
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

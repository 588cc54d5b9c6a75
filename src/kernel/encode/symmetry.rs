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
use crate::kernel::game::{Board, Permutation, Site};
use crate::kernel::penult::Setting;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum SymmetryBreaking {
    None,
    /// The key is the single cells, from the centre outwards.
    LexLeader,
    /// The key is half the board, two parts of that half, and then the cells. This also bounds
    /// the count of the half, which helps against an upper limit.
    LightestHalf,
    /// For Tic without constraints: the rows are in lexicographic order, and so are the columns.
    /// This is the least key under all permutations of rows and of columns, so it loses classes.
    SortedLines,
}

impl SymmetryBreaking {
    pub(super) fn impose(self, circuit: &mut Circuit, tokens: &mut Tally, setting: &Setting) {
        let board = tokens.board;
        let cells = from_centre(board).into_iter().map(|site| point(board.row_col(site)));
        let [half, _, _] = Region::whole(board).halve();
        let [quarter, _, spine] = half.halve();
        let key: Vec<Region> = match self {
            Self::None => return,
            Self::LexLeader => cells.collect(),
            Self::LightestHalf => [half, spine, quarter]
                .into_iter()
                .filter(|region| region.area() > 0)
                .chain(cells)
                .collect(),
            Self::SortedLines => return sort_lines(circuit, tokens, board),
        };
        for symmetry in setting.symmetries() {
            let pairs = key.iter().map(|&region| (region, region.image(board, symmetry)));
            keep_in_order(circuit, tokens, pairs);
        }
    }
}

/// Does for further symmetries what [`SymmetryBreaking::LexLeader`] does, with the same key.
pub(super) fn break_by_sites(
    circuit: &mut Circuit,
    tokens: &mut Tally,
    permutations: &[Permutation],
) {
    let (board, cell) = (tokens.board, |board: Board, site| point(board.row_col(site)));
    for g in permutations {
        let pairs = from_centre(board)
            .into_iter()
            .map(|site| (cell(board, site), cell(board, g.image(site))));
        keep_in_order(circuit, tokens, pairs);
    }
}

fn sort_lines(circuit: &mut Circuit, tokens: &mut Tally, board: Board) {
    let (rows, cols) = (board.rows(), board.cols());
    for (lines, length, is_column) in [(rows, cols, false), (cols, rows, true)] {
        let cell = |line, at| point(if is_column { (at, line) } else { (line, at) });
        for line in 1..lines {
            let pairs = (0..length).map(|at| (cell(line - 1, at), cell(line, at)));
            keep_in_order(circuit, tokens, pairs);
        }
    }
}

/// The counts of the pairs' first regions must not come after those of the second, lexicographically.
fn keep_in_order(
    circuit: &mut Circuit,
    tokens: &mut Tally,
    pairs: impl Iterator<Item = (Region, Region)>,
) {
    let mut tied = circuit.constant(true);
    for (mine, theirs) in pairs {
        let (mine, theirs) = (tokens.count(circuit, mine), tokens.count(circuit, theirs));
        tied = mine.compare(circuit, &theirs, tied);
    }
}

fn point(point: (usize, usize)) -> Region {
    Region::spanning(point, point)
}

/// The sites by their distance from the centre; at equal distances, row by row.
pub(crate) fn from_centre(board: Board) -> Vec<Site> {
    let squared_offset = |line: usize, lines: usize| (2 * line + 1).abs_diff(lines).pow(2);
    let distance = |&site: &Site| {
        let (row, col) = board.row_col(site);
        squared_offset(row, board.grid().0) + squared_offset(col, board.grid().1)
    };
    board.sites().sorted_by_key(distance).collect()
}

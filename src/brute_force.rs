//! For tests: Tak by exhaustion, on bitboards. It shares no logic with the checkers or the encoder.

use std::collections::BTreeSet;

use crate::game::{Board, Position, Site, Symmetry};

/// Bit i stands for site i.
pub(crate) type Bits = u32;

pub(crate) fn boards_up_to(cells: usize) -> impl Iterator<Item = Board> {
    (1..=cells).flat_map(move |rows| (1..=cells / rows).map(move |cols| Board::tak(rows, cols)))
}

pub(crate) fn position(board: Board, bits: Bits) -> Position {
    Position::from_fn(board, |site| bits >> site.index() & 1 == 1)
}

pub(crate) fn bits(board: Board, has_token: impl Fn(Site) -> bool) -> Bits {
    board.sites().filter(|&site| has_token(site)).map(|site| 1 << site.index()).sum()
}

/// The least of a position's rotations and reflections.
pub(crate) fn class(board: Board, set: Bits) -> Bits {
    let image = |symmetry: &Symmetry| {
        bits(board, |site| set >> symmetry.image(board, site).index() & 1 == 1)
    };
    Symmetry::of(board).iter().map(image).fold(set, Bits::min)
}

/// For each position of a board, whether it is terminal and whether it is an ult.
pub(crate) struct Table {
    cells: usize,
    pub terminal: Vec<bool>,
    pub ult: Vec<bool>,
}

impl Table {
    pub(crate) fn new(board: Board) -> Self {
        let (cells, cols) = (board.site_count(), board.cols());
        let top = bits(board, |site| board.row_col(site).0 == 0);
        let left = bits(board, |site| board.row_col(site).1 == 0);
        let (bottom, right) = (top << (cells - cols), left << (cols - 1));
        let flood = |set: Bits, side: Bits| {
            let mut wet = set & side;
            loop {
                let next = set
                    & (wet | wet << cols | wet >> cols | (wet & !right) << 1 | (wet & !left) >> 1);
                if next == wet {
                    return wet;
                }
                wet = next;
            }
        };
        let has_road = |set| flood(set, top) & bottom != 0 || flood(set, left) & right != 0;
        let terminal: Vec<bool> = (0..1 << cells).map(has_road).collect();
        let is_ult =
            |set: usize| !terminal[set] && (0..cells).any(|cell| terminal[set | 1 << cell]);
        let ult = (0..terminal.len()).map(is_ult).collect();
        Self { cells, terminal, ult }
    }

    pub(crate) fn penults(&self) -> BTreeSet<Bits> {
        let is_penult = |&set: &Bits| {
            let set = set as usize;
            !self.terminal[set]
                && (0..self.cells).all(|cell| set >> cell & 1 == 1 || self.ult[set | 1 << cell])
        };
        (0..1 << self.cells).filter(is_penult).collect()
    }
}

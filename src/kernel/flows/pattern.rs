//! What a window shows, and how much of that an overlapping window sees too.

use super::cells::{CLOCKWISE, Cells, EDGES, rectangle};
use crate::kernel::bound::window::{ANCHORED, END, LOOSE, Window};

/// Bits 0 to 15 are the anchored tokens. Bits 16 to 31 are the loose tokens and the ends, which cannot be confused,
/// since only ends lie on the border.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Symbols(pub u32);

/// What a pattern has beside its symbols.
///
/// In a 4×4 window these are the colours: bits 0 to 15 are the tokens of colour 1 or 3, and bits 16 to 31 those of
/// colour 2 or 3. In a 3×3 window they are the marks, with five bits for the two marks of a cell. Those of a row
/// start at bit 0, and those of a column at bit 16. The marks of the board's corners are left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Detail(pub u32);

pub(crate) type Pattern = (Symbols, Detail);

pub(super) fn pair(low: Cells, high: Cells) -> u32 {
    u32::from(low) | u32::from(high) << 16
}

impl Symbols {
    pub(crate) fn anchored(self) -> Cells {
        (self.0 & 0xffff) as Cells
    }

    /// Whether the anchored tokens of a 4×4 window change less often along its rows than along its columns.
    pub(super) fn is_level(self) -> bool {
        let cells = self.anchored();
        ((cells ^ cells >> 1) & 0x7777).count_ones() < ((cells ^ cells >> 4) & 0x0fff).count_ones()
    }

    pub(super) fn loose_or_ends(self) -> Cells {
        (self.0 >> 16) as Cells
    }
}

/// A square window, and the sides of the board along which it lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Frame {
    /// 3 or 4.
    pub size: usize,
    /// Clockwise.
    pub touches: [bool; 4],
}

impl Frame {
    /// Its outermost lines.
    pub(super) fn edges(self) -> [Cells; 4] {
        let (all, less) = (rectangle(self.size, self.size), 4 - self.size);
        [EDGES[0], EDGES[1] >> less, EDGES[2] >> (4 * less), EDGES[3]].map(|edge| edge & all)
    }

    /// Its cells on each side of the board.
    pub(super) fn sides(self) -> [Cells; 4] {
        std::array::from_fn(|side| if self.touches[side] { self.edges()[side] } else { 0 })
    }

    pub(super) fn border(self) -> Cells {
        self.sides().into_iter().fold(0, |all, side| all | side)
    }

    /// The same window, as its formula knows it.
    pub(crate) fn window(self) -> Window {
        let mut touches = [false; 4];
        for (side, touched) in CLOCKWISE.into_iter().zip(self.touches) {
            touches[side as usize] = touched;
        }
        Window { rows: self.size, cols: self.size, touches }
    }

    /// For a 3×3 window, a pattern of its list. The text must have a valid character for each slot.
    pub(crate) fn pattern(self, text: &str) -> Pattern {
        let (window, mut symbols, mut marks) = (self.window(), 0, 0);
        for ((site, mark), symbol) in window.slots().into_iter().zip(text.bytes()) {
            let (row, col) = window.cells().row_col(site);
            let cell: Cells = 1 << (4 * row + col);
            let is_corner = self.sides().iter().filter(|&side| side & cell != 0).count() > 1;
            match (mark, symbol) {
                (None, ANCHORED) => symbols |= pair(cell, 0),
                (None, LOOSE | END) => symbols |= pair(0, cell),
                (Some(flank), digit) if !is_corner => {
                    // In the order top, bottom, left, right.
                    let shift = if flank as usize >= 2 { 5 * col } else { 16 + 5 * row };
                    marks += (u32::from(digit - b'0') * [1, 5][flank as usize % 2]) << shift;
                }
                _ => {}
            }
        }
        (Symbols(symbols), Detail(marks))
    }
}

/// A rectangle of a window that another window has too. Both move what it shows to the top left, and so agree on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Overlap {
    /// A shift and a mask each.
    symbols: (usize, u32),
    detail: (usize, u32),
}

impl Overlap {
    /// Two 4×4 windows share their colours, and two 3×3 windows the marks along their side.
    pub(super) fn new([row, col]: [usize; 2], [rows, cols]: [usize; 2]) -> Self {
        let symbols = (4 * row + col, pair(rectangle(rows, cols), rectangle(rows, cols)));
        let detail = match [rows, cols] {
            [3, 2] => (5 * col, 0x3ff),
            [2, 3] => (16 + 5 * row, 0x3ff),
            [3, 3] => (0, 0),
            _ => symbols,
        };
        Self { symbols, detail }
    }

    pub(crate) fn symbols(self, whole: Symbols) -> Symbols {
        Symbols(whole.0 >> self.symbols.0 & self.symbols.1)
    }

    pub(crate) fn detail(self, whole: Detail) -> Detail {
        Detail(whole.0 >> self.detail.0 & self.detail.1)
    }
}

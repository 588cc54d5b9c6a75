//! Small rectangles of a large Tak board, and the patterns that a penult can show in them.
//!
//! `encodings/tak-bound-1.md`, section 2, defines the symbols and the marks.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use itertools::Itertools;

use crate::kernel::game::{Board, Game, Side, Site};

/// The windows are for boards whose sides are at least this long.
pub(crate) const MIN_SIDE: usize = 10;

pub(crate) const ANCHORED: u8 = b'#';
pub(crate) const LOOSE: u8 = b'+';
pub(crate) const END: u8 = b'e';
/// Any other empty cell. On the border, that is a leak.
pub(crate) const EMPTY: u8 = b'.';

/// Patterns of one window. Each has a character for each of its [`Window::slots`].
pub(crate) type Patterns = Arc<[Box<str>]>;

pub(crate) type Lists = BTreeMap<Window, Patterns>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Window {
    pub rows: usize,
    pub cols: usize,
    /// For each side of the board, whether the window lies along it.
    pub touches: [bool; 4],
}

impl Window {
    /// Its cells, as a board of their own.
    pub(crate) fn cells(self) -> Board {
        Board::new(Game::Tak, self.rows, self.cols).expect("a window is small")
    }

    pub(crate) fn sides(self) -> Vec<Side> {
        Side::ALL.into_iter().filter(|&side| self.touches[side as usize]).collect()
    }

    /// Whether one of its cells lies on that side of the board.
    pub(crate) fn is_on(self, side: Side, cell: Site) -> bool {
        self.touches[side as usize] && side.has(self.cells(), cell)
    }

    /// Each cell has its symbol. In a 3×3 window, a cell on a side then has a mark for each flank of that.
    pub(crate) fn slots(self) -> Vec<(Site, Option<Side>)> {
        let has_mark = |cell, side: Side| {
            self.rows * self.cols == 9 && side.flanks().iter().any(|&on| self.is_on(on, cell))
        };
        let slots = |cell| {
            let marks = Side::ALL.into_iter().filter(move |&side| has_mark(cell, side));
            [None].into_iter().chain(marks.map(Some)).map(move |slot| (cell, slot))
        };
        self.cells().sites().flat_map(slots).collect()
    }
}

/// As in `3x4`, or `3x3-top-left`.
impl fmt::Display for Window {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sides = self.sides().into_iter().map(|side| format!("-{side:?}").to_lowercase());
        write!(f, "{}x{}{}", self.rows, self.cols, sides.format(""))
    }
}

/// Something that the lower bound needs to be impossible in a part of a penult.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Local {
    /// The window shows a pattern other than these.
    Unlisted(Window, Patterns),
    /// Two good crossings meet only in a gap near a corner, and part on the wrong sides.
    Corner,
}

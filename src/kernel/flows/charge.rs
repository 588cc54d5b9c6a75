//! What a window is worth before any charge flows, and which symbols the classes of the sides allow.

use itertools::iproduct;

use super::cells::{Cells, beside, grown, parts, rectangle};
use super::pattern::{Frame, Symbols};

/// A token is worth three times this much charge. It is a multiple of 4.
pub(crate) const UNIT: i64 = 1 << 14;

/// The classes of the sides, clockwise from the top.
pub(crate) type Classes = [u8; 4];

/// A window's share of two sums over the board.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Share {
    /// In quarters.
    tokens: i16,
    /// Of Euler's formula, whose terms add up to 0 in every penult. In sixteenths.
    pub euler: i16,
}

impl Share {
    /// A 4×4 window has a quarter of each of its four middle cells. Along a side of the board it has twice that, and
    /// as much of the cells of that side. So the shares of each cell add up to 1. A 3×3 window has none.
    pub(crate) fn of(frame: Frame, symbols: Symbols) -> Self {
        let (anchored, interior) = (symbols.anchored(), !frame.border());
        let tokens = anchored | symbols.loose_or_ends() & interior;
        // The top left cells of the 2×2 blocks.
        let blocks = anchored & anchored >> 1 & anchored >> 4 & anchored >> 5 & rectangle(3, 3);
        let halves = |line: usize, [first, last]: [usize; 2]| {
            let is_outer = frame.touches[if line < 2 { first } else { last }];
            if is_outer { 2 } else { i16::from(line == 1 || line == 2) }
        };
        let count = |cells: Cells| i16::try_from(cells.count_ones()).expect("it has 16 bits");
        let mut share = Self::default();
        for (row, col) in iproduct!(0..4, 0..4).filter(|_| frame.size == 4) {
            let (cell, weight) = (1 << (4 * row + col), halves(row, [0, 2]) * halves(col, [3, 1]));
            let pairs = beside(cell) & anchored & if cell & interior == 0 { interior } else { !0 };
            let own_blocks = blocks & (cell | cell >> 1 | cell >> 4 | cell >> 5);
            let quarters = 4 * count(cell & interior) - 2 * count(pairs) + count(own_blocks);
            share.tokens += weight * count(cell & tokens);
            share.euler += weight * count(cell & anchored) * quarters;
        }
        share
    }

    /// `euler` is the charge for a sixteenth of a term of Euler's formula.
    pub(crate) fn charge(self, euler: i32) -> i64 {
        3 * UNIT / 4 * i64::from(self.tokens) + i64::from(euler) * i64::from(self.euler)
    }
}

/// False only if the window shows a leak on a side of class 0, or a good crossing on one of class 1.
pub(crate) fn fits(frame: Frame, classes: Classes, symbols: Symbols) -> bool {
    let (edges, sides) = (frame.edges(), frame.sides());
    let plain = rectangle(frame.size, frame.size) & !symbols.anchored() & !symbols.loose_or_ends();
    (0..4).all(|side| match (sides[side] & plain, classes[side]) {
        (0, _) | (_, 2..) => true,
        (_, 0) => false,
        (leaks, _) => {
            let behind = beside(leaks) & !sides[side];
            // Off the window's edges, a loose group is whole and lies within a 2×2 block.
            let too_far_out = edges
                .iter()
                .fold(grown(sides[(side + 1) % 4] | sides[(side + 3) % 4]), |all, edge| all | edge);
            let mut loose = parts(symbols.loose_or_ends() & !frame.border());
            behind & plain == 0 && !loose.any(|part| part & behind != 0 && part & too_far_out == 0)
        }
    })
}

//! What a window is worth before any charge flows, and which patterns the classes of the sides allow.

use itertools::{Itertools, iproduct};

use super::layout::Kind;
use crate::kernel::bound::window::{ANCHORED, EMPTY, LOOSE};
use crate::kernel::game::{Board, Side, Site};

/// A unit of waste has this many units of charge.
pub(crate) const UNIT: i64 = 12_000;

/// The weight of Euler's formula, whose terms add up to 0 in every penult.
const EULER: i64 = 8;

/// The symbols of a window's cells, without any marks.
pub(crate) struct View<'a> {
    kind: &'a Kind,
    cells: Board,
    symbols: Vec<u8>,
}

impl<'a> View<'a> {
    /// The pattern must have a symbol for each cell, and otherwise only digits.
    pub(crate) fn new(kind: &'a Kind, pattern: &str) -> Self {
        let symbols = pattern.bytes().filter(|symbol| !symbol.is_ascii_digit()).collect();
        Self { kind, cells: kind.window.cells(), symbols }
    }

    fn has(&self, cell: Site, symbol: u8) -> bool {
        self.symbols[cell.index()] == symbol
    }

    /// False only if it shows a leak on a side of class 0, or a good crossing on one of class 1.
    pub(crate) fn fits_classes(&self) -> bool {
        iproduct!(Side::ALL, self.cells.sites()).all(|(side, cell)| {
            match self.kind.classes[side as usize] {
                _ if !side.has(self.cells, cell) || !self.has(cell, EMPTY) => true,
                Some(0) => false,
                Some(1) => !self
                    .cells
                    .neighbours(cell)
                    .any(|behind| !side.has(self.cells, behind) && self.is_shallow(side, behind)),
                _ => true,
            }
        })
    }

    /// Whether the cell behind a leak is empty, or lies in a group that the window shows to be shallow.
    fn is_shallow(&self, side: Side, behind: Site) -> bool {
        let mut group = vec![behind];
        while let Some(more) = (group.iter().flat_map(|&cell| self.cells.neighbours(cell)))
            .find(|&cell| self.has(cell, LOOSE) && !group.contains(&cell))
        {
            group.push(more);
        }
        // Off the window's own border, the group is whole and lies within a 2×2 block.
        let is_deep_enough = |(edge, &cell): (Side, &Site)| {
            let is_flank = side.flanks().contains(&edge) && self.kind.window.touches[edge as usize];
            edge.distance(self.cells, cell) > usize::from(is_flank)
        };
        self.has(behind, EMPTY)
            || self.has(behind, LOOSE) && iproduct!(Side::ALL, &group).all(is_deep_enough)
    }

    /// A 3×3 window owns its centre, and the cells of the border that are nearest to that. The charges
    /// of all windows add up to the waste: three times the tokens, less the number of 3×3 windows.
    pub(crate) fn charge(&self) -> i64 {
        if self.cells.site_count() > 9 {
            return 0;
        }
        let is_owned = |&cell: &Site| {
            Side::ALL
                .iter()
                .all(|&side| !side.has(self.cells, cell) || self.kind.window.is_on(side, cell))
        };
        let worth = |cell| {
            let has_token = self.has(cell, ANCHORED) || self.has(cell, LOOSE);
            3 * UNIT * i64::from(has_token) + EULER * UNIT / 4 * self.euler_quarters(cell)
        };
        self.cells.sites().filter(is_owned).map(worth).sum::<i64>() - UNIT
    }

    /// An owned cell's share of Euler's formula. Each pair and each block is shared equally by its cells.
    fn euler_quarters(&self, cell: Site) -> i64 {
        let is_interior = |cell| !Side::ALL.iter().any(|&side| self.kind.window.is_on(side, cell));
        let beside =
            self.cells.neighbours(cell).filter(|&other| self.has(other, ANCHORED)).collect_vec();
        let is_block = |[&a, &b]: [&Site; 2]| {
            let is_fourth = |other| {
                other != cell
                    && self.has(other, ANCHORED)
                    && self.cells.neighbours(b).contains(&other)
            };
            i64::from(self.cells.neighbours(a).any(is_fourth))
        };
        let blocks: i64 = beside.iter().array_combinations().map(is_block).sum();
        let pairs: i64 =
            beside.iter().map(|&other| i64::from(is_interior(cell) || is_interior(other))).sum();
        i64::from(self.has(cell, ANCHORED))
            * (4 * i64::from(is_interior(cell)) - 2 * pairs + blocks)
    }
}

//! The windows of a board, and the pairs of them that pass charge.

use std::array;

use itertools::{Itertools, iproduct};

use super::cells::Cells;
use super::pattern::{Frame, Overlap, Symbols};

/// A board whose sides are both 10 or more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Layout {
    pub rows: usize,
    pub cols: usize,
}

/// A square window, by its top left cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Place {
    pub row: usize,
    pub col: usize,
    pub size: usize,
}

/// The shape of an overlap, and the sides of the board along which it lies.
pub(crate) type Seam = ([usize; 2], [bool; 4]);

/// One window's end of a pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct End {
    /// The index of the pair's table.
    pub table: usize,
    /// Otherwise it receives.
    pub pays: bool,
    pub overlap: Overlap,
    pub seam: Seam,
}

impl Layout {
    /// The 4×4 windows lie everywhere, and the 3×3 windows along the border. They are in reading order.
    pub(crate) fn places(self) -> impl Iterator<Item = Place> {
        let all = iproduct!(0..self.rows, 0..self.cols, 3..=4);
        all.map(|(row, col, size)| Place { row, col, size }).filter(move |&place| self.has(place))
    }

    fn has(self, place: Place) -> bool {
        let is_within = place.row + place.size <= self.rows && place.col + place.size <= self.cols;
        is_within && (place.size == 4 || self.frame(place).touches.contains(&true))
    }

    /// Each window pays those of its size to the right and below. A 3×3 window also pays a 4×4 window around it.
    pub(crate) fn pairs(self) -> Vec<[Place; 2]> {
        let of = |place @ Place { row, col, size }| {
            let around =
                Place { row: row.min(self.rows - 4), col: col.min(self.cols - 4), size: 4 };
            let next = [Place { col: col + 1, ..place }, Place { row: row + 1, ..place }];
            let others = next.into_iter().chain((size == 3).then_some(around));
            others.filter(move |&other| self.has(other)).map(move |other| [place, other])
        };
        self.places().flat_map(of).collect()
    }

    /// Each window with its ends. Each pair has a table of its own, in the order of [`Self::pairs`].
    pub(crate) fn windows(self) -> Vec<(Place, Vec<End>)> {
        self.windows_with(|pair, _, _| pair)
    }

    /// `table_of` is given each pair in order, with the top left cell and the seam of its overlap.
    pub(super) fn windows_with(
        self,
        mut table_of: impl FnMut(usize, [usize; 2], Seam) -> usize,
    ) -> Vec<(Place, Vec<End>)> {
        let both_ends = |(pair, [a, b]): (usize, [Place; 2])| {
            let [row, col] = [a.row.max(b.row), a.col.max(b.col)];
            let bottom = (a.row + a.size).min(b.row + b.size);
            let shape = [bottom - row, (a.col + a.size).min(b.col + b.size) - col];
            let seam = (shape, self.touches([row, col], shape));
            let table = table_of(pair, [row, col], seam);
            [a, b].map(|own| {
                let overlap = Overlap::new([row - own.row, col - own.col], shape);
                (own, End { table, pays: own == a, overlap, seam })
            })
        };
        let ends = self.pairs().into_iter().enumerate().flat_map(both_ends).into_group_map();
        ends.into_iter().sorted_by_key(|&(place, _)| place).collect()
    }

    pub(crate) fn frame(self, Place { row, col, size }: Place) -> Frame {
        Frame { size, touches: self.touches([row, col], [size; 2]) }
    }

    fn touches(self, [row, col]: [usize; 2], [rows, cols]: [usize; 2]) -> [bool; 4] {
        [row == 0, col + cols == self.cols, row + rows == self.rows, col == 0]
    }
}

/// A cell by its row and column, and whether it is an anchored token.
pub(crate) type Assumption = ([usize; 2], bool);

/// What a window sees of some assumptions: the cells that are not anchored tokens, and those that are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Assumed([Cells; 2]);

impl Assumed {
    pub(crate) fn at(place: Place, assumptions: &[Assumption]) -> Self {
        let cell = |[row, col]: [usize; 2]| {
            let (row, col) = (row.checked_sub(place.row)?, col.checked_sub(place.col)?);
            (row < place.size && col < place.size).then(|| 1 << (4 * row + col))
        };
        Self(array::from_fn(|is_anchored| {
            let own = assumptions.iter().filter(|it| usize::from(it.1) == is_anchored);
            own.filter_map(|it| cell(it.0)).fold(0, |all, cell: Cells| all | cell)
        }))
    }

    pub(crate) fn admits(self, symbols: Symbols) -> bool {
        symbols.anchored() & self.0[0] | !symbols.anchored() & self.0[1] == 0
    }
}

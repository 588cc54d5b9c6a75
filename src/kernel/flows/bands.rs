//! The split of a family into two halves: rows or columns.
//!
//! A *grid window* is a 4×4 window whose row and column are 2 modulo 3. Either each row of them has one that is
//! *level*, or some row has none, and then each column has one that is not. In each half, those lines of windows are the
//! *bands*, and each has such a *wanted* window. A pair in a band is *waiting* if none has come before it, and then
//! uses the second of its two tables. `encodings/tak-families-1.md`, section 3, has the proof.

use super::kind::Kind;
use super::layout::{End, Place, Seam};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bands {
    Rows,
    Columns,
}

impl Bands {
    /// Whether a pair joins two windows of a band. `start` is the top left cell of either, or of their overlap.
    pub(super) fn has(self, [row, col]: [usize; 2], (shape, _): Seam) -> bool {
        match self {
            Self::Rows => shape == [4, 3] && row % 3 == 2,
            Self::Columns => shape == [3, 4] && col % 3 == 2,
        }
    }

    /// The ways in which the window at this place can pass charge. `kind` has the first table of each pair.
    pub(super) fn ways(self, Place { row, col, .. }: Place, kind: Kind) -> Vec<Kind> {
        let is_along = |end: &End| self.has([row, col], end.seam);
        let [has_before, has_after] =
            [false, true].map(|pays| kind.ends.iter().any(|end| is_along(end) && end.pays == pays));
        if !has_before && !has_after {
            return vec![kind];
        }
        // For the pair before it and the pair after it, whether that is waiting.
        let way = |waiting: [bool; 2], is_level: Option<bool>| {
            let end = |end: &End| {
                let is_waiting = is_along(end) && waiting[usize::from(end.pays)];
                End { table: end.table + usize::from(is_waiting), ..*end }
            };
            Kind { is_level, ends: kind.ends.iter().map(end).collect(), ..kind }
        };
        let (is_on_grid, wanted) = (row % 3 == 2 && col % 3 == 2, self == Self::Rows);
        let ways = [
            has_before.then(|| way([false, false], None)),
            has_after.then(|| way([true, true], is_on_grid.then_some(!wanted))),
            is_on_grid.then(|| way([true, false], Some(wanted))),
        ];
        ways.into_iter().flatten().collect()
    }
}

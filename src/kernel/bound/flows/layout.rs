//! The windows of a board, and the tables by which they pass charge. Section 5 of the page has the proof.

use itertools::{Itertools, iproduct};

use crate::kernel::bound::window::Window;

/// The classes of the top, the bottom, the left and the right.
pub(crate) type Case = [u8; 4];

/// Some image of each penult has at most the classes of one of these.
pub(crate) const CASES: [Case; 5] =
    [[2, 2, 0, 0], [2, 0, 2, 0], [2, 1, 1, 0], [2, 0, 1, 1], [1, 1, 1, 1]];

/// The shape of a window, the steps down and right to its partner, and the shape of that.
const PARTNERS: [[[isize; 2]; 3]; 12] = [
    [[3, 3], [0, 0], [3, 4]],
    [[3, 3], [0, -1], [3, 4]],
    [[3, 3], [0, 0], [4, 3]],
    [[3, 3], [-1, 0], [4, 3]],
    [[3, 3], [0, 1], [3, 3]],
    [[3, 3], [1, 0], [3, 3]],
    [[3, 4], [1, 0], [3, 4]],
    [[3, 4], [0, 0], [4, 4]],
    [[3, 4], [-1, 0], [4, 4]],
    [[4, 3], [0, 1], [4, 3]],
    [[4, 3], [0, 0], [4, 4]],
    [[4, 3], [0, -1], [4, 4]],
];

/// A rectangle of cells: its first row and column, and its numbers of rows and columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Place {
    pub start: [isize; 2],
    pub shape: [isize; 2],
}

/// All that the charge of a window depends on, besides its pattern.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Kind {
    pub window: Window,
    /// Of the sides that it touches.
    pub classes: [Option<u8>; 4],
    pub links: Vec<Link>,
}

/// One end of a flow between two windows. The other end has the same table and the other sign.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Link {
    pub table: String,
    pub sign: i64,
    /// The slots of the pattern that both windows have.
    pub slots: Vec<usize>,
}

/// An n×n board with the classes of its sides.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Layout {
    pub side: isize,
    pub case: Case,
}

impl Place {
    pub(crate) fn overlap(self, other: Self) -> Self {
        let start = [0, 1].map(|axis| self.start[axis].max(other.start[axis]));
        let end = |place: Self, axis: usize| place.start[axis] + place.shape[axis];
        Self {
            start,
            shape: [0, 1].map(|axis| end(self, axis).min(end(other, axis)) - start[axis]),
        }
    }

    fn has(self, point: [isize; 2]) -> bool {
        (0..2).all(|axis| (0..self.shape[axis]).contains(&(point[axis] - self.start[axis])))
    }
}

impl Layout {
    /// Each window, with its kind.
    pub(crate) fn windows(self) -> impl Iterator<Item = (Place, Kind)> {
        let places = iproduct!(3..=4, 3..=4, 0..self.side, 0..self.side)
            .map(|(rows, cols, top, left)| Place { start: [top, left], shape: [rows, cols] });
        places.filter(move |&place| self.is_window(place)).map(move |place| {
            let links = self.partners(place).map(|(table, sign, other)| Link {
                table,
                sign,
                slots: self.shared_slots(place, other),
            });
            (
                place,
                Kind {
                    window: self.window(place),
                    classes: self.classes(place),
                    links: links.collect(),
                },
            )
        })
    }

    /// The windows with which this one exchanges charge, each with their table and this one's sign.
    pub(crate) fn partners(self, place: Place) -> impl Iterator<Item = (String, i64, Place)> {
        iproduct!(PARTNERS, [1, -1]).filter_map(move |([first, step, second], sign)| {
            let start = [0, 1].map(|axis| place.start[axis] + sign * step[axis]);
            let (own, shape) = if sign > 0 { (first, second) } else { (second, first) };
            let other = Place { start, shape };
            if own != place.shape || !self.is_window(other) {
                return None;
            }
            let (shared, sees_marks) = (place.overlap(other), second == [3, 3]);
            let (classes, [y, x]) = (self.classes(shared), self.centre(shared));
            let sides = classes
                .iter()
                .map(|class| class.map_or("-".into(), |class| class.to_string()))
                .join("");
            let (zone, case) = (
                [(y + x).signum(), (y - x).signum()],
                self.case.iter().filter(|_| sees_marks).join(""),
            );
            let table =
                format!("{first:?}{step:?}{second:?}{zone:?}{sides}{case}").replace(' ', "");
            (!sees_marks || classes != [None; 4]).then_some((table, sign as i64, other))
        })
    }

    /// Marks count only between two 3×3 windows, since the others have none.
    pub(crate) fn shared_slots(self, place: Place, other: Place) -> Vec<usize> {
        let window = self.window(place);
        let is_shared = |(cell, mark): (_, Option<_>)| {
            let (row, col) = window.cells().row_col(cell);
            let point = [place.start[0] + row.cast_signed(), place.start[1] + col.cast_signed()];
            other.has(point) && (mark.is_none() || other.shape == [3, 3])
        };
        window.slots().into_iter().positions(is_shared).collect()
    }

    pub(crate) fn window(self, place: Place) -> Window {
        let [rows, cols] = place.shape.map(isize::unsigned_abs);
        Window { rows, cols, touches: self.distances(place).map(|distance| distance == 0) }
    }

    /// A long window lies across the stripes of the smallest penults, in the triangle of its short side.
    fn is_window(self, place: Place) -> bool {
        let [y, x] = self.centre(place).map(isize::abs);
        let is_wanted = match place.shape {
            [3, 3] => true,
            [3, 4] => x + 1 >= y,
            [4, 3] => y + 1 >= x,
            _ => self.classes(place).into_iter().flatten().eq([1]),
        };
        is_wanted && self.distances(place).iter().all(|&distance| distance >= 0)
    }

    fn distances(self, Place { start: [top, left], shape: [rows, cols] }: Place) -> [isize; 4] {
        [top, self.side - top - rows, left, self.side - left - cols]
    }

    fn classes(self, place: Place) -> [Option<u8>; 4] {
        std::array::from_fn(|side| (self.distances(place)[side] == 0).then_some(self.case[side]))
    }

    /// Down and right from the centre of the board, in half cells.
    fn centre(self, place: Place) -> [isize; 2] {
        [0, 1].map(|axis| 2 * place.start[axis] + place.shape[axis] - self.side)
    }
}

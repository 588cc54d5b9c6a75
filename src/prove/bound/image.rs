//! Where a rotation or reflection of the board takes windows, and the slots of their patterns.

use std::iter::once;

use crate::kernel::bound::flows::layout::{Layout, Place};
use crate::kernel::{Board, Game, Side, Symmetry};

/// Where a slot lies on the board: its cell, and for a mark the side that it is for.
pub(super) type Spot = ([isize; 2], Option<Side>);

/// One of the eight symmetries of a layout's board.
#[derive(Clone, Copy)]
pub(super) struct Image {
    from: Layout,
    symmetry: Option<Symmetry>,
}

impl Image {
    /// The identity comes first.
    pub(super) fn all(from: Layout) -> impl Iterator<Item = Self> {
        once(None).chain(Symmetry::ALL.map(Some)).map(move |symmetry| Self { from, symmetry })
    }

    pub(super) fn layout(self) -> Layout {
        let mut case = self.from.case;
        for side in Side::ALL {
            case[self.side(side) as usize] = self.from.case[side as usize];
        }
        Layout { case, ..self.from }
    }

    pub(super) fn place(self, Place { start, shape }: Place) -> Place {
        let (a, b) =
            (self.point(start), self.point([0, 1].map(|axis| start[axis] + shape[axis] - 1)));
        Place {
            start: [0, 1].map(|axis| a[axis].min(b[axis])),
            shape: [0, 1].map(|axis| (a[axis] - b[axis]).abs() + 1),
        }
    }

    /// For each slot of the image, the index of the slot that it comes from.
    pub(super) fn order(self, before: &[Spot], after: &[Spot]) -> Vec<usize> {
        let source = |slot: &Spot| {
            before.iter().position(|&(point, mark)| {
                (self.point(point), mark.map(|side| self.side(side))) == *slot
            })
        };
        after.iter().map(|slot| source(slot).expect("the slots are images of each other")).collect()
    }

    fn point(self, point: [isize; 2]) -> [isize; 2] {
        let ([row, col], side) = (point.map(isize::unsigned_abs), self.from.side.unsigned_abs());
        let board = Board::new(Game::Tak, side, side).expect("a layout is small");
        let (row, col) =
            self.symmetry.map_or((row, col), |symmetry| symmetry.image_of_point(board, (row, col)));
        [row, col].map(usize::cast_signed)
    }

    fn side(self, side: Side) -> Side {
        let last = self.from.side - 1;
        match self.point([[0, 1], [last, 1], [1, 0], [1, last]][side as usize]) {
            [0, _] => Side::Top,
            [_, 0] => Side::Left,
            [row, _] if row == last => Side::Bottom,
            _ => Side::Right,
        }
    }
}

/// Those of the window at this place.
pub(super) fn slots(layout: Layout, place: Place) -> Vec<Spot> {
    let window = layout.window(place);
    let on_board = |(cell, mark)| {
        let (row, col) = window.cells().row_col(cell);
        ([place.start[0] + row.cast_signed(), place.start[1] + col.cast_signed()], mark)
    };
    window.slots().into_iter().map(on_board).collect()
}

/// The characters of a pattern at these indices.
pub(super) fn picked(pattern: &[u8], indices: &[usize]) -> Box<[u8]> {
    indices.iter().map(|&index| pattern[index]).collect()
}

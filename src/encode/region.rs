//! Rectangles of cells.

use crate::game::{Board, Site};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Region {
    top: usize,
    left: usize,
    height: usize,
    width: usize,
}

impl Region {
    pub(crate) fn whole(board: Board) -> Self {
        Self { top: 0, left: 0, height: board.rows(), width: board.cols() }
    }

    pub(crate) fn area(self) -> usize {
        self.height * self.width
    }

    pub(super) fn first_site(self, board: Board) -> Site {
        board.site(self.top, self.left)
    }

    /// Cuts the longer side into two equal ends and a middle line, which is empty if the side is even.
    pub(crate) fn halve(self) -> [Self; 3] {
        if self.height >= self.width { self.halve_height() } else { self.halve_width() }
    }

    pub(crate) fn halve2(self) -> [Self; 3] {
        let [a, m, mut b] = self.halve();
        if self.height >= self.width { b.top -= m.height; b.height += m.height } else { b.left -= m.width; b.width += m.width }
        [a, Self { height: 0, ..m }, b]
    }

    /// Top left, top right, bottom left and bottom right, without the middle lines.
    pub(crate) fn corners(self) -> [Self; 4] {
        let [top, _, bottom] = self.halve_height();
        let ([top_left, _, top_right], [bottom_left, _, bottom_right]) = (top.halve_width(), bottom.halve_width());
        [top_left, top_right, bottom_left, bottom_right]
    }

    /// The rows, or the columns if those are shorter.
    pub(super) fn short_lines(self) -> Vec<Self> {
        if self.height >= self.width {
            (0..self.height).map(|row| Self { top: self.top + row, height: 1, ..self }).collect()
        } else {
            (0..self.width).map(|col| Self { left: self.left + col, width: 1, ..self }).collect()
        }
    }

    fn halve_height(self) -> [Self; 3] {
        ends_and_middle(self.top, self.height).map(|(top, height)| Self { top, height, ..self })
    }

    fn halve_width(self) -> [Self; 3] {
        ends_and_middle(self.left, self.width).map(|(left, width)| Self { left, width, ..self })
    }
}

fn ends_and_middle(start: usize, length: usize) -> [(usize, usize); 3] {
    let (half, middle) = (length / 2, length % 2);
    [(start, half), (start + half, middle), (start + half + middle, half)]
}

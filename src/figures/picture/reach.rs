//! The kinds of group, by the sides that they touch, and how each is shown.
//!
//! Colour is never the only sign. Groups that touch opposite sides of the board differ much in lightness,
//! and each cell has a mark that points to its group's sides.

use super::shape::{Ink, Point, Shape};
use crate::kernel::Side;
use crate::report::Group;

/// The sides that a group touches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Reach {
    TopLeft,
    BottomRight,
    TopRight,
    BottomLeft,
    Top,
    Bottom,
    Left,
    Right,
    Across,
    Loose,
}

pub(super) struct Look {
    name: &'static str,
    rgb: &'static str,
    pub words: &'static str,
    /// For text.
    pub sign: char,
    /// Right and down, from the middle of a cell. The mark has these corners.
    corners: &'static [(isize, isize)],
    is_dark: bool,
}

impl Reach {
    pub(super) fn of(group: &Group) -> Self {
        use Side::{Bottom, Left, Right, Top};
        match group.sides() {
            [] => Self::Loose,
            [Top] => Self::Top,
            [Bottom] => Self::Bottom,
            [Left] => Self::Left,
            [Right] => Self::Right,
            [Top, Left] => Self::TopLeft,
            [Top, Right] => Self::TopRight,
            [Bottom, Left] => Self::BottomLeft,
            [Bottom, Right] => Self::BottomRight,
            _ => Self::Across,
        }
    }

    #[rustfmt::skip]
    pub(super) fn look(self) -> Look {
        let (name, rgb, words, sign, corners, is_dark): (_, _, _, _, &[_], _) = match self {
            Self::TopLeft => ("top-left", "17408B", "top and left", '↖', &[(-7, -7), (7, -7), (-7, 7)], true),
            Self::BottomRight => ("bottom-right", "F4B860", "bottom and right", '↘', &[(7, 7), (-7, 7), (7, -7)], false),
            Self::TopRight => ("top-right", "6A2C91", "top and right", '↗', &[(7, -7), (-7, -7), (7, 7)], true),
            Self::BottomLeft => ("bottom-left", "7FD1C7", "bottom and left", '↙', &[(-7, 7), (7, 7), (-7, -7)], false),
            Self::Top => ("top", "1E6B45", "top", '↑', &[(0, -7), (-8, 6), (8, 6)], true),
            Self::Bottom => ("bottom", "B9D96B", "bottom", '↓', &[(0, 7), (-8, -6), (8, -6)], false),
            Self::Left => ("left", "8A3B12", "left", '←', &[(-7, 0), (6, -8), (6, 8)], true),
            Self::Right => ("right", "F2A9C4", "right", '→', &[(7, 0), (-6, -8), (-6, 8)], false),
            Self::Across => ("across", "C62828", "opposite sides", '+', &[(0, -9), (9, 0), (0, 9), (-9, 0)], true),
            Self::Loose => ("loose", "8C949F", "no side", '#', &[], true),
        };
        Look { name, rgb, words, sign, corners, is_dark }
    }

    pub(super) fn ink(self) -> Ink {
        Ink::Group(self.look().name, self.look().rgb)
    }

    /// The mark in a cell with this middle. A group that touches no side has none.
    pub(super) fn mark(self, (x, y): Point, scale: usize) -> Option<Shape> {
        let Look { corners, is_dark, .. } = self.look();
        let shift = |from: usize, by: isize| from.saturating_add_signed(by * scale.cast_signed());
        let corner = |&(dx, dy)| (shift(x, dx), shift(y, dy));
        let ink = if is_dark { Ink::Paper } else { Ink::Dark };
        (!corners.is_empty()).then(|| Shape::Area(ink, corners.iter().map(corner).collect()))
    }
}

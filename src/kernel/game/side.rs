//! The four sides of a board of cells.

use serde::{Deserialize, Serialize};

use super::board::{Board, Site};

/// A side of a board of cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    /// The row that is written first.
    Top,
    /// The row that is written last.
    Bottom,
    /// Column `a`.
    Left,
    /// The last column.
    Right,
}

impl Side {
    /// Released encodings depend on the order. `side as usize` is the index here.
    pub(crate) const ALL: [Self; 4] = [Self::Top, Self::Bottom, Self::Left, Self::Right];

    pub(crate) fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    /// The two sides that meet this one.
    pub(crate) fn flanks(self) -> [Self; 2] {
        match self {
            Self::Top | Self::Bottom => [Self::Left, Self::Right],
            Self::Left | Self::Right => [Self::Top, Self::Bottom],
        }
    }

    /// How many lines lie between this side and the cell.
    pub(crate) fn distance(self, board: Board, site: Site) -> usize {
        let (row, col) = board.row_col(site);
        match self {
            Self::Top => row,
            Self::Bottom => board.rows() - 1 - row,
            Self::Left => col,
            Self::Right => board.cols() - 1 - col,
        }
    }

    pub(crate) fn has(self, board: Board, site: Site) -> bool {
        self.distance(board, site) == 0
    }

    /// Its cells, starting from the end at one of its flanks.
    pub(crate) fn cells_from(self, board: Board, flank: Self) -> Vec<Site> {
        let mut cells: Vec<_> = board.sites().filter(|&site| self.has(board, site)).collect();
        cells.sort_by_key(|&site| flank.distance(board, site));
        cells
    }
}

impl Board {
    pub(crate) fn is_border(self, site: Site) -> bool {
        Side::ALL.iter().any(|side| side.has(self, site))
    }
}

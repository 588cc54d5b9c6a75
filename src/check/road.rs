//! Tak's winning sets: orthogonal paths of tokens that join opposite sides.

use crate::game::{Position, Site};

/// Whether the group of tokens connected to the token on `start` contains a road.
///
/// It does exactly when it touches two opposite sides.
pub(super) fn group_has_road(position: &Position, start: Site) -> bool {
    let board = position.board();
    let mut seen = vec![false; board.site_count()];
    seen[start.index()] = true;
    let mut pending = vec![start];
    let (mut top, mut bottom, mut left, mut right) = (false, false, false, false);
    while let Some(site) = pending.pop() {
        let (row, col) = board.row_col(site);
        let mut visit = |row, col| {
            let next = board.site(row, col);
            if position.has_token(next) && !seen[next.index()] {
                seen[next.index()] = true;
                pending.push(next);
            }
        };
        if row == 0 { top = true } else { visit(row - 1, col) }
        if row + 1 == board.rows() { bottom = true } else { visit(row + 1, col) }
        if col == 0 { left = true } else { visit(row, col - 1) }
        if col + 1 == board.cols() { right = true } else { visit(row, col + 1) }
    }
    (top && bottom) || (left && right)
}

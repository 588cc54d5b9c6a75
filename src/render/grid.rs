//! A board drawn in text, with its row and column labels.

use std::fmt;

use itertools::Itertools;

use crate::game::{Board, Position, Site};

/// Draws `#` for a token and `.` for an empty site, except where `mark` gives another symbol.
pub(super) fn draw(
    f: &mut fmt::Formatter<'_>,
    position: &Position,
    mark: impl Fn(Site) -> Option<char>,
) -> fmt::Result {
    let board = position.board();
    let margin = board.rows().to_string().len() + 2;
    let width = Board::column_name(board.cols() - 1).len();
    for row in 0..board.rows() {
        let symbols = (0..board.cols()).map(|col| {
            let site = board.site(row, col);
            let symbol = mark(site).unwrap_or(if position.has_token(site) { '#' } else { '.' });
            format!("{symbol:>width$}")
        });
        writeln!(f, "{:>margin$}  {}", board.rows() - row, symbols.format(" "))?;
    }
    let labels = (0..board.cols()).map(|col| format!("{:>width$}", Board::column_name(col)));
    writeln!(f, "{:margin$}  {}", "", labels.format(" "))
}

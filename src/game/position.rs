//! Positions and their canonical text.

use std::fmt;

use serde::{Serialize, Serializer};

use super::{Board, Game, Site};
use crate::{Error, Result};

/// The sites of a board that hold a token.
///
/// It is displayed and serialised in canonical form: rows from the top joined by `/`, with `#` for
/// a token and `.` for an empty site.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    board: Board,
    tokens: Vec<bool>,
}

impl Position {
    pub(crate) fn from_fn(board: Board, has_token: impl FnMut(Site) -> bool) -> Self {
        Self { board, tokens: board.sites().map(has_token).collect() }
    }

    /// Reads the canonical form and nothing else. [`Position::parse`] is the lenient reader.
    pub(crate) fn from_canonical(game: Game, text: &str) -> Result<Self> {
        let rows: Vec<&str> = text.split('/').collect();
        let cols = rows[0].chars().count();
        let mut tokens = Vec::new();
        for (row, number) in rows.iter().zip(1..) {
            for (symbol, column) in row.chars().zip(1..) {
                if symbol != '#' && symbol != '.' {
                    return Err(Error::Input(format!(
                        "row {number}, column {column}: expected '#' or '.', found {symbol:?}"
                    )));
                }
                tokens.push(symbol == '#');
            }
            if row.len() != cols {
                return Err(Error::Input(format!(
                    "the position is ragged: row {number} has length {}, but row 1 has length {cols}",
                    row.len()
                )));
            }
        }
        Ok(Self { board: Board::new(game, rows.len(), cols)?, tokens })
    }

    /// The board that it lies on.
    #[must_use]
    pub fn board(&self) -> Board {
        self.board
    }

    /// The number of tokens.
    #[must_use]
    pub fn token_count(&self) -> usize {
        self.tokens.iter().filter(|&&token| token).count()
    }

    pub(crate) fn has_token(&self, site: Site) -> bool {
        self.tokens[site.index()]
    }

    pub(crate) fn empty_sites(&self) -> impl Iterator<Item = Site> {
        self.board.sites().filter(|&site| !self.has_token(site))
    }

    /// The position after a move.
    pub(crate) fn with(&self, site: Site) -> Self {
        let mut next = self.clone();
        next.tokens[site.index()] = true;
        next
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let symbol = |&token: &bool| if token { '#' } else { '.' };
        let rows: Vec<String> = self
            .tokens
            .chunks(self.board.cols())
            .map(|row| row.iter().map(symbol).collect())
            .collect();
        f.write_str(&rows.join("/"))
    }
}

impl Serialize for Position {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn canonical_text_round_trips() {
        for text in ["#", "../..", "#../.#.", "..../.#.#/#.#./#.#."] {
            assert_eq!(Position::from_canonical(Game::Tak, text).unwrap().to_string(), text);
        }
    }

    #[test]
    fn nothing_else_is_canonical() {
        for text in
            ["", "/", "../", "../.", "./..", "x./..", "..\n..", " ..", "é./..", &".".repeat(33)]
        {
            assert!(Position::from_canonical(Game::Tak, text).is_err(), "{text:?}");
        }
    }
}

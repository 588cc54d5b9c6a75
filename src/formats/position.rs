//! The lenient reader of positions and patterns.

use itertools::Itertools;

use crate::{Error, Game, Position, Result, Setting};

impl Position {
    /// Reads rows of `#` (a token) and `.` (an empty site) from the top, on separate lines or
    /// joined by `/`. Spaces, blank lines, CRLF and a byte-order mark are passed over.
    ///
    /// # Errors
    ///
    /// If there is another character, the rows differ in length, or a side is 0 or above 32.
    pub fn parse(game: Game, text: &str) -> Result<Self> {
        let text = joined_rows(text);
        if text.is_empty() {
            return Err(Error::Input("the position is empty: expected rows of '#' and '.'".into()));
        }
        Self::from_canonical(game, &text)
    }
}

impl Setting {
    /// Admits only positions that match a pattern. It is written as for [`Position::parse`], with `?`
    /// for a site that is free, and replaces any earlier pattern.
    ///
    /// # Errors
    ///
    /// If the pattern is malformed, or has the shape of another board.
    pub fn with_pattern(self, pattern: &str) -> Result<Self> {
        self.with_canonical_pattern(&joined_rows(pattern))
    }
}

fn joined_rows(text: &str) -> String {
    let lines = text.trim_start_matches('\u{feff}').split(['\n', '\r']);
    lines
        .map(|line| line.split_whitespace().collect::<String>())
        .filter(|row| !row.is_empty())
        .join("/")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn layout_does_not_change_the_position() {
        for text in [
            "#../.#.",
            "#..\n.#.\n",
            "\u{feff}#..\r\n.#.\r\n",
            "#..\r.#.",
            "\n  # . .\n\n  .\t#\t.  \n",
            "#.. / .#.",
        ] {
            assert_eq!(
                Position::parse(Game::Tak, text).unwrap().to_string(),
                "#../.#.",
                "{text:?}"
            );
        }
    }

    #[test]
    fn an_error_says_where() {
        let message = |text| Position::parse(Game::Tak, text).unwrap_err().to_string();
        assert_eq!(message("..\n.o"), "row 2, column 2: expected '#' or '.', found 'o'");
        assert_eq!(
            message("../../."),
            "the rows are ragged: row 3 has length 1, but should have 2"
        );
        assert!(message(" \n").contains("empty"));
    }
}

//! The lenient reader of positions.

use crate::{Error, Game, Position, Result};

impl Position {
    /// Reads rows of `#` (a token) and `.` (an empty site) from the top, on separate lines or
    /// joined by `/`. Spaces, blank lines, CRLF and a byte-order mark are passed over.
    ///
    /// # Errors
    ///
    /// If there is another character, the rows differ in length, or a side is 0 or above 32.
    pub fn parse(game: Game, text: &str) -> Result<Self> {
        let lines = text.trim_start_matches('\u{feff}').split(['\n', '\r']);
        let rows: Vec<String> = lines
            .map(|line| line.split_whitespace().collect::<String>())
            .filter(|row| !row.is_empty())
            .collect();
        if rows.is_empty() {
            return Err(Error::Input("the position is empty: expected rows of '#' and '.'".into()));
        }
        Self::from_canonical(game, &rows.join("/"))
    }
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
            "the position is ragged: row 3 has length 1, but row 1 has length 2"
        );
        assert!(message(" \n").contains("empty"));
    }
}

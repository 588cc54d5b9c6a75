//! The questions that can be asked.

mod range;

use std::fmt;

pub(crate) use range::Span;
pub use range::TokenRange;

use crate::{Board, Error, Result};

/// For which token counts in a range does a board have a penult?
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Question {
    board: Board,
    span: Span,
}

impl Question {
    /// Asks about every count from 0 to the number of sites.
    #[must_use]
    pub fn spectrum(board: Board) -> Self {
        Self { board, span: Span { min: 0, max: board.site_count() } }
    }

    /// Asks about the counts in `tokens`. A range that ends past the number of sites is cut there.
    ///
    /// # Errors
    ///
    /// If the range starts past the number of sites, so that nothing is left of it.
    pub fn new(board: Board, tokens: TokenRange) -> Result<Self> {
        let sites = board.site_count();
        let span = tokens.up_to(sites).ok_or_else(|| {
            Error::Input(format!(
                "the range {tokens} is empty on this board: {board} has room for at most {sites} tokens"
            ))
        })?;
        Ok(Self { board, span })
    }

    /// The span must fit the board.
    pub(crate) fn of_span(board: Board, span: Span) -> Self {
        Self { board, span }
    }

    /// The board that is asked about.
    #[must_use]
    pub fn board(&self) -> Board {
        self.board
    }

    pub(crate) fn span(&self) -> Span {
        self.span
    }

    /// A name for a file or folder, such as `tak-8x8` or `tak-8x8-at-most-27`.
    #[must_use]
    pub fn file_stem(&self) -> String {
        let board = self.board;
        let name = format!("{} {}x{}", board.game().name(), board.rows(), board.cols());
        let words = self
            .span
            .limits(board.site_count())
            .map_or(name.clone(), |limits| format!("{name} {limits}"));
        words.replace(' ', "-")
    }
}

/// As in `8×8 Tak penult with at most 27 tokens`.
impl fmt::Display for Question {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let limits = self.span.limits(self.board.site_count());
        write!(
            f,
            "{} penult with {} tokens",
            self.board,
            limits.as_deref().unwrap_or("any number of")
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ask(tokens: &str) -> Result<Question> {
        Question::new(Board::tak(4, 5), tokens.parse()?)
    }

    #[test]
    fn different_questions_get_different_names() {
        let stems =
            ["0..", "..7", "11..99", "8", "8..9"].map(|tokens| ask(tokens).unwrap().file_stem());
        assert_eq!(
            stems,
            [
                "tak-4x5",
                "tak-4x5-at-most-7",
                "tak-4x5-at-least-11",
                "tak-4x5-exactly-8",
                "tak-4x5-8-to-9"
            ]
        );
    }

    #[test]
    fn a_range_past_the_board_is_refused() {
        assert_eq!(ask("20..").unwrap().span(), Span::exactly(20));
        assert!(ask("21..").unwrap_err().to_string().contains("at most 20 tokens"));
    }
}

//! What must be refuted before flows give a bound for every board.

use super::window::{Lists, Local, MIN_SIDE};
use crate::kernel::game::{Board, Game};
use crate::kernel::penult::{Question, Span};

/// The tokens that a bound with this gap promises on a board. It is 0 where the bound says nothing.
pub(crate) fn promised(board: Board, gap: usize) -> usize {
    let side = board.rows();
    let is_covered = board.rules().is(Game::Tak) && side == board.cols() && side != 5;
    usize::from(is_covered) * (side.saturating_sub(2) * (side + 6) / 3).saturating_sub(gap)
}

/// A pattern that a list lacks, or a corner case.
pub(crate) fn in_windows(lists: &Lists) -> impl Iterator<Item = Local> {
    let unlisted =
        lists.iter().map(|(&window, patterns)| Local::Unlisted(window, patterns.clone()));
    unlisted.chain([Local::Corner])
}

/// A penult with too few tokens, on a board that is too small for the windows.
pub(crate) fn on_small_boards(gap: usize) -> impl Iterator<Item = Question> {
    (1..MIN_SIDE).filter_map(move |side| {
        let board = Board::new(Game::Tak, side, side).expect("it is small");
        let max = promised(board, gap).checked_sub(1)?;
        Some(Question::of_span(&board.into(), Span { min: 0, max }))
    })
}

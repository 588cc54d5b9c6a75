//! The cases into which the penults of a board fall, by the classes of their sides.

use super::catalogue::frames;
use super::cells::CLOCKWISE;
use super::charge::Classes;
use super::layout::Layout;
use super::pattern::Frame;
use crate::kernel::bound::window::{Lists, Local, MIN_SIDE};
use crate::kernel::game::{Board, Game};

/// The classes of the top, the bottom, the left and the right. Some rotation or reflection of each penult has at most
/// those of one of the first five. An oblong board cannot be turned by a quarter, and so it needs the others too.
const NAMES: [&str; 8] = ["2020", "2200", "2011", "2110", "1111", "0022", "1120", "1021"];

/// A penult with at most so many tokens and at most these classes, whose 3×3 windows show only listed patterns.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Case {
    board: Board,
    name: &'static str,
    pub most_tokens: usize,
    pub lists: Lists,
}

impl Case {
    pub(crate) fn is_for(board: Board) -> bool {
        board.rules().is(Game::Tak)
            && board.is_small()
            && board.rows().min(board.cols()) >= MIN_SIDE
    }

    /// They leave out no penult, if the lists are complete. There are none unless the method is for the board.
    pub(crate) fn all(board: Board, most_tokens: usize, lists: &Lists) -> Vec<Self> {
        let names = &NAMES[..if board.rows() == board.cols() { 5 } else { 8 }];
        let case = |&name| Self { board, name, most_tokens, lists: lists.clone() };
        names.iter().filter(|_| Self::is_for(board)).map(case).collect()
    }

    /// What must be impossible besides: a pattern that a list lacks, and the corner case in the proof of the classes.
    pub(crate) fn premises(lists: &Lists) -> impl Iterator<Item = Local> {
        let unlisted =
            |window| Local::Unlisted(window, lists.get(&window).cloned().unwrap_or_default());
        frames(3).map(Frame::window).map(unlisted).chain([Local::Corner])
    }

    pub(crate) fn board(&self) -> Board {
        self.board
    }

    pub(crate) fn name(&self) -> &'static str {
        self.name
    }

    pub(crate) fn layout(&self) -> Layout {
        Layout { rows: self.board.rows(), cols: self.board.cols() }
    }

    pub(crate) fn classes(&self) -> Classes {
        CLOCKWISE.map(|side| self.name.as_bytes()[side as usize] - b'0')
    }
}

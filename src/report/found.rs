//! The result of `construct` and of `search`.

use std::fmt;

use serde::Serialize;

use crate::kernel::game::status::{Status, status};
use crate::kernel::{Position, Setting, counted};

/// One penult of a setting, or none. It says nothing about smaller ones.
///
/// It displays as text for a reader, and serialises as the object that `--json` prints.
#[derive(Clone, Debug, Serialize)]
pub struct Found {
    #[serde(flatten)]
    setting: Setting,
    tokens: Option<usize>,
    position: Option<Position>,
}

impl Found {
    /// For what [`construct`](crate::construct()) or [`search`](crate::search()) has returned. A position that is no
    /// penult of the setting counts as none.
    #[must_use]
    pub fn new(setting: Setting, position: Option<Position>) -> Self {
        let position = position.filter(|position| {
            position.board() == setting.board()
                && setting.admits(position)
                && status(position) == Status::Penult
        });
        Self { setting, tokens: position.as_ref().map(Position::token_count), position }
    }
}

impl fmt::Display for Found {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(position) = &self.position else {
            let setting = &self.setting;
            return writeln!(
                f,
                "The search found no penult of {setting}. Only `penult prove` can show that there is none."
            );
        };
        let board = position.board();
        let tokens = counted(position.token_count(), board.rules().token());
        writeln!(
            f,
            "This {board} position with {tokens} is a penult{}, checked against every move.",
            self.setting.qualifier()
        )?;
        write!(f, "Nothing here shows that it is the smallest.\n\n{}", position.drawing())
    }
}

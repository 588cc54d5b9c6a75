//! A setting, and a range of token counts.

use std::fmt;

use super::setting::Setting;
use super::span::Span;
use crate::kernel::game::Board;

/// For which token counts in a range does a board have a penult that meets the constraints?
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Question {
    setting: Setting,
    span: Span,
}

impl Question {
    pub(crate) fn of_span(setting: &Setting, span: Span) -> Self {
        Self { setting: setting.clone(), span }
    }

    /// The board that is asked about.
    #[must_use]
    pub fn board(&self) -> Board {
        self.setting.board()
    }

    /// The board with its constraints.
    #[must_use]
    pub fn setting(&self) -> &Setting {
        &self.setting
    }

    pub(crate) fn span(&self) -> Span {
        self.span
    }
}

/// As in `8×8 Tak penult with at most 27 tokens`.
impl fmt::Display for Question {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let limits = self.span.limits(self.board().site_count());
        let limits = limits.as_deref().unwrap_or("any number of");
        write!(f, "{} with {limits} tokens", self.setting.penult())
    }
}

//! The grammar of a case.

use super::case::Case;
use crate::kernel::bound::window::{Lists, MIN_SIDE};
use crate::kernel::error::Result;
use crate::kernel::game::Board;
use crate::kernel::json::Fields;
use crate::kernel::penult::grammar::span;

/// It has no lists yet.
pub(crate) fn case(fields: &mut Fields<'_>, board: Board) -> Result<Case> {
    let (tokens, name): (_, String) =
        (span(fields.take("tokens")?, board)?, fields.scalar("classes")?);
    if !Case::is_for(board) || tokens.min > 0 {
        return Err(fields.fault(format!(
            "flows refute only a range from 0, on a Tak board whose sides are from {MIN_SIDE} to 32"
        )));
    }
    let case =
        Case::all(board, tokens.max, &Lists::new()).into_iter().find(|case| case.name() == name);
    case.ok_or_else(|| fields.fault(format!("{board} has no case {name:?}")))
}

//! The grammar of a case, and of a family.

use super::case::Case;
use super::family::{FIRST_SIDES, Family, WIDEST_GAP};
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

/// It has no lists yet.
pub(crate) fn family(fields: &mut Fields<'_>) -> Result<Family> {
    let (side, name): (usize, String) = (fields.scalar("side")?, fields.scalar("classes")?);
    let gap = fields.scalar("gap")?;
    let is_meant = |it: &Family| (it.side(), it.first.name()) == (side, &name) && gap <= WIDEST_GAP;
    let family = Family::all(&Lists::new()).find(is_meant).map(|family| Family { gap, ..family });
    family.ok_or_else(|| {
        let (least, most) = (FIRST_SIDES.start, FIRST_SIDES.end - 1);
        fields.fault(format!(
            "a family has a side from {least} to {most}, a case of a square board, and a gap of at most {WIDEST_GAP}"
        ))
    })
}

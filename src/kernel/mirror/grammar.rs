//! The grammar of its claim, and of a game that beats it.

use super::strategy::Mirror;
use crate::kernel::error::Result;
use crate::kernel::game::{Board, Site, grammar};
use crate::kernel::json::Fields;

pub(crate) fn claim(fields: &mut Fields<'_>, board: Board) -> Result<Mirror> {
    let start = grammar::position_on(fields.take("position")?, board)?;
    Mirror::new(start, fields.scalar("symmetry")?).map_err(|error| fields.fault(error))
}

/// The opponent's moves.
pub(crate) fn defeat(fields: &mut Fields<'_>, board: Board) -> Result<Vec<Site>> {
    fields.take("moves")?.list((board.site_count(), "moves"), |json| {
        let name: String = json.scalar()?;
        board.stored_site(&name).ok_or_else(|| json.fault("expected the name of a site"))
    })
}

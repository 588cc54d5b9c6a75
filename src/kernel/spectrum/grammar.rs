//! The grammar of its claim.

use std::collections::BTreeSet;

use crate::kernel::error::Result;
use crate::kernel::game::Board;
use crate::kernel::json::Fields;
use crate::kernel::penult::{Setting, Span, grammar};

/// Only a board above 32×32 has room for more.
const MAX_COUNTS: usize = 10_000;

/// The setting, and the counts that are asked about.
pub(crate) fn claim(fields: &mut Fields<'_>, board: Board) -> Result<(Setting, BTreeSet<usize>)> {
    let limit = (MAX_COUNTS.min(board.site_count() + 1), "ranges");
    let ranges = fields.take("tokens")?.list(limit, |json| grammar::span(json, board))?;
    let asked: BTreeSet<_> =
        Span::merged(ranges).flat_map(Span::counts).take(MAX_COUNTS + 1).collect();
    if asked.is_empty() {
        return Err(fields.fault("the claim names no token count"));
    } else if asked.len() > MAX_COUNTS {
        return Err(fields.fault(format!("the claim names more than {MAX_COUNTS} token counts")));
    }
    Ok((grammar::setting(fields.take("constraints")?, board)?, asked))
}

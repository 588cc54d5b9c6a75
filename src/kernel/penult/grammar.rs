//! The grammar of constraints and of ranges.

use super::question::Question;
use super::setting::Setting;
use super::span::Span;
use crate::kernel::error::Result;
use crate::kernel::game::{Board, Symmetry};
use crate::kernel::json::{Fields, Json};

pub(crate) fn setting(constraints: Json<'_>, board: Board) -> Result<Setting> {
    constraints.object(|fields| {
        let (mut setting, fault) = (Setting::from(board), |error| constraints.fault(error));
        if let Some(fix) = fields.optional("fix") {
            setting = setting.with_canonical_pattern(&fix.scalar::<String>()?).map_err(fault)?;
        }
        if let Some(invariant) = fields.optional("invariant") {
            setting = setting.with_invariants(&[invariant.scalar()?]).map_err(fault)?;
        } else if let Some(several) = fields.optional("invariants") {
            let symmetries = several.list((Symmetry::ALL.len(), "symmetries"), Json::scalar)?;
            setting = setting.with_invariants(&symmetries).map_err(fault)?;
        }
        Ok(setting)
    })
}

/// Takes the field `tokens`.
pub(crate) fn question(fields: &mut Fields<'_>, setting: &Setting) -> Result<Question> {
    Ok(Question::of_span(setting, span(fields.take("tokens")?, setting.board())?))
}

pub(crate) fn span(json: Json<'_>, board: Board) -> Result<Span> {
    let span =
        json.object(|ends| Ok(Span { min: ends.scalar("min")?, max: ends.scalar("max")? }))?;
    let unfit = || json.fault(format!("the range {span} is reversed or does not fit {board}"));
    span.fits(board).then_some(span).ok_or_else(unfit)
}

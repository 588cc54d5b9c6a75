//! The claim of a *list*: its penults are one of each class that a question has.
//!
//! Each must be the first of its class, so no two share one. A refutation shows that no other class exists.

use std::fmt;

use crate::kernel::error::Result;
use crate::kernel::game::{self, Board, Position};
use crate::kernel::json::Fields;
use crate::kernel::logic::Summary;
use crate::kernel::penult::{self, Question};

pub(in crate::kernel) fn claim(fields: &mut Fields<'_>, board: Board) -> Result<Question> {
    let setting = penult::grammar::setting(fields.take("constraints")?, board)?
        .with_generators(game::grammar::permutations(fields, board)?)
        .map_err(|reason| fields.fault(reason))?;
    penult::grammar::question(fields, &setting)
}

pub(in crate::kernel) fn check(
    question: &Question,
    tokens: usize,
    position: &Position,
) -> Result<(), String> {
    let (setting, span) = (question.setting(), question.span());
    penult::check::check(setting, tokens, position)?;
    if !span.counts().contains(&tokens) {
        Err(format!("{position} has {tokens} tokens, which is outside the range {span}"))
    } else if setting.class_of(position)[0] != *position {
        Err(format!("{position} is not the first of its class"))
    } else {
        Ok(())
    }
}

#[derive(Debug)]
pub(crate) struct Facts {
    pub question: Question,
    /// Each is checked, and none is repeated.
    pub penults: Vec<Position>,
    /// The checked refutation that a penult lies outside their classes.
    pub(in crate::kernel) proof: Option<Summary>,
}

impl Facts {
    pub(crate) fn is_proved(&self) -> bool {
        self.proof.is_some()
    }

    /// How many classes there are, of what, and under which group.
    pub(crate) fn classes(&self) -> String {
        let (count, question) = (self.penults.len(), &self.question);
        let classes = if count == 1 { "class" } else { "classes" };
        format!("{count} {classes} of {question}, under {}", question.setting().group_in_words())
    }

    pub(in crate::kernel) fn write(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let classes = self.classes();
        let Some(proof) = &self.proof else {
            return writeln!(
                f,
                "Found {classes}.\nEach penult is checked. The list may be incomplete."
            );
        };
        let with = if proof.symmetry_breaking { "with" } else { "without" };
        let verb = if self.penults.len() == 1 { "is" } else { "are" };
        writeln!(f, "Theorem. There {verb} exactly {classes}.")?;
        writeln!(
            f,
            "The list is complete: each penult is checked, and so is an LRAT refutation that no other exists ({with} symmetry breaking)."
        )
    }
}

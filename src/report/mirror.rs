//! The result for a mirror strategy, with a picture of the game that it loses.

use std::fmt;

use itertools::Itertools;
use serde_json::Value;

use super::grid;
use super::winning_set::{complete_set, effect};
use super::wrapper::wraps_judgement;
use crate::formats::results;
use crate::kernel::{Judgement, Mirror, mirror};

/// What is known of a [`Mirror`] strategy.
///
/// It displays as text for a reader, and serialises as the object that `--json` prints.
#[derive(Clone, Debug)]
pub struct MirrorReport {
    pub(crate) judgement: Judgement,
}

wraps_judgement!(MirrorReport, Mirror, mirror::Facts);

impl MirrorReport {
    /// The strategy that it speaks of.
    #[must_use]
    pub fn mirror(&self) -> &Mirror {
        &self.facts().mirror
    }

    /// Whether the strategy wins every game. Either answer has been checked. Nothing if it is unknown.
    #[must_use]
    pub fn holds(&self) -> Option<bool> {
        self.facts().holds
    }

    /// The names of all the moves of a game that the strategy loses.
    #[must_use]
    pub fn counterexample(&self) -> Option<Vec<String>> {
        Some(self.mirror().position().board().site_names(self.facts().defeat.as_ref()?))
    }

    /// The winning set with which that game ends; empty if it only fills the board.
    #[must_use]
    pub fn road(&self) -> Option<Vec<String>> {
        let end = self.mirror().position().after(self.facts().defeat.as_ref()?);
        Some(end.board().site_names(&complete_set(&end)))
    }

    fn json(&self) -> Value {
        let mut object = results::judgement(&self.judgement);
        if let Some(road) = self.road() {
            object["counterexample"]["road"] = road.into();
        }
        object
    }
}

impl fmt::Display for MirrorReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.judgement.write(f, Vec::new())?;
        let Some(game) = self.facts().defeat.as_ref().filter(|_| self.rejected().is_empty()) else {
            return write!(f, "\n{}", self.mirror().position().data_line());
        };
        writeln!(
            f,
            "This says nothing of who wins with best play. The game below was replayed by the rules.\n"
        )?;
        let (start, board) = (self.mirror().position(), self.mirror().position().board());
        let round = |(round, number)| format!("{number}. {}", board.site_names(round).join(" "));
        writeln!(f, "  {}\n", game.chunks(2).zip(1..).map(round).format("  "))?;
        let marked = game.len().saturating_sub(if game.len() < 3 { 1 } else { 3 });
        let marks = game[marked..].iter().rev().zip(['!', 'm', '*']).collect_vec();
        grid::draw(f, &start.after(game), |site| {
            marks.iter().find(|(marked, _)| **marked == site).map(|&(_, mark)| mark)
        })?;
        if marks.len() > 1 {
            write!(f, "\nNo reply to * wins at once, so the strategy mirrors it with m. Then ")?;
        } else {
            write!(f, "\nThe move ")?;
        }
        writeln!(f, "! {}.", effect(board, &complete_set(&start.after(game)), ""))
    }
}

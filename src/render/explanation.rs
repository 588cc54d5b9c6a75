//! The verdict on a position, and the reason for it.

use std::fmt;

use itertools::Itertools;
use serde::{Serialize, Serializer};
use serde_json::json;

use super::road::shortest_road;
use super::{counted, grid};
use crate::check::penult::{Verdict, classify};
use crate::game::Site;
use crate::{Position, Status};

/// Says whether a position is terminal, an ult, a penult or open, by playing out the definition.
#[must_use]
pub fn check(position: &Position) -> Explanation {
    Explanation { verdict: classify(position), position: position.clone() }
}

/// A position's status, with the reason: a road, a move, or a winning reply to every move.
///
/// It displays as text for a reader, and serialises as the object that `--json` prints.
#[derive(Clone, Debug)]
pub struct Explanation {
    position: Position,
    verdict: Verdict,
}

impl Explanation {
    /// The verdict without the reason.
    #[must_use]
    pub fn status(&self) -> Status {
        self.verdict.status()
    }

    fn name(&self, site: Site) -> String {
        self.position.board().site_name(site)
    }

    /// The sites of a shortest road once the moves are made.
    fn road_after(&self, moves: &[Site]) -> Vec<String> {
        let end = moves.iter().fold(self.position.clone(), |position, &site| position.with(site));
        shortest_road(&end).into_iter().map(|site| self.name(site)).collect()
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let position = &self.position;
        let subject = format!(
            "This {} position with {}",
            position.board(),
            counted(position.token_count(), "blue square")
        );
        let road = |moves: &[Site]| self.road_after(moves).join(" ");
        let mut marked = None;
        match self.verdict {
            Verdict::Terminal => {
                writeln!(
                    f,
                    "{subject} is terminal, not a penult.\nIt already has the road {}.",
                    road(&[])
                )?;
            }
            Verdict::Ult { winning_move } => {
                marked = Some(winning_move);
                let (name, road) = (self.name(winning_move), road(&[winning_move]));
                writeln!(
                    f,
                    "{subject} is an ult, not a penult.\nThe move {name} (*) completes the road {road}."
                )?;
            }
            Verdict::Open { safe_move } => {
                marked = Some(safe_move);
                let name = self.name(safe_move);
                writeln!(
                    f,
                    "{subject} is open, not a penult.\nAfter the move {name} (*), no reply completes a road."
                )?;
            }
            Verdict::Penult { .. } => {
                writeln!(
                    f,
                    "{subject} is a penult.\nNo move completes a road, and after every move a reply does."
                )?;
            }
        }
        writeln!(f)?;
        grid::draw(f, position, |site| (Some(site) == marked).then_some('*'))?;
        if let Verdict::Penult { replies } = &self.verdict {
            writeln!(f, "\n  move  reply  road")?;
            for &(first, reply) in replies {
                writeln!(
                    f,
                    "  {:4}  {:5}  {}",
                    self.name(first),
                    self.name(reply),
                    road(&[first, reply])
                )?;
            }
        }
        Ok(())
    }
}

impl Serialize for Explanation {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let board = self.position.board();
        let (spoiler, road, replies) = match &self.verdict {
            Verdict::Terminal => (None, Some(self.road_after(&[])), None),
            &Verdict::Ult { winning_move } => {
                (Some(winning_move), Some(self.road_after(&[winning_move])), None)
            }
            &Verdict::Open { safe_move } => (Some(safe_move), None, None),
            Verdict::Penult { replies } => (None, None, Some(replies)),
        };
        let reply = |&(first, reply): &(Site, Site)| json!({"move": self.name(first), "reply": self.name(reply), "road": self.road_after(&[first, reply])});
        json!({
            "game": board.game(),
            "rows": board.rows(),
            "cols": board.cols(),
            "position": self.position,
            "tokens": self.position.token_count(),
            "status": self.status(),
            "move": spoiler.map(|site| self.name(site)),
            "road": road,
            "replies": replies.map(|replies| replies.iter().map(reply).collect_vec()),
        })
        .serialize(serializer)
    }
}

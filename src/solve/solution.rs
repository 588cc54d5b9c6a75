//! What is known of who wins a position, and how.

use super::induction::least_absent;
use crate::analysis::symmetries::are_colours_alike;
use crate::kernel::{Outcome, Player, Position, Site};
use crate::report::Verified;

/// Who wins a position, and how that is known.
///
/// It displays as text for a reader, and serialises as the object that `--json` prints.
#[derive(Clone, Debug)]
pub struct Solution {
    pub(crate) position: Position,
    pub(crate) finding: Option<Finding>,
    pub(crate) nimber: Option<u32>,
    /// How a game of two colours was searched, if not in full.
    pub(crate) method: Option<Method>,
    /// The checkers' verdict on the winner's strategy, if they were shown one.
    pub(crate) strategy: Option<Verified>,
}

#[derive(Clone, Debug)]
pub(crate) enum Finding {
    /// The Grundy value after each move.
    Values(Vec<(Site, u8)>),
    /// The first player wins with this move.
    Wins(Site),
    /// These are all the moves that win.
    Moves(Vec<Site>),
    /// No move is named: there is none that wins, or none is left.
    Only(Outcome),
}

/// A search that follows only forcing moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Method {
    /// Each move of the winner threatens to complete a set.
    Fours,
    /// Each threatens a win by those.
    Threats,
}

impl Solution {
    pub(crate) fn unknown(position: &Position) -> Self {
        Self {
            position: position.clone(),
            finding: None,
            nimber: None,
            method: None,
            strategy: None,
        }
    }

    /// The position that it speaks of.
    #[must_use]
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Nothing if it is unknown. It is a result of computation, and proved only if [`Self::is_proved`].
    #[must_use]
    pub fn outcome(&self) -> Option<Outcome> {
        if let Some(Finding::Only(outcome)) = self.finding {
            return Some(outcome);
        }
        Some(Player::first_if(!self.winning_sites()?.is_empty()).into())
    }

    /// The same, but nothing for a draw.
    #[must_use]
    pub fn winner(&self) -> Option<Player> {
        self.outcome()?.winner()
    }

    /// With one colour, the nimber of the game in which only safe moves are made, and whoever has none
    /// loses. A move is safe if it allows no immediate win; in misère play, if it does not end the game.
    ///
    /// Nothing if only the winner was asked for, the game is over, or a move wins at once.
    #[must_use]
    pub fn nimber(&self) -> Option<u32> {
        self.nimber
    }

    /// Whether strategy stealing rules out a win for the second player. That is an argument, and nothing
    /// checks it. It needs two colours that alternate on an empty board, have the same sets up to a
    /// symmetry, and cannot be hurt by an extra stone.
    pub(crate) fn allows_stealing(&self) -> bool {
        let (board, rules) = (self.position.board(), self.position.board().rules());
        let is_free =
            rules.is_partisan() && !rules.has_schedule() && !rules.definition().has_gravity;
        is_free && self.position.token_count() == 0 && are_colours_alike(board)
    }

    /// The Grundy value, unless only the winner was asked for. A terminal position has the value 0.
    #[must_use]
    pub fn grundy(&self) -> Option<u8> {
        let Finding::Values(values) = self.finding.as_ref()? else { return None };
        Some(least_absent(values.iter().fold(0, |seen, (_, value)| seen | 1 << value)))
    }

    /// Each move by its name, with the Grundy value after it, if there is a Grundy value.
    #[must_use]
    pub fn move_values(&self) -> Option<Vec<(String, u8)>> {
        let Finding::Values(values) = self.finding.as_ref()? else { return None };
        let board = self.position.board();
        Some(values.iter().map(|&(site, value)| (board.site_name(site), value)).collect())
    }

    /// The names of all winning moves if there is a Grundy value or a nimber, and otherwise of at most one.
    #[must_use]
    pub fn winning_moves(&self) -> Option<Vec<String>> {
        Some(
            self.winning_sites()?
                .into_iter()
                .map(|site| self.position.board().site_name(site))
                .collect(),
        )
    }

    /// Whether a checker has accepted the winner's strategy, or for a draw both players'.
    #[must_use]
    pub fn is_proved(&self) -> bool {
        self.outcome().is_some()
            && self.strategy.as_ref().and_then(Verified::outcome) == self.outcome()
    }

    /// Why the strategy failed its check, if it did. That would be a bug, or a journal that lies.
    #[must_use]
    pub fn rejected(&self) -> &[String] {
        self.strategy.as_ref().map_or(&[], Verified::rejected)
    }

    pub(crate) fn winning_sites(&self) -> Option<Vec<Site>> {
        Some(match self.finding.as_ref()? {
            Finding::Values(values) => {
                values.iter().filter(|(_, value)| *value == 0).map(|&(site, _)| site).collect()
            }
            Finding::Wins(site) => vec![*site],
            Finding::Moves(sites) => sites.clone(),
            Finding::Only(_) => Vec::new(),
        })
    }
}

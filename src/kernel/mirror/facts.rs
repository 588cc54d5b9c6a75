//! Whether a mirror strategy wins.

use std::fmt;

use super::check::{Start, beat, start};
use super::strategy::Mirror;
use crate::kernel::game::{Site, Symmetry};
use crate::kernel::logic::Summary;
use crate::kernel::words::size;

#[derive(Debug)]
pub(crate) struct Facts {
    pub mirror: Mirror,
    /// Nothing if the evidence does not say.
    pub holds: Option<bool>,
    /// A whole game that beats it.
    pub defeat: Option<Vec<Site>>,
    proof: Option<Summary>,
}

impl Facts {
    /// `moves` are those of a game that beats it, and `proof` is the checked refutation of such a game.
    pub(in crate::kernel) fn new(
        mirror: &Mirror,
        moves: Option<&[Site]>,
        proof: Option<Summary>,
        is_whole: bool,
        rejected: &mut Vec<String>,
    ) -> Self {
        let defeat = moves.and_then(|moves| beat(mirror, moves));
        let holds = match start(mirror) {
            _ if defeat.is_some() => Some(false),
            Start::Won => is_whole.then_some(true),
            Start::Safe => proof.as_ref().map(|_| true),
            Start::Lost => {
                rejected.push("the mirror strategy has lost before its first answer".into());
                None
            }
        };
        Self { mirror: mirror.clone(), holds, defeat, proof }
    }

    pub(in crate::kernel) fn write(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mirror = &self.mirror;
        let (player, game, how) = (mirror.player(), mirror.position().as_start(), describe(mirror));
        let wins = format!("{player} player wins {game} by {how}");
        let Some(holds) = self.holds else {
            return writeln!(f, "Incomplete. Whether the {wins} is unknown.");
        };
        if !holds {
            return writeln!(
                f,
                "The strategy fails: the {player} player can lose {game} by {how}."
            );
        }
        writeln!(f, "Theorem. The {wins}, and winning at once where possible.")?;
        let Some(proof) = &self.proof else {
            return writeln!(f, "The game is over before the opponent can move.");
        };
        let (cubes, size) = (proof.cubes_checked, size(proof.bytes));
        let cubes = if cubes > 1 { format!(" in {cubes} cubes") } else { String::new() };
        writeln!(f, "No game beats that strategy: an LRAT refutation, checked ({size}{cubes}).")
    }
}

/// What its player does, to follow "by".
fn describe(mirror: &Mirror) -> String {
    let how = match mirror.symmetry() {
        Symmetry::Axis => "left and right",
        Symmetry::TopBottom => "top and bottom",
        Symmetry::Diagonal => "in the diagonal",
        Symmetry::AntiDiagonal => "in the anti-diagonal",
        _ => "by the half-turn",
    };
    let opening =
        |site| format!("taking {} and then ", mirror.position().board().quoted_name(site));
    format!("{}mirroring {how}", mirror.opening().map(opening).unwrap_or_default())
}

//! Whose turn each move is.

use crate::kernel::{Player, Position};

impl Position {
    /// For each move that is left, whether it is made by the player who is to move now.
    pub(crate) fn first_players_turns(&self) -> impl Iterator<Item = bool> + use<> {
        let (mover, is_partisan) = (self.mover(), self.board().rules().is_partisan());
        let is_first = move |(time, stone): (usize, _)| {
            if is_partisan { stone == mover } else { time.is_multiple_of(2) }
        };
        self.turns().enumerate().map(is_first)
    }

    /// `X` or `O`, in a game of two colours that starts here.
    pub(crate) fn colour_of(&self, player: Player) -> Option<char> {
        let stone = if player == Player::First { self.mover() } else { self.mover().opponent() };
        self.board().rules().is_partisan().then(|| stone.symbol())
    }
}

//! Plays one game against a mirror strategy, by the rules alone.

use super::strategy::Mirror;
use crate::kernel::game::Site;
use crate::kernel::game::status::{is_terminal, winning_move};

/// What the start alone says of a mirror strategy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Start {
    /// Its player has made the last move.
    Won,
    /// The game was over before the opening, or the opponent wins at once after it.
    Lost,
    /// The position after the opening is safe.
    Safe,
}

pub(crate) fn start(mirror: &Mirror) -> Start {
    let start = mirror.start();
    if mirror.opening().is_some() && is_terminal(mirror.position()) {
        Start::Lost
    } else if is_terminal(&start) {
        Start::Won
    } else if winning_move(&start).is_some() {
        Start::Lost
    } else {
        Start::Safe
    }
}

/// The whole game, if the opponent makes these legal moves, each is mirrored, and the opponent then wins.
pub(crate) fn beat(mirror: &Mirror, moves: &[Site]) -> Option<Vec<Site>> {
    let (mut position, mut game) = (mirror.start(), Vec::from_iter(mirror.opening()));
    let is_off_board = |site: &Site| site.index() >= position.board().site_count();
    if is_terminal(&position) || moves.iter().any(is_off_board) {
        return None;
    }
    for &site in moves {
        let next = position.with(site);
        // The strategy would not mirror a move that lets it win at once.
        if position.has_token(site) || is_terminal(&next) || winning_move(&next).is_some() {
            return None;
        }
        position = next.with(mirror.image(site));
        game.extend([site, mirror.image(site)]);
    }
    game.push(winning_move(&position)?);
    Some(game)
}

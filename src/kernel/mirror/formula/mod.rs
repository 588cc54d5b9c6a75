//! The formula whose models are the ways to beat a mirror strategy.
//!
//! `encodings/mirror-1.md` proves each clause under the label that it has here.

#[cfg(test)]
mod tests;

use itertools::Itertools;

use super::strategy::Mirror;
use crate::kernel::encode::Encoded;
use crate::kernel::encode::circuit::{Circuit, token};
use crate::kernel::encode::counter::Unary;
use crate::kernel::encode::reach::{Layer, Links};
use crate::kernel::encode::sets;
use crate::kernel::encode::tak::Paths;
use crate::kernel::game::{Content, Game, Side, Site, WinningSets};
use crate::kernel::logic::cnf::Lit;

/// Satisfiable exactly when the strategy can be beaten. Its start must be safe.
///
/// The variables of the sites hold the symmetric position before the last move.
pub(crate) fn encode(mirror: &Mirror) -> Encoded {
    let board = mirror.position().board();
    encode_with(mirror, |circuit, moves| {
        match (board.game(), WinningSets::of(board, Content::Token)) {
            (_, WinningSets::Chains(_)) => require_road(circuit, mirror, moves),
            (Game::Tic, _) => require_set(circuit, mirror, moves, sets::tic(board)),
            (Game::Dnb, _) => require_set(circuit, mirror, moves, sets::dnb(board)),
            (_, WinningSets::Listed(sets)) => require_set(circuit, mirror, moves, sets.to_vec()),
        }
    })
}

/// A symmetric position and one move, which `require_break` constrains further.
fn encode_with(mirror: &Mirror, require_break: impl FnOnce(&mut Circuit, &Layer)) -> Encoded {
    let start = mirror.start();
    let board = start.board();
    let mut circuit = Circuit::new(board);
    let moves = Layer::from_fn(board, |_| circuit.fresh());
    for site in board.sites() {
        circuit.require([circuit.constant(!start.has_token(site)), token(site)]); // Start
        circuit.require([!token(site), token(mirror.image(site))]); // Symmetric
        circuit.require([!moves[site], !token(site)]); // Empty
    }
    // One
    let all_moves = board.sites().map(|site| moves[site]).collect_vec();
    let count = Unary::count(&mut circuit, &all_moves, 2);
    circuit.require([!count.at_least(&circuit, 2)]);
    let rows =
        board.rows_of_sites().map(|row| circuit.or(row.map(|site| moves[site]))).collect_vec();
    circuit.require(rows.iter().copied());

    require_break(&mut circuit, &moves);
    Encoded { formula: circuit.finish(), moves: all_moves, rows, ..Encoded::default() }
}

fn require_set(circuit: &mut Circuit, mirror: &Mirror, moves: &Layer, sets: Vec<Vec<Site>>) {
    let board = mirror.position().board();
    let mut beats = board.sites().map(|site| vec![!moves[site]]).collect_vec();
    for set in sets::or_whole_board(sets, board) {
        let empties = Unary::count(circuit, &set.iter().map(|&site| !token(site)).collect_vec(), 4);
        circuit.require([empties.at_least(circuit, 2)]); // Safe
        for &site in &set {
            circuit.require([!moves[site], empties.at_least(circuit, 3)]); // Safe move
            if set.contains(&mirror.image(site)) {
                beats[site.index()].push(!empties.at_least(circuit, 4));
            }
        }
    }
    for clause in beats {
        circuit.require(clause); // Beaten
    }
}

#[expect(clippy::similar_names, reason = "the names are those of the proof")]
fn require_road(circuit: &mut Circuit, mirror: &Mirror, moves: &Layer) {
    let board = mirror.position().board();
    let links = Links::new(circuit, board);
    let paths = Paths::new(circuit, board, &links);
    let seed = Layer::from_fn(board, |site| {
        circuit.or(board.neighbours(site).chain([site]).map(|site| moves[site]))
    });
    let from_move = links.reach(circuit, &seed);
    let side_image = |side: Side| {
        let is_image = |other: &Side| {
            board
                .sites()
                .all(|site| other.distance(board, mirror.image(site)) == side.distance(board, site))
        };
        Side::ALL.into_iter().find(is_image).expect("a symmetry maps sides to sides")
    };

    let mut somewhere = |both: &dyn Fn(Site) -> [Lit; 2]| {
        let places = board.sites().map(|site| circuit.and(both(site))).collect_vec();
        circuit.or(places)
    };
    let move0 = Side::ALL.map(|side| somewhere(&|site| [moves[site], paths.near0(side)[site]]));
    let move1 = Side::ALL.map(|side| somewhere(&|site| [moves[site], paths.near1(side)[site]]));
    let link0 = somewhere(&|site| [moves[mirror.image(site)], from_move.near[site]]);
    let link1 = somewhere(&|site| [from_move.near[mirror.image(site)], from_move.near[site]]);

    let mut beaten = Vec::new();
    for side in Side::ALL {
        let [this, far, far_image] =
            [side, side.opposite(), side_image(side.opposite())].map(|side| side as usize);
        circuit.require([!move0[this], !move1[far]]); // Safe move
        beaten.push(circuit.and([move0[this], link1, move0[far_image]]));
        beaten.push(circuit.and([move0[this], link0, move1[far_image]]));

        circuit.require([!move0[this], move1[this]]); // M1
        let (near0, near1, image) = (paths.near0(side), paths.near1(side), side_image(side));
        for site in board.sites() {
            paths.require_safe(circuit, site, side);
            circuit.require([!near0[site], paths.near0(image)[mirror.image(site)]]); // M2
            circuit.require([!near1[site], paths.near1(image)[mirror.image(site)]]); // M2
            circuit.require([!from_move.joined[site], !near1[site], move1[this]]); // M3
            circuit.require([!move0[this], !from_move.near[site], near1[site]]); // M4
        }
    }
    circuit.require(beaten); // Beaten
}

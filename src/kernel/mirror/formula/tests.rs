use std::collections::BTreeSet;

use itertools::iproduct;

use super::*;
use crate::kernel::claims::Goal;
use crate::kernel::encode::tests::support::{self, projections, solver_for};
use crate::kernel::game::{Board, Position, Symmetry};
use crate::kernel::mirror::check::{Start, beat, start};
use crate::kernel::tests::brute_force::{self, Bits, GAMES, Table};

/// The position and the move in each model.
fn models(board: Board, encoded: &Encoded) -> BTreeSet<(Bits, Site)> {
    let shown = board.sites().map(token).chain(encoded.moves.iter().copied()).collect_vec();
    let read = |held: Vec<Lit>| {
        let moves = board.sites().filter(|site| held.contains(&encoded.moves[site.index()]));
        let position = brute_force::bits(board, |site| held.contains(&token(site)));
        (position, moves.exactly_one().ok().unwrap())
    };
    projections(solver_for(&encoded.formula), &shown).into_iter().map(read).collect()
}

fn breaks(mirror: &Mirror, is_safe: impl Fn(Bits) -> bool) -> BTreeSet<(Bits, Site)> {
    let (board, start) = (mirror.position().board(), mirror.start());
    let start = brute_force::bits(board, |site| start.has_token(site));
    let pair = |site: Site| 1 << site.index() | 1 << mirror.image(site).index();
    let pairs = board.sites().map(pair).unique().filter(|pair: &Bits| pair & start == 0);
    let symmetric = pairs.powerset().map(|pairs| start + pairs.iter().sum::<Bits>());
    let is_break = |&(set, site): &(Bits, Site)| {
        set & pair(site) == 0 && is_safe(set | 1 << site.index()) && !is_safe(set | pair(site))
    };
    symmetric.cartesian_product(board.sites()).filter(is_break).collect()
}

#[test]
fn the_models_are_the_breaks_that_brute_force_finds() {
    let (mut rng, mut counts) = (fastrand::Rng::with_seed(14), Vec::new());
    let larger = [Board::tak(4, 5), Board::tak(3, 7), Board::new(Game::Dnb, 3, 4).unwrap()];
    for board in brute_force::boards_up_to(16).chain(larger) {
        let table = Table::new(board);
        let is_safe = |set: Bits| !table.terminal[set as usize] && !table.ult[set as usize];
        for (&symmetry, density) in iproduct!(Symmetry::of(board), [0, 1, 1, 2]) {
            let some = Position::from_fn(board, |_| rng.u8(..12) < density);
            let is_fixed = |site| density > 0 && symmetry.image(board, site) == site;
            let image = some.image(symmetry);
            let position = Position::from_fn(board, |site| {
                some.has_token(site) || image.has_token(site) || is_fixed(site)
            });
            let Some(mirror) =
                Mirror::new(position, symmetry).ok().filter(|mirror| start(mirror) == Start::Safe)
            else {
                continue;
            };
            let expected = breaks(&mirror, is_safe);
            assert_eq!(models(board, &encode(&mirror)), expected, "{mirror:?}");
            for &(set, last) in &expected {
                let start = mirror.start();
                let pairs = start
                    .empty_sites()
                    .filter(|&site| set >> site.index() & 1 == 1 && site < mirror.image(site));
                assert!(beat(&mirror, &pairs.chain([last]).collect_vec()).is_some());
            }
            // The replay accepts a game only if it ends in a break.
            for _ in 0..20 {
                let moves = (0..rng.usize(1..5))
                    .filter_map(|_| rng.choice(board.sites().collect_vec()))
                    .collect_vec();
                let earlier =
                    moves.iter().dropping_back(1).flat_map(|&site| [site, mirror.image(site)]);
                let before = earlier.fold(mirror.start(), |position, site| position.with(site));
                let before = brute_force::bits(board, |site| before.has_token(site));
                assert!(
                    beat(&mirror, &moves).is_none()
                        || expected.contains(&(before, moves[moves.len() - 1]))
                );
            }
            counts.push((board.game(), expected.is_empty()));
        }
    }
    let counts = counts.into_iter().counts();
    assert!(
        counts[&(Game::Tak, false)] > 3
            && counts[&(Game::Dnb, true)] > 3
            && counts[&(Game::Tic, true)] > 3,
        "{counts:?}"
    );
}

/// Tic and D&B have no breaks, so only other sets can show that Beaten rules none out.
#[test]
fn the_clauses_for_listed_sets_admit_every_break() {
    let (mut rng, board, mut found) = (fastrand::Rng::with_seed(15), Board::tak(3, 4), 0);
    let mirror = Mirror::new(Position::empty(board), Symmetry::HalfTurn).unwrap();
    for _ in 0..30 {
        let mut random_set = || {
            let size = rng.usize(3..7);
            rng.choose_multiple(board.sites(), size)
        };
        let image = |set: &Vec<Site>| set.iter().map(|&site| mirror.image(site)).collect_vec();
        let sets = (0..3).map(|_| random_set()).flat_map(|set| [image(&set), set]).collect_vec();
        let is_safe = |bits: Bits| {
            let is_empty = |site: &&Site| bits >> site.index() & 1 == 0;
            sets.iter().all(|set| set.iter().filter(is_empty).count() >= 2)
        };
        let encoded = encode_with(&mirror, |circuit, moves| {
            require_set(circuit, &mirror, moves, sets.clone());
        });
        let expected = breaks(&mirror, is_safe);
        assert_eq!(models(board, &encoded), expected, "{sets:?}");
        found += expected.len();
    }
    assert!(found > 100, "{found}");
}

/// If this fails, stored certificates no longer verify. Undo the change, and make it a new version.
#[test]
fn version_1_never_changes() {
    let digest = |game| {
        let sizes = [(2, 3), (4, 4), (5, 5), (4, 7), (8, 8), (3, 32)];
        let mirrors = sizes.into_iter().flat_map(|(rows, cols)| {
            let board = Board::new(game, rows, cols).unwrap();
            let mirror = move |&symmetry| Mirror::new(Position::empty(board), symmetry).ok();
            Symmetry::of(board).iter().filter_map(mirror)
        });
        support::digest(
            mirrors
                .map(|mirror| support::released("mirror", 1, Goal::Defeat(mirror), None).formula),
        )
    };
    assert_eq!(
        GAMES.map(digest),
        ["1f3b87a4b817d51a31a931c7", "2e1e37676bc105b7dafb4941", "c23c34797f11b98f170ec6c8"]
    );
}

//! Seeded game files of every kind, through the library.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use fastrand::Rng;
use itertools::Itertools;
use penult::{
    Board, CountOptions, ListOptions, Mirror, MirrorOptions, Options, Position, Question,
    ReadOptions, Rules, Setting, SolveOptions, Symmetry,
};
use serde_json::json;

use super::brute_force::{Game, Stones};
use crate::support::Sandbox;

fn board(game: &Game, sandbox: &Sandbox) -> Board {
    sandbox.write(game.file.0, &game.file.1);
    Board::with_rules(Rules::load(&sandbox.path(game.file.0)).unwrap(), game.rows, game.cols)
        .unwrap()
}

fn position(game: &Game, board: Board, stones: Stones) -> Position {
    Position::parse_with(board.rules(), &game.text(stones), &ReadOptions::default())
        .unwrap()
        .remove(0)
}

fn options() -> Options {
    let mut options = Options::default();
    options.jobs = NonZeroUsize::MIN;
    options
}

fn games(seed: u64, count: usize) -> impl Iterator<Item = Game> {
    let mut rng = Rng::with_seed(seed);
    (0..count).map(move |index| {
        if index % 3 == 2 { Game::random_positional(&mut rng) } else { Game::random(&mut rng) }
    })
}

#[test]
fn the_status_of_a_position_is_that_of_the_definition() {
    let (sandbox, mut rng, mut seen) = (Sandbox::new(), Rng::with_seed(1), BTreeSet::new());
    for game in games(2, 240) {
        let board = board(&game, &sandbox);
        for stones in rng.choose_multiple(game.positions(), 150) {
            let status = penult::check(&position(&game, board, stones)).status();
            assert_eq!(
                json!(status),
                game.status(stones),
                "{} in {:?}",
                game.text(stones),
                game.file
            );
            seen.insert((game.play, game.status(stones)));
        }
    }
    assert_eq!(seen.len(), 4 + 3 + 4);
}

/// Some sites are fixed as in a penult, and the reversal of the sites may be imposed.
fn constrained(rng: &mut Rng, board: Board, penults: &mut Vec<String>) -> Setting {
    let mut setting = Setting::from(board);
    if let Some(sample) = rng.choice(penults.clone()).filter(|_| rng.u8(..3) == 0) {
        let pattern: String =
            sample.chars().map(|it| if it == '/' || rng.u8(..5) == 0 { it } else { '?' }).collect();
        penults.retain(|penult| {
            penult.chars().zip(pattern.chars()).all(|(own, fixed)| fixed == '?' || own == fixed)
        });
        setting = setting.with_pattern(&pattern).unwrap();
    }
    let reversal = if board.rows() == 1 { Symmetry::Axis } else { Symmetry::HalfTurn };
    let Some(symmetric) =
        setting.clone().with_invariants(&[reversal]).ok().filter(|_| rng.u8(..4) == 0)
    else {
        return setting;
    };
    penults.retain(|penult| penult.chars().eq(penult.chars().rev()));
    symmetric
}

#[test]
fn spectra_lists_and_counts_are_those_of_the_definition() {
    let (mut rng, mut with_penults) = (Rng::with_seed(3), 0);
    for _ in 0..180 {
        let (game, sandbox, mut options) = (Game::random(&mut rng), Sandbox::new(), options());
        let penults =
            game.positions().into_iter().filter(|&stones| game.status(stones) == "penult");
        let mut penults = penults.map(|stones| game.text(stones)).collect_vec();
        let setting = constrained(&mut rng, board(&game, &sandbox), &mut penults);
        let counts: BTreeMap<_, _> = penults
            .iter()
            .map(|it| it.matches(['#', 'X', 'O']).count())
            .counts()
            .into_iter()
            .collect();
        let (question, about) =
            (Question::spectrum(setting.clone()), format!("{setting} in {:?}", game.file));
        with_penults += usize::from(counts.len() > 1);

        options.symmetry_breaking = rng.u8(..4) > 0;
        penult::prove(&question, &sandbox.path("spectrum"), &options).unwrap();
        let verified = penult::verify(&sandbox.path("spectrum"), &options).unwrap();
        assert!(verified.is_complete(), "{about}");
        assert_eq!(
            verified.spectrum().unwrap().feasible(),
            counts.keys().copied().collect_vec(),
            "{about}"
        );

        let census = penult::count(&setting, &CountOptions::default(), &options).unwrap();
        let counted = census
            .token_counts()
            .into_iter()
            .map(|tokens| (tokens, census.penults(tokens).parse().unwrap()));
        assert_eq!(counted.collect::<BTreeMap<_, _>>(), counts, "{about}");

        let mut list = ListOptions::default();
        list.folder = Some(sandbox.path("list"));
        let listing =
            penult::list(&question, &list, &options, |_| ControlFlow::Continue(())).unwrap();
        assert!(penult::verify(&sandbox.path("list"), &options).unwrap().is_complete(), "{about}");
        assert!(listing.positions().iter().all(|it| penults.contains(&it.to_string())), "{about}");
        let classes: usize =
            counts.keys().map(|&tokens| census.classes(tokens).parse::<usize>().unwrap()).sum();
        assert_eq!(listing.positions().len(), classes, "{about}");
    }
    assert!(with_penults > 30, "{with_penults}");
}

#[test]
fn outcomes_nimbers_and_winning_moves_are_those_of_the_definition() {
    let (mut rng, mut seen) = (Rng::with_seed(4), BTreeSet::new());
    for game in games(5, 450) {
        let (sandbox, mut values, mut nimbers) = (Sandbox::new(), HashMap::new(), HashMap::new());
        let (board, open) = (
            board(&game, &sandbox),
            game.positions().into_iter().filter(|&it| game.status(it) == "open"),
        );
        let starts = rng.choose_multiple(open, 2).into_iter().chain([game.start]);
        for (index, stones) in starts.filter(|&stones| !game.is_terminal(stones)).enumerate() {
            let mut settings = SolveOptions::default();
            (settings.memory, settings.folder) = (1 << 20, Some(sandbox.path(&index.to_string())));
            let solution = json!(
                penult::solve(&position(&game, board, stones), &settings, &options()).unwrap()
            );
            let (value, about) = (
                game.value(stones, &mut values),
                format!("{} in {:?}", game.text(stones), game.file),
            );
            let winner = ["second", "draw", "first"][usize::from((value + 1).cast_unsigned())];
            assert_eq!(
                (&solution["winner"], &solution["proved"]),
                (&json!(winner), &json!(true)),
                "{about}"
            );
            seen.insert((game.play, winner));

            let wins = game
                .moves(stones)
                .into_iter()
                .filter(|&(_, next)| game.worth(stones, next, &mut values) == 1);
            let wins = game.names(wins.map(|(site, _)| site).sum());
            if game.play == "partisan" {
                assert!(
                    value < 1 || wins.iter().any(|site| solution["winning_moves"][0] == *site),
                    "{about}"
                );
                assert!(value >= 0 || solution["strategy_stealing"] == false, "{about}");
            } else {
                let nimber =
                    (game.status(stones) != "ult").then(|| game.nimber(stones, &mut nimbers));
                assert_eq!(
                    (&solution["winning_moves"], &solution["nimber"]),
                    (&json!(wins), &json!(nimber)),
                    "{about}"
                );
            }
        }
    }
    assert_eq!(seen.len(), 2 + 2 + 3);
}

#[test]
fn a_mirror_strategy_holds_exactly_if_no_safe_move_has_an_unsafe_image() {
    let (sandbox, mut rng, mut seen) = (Sandbox::new(), Rng::with_seed(6), BTreeSet::new());
    for game in (0..500).map(|_| Game::random(&mut rng)).filter(|game| game.play == "impartial") {
        let (board, count) = (board(&game, &sandbox), game.rows * game.cols);
        let reversal = if game.rows == 1 { Symmetry::Axis } else { Symmetry::HalfTurn };
        let image = |set: u32| set.reverse_bits() >> (32 - count);
        let is_safe = |set: u32| ["open", "penult"].contains(&game.status([set, 0]));
        let Some(mirror) = Mirror::new(Position::empty(board), reversal)
            .ok()
            .filter(|_| count % 2 == 0 && is_safe(0))
        else {
            continue;
        };
        let symmetric = (0..1 << count).filter(|&set| image(set) == set && is_safe(set));
        let holds = symmetric
            .flat_map(|set| game.safe_moves([set, 0]))
            .all(|(site, next)| is_safe(next[0] | image(site)));
        let report = penult::mirror(&mirror, &MirrorOptions::default(), &options()).unwrap();
        assert_eq!(report.holds(), Some(holds), "{:?}", game.file);
        seen.insert(holds);
    }
    assert_eq!(seen.len(), 2);
}

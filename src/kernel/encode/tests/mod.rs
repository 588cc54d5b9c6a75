mod euler;
mod games;
pub(crate) mod support;

use std::collections::BTreeSet;

use itertools::{Itertools, iproduct};
use varisat::ExtendFormula;

use super::circuit::Circuit;
use super::*;
use crate::kernel::claims::Goal;
use crate::kernel::game::status::{Status, status};
use crate::kernel::game::{Board, Game, Position, Symmetry};
use crate::kernel::logic::cnf::{Formula, Lit};
use crate::kernel::penult::{Question, Setting, Span};
use crate::kernel::tests::brute_force::{self, Bits, Table, classes};
use support::{projections, solver_for};

const COUNTERS: [Counter; 2] = [Counter::Halving, Counter::Lines];
const SCHEMES: [SymmetryBreaking; 3] =
    [SymmetryBreaking::None, SymmetryBreaking::LexLeader, SymmetryBreaking::LightestHalf];

/// Version 1 of the encoding for the setting's game and the counter.
fn encode(setting: &Setting, span: Span, parameters: Parameters) -> Formula {
    let name = ["tak-elimination", "tic-sets", "dnb-sets"][setting.board().game() as usize];
    let name = if parameters.counter == Counter::Shells { "tak-euler" } else { name };
    let goal = Goal::Penult(Question::of_span(setting, span));
    support::released(name, 1, goal, Some(parameters)).formula
}

fn every_count(board: Board) -> Span {
    Question::spectrum(board).span()
}

/// Answers questions about one formula.
struct Oracle {
    solver: varisat::Solver<'static>,
    board: Board,
}

impl Oracle {
    fn new(formula: &Formula, board: Board) -> Self {
        Self { solver: solver_for(formula), board }
    }

    fn literals(position: &Position) -> Vec<varisat::Lit> {
        let sites = position.board().sites();
        sites.map(|site| varisat::Lit::from_index(site.index(), position.has_token(site))).collect()
    }

    fn allows(&mut self, position: &Position) -> bool {
        self.solver.assume(&Self::literals(position));
        self.solver.solve().unwrap()
    }

    /// The positions in its models.
    fn positions(self) -> BTreeSet<Bits> {
        let (board, tokens) = (self.board, self.board.sites().map(token).collect_vec());
        let bits = |held: Vec<Lit>| brute_force::bits(board, |site| held.contains(&token(site)));
        projections(self.solver, &tokens).into_iter().map(bits).collect()
    }
}

/// Without symmetry breaking the models are the penults; with it, some penults of every class.
fn assert_models(
    setting: impl Into<Setting>,
    span: Span,
    parameters: Parameters,
    penults: &BTreeSet<Bits>,
) {
    let setting = &setting.into();
    let in_range = penults
        .iter()
        .copied()
        .filter(|bits| span.counts().contains(&(bits.count_ones() as usize)));
    let expected = brute_force::admitted(setting, in_range);
    let models = Oracle::new(&encode(setting, span, parameters), setting.board()).positions();
    assert!(models.is_subset(&expected), "{setting} {span} {parameters:?}");
    assert_eq!(
        classes(setting, &models),
        classes(setting, &expected),
        "{setting} {span} {parameters:?}"
    );
    if parameters.symmetry == SymmetryBreaking::None {
        assert_eq!(models, expected, "{setting} {span} {parameters:?}");
    } else if expected.len() > 100 && !setting.is_constrained() {
        assert!(
            models.len() < expected.len(),
            "{setting} {span} {parameters:?} breaks no symmetry"
        );
    }
}

#[test]
fn models_match_brute_force_under_seeded_lopsided_constraints() {
    let mut rng = fastrand::Rng::with_seed(12);
    for game in brute_force::GAMES {
        let sizes =
            if game == Game::Dnb { [(3, 3), (3, 4), (2, 4)] } else { [(4, 4), (3, 3), (3, 5)] };
        for board in sizes.map(|(rows, cols)| Board::new(game, rows, cols).unwrap()) {
            let penults = Table::new(board).penults();
            for (_, counter, symmetry) in iproduct!(0..12, COUNTERS, SCHEMES) {
                let setting = brute_force::random_setting(&mut rng, board);
                assert_models(
                    setting,
                    every_count(board),
                    Parameters { counter, symmetry },
                    &penults,
                );
            }
        }
    }
}

#[test]
fn a_setting_keeps_exactly_the_symmetries_that_preserve_it() {
    let mut rng = fastrand::Rng::with_seed(13);
    for (_, board) in iproduct!(
        0..100,
        [Board::tak(3, 3), Board::tak(3, 4), Board::new(Game::Dnb, 3, 3).unwrap()]
    ) {
        let setting = brute_force::random_setting(&mut rng, board);
        let admitted = brute_force::admitted(&setting, 0..1 << board.site_count());
        let preserves = |&symmetry: &Symmetry| {
            admitted.iter().all(|&set| admitted.contains(&brute_force::image(board, symmetry, set)))
        };
        assert!(setting.symmetries().iter().all(preserves), "{setting}");
        // A pattern and an invariant together can have symmetries that neither shows alone.
        if setting.pattern().is_none() || setting.invariants().is_empty() {
            assert_eq!(
                setting.symmetries(),
                Symmetry::of(board).iter().copied().filter(preserves).collect_vec(),
                "{setting}"
            );
        }
    }
}

#[test]
fn sorted_lines_keep_a_penult_of_every_count_but_not_of_every_class() {
    let boards = brute_force::boards_up_to(20).filter(|board| board.game() == Game::Tic);
    for (board, counter) in
        iproduct!(boards.chain([Board::new(Game::Tic, 5, 5).unwrap()]), COUNTERS)
    {
        let formula = encode(
            &board.into(),
            every_count(board),
            Parameters { counter, symmetry: SymmetryBreaking::SortedLines },
        );
        let (models, penults) =
            (Oracle::new(&formula, board).positions(), Table::new(board).penults());
        let counts = |sets: &BTreeSet<Bits>| {
            sets.iter().map(|set| set.count_ones()).collect::<BTreeSet<_>>()
        };
        assert!(models.is_subset(&penults) && counts(&models) == counts(&penults), "{board}");
        assert!(penults.len() < 100 || models.len() < classes(&board.into(), &penults).len());
    }
}

#[test]
fn models_match_brute_force_on_every_board_up_to_20_sites() {
    let mut rng = fastrand::Rng::with_seed(7);
    for board in brute_force::boards_up_to(20) {
        let penults = Table::new(board).penults();
        let half = board.site_count() / 2;
        for (counter, symmetry) in iproduct!(COUNTERS, SCHEMES) {
            let max = rng.usize(half.saturating_sub(3)..=half);
            for span in [every_count(board), Span { min: max.saturating_sub(rng.usize(..3)), max }]
            {
                assert_models(board, span, Parameters { counter, symmetry }, &penults);
            }
        }
    }
}

#[test]
fn every_class_remains_on_5x5() {
    let board = Board::tak(5, 5);
    let penults = Table::new(board).penults();
    assert_eq!((penults.len(), classes(&board.into(), &penults).len()), (28_611, 3_688));
    for (counter, symmetry) in iproduct!(COUNTERS, SCHEMES) {
        for (min, max) in [(0, 9), (0, 10), (10, 10), (14, 14), (15, 25), (16, 25)] {
            assert_models(board, Span { min, max }, Parameters { counter, symmetry }, &penults);
        }
    }
    for symmetry in &SCHEMES[1..] {
        assert_models(
            board,
            every_count(board),
            Parameters { counter: Counter::Halving, symmetry: *symmetry },
            &penults,
        );
    }
}

#[test]
fn the_extremes_of_6x6_have_the_known_numbers_of_penults_and_classes() {
    let board = Board::tak(6, 6);
    for (span, counter, known) in [
        (Span { min: 0, max: 16 }, Counter::Halving, 226),
        (Span { min: 24, max: 36 }, Counter::Lines, 12),
    ] {
        let mut oracle = Oracle::new(
            &encode(&board.into(), span, Parameters { counter, symmetry: SymmetryBreaking::None }),
            board,
        );
        let mut count = 0;
        while oracle.solver.solve().unwrap() {
            let sites = oracle
                .solver
                .model()
                .unwrap()
                .into_iter()
                .filter(|lit| lit.index() < board.site_count());
            oracle.solver.add_clause(&sites.map(|lit| !lit).collect_vec());
            count += 1;
        }
        assert_eq!(count, known);
    }
}

/// This is why a formula has room for one scheme only.
#[test]
fn two_schemes_together_lose_classes() {
    let board = Board::tak(4, 4);
    let mut circuit = Circuit::new(board);
    let mut tally = Tally::new(board, true, every_count(board));
    tak::require_penult(&mut circuit, board);
    for scheme in SCHEMES {
        scheme.impose(&mut circuit, &mut tally, &board.into());
    }
    let remaining = classes(&board.into(), &Oracle::new(&circuit.finish(), board).positions());
    assert!(remaining.len() < classes(&board.into(), &Table::new(board).penults()).len());
}

/// Adds tokens in a seeded order, wherever that leaves no winning move.
fn random_penult(rng: &mut fastrand::Rng, board: Board) -> Position {
    let mut sites = board.sites().collect_vec();
    rng.shuffle(&mut sites);
    let mut position = Position::from_fn(board, |_| false);
    for site in sites {
        if crate::kernel::game::status::winning_move(&position.with(site)).is_none() {
            position = position.with(site);
        }
    }
    position
}

fn images(position: &Position) -> Vec<Position> {
    let board = position.board();
    let image = |symmetry: &Symmetry| {
        Position::from_fn(board, |site| position.has_token(symmetry.image(board, site)))
    };
    Symmetry::of(board).iter().map(image).chain([position.clone()]).collect()
}

/// Some clauses only bite where paths have room to wind, so small boards are not enough.
#[test]
fn the_formula_agrees_with_the_verifier_on_seeded_large_positions() {
    let mut rng = fastrand::Rng::with_seed(8);
    for (rows, cols) in [(6, 6), (7, 7), (5, 9), (9, 4), (8, 8), (3, 17), (9, 9), (11, 10)] {
        let board = Board::tak(rows, cols);
        let formula = encode(
            &board.into(),
            every_count(board),
            Parameters { counter: Counter::Halving, symmetry: SymmetryBreaking::None },
        );
        let mut oracle = Oracle::new(&formula, board);
        for _ in 0..150 {
            let penult = random_penult(&mut rng, board);
            assert!(oracle.allows(&penult), "{penult}");
            let flipped = rng.choose_multiple(board.sites(), 2);
            let nearby =
                Position::from_fn(board, |site| penult.has_token(site) != flipped.contains(&site));
            assert_eq!(oracle.allows(&nearby), status(&nearby) == Status::Penult, "{nearby}");
        }
    }
}

#[test]
fn counters_match_seeded_truth_tables() {
    let mut rng = fastrand::Rng::with_seed(9);
    for (round, counter) in iproduct!(0..120, COUNTERS) {
        let board = Board::tak(rng.usize(1..=7), rng.usize(1..=7));
        let sites = board.site_count();
        let (a, b) = (rng.usize(..=sites), rng.usize(..=sites));
        let (min, max) =
            [(0, 0), (sites, sites), (0, a), (a, sites), (a, a), (a.min(b), a.max(b))][round % 6];
        let span = Span { min, max };
        let mut circuit = Circuit::new(board);
        counter.limit(&mut circuit, &mut Tally::new(board, true, span));
        let mut oracle = Oracle::new(&circuit.finish(), board);
        for count in 0..=sites {
            let chosen = rng.choose_multiple(board.sites(), count);
            let position = Position::from_fn(board, |site| chosen.contains(&site));
            assert_eq!(
                oracle.allows(&position),
                span.counts().contains(&count),
                "{counter:?} {span} {position}"
            );
        }
    }
}

#[test]
fn each_scheme_keeps_an_image_of_every_seeded_position() {
    let mut rng = fastrand::Rng::with_seed(10);
    for (_, scheme) in iproduct!(0..60, SCHEMES) {
        let rows = rng.usize(1..=9);
        let board = Board::tak(rows, if rng.bool() { rows } else { rng.usize(1..=9) });
        // A low cap cuts the counts off, which must not matter.
        let span = Span { min: 0, max: rng.usize(..=board.site_count() / 3) };
        let mut circuit = Circuit::new(board);
        scheme.impose(&mut circuit, &mut Tally::new(board, true, span), &board.into());
        let mut oracle = Oracle::new(&circuit.finish(), board);
        for density in 0..=20 {
            let position = Position::from_fn(board, |_| rng.u8(..20) < density);
            assert!(
                images(&position).iter().any(|image| oracle.allows(image)),
                "{scheme:?} {position}"
            );
        }
    }
}

#[test]
fn a_position_determines_every_other_variable() {
    let board = Board::tak(4, 4);
    for (counter, symmetry) in iproduct!(COUNTERS, SCHEMES) {
        let formula =
            encode(&board.into(), Span { min: 6, max: 7 }, Parameters { counter, symmetry });
        let (mut oracle, mut models) = (Oracle::new(&formula, board), 0);
        while oracle.solver.solve().unwrap() {
            let model = oracle.solver.model().unwrap();
            oracle.solver.add_clause(&model.into_iter().map(|lit| !lit).collect_vec());
            models += 1;
        }
        assert_eq!(models, Oracle::new(&formula, board).positions().len());
    }
}

/// If this fails, stored certificates no longer verify. Undo the change, and make it a new version.
#[test]
fn released_encodings_never_change() {
    let digest = |game, counter, symmetry, constrain: fn(Setting) -> Setting| {
        let shapes =
            [(1, 1), (1, 4), (2, 3), (4, 4), (5, 5), (7, 4), (6, 9), (8, 8), (11, 11), (3, 32)];
        support::digest(shapes.into_iter().flat_map(|(rows, cols)| {
            let board = Board::new(game, rows, cols).unwrap();
            let (sites, parameters) = (board.site_count(), Parameters { counter, symmetry });
            [(0, sites), (0, sites * 2 / 5), (sites / 2, sites / 2), (sites * 3 / 4, sites)]
                .map(|(min, max)| encode(&constrain(board.into()), Span { min, max }, parameters))
        }))
    };
    let plain = |game| {
        iproduct!(COUNTERS, SCHEMES)
            .map(|(counter, symmetry)| digest(game, counter, symmetry, |setting| setting))
            .collect_vec()
    };
    assert_eq!(
        plain(Game::Tak),
        [
            "80b20eb21180daac3f29d4a5",
            "fb4de9e2acd055b11e29f12b",
            "34f14689cade7068c3a1d30d",
            "a38161ce2a187cfb31e4d38c",
            "125cc145b18ffa9a8aa4a810",
            "f14905d22de836d285fef8a3"
        ]
    );

    let constrain = |setting: Setting| {
        let board = setting.board();
        let pattern =
            crate::kernel::game::text::write(
                board,
                |site| if site.index() == 0 { '#' } else { '?' },
            );
        setting
            .with_canonical_pattern(&pattern)
            .unwrap()
            .with_invariants(&[Symmetry::HalfTurn])
            .unwrap()
    };
    let sorted = COUNTERS.map(|counter| {
        digest(Game::Tic, counter, SymmetryBreaking::SortedLines, |setting| setting)
    });
    let constrained = brute_force::GAMES
        .map(|game| digest(game, Counter::Halving, SymmetryBreaking::LightestHalf, constrain));
    assert_eq!(
        [plain(Game::Tic), plain(Game::Dnb), sorted.to_vec(), constrained.to_vec()].concat(),
        [
            "8cc0d66021ff2bcb9bfe39de",
            "e603bf950b4a7fc77f894d2b",
            "daed1a22f6ff7f89977f9070",
            "b77c9a2c0b361c3a42740aad",
            "1886880593f6fd7e35ec40fc",
            "d4afc70b9fcc8398ff61f815",
            "9c3b3a3efa5061efe5abf3d9",
            "3fa2db80ac219c105110e3b3",
            "ae3b0bc5c5df229e67e3df6a",
            "e5b103e3e3c7ae64a9b6f42b",
            "ecb42b63aa8c9b23096d1190",
            "1029a9319d5d78006c7ea3a1",
            "9021c9dbdabdd5afa83e7998",
            "078cdbccfaf6f01b640341c8",
            "e0b6d6477b5337a074f8b1ae",
            "f9c57c141ce07b9ee71ac75f",
            "8cda2abe73ec506701a697fa"
        ]
    );
}

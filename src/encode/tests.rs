use std::collections::BTreeSet;

use itertools::{Itertools, iproduct};
use sha2::{Digest, Sha256};
use varisat::ExtendFormula;

use super::*;
use crate::brute_force::{self, Bits, Table};
use crate::check::penult::{Status, classify};
use crate::game::{Position, Symmetry};

const COUNTERS: [Counter; 2] = [Counter::Halving, Counter::Lines];
const SCHEMES: [SymmetryBreaking; 3] =
    [SymmetryBreaking::None, SymmetryBreaking::LexLeader, SymmetryBreaking::LightestHalf];

fn version_1(counter: Counter, symmetry: SymmetryBreaking) -> Encoding {
    Encoding { name: Name::TakElimination, version: Version::One, counter, symmetry }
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
        let mut solver = varisat::Solver::new();
        for clause in formula.clauses() {
            solver.add_clause(&clause.iter().map(|&lit| Self::lit(lit)).collect_vec());
        }
        Self { solver, board }
    }

    fn lit(lit: Lit) -> varisat::Lit {
        varisat::Lit::from_index(lit.var().index(), lit.is_positive())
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
    fn positions(mut self) -> BTreeSet<Bits> {
        let mut found = BTreeSet::new();
        while self.solver.solve().unwrap() {
            let model = self.solver.model().unwrap();
            let bits =
                brute_force::bits(self.board, |site| model.contains(&Self::lit(token(site))));
            let position = brute_force::position(self.board, bits);
            self.solver
                .add_clause(&Self::literals(&position).into_iter().map(|lit| !lit).collect_vec());
            found.insert(bits);
        }
        found
    }
}

fn classes(board: Board, positions: &BTreeSet<Bits>) -> BTreeSet<Bits> {
    positions.iter().map(|&bits| brute_force::class(board, bits)).collect()
}

/// Without symmetry breaking the models are the penults; with it, some penults of every class.
fn assert_models(board: Board, span: Span, encoding: Encoding, penults: &BTreeSet<Bits>) {
    let expected: BTreeSet<Bits> = penults
        .iter()
        .copied()
        .filter(|bits| span.counts().contains(&(bits.count_ones() as usize)))
        .collect();
    let models = Oracle::new(&encoding.encode(board, span).formula, board).positions();
    assert!(models.is_subset(&expected), "{board} {span} {encoding:?}");
    assert_eq!(classes(board, &models), classes(board, &expected), "{board} {span} {encoding:?}");
    if !encoding.breaks_symmetry() {
        assert_eq!(models, expected, "{board} {span} {encoding:?}");
    } else if expected.len() > 100 {
        assert!(models.len() < expected.len(), "{board} {span} {encoding:?} breaks no symmetry");
    }
}

#[test]
fn models_match_brute_force_on_every_board_up_to_20_cells() {
    let mut rng = fastrand::Rng::with_seed(7);
    for board in brute_force::boards_up_to(20) {
        let penults = Table::new(board).penults();
        let half = board.site_count() / 2;
        for (counter, symmetry) in iproduct!(COUNTERS, SCHEMES) {
            let max = rng.usize(half.saturating_sub(3)..=half);
            for span in [every_count(board), Span { min: max.saturating_sub(rng.usize(..3)), max }]
            {
                assert_models(board, span, version_1(counter, symmetry), &penults);
            }
        }
    }
}

#[test]
fn every_class_remains_on_5x5() {
    let board = Board::tak(5, 5);
    let penults = Table::new(board).penults();
    assert_eq!((penults.len(), classes(board, &penults).len()), (28_611, 3_688));
    for (counter, symmetry) in iproduct!(COUNTERS, SCHEMES) {
        for (min, max) in [(0, 9), (0, 10), (10, 10), (14, 14), (15, 25), (16, 25)] {
            assert_models(board, Span { min, max }, version_1(counter, symmetry), &penults);
        }
    }
    for symmetry in &SCHEMES[1..] {
        assert_models(board, every_count(board), version_1(Counter::Halving, *symmetry), &penults);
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
            &version_1(counter, SymmetryBreaking::None).encode(board, span).formula,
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
        scheme.impose(&mut circuit, &mut tally, board);
    }
    let remaining = classes(board, &Oracle::new(&circuit.finish(), board).positions());
    assert!(remaining.len() < classes(board, &Table::new(board).penults()).len());
}

/// Adds tokens in a seeded order, wherever that leaves no winning move.
fn random_penult(rng: &mut fastrand::Rng, board: Board) -> Position {
    let mut sites = board.sites().collect_vec();
    rng.shuffle(&mut sites);
    let mut position = Position::from_fn(board, |_| false);
    for site in sites {
        if crate::check::penult::winning_move(&position.with(site)).is_none() {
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
        let formula = version_1(Counter::Halving, SymmetryBreaking::None)
            .encode(board, every_count(board))
            .formula;
        let mut oracle = Oracle::new(&formula, board);
        for _ in 0..150 {
            let penult = random_penult(&mut rng, board);
            assert!(oracle.allows(&penult), "{penult}");
            let flipped = rng.choose_multiple(board.sites(), 2);
            let nearby =
                Position::from_fn(board, |site| penult.has_token(site) != flipped.contains(&site));
            assert_eq!(
                oracle.allows(&nearby),
                classify(&nearby).status() == Status::Penult,
                "{nearby}"
            );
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
        counter.limit(&mut circuit, &mut Tally::new(board, true, span), board, span);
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
        scheme.impose(&mut circuit, &mut Tally::new(board, true, span), board);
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
        let formula = version_1(counter, symmetry).encode(board, Span { min: 6, max: 7 }).formula;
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
    let digests = iproduct!(COUNTERS, SCHEMES).map(|(counter, symmetry)| {
        let mut hasher = Sha256::new();
        for (rows, cols) in
            [(1, 1), (1, 4), (2, 3), (4, 4), (5, 5), (7, 4), (6, 9), (8, 8), (11, 11), (3, 32)]
        {
            let sites = rows * cols;
            for (min, max) in
                [(0, sites), (0, sites * 2 / 5), (sites / 2, sites / 2), (sites * 3 / 4, sites)]
            {
                let formula = version_1(counter, symmetry)
                    .encode(Board::tak(rows, cols), Span { min, max })
                    .formula;
                hasher.update(formula.var_count().to_string());
                for clause in formula.clauses() {
                    assert!(!clause.is_empty() && clause.iter().map(|lit| lit.var()).all_unique());
                    hasher.update(format!("\n{}", clause.iter().format(" ")));
                }
            }
        }
        format!("{:02x}", hasher.finalize().iter().take(12).format(""))
    });
    assert_eq!(
        digests.collect_vec(),
        [
            "80b20eb21180daac3f29d4a5",
            "fb4de9e2acd055b11e29f12b",
            "34f14689cade7068c3a1d30d",
            "a38161ce2a187cfb31e4d38c",
            "125cc145b18ffa9a8aa4a810",
            "f14905d22de836d285fef8a3"
        ]
    );
}

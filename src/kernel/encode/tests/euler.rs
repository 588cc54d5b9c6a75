//! `tak-euler` 1, against brute force and on large penults.

use rayon::prelude::*;

use super::*;
use crate::kernel::certificate::Obligation;
use crate::kernel::claims::ENCODINGS;
use crate::kernel::tests::samples;

fn shells(symmetry: SymmetryBreaking) -> Parameters {
    Parameters { counter: Counter::Shells, symmetry }
}

#[test]
fn its_models_are_the_penults_of_every_board_up_to_21_sites() {
    let mut rng = fastrand::Rng::with_seed(21);
    for (rows, cols) in iproduct!(3..=7, 3..=7).filter(|(rows, cols)| rows * cols <= 21) {
        let (board, half) = (Board::tak(rows, cols), rows * cols / 2);
        let penults = Table::new(board).penults();
        for symmetry in SCHEMES {
            let max = rng.usize(half - 3..=half);
            for span in
                [every_count(board), Span { min: 0, max }, Span::exactly(max), Span::exactly(0)]
            {
                assert_models(board, span, shells(symmetry), &penults);
            }
            for _ in 0..8 {
                let setting = brute_force::random_setting(&mut rng, board);
                assert_models(setting, every_count(board), shells(symmetry), &penults);
            }
        }
    }
}

#[test]
fn its_models_are_the_penults_of_5x5() {
    let board = Board::tak(5, 5);
    let penults = Table::new(board).penults();
    let spans = [Span { min: 0, max: 9 }, Span { min: 0, max: 10 }, Span { min: 14, max: 25 }];
    let cases =
        iproduct!(spans, SCHEMES).chain([(every_count(board), SymmetryBreaking::LightestHalf)]);
    cases
        .par_bridge()
        .for_each(|(span, symmetry)| assert_models(board, span, shells(symmetry), &penults));
}

#[test]
fn thousands_of_varied_penults_have_a_model_that_weighs_their_tokens() {
    let sizes = [
        (6, 6),
        (7, 7),
        (8, 8),
        (9, 9),
        (10, 10),
        (13, 13),
        (5, 12),
        (11, 6),
        (7, 10),
        (3, 14),
        (12, 4),
        (12, 9),
    ];
    sizes.into_par_iter().for_each(|(rows, cols)| {
        let board = Board::tak(rows, cols);
        let encoded = |symmetry| {
            support::released(
                "tak-euler",
                1,
                Goal::Penult(Question::spectrum(board)),
                Some(shells(symmetry)),
            )
        };
        let Encoded { formula, tally: Some(tally), .. } = encoded(SymmetryBreaking::None) else {
            panic!()
        };
        let (total, offset) = (tally.counted(Region::whole(tally.board)).unwrap(), tally.span.min);
        let (mut oracle, mut rng) = (Oracle::new(&formula, board), fastrand::Rng::with_seed(22));
        let mut breaking = Oracle::new(&encoded(SymmetryBreaking::LightestHalf).formula, board);
        for penult in samples::penults(board, 250) {
            assert!(oracle.allows(&penult), "{penult}");
            let model = oracle.solver.model().unwrap();
            let weight = total
                .0
                .iter()
                .filter(|&&lit| model[lit.var().index()] == support::to_varisat(lit))
                .count();
            assert_eq!(weight, penult.token_count() + offset, "{penult}");
            assert!(images(&penult).iter().any(|image| breaking.allows(image)), "{penult}");

            let flipped = rng.choose_multiple(board.sites(), 1 + penult.token_count() % 2);
            let nearby =
                Position::from_fn(board, |site| penult.has_token(site) != flipped.contains(&site));
            assert_eq!(oracle.allows(&nearby), status(&nearby) == Status::Penult, "{nearby}");
        }
    });
}

/// Here the cap on the counts is as low as it can be.
#[test]
fn the_smallest_penults_have_a_model_at_their_own_count_only() {
    for (rows, cols) in [(7, 7), (8, 8), (9, 9), (12, 12), (15, 15), (6, 11), (14, 9)] {
        let board = Board::tak(rows, cols);
        let spiral = samples::spiral(board);
        for max in [spiral.token_count() - 1, spiral.token_count()] {
            let mut oracle = Oracle::new(
                &encode(
                    &board.into(),
                    Span { min: 0, max },
                    shells(SymmetryBreaking::LightestHalf),
                ),
                board,
            );
            assert_eq!(
                images(&spiral).iter().any(|image| oracle.allows(image)),
                max == spiral.token_count()
            );
        }
    }
}

#[test]
fn it_has_the_same_small_penults_of_7x7_as_the_first_encoding() {
    let [one, other] = [Counter::Shells, Counter::Halving].map(|counter| {
        let (board, parameters) =
            (Board::tak(7, 7), Parameters { counter, symmetry: SymmetryBreaking::LightestHalf });
        let setting = Setting::from(board);
        let models = projections(
            solver_for(&encode(&setting, Span { min: 0, max: 21 }, parameters)),
            &board.sites().map(token).collect_vec(),
        );
        let class = |held: Vec<Lit>| {
            setting.class_of(&Position::from_fn(board, |site| held.contains(&token(site))))[0]
                .to_string()
        };
        models.into_iter().map(class).collect::<BTreeSet<_>>()
    });
    assert!(one == other && !one.is_empty());
}

#[test]
fn it_is_refused_where_its_proof_does_not_hold() {
    let encoding = ENCODINGS.iter().find(|known| known.name == "tak-euler").unwrap();
    let tic = Board::new(Game::Tic, 5, 5).unwrap();
    let halving = Parameters { counter: Counter::Halving, symmetry: SymmetryBreaking::None };
    let (none, sorted) = (shells(SymmetryBreaking::None), shells(SymmetryBreaking::SortedLines));
    for (board, parameters) in [
        (Board::tak(2, 9), none),
        (Board::tak(33, 33), none),
        (tic, none),
        (Board::tak(5, 5), halving),
        (Board::tak(5, 5), sorted),
    ] {
        assert!(
            Obligation::new(Goal::Penult(Question::spectrum(board)), encoding, Some(parameters))
                .is_err()
        );
    }
    assert!(
        Obligation::new(
            Goal::Penult(Question::spectrum(Board::tak(5, 5))),
            &ENCODINGS[0],
            Some(none)
        )
        .is_err()
    );
}

/// If this fails, stored certificates no longer verify. Undo the change, and make it a new version.
#[test]
fn it_never_changes() {
    let digests = SCHEMES.map(|symmetry| {
        let shapes = [(3, 3), (4, 4), (5, 5), (7, 4), (6, 9), (8, 8), (11, 11), (3, 20)];
        support::digest(iproduct!(shapes, [(0, 10), (0, 4), (5, 5)]).map(
            |((rows, cols), (min, max))| {
                let span = Span { min: rows * cols * min / 10, max: rows * cols * max / 10 };
                encode(&Board::tak(rows, cols).into(), span, shells(symmetry))
            },
        ))
    });
    assert_eq!(
        digests,
        ["7bd0f9bb9a4a0ac589370dbd", "d741516c80b4073f61c28b54", "580169dea6b05315d3feeffb"]
    );
}

/// The same for `tak-bound` 1.
#[test]
fn the_formulas_of_the_bound_never_change() {
    use crate::kernel::bound::window::{Local, Window};
    let ends = [[false, false], [true, false], [false, true]];
    let unlisted =
        iproduct!(3..=4, 3..=4, ends, ends).map(|(rows, cols, [top, bottom], [left, right])| {
            let window = Window { rows, cols, touches: [top, bottom, left, right] };
            let pattern = window
                .slots()
                .iter()
                .map(|(_, mark)| if mark.is_some() { '1' } else { '#' })
                .collect();
            Local::Unlisted(window, [pattern].into())
        });
    let formula = |local| support::released("tak-bound", 1, Goal::Local(local), None).formula;
    assert_eq!(
        support::digest(unlisted.chain([Local::Corner]).map(formula)),
        "162a5e2be1fe5e93a4f44960"
    );
}

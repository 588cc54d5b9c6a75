//! Every lemma and every list, on penults.

use std::collections::HashSet;

use itertools::{Itertools, iproduct};

use super::flows;
use crate::kernel::bound::flows::charge::{UNIT, View};
use crate::kernel::bound::flows::layout::{CASES, Layout};
use crate::kernel::tests::definitions::Survey;
use crate::kernel::tests::samples;
use crate::kernel::{Side, Symmetry};
use crate::prove::bound::image::{picked, slots};

#[test]
fn the_lemmas_hold() {
    let mut multisets = HashSet::new();
    for penult in samples::large_penults() {
        let (survey, board) = (Survey::new(&penult), penult.board());
        let classes = Side::ALL.map(|side| survey.class(side));
        assert!(classes.iter().sum::<u8>() <= 4, "{penult}");
        multisets.insert(classes.into_iter().sorted().collect_vec());
        for (side, flank) in
            Side::ALL.into_iter().flat_map(|side| side.flanks().map(|flank| (side, flank)))
        {
            let cells = flank.cells_from(board, side);
            for [&p, &q] in cells
                .iter()
                .array_combinations()
                .filter(|&[&p, _]| survey.gaps(flank.opposite(), p) <= 1)
            {
                let (to_p, to_q, is_cut_off) = (
                    survey.gaps(side, p),
                    survey.gaps(side, q),
                    survey.gaps(flank.opposite(), q) > 1,
                );
                assert!(to_q > 1 || to_p + usize::from(is_cut_off) <= to_q, "{penult}");
            }
        }
    }
    assert!(multisets.len() >= 8, "{multisets:?}");
}

#[test]
fn each_window_shows_a_listed_pattern_and_the_charges_add_up_to_the_waste() {
    let (flows, mut cases) = (flows(), HashSet::new());
    let layouts =
        iproduct!([10, 11, 12, 13, 16, 23], CASES).map(|(side, case)| Layout { side, case });
    let layouts = layouts
        .map(|layout| {
            (
                layout,
                layout.windows().map(|(place, kind)| (slots(layout, place), kind)).collect_vec(),
            )
        })
        .collect_vec();
    for penult in samples::large_penults() {
        let (board, mut is_covered) = (penult.board(), false);
        for image in penult.images(Symmetry::of(board)) {
            let survey = Survey::new(&image);
            let classes = Side::ALL.map(|side| survey.class(side));
            let covers = |layout: &Layout| {
                layout.side.unsigned_abs() == board.rows()
                    && classes.iter().zip(layout.case).all(|(&own, most)| own <= most)
            };
            let Some((layout, windows)) = layouts.iter().rfind(|(layout, _)| covers(layout)) else {
                continue;
            };
            let mut total = 0;
            for (slots, kind) in windows {
                let symbol = |&(point, mark): &([isize; 2], Option<Side>)| {
                    let site = board.site(point[0].unsigned_abs(), point[1].unsigned_abs());
                    char::from(mark.map_or(survey.symbol(site), |side| survey.mark(site, side)))
                };
                let pattern: Box<str> = slots.iter().map(symbol).collect();
                assert!(
                    flows.lists[&kind.window].binary_search(&pattern).is_ok(),
                    "{image}: {} {pattern}",
                    kind.window
                );
                let view = View::new(kind, &pattern);
                assert!(view.fits_classes(), "{image}: {} {pattern}", kind.window);
                let flow = |link: &crate::kernel::bound::flows::layout::Link| {
                    Some(
                        link.sign
                            * i64::from(
                                *flows.tables[&link.table]
                                    .get(&picked(pattern.as_bytes(), &link.slots))?,
                            ),
                    )
                };
                total += view.charge() + kind.links.iter().filter_map(flow).sum::<i64>();
            }
            let waste = i64::try_from(3 * image.token_count() - (board.rows() - 2).pow(2)).unwrap();
            assert_eq!(total, UNIT * waste, "{image}");
            is_covered = true;
            cases.insert(layout.case);
        }
        assert!(is_covered, "{penult}");
    }
    assert_eq!(cases.len(), CASES.len());
}

//! The lists and the charges, on penults whose patterns are computed from the definitions.

use std::collections::{HashMap, HashSet};

use itertools::{Itertools, iproduct};

use super::lists;
use crate::kernel::flows::catalogue::Catalogue;
use crate::kernel::flows::cells::CLOCKWISE;
use crate::kernel::flows::charge::{UNIT, fits};
use crate::kernel::flows::layout::{Layout, Place};
use crate::kernel::flows::pattern::{Detail, Pattern, Symbols};
use crate::kernel::tests::definitions::Survey;
use crate::kernel::tests::samples;
use crate::kernel::{Board, Case, Symmetry};

fn pattern(survey: &Survey<'_>, board: Board, layout: Layout, place: Place) -> Pattern {
    let (frame, site) =
        (layout.frame(place), |row, col| board.site(place.row + row, place.col + col));
    if place.size == 3 {
        let symbol =
            |(cell, mark): (_, Option<_>)| {
                let (row, col) = frame.window().cells().row_col(cell);
                char::from(mark.map_or(survey.symbol(site(row, col)), |side| {
                    survey.mark(site(row, col), side)
                }))
            };
        return frame.pattern(&frame.window().slots().into_iter().map(symbol).collect::<String>());
    }
    let (mut symbols, mut colours) = (0, 0);
    for (row, col) in iproduct!(0..4, 0..4) {
        let touches = |side: u32| survey.gaps(CLOCKWISE[side as usize % 4], site(row, col)) == 0;
        match survey.symbol(site(row, col)) {
            b'#' => {
                let colour = (0..4)
                    .filter(|&side| touches(side) && !touches(side + 1))
                    .exactly_one()
                    .ok()
                    .unwrap();
                symbols |= 1 << (4 * row + col);
                colours |= ((colour % 2) | (colour / 2) << 16) << (4 * row + col);
            }
            b'.' => {}
            _ => symbols |= 1 << (16 + 4 * row + col),
        }
    }
    (Symbols(symbols), Detail(colours))
}

#[test]
fn each_window_shows_a_listed_pattern_that_its_partners_share_and_the_charges_add_up() {
    let (catalogue, mut names, mut seen) = (Catalogue::of(lists()), HashSet::new(), HashSet::new());
    let oblong =
        [(10, 13), (14, 11)].map(|(rows, cols)| samples::penults(Board::tak(rows, cols), 200));
    let mut layouts = HashMap::new();
    for penult in samples::large_penults().into_iter().chain(oblong.concat()) {
        let (board, mut is_covered) = (penult.board(), false);
        let cases = Case::all(board, 0, lists());
        let layout = cases[0].layout();
        let windows: &Vec<_> = layouts.entry(board).or_insert_with(|| layout.windows());
        for image in penult.images(Symmetry::of(board)) {
            let survey = Survey::new(&image);
            let classes = CLOCKWISE.map(|side| survey.class(side));
            let covers =
                |case: &&Case| classes.iter().zip(case.classes()).all(|(&own, most)| own <= most);
            let covering = cases.iter().filter(covers).collect_vec();
            let (mut total, mut overlaps) = (0, HashMap::new());
            for (place, ends) in windows {
                let (frame, (symbols, detail)) =
                    (layout.frame(*place), pattern(&survey, board, layout, *place));
                let list = &catalogue.lists[&frame];
                let index = list.entries.binary_search_by_key(&symbols, |entry| entry.symbols);
                let index = index.unwrap_or_else(|_| panic!("{image}: the symbols at {place:?}"));
                let entry = &list.entries[index];
                assert!(
                    list.details[entry.details.clone()].contains(&detail),
                    "{image}: {place:?}"
                );
                assert!(fits(frame, classes, symbols), "{image}: {place:?}");
                total += entry.share.charge(12_345);
                seen.insert((frame, symbols, detail));
                for end in ends {
                    let shown =
                        (catalogue.shown[&(frame, end.overlap)][index], end.overlap.detail(detail));
                    if let Some(other) = overlaps.insert(end.table, (shown, end.seam, end.pays)) {
                        assert_eq!(other, (shown, end.seam, !end.pays), "{image}: {place:?}");
                    }
                }
            }
            assert_eq!(total, 3 * UNIT * i64::try_from(image.token_count()).unwrap(), "{image}");
            is_covered |= !covering.is_empty();
            names.extend(covering.iter().map(|case| case.name()));
        }
        assert!(is_covered, "{penult}");
    }
    assert_eq!(names.len(), 8);
    assert!(seen.len() > 100_000, "only {} patterns were seen", seen.len());
}

#[test]
fn each_pair_has_one_window_that_pays_and_one_that_receives() {
    let layout = Layout { rows: 10, cols: 13 };
    let ends =
        layout.windows().into_iter().flat_map(|(_, ends)| ends).map(|end| (end.table, end.pays));
    assert!(ends.sorted().eq(iproduct!(0..layout.pairs().len(), [false, true])));
}

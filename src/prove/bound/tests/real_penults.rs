//! The bands, on penults whose level windows are read from their cells.

use itertools::{Itertools, iproduct};

use crate::kernel::flows::bands::Bands;
use crate::kernel::flows::census::Census;
use crate::kernel::flows::layout::Layout;
use crate::kernel::flows::pattern::Symbols;
use crate::kernel::tests::definitions::Survey;
use crate::kernel::tests::samples;

#[test]
fn each_penult_is_in_one_half_and_its_windows_have_ways_that_fit_together() {
    let mut halves = Vec::new();
    for penult in samples::large_penults().into_iter().step_by(5) {
        let (board, survey) = (penult.board(), Survey::new(&penult));
        let is_anchored = |row, col| survey.symbol(board.site(row, col)) == b'#';
        let is_level = |row, col| {
            let changes = |[down, right]: [usize; 2]| {
                let cells = iproduct!(row..row + 4 - down, col..col + 4 - right);
                cells
                    .filter(|&(r, c)| is_anchored(r, c) != is_anchored(r + down, c + right))
                    .count()
            };
            changes([0, 1]) < changes([1, 0])
        };
        let lines = || (2..board.rows() - 3).step_by(3);
        let in_rows = lines().all(|row| lines().any(|col| is_level(row, col)));
        let bands = if in_rows { Bands::Rows } else { Bands::Columns };
        halves.push(in_rows);

        let layout = Layout { rows: board.rows(), cols: board.cols() };
        let is_waiting = |row: usize, col: usize| match bands {
            Bands::Rows => !lines().any(|own| own <= col && is_level(row, own)),
            Bands::Columns => lines().all(|own| own > row || is_level(own, col)),
        };
        let windows = layout.places().zip(Census::kinds_on(board.rows(), Some(bands)));
        let mut flows = Vec::new();
        for (place, ways) in windows {
            let (row, col) = (place.row, place.col);
            let cells = iproduct!(0..place.size, 0..place.size)
                .filter(|&(r, c)| is_anchored(row + r, col + c));
            let symbols = Symbols(cells.map(|(r, c)| 1 << (4 * r + c)).sum());
            let has_band = place.size == 4 && (if in_rows { row } else { col }) % 3 == 2;
            // The ways come in the order: not waiting, waiting, and the wanted window.
            let way = match (
                has_band,
                if in_rows { (row, col.wrapping_sub(1)) } else { (row.wrapping_sub(1), col) },
            ) {
                (false, _) => 0,
                (true, (r, c)) if r.max(c) < usize::MAX && !is_waiting(r, c) => 0,
                (true, (r, c)) if is_waiting(row, col) => usize::from(r.max(c) < usize::MAX),
                (true, _) => ways.len() - 1,
            };
            assert!(ways[way].admits([2; 4], symbols), "{penult}: {place:?}");
            flows.extend(
                ways[way].ends.iter().map(|end| (end.table, if end.pays { -1 } else { 1 })),
            );
        }
        let balances = flows.into_iter().into_grouping_map().sum();
        assert!(balances.values().all(|&balance: &i32| balance == 0), "{penult}");
    }
    assert!(halves.iter().counts().values().filter(|&&count| count > 20).count() == 2);
}

//! Marks, which carry along a side of the board what is known of the paths that end there.

use std::collections::HashMap;

use crate::kernel::bound::window::Window;
use crate::kernel::encode::Slot;
use crate::kernel::encode::circuit::Circuit;
use crate::kernel::encode::tak::Paths;
use crate::kernel::game::{Side, Site};
use crate::kernel::logic::cnf::Lit;

/// Whether it is at least 1, 2, 3 and 4.
type Mark = [Lit; 4];

/// For each cell of the patch that lies on a side of the board, its mark for each flank of that side.
pub(super) fn define(
    circuit: &mut Circuit,
    paths: &Paths,
    window: Window,
) -> HashMap<(Side, Site), Mark> {
    let mut marks = HashMap::new();
    for along in window.sides() {
        let across = paths.near1(along.opposite());
        for side in along.flanks() {
            // The greatest rank beyond the patch is unknown, unless the board ends there too.
            let is_at_end = window.touches[side.opposite() as usize];
            let mut mark: Mark = std::array::from_fn(|_| {
                if is_at_end { circuit.constant(false) } else { circuit.fresh() }
            });
            for pair in mark.windows(2) {
                circuit.require([pair[0], !pair[1]]);
            }
            for site in along.cells_from(paths.board, side.opposite()) {
                let (no_gap, one_gap, across) =
                    (paths.near0(side)[site], paths.near1(side)[site], across[site]);
                let cut_off = circuit.and([one_gap, !across]);
                let rank = [
                    one_gap,
                    circuit.or([no_gap, cut_off]),
                    no_gap,
                    circuit.and([no_gap, !across]),
                ];
                mark = std::array::from_fn(|level| circuit.or([rank[level], mark[level]]));
                circuit.require([!across, !mark[0], one_gap]); // M1
                circuit.require([!across, !mark[1], no_gap]); // M2
                circuit.require([!across, !mark[3]]); // M3
                marks.insert((side, site), mark);
            }
        }
        for side in along.flanks() {
            for pair in along.cells_from(paths.board, side).windows(2) {
                circuit
                    .require([!marks[&(side, pair[1])][2], !marks[&(side.opposite(), pair[0])][0]]); // M4
            }
        }
    }
    marks
}

pub(super) fn digits(circuit: &mut Circuit, mark: &Mark) -> Slot {
    let at_least = [&[circuit.constant(true)], &mark[..], &[circuit.constant(false)]].concat();
    (b'0'..)
        .zip(at_least.windows(2))
        .map(|(digit, pair)| (digit, circuit.and([pair[0], !pair[1]])))
        .collect()
}

//! What every penult has along its sides. `encodings/tak-lemmas.md` has the proofs.

use itertools::Itertools;

use crate::kernel::encode::circuit::{Circuit, token};
use crate::kernel::encode::encoded::Classes;
use crate::kernel::encode::tak::Paths;
use crate::kernel::game::Side;
use crate::kernel::logic::cnf::Lit;

/// The classes of the four sides add up to at most 4. It gives, for each, whether it is at least 1 and 2.
pub(super) fn require_classes(circuit: &mut Circuit, paths: &Paths) -> Classes {
    let classes = Side::ALL.map(|side| class(circuit, paths, side));
    for (index, &[leak, good]) in classes.iter().enumerate() {
        let others = [1, 2, 3].map(|step| classes[(index + step) % 4]);
        circuit.require([!good, leak]); // K1
        circuit.require(others.iter().map(|&[leak, _]| !leak).chain([!good])); // K2
        for pair in others.iter().permutations(2) {
            circuit.require([!good, !pair[0][1], !pair[1][0]]); // K3
        }
    }
    classes.into()
}

/// Two paths that end on one side, in the wrong order, meet. They can swap their ends there.
pub(super) fn require_swaps(circuit: &mut Circuit, paths: &Paths) {
    for side in Side::ALL {
        let (no_gap, one_gap) = (paths.near0(side), paths.near1(side));
        for flank in side.flanks() {
            let across = paths.near1(flank.opposite());
            for [&inner, &outer] in flank.cells_from(paths.board, side).iter().array_combinations()
            {
                circuit.require([!across[inner], !one_gap[outer], one_gap[inner]]); // W1
                circuit.require([!across[inner], !no_gap[outer], no_gap[inner]]); // W2
                circuit.require([!across[inner], !one_gap[outer], across[outer], no_gap[inner]]); // W3
            }
        }
    }
}

/// Whether the side has a leak; and whether it has one that is two or more cells from both corners,
/// with an empty cell behind it.
fn class(circuit: &mut Circuit, paths: &Paths, side: Side) -> [Lit; 2] {
    let (board, cells) = (paths.board, side.cells_from(paths.board, side.flanks()[0]));
    let (mut leaks, mut good) = (Vec::new(), Vec::new());
    for (index, &site) in cells.iter().enumerate().dropping_back(1).skip(1) {
        let leak = paths.leak(circuit, side, site);
        leaks.push(leak);
        if index >= 2 && index + 2 < cells.len() {
            let behind = board.neighbours(site).filter(|&other| !side.has(board, other));
            good.push(circuit.and(behind.map(|other| !token(other)).chain([leak])));
        }
    }
    [circuit.or(leaks), circuit.or(good)]
}

//! The one way in which two good crossings could break the rule G2. Section 4 of the page derives it.
//!
//! One starts at the top and one at the left. They share only their second gap, and each goes straight
//! through it. The next cell of the one from the left is then to be joined to the bottom.

use itertools::{Itertools, iproduct};

use crate::kernel::bound::window::Window;
use crate::kernel::encode::circuit::{Circuit, token};
use crate::kernel::encode::tak::Paths;
use crate::kernel::game::{Side, Site};
use crate::kernel::logic::cnf::Lit;

pub(super) const WINDOW: Window = Window { rows: 7, cols: 7, touches: [true, false, true, false] };

/// Requires that it is not.
pub(super) fn require_failure(circuit: &mut Circuit, paths: &Paths) {
    let board = paths.board;
    let (down, across) = (paths.near0(Side::Bottom), paths.near0(Side::Right));
    let mut failures = Vec::new();
    for (row, col) in iproduct!(1..=3, 1..=3) {
        let gap = board.site(row, col);
        let upright = [board.site(row - 1, col), board.site(row + 1, col)];
        let level = [board.site(row, col - 1), board.site(row, col + 1)];
        // The cells before and after the gap, on each crossing, in each direction that it can take.
        for ([one, other], x, y) in iproduct!([[upright, level], [level, upright]], 0..2, 0..2) {
            let (after_top, after_left) = (one[1 - x], other[1 - y]);
            let starts = [(Side::Top, one[x]), (Side::Left, other[y])];
            let starts = starts.map(|(side, before)| is_in_start(circuit, paths, side, before));
            let met = [!token(gap), down[gap], across[gap], token(after_top), down[after_top]];
            let parted = [token(after_left), across[after_left], !down[after_left]];
            failures.push(circuit.and(starts.into_iter().chain(met).chain(parted)));
        }
    }
    circuit.require(failures);
}

/// The cell is a leak of the top or the left, or lies in a shallow group that has the cell behind one.
fn is_in_start(circuit: &mut Circuit, paths: &Paths, side: Side, site: Site) -> Lit {
    let board = paths.board;
    let cell = |depth, along| {
        if side == Side::Top { board.site(depth, along) } else { board.site(along, depth) }
    };
    let mut ways = Vec::new();
    for along in 1..=5 {
        let leak = paths.leak(circuit, side, cell(0, along));
        ways.extend((site == cell(0, along)).then_some(leak));
        for first in [along - 1, along].into_iter().filter(|&first| first >= 2) {
            let block =
                iproduct!(1..=2, first..=first + 1).map(|(depth, along)| cell(depth, along));
            for group in block.powerset() {
                let beside =
                    group.iter().flat_map(|&member| board.neighbours(member)).collect_vec();
                let is_connected =
                    group.len() == 1 || group.iter().all(|member| beside.contains(member));
                if is_connected && group.contains(&site) && group.contains(&cell(1, along)) {
                    let mut holds = vec![leak, !paths.anchored(circuit, site)];
                    holds.extend(group.iter().map(|&member| token(member)));
                    holds.extend(
                        beside
                            .iter()
                            .filter(|other| !group.contains(other))
                            .map(|&other| !token(other)),
                    );
                    ways.push(circuit.and(holds));
                }
            }
        }
    }
    circuit.or(ways)
}

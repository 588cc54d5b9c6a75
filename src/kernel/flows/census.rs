//! The kinds of window on the square boards whose sides differ by multiples of 6, when pairs share their tables.
//!
//! The number of windows of each kind is a polynomial of degree at most 2 in the side, so three boards determine it.
//! `encodings/tak-families-1.md` has the proof.

use std::collections::{BTreeMap, HashMap};

use itertools::Itertools;

use super::charge::UNIT;
use super::kind::Kind;
use super::layout::{Assumed, Layout, Seam};

pub(crate) const STEP: usize = 6;

pub(crate) struct Census {
    sides: [usize; 3],
    pub kinds: Vec<Kind>,
    /// For each kind, its windows on each of the three boards.
    pub counts: Vec<[i64; 3]>,
}

impl Census {
    /// The first side must be 10 or more.
    pub(crate) fn new(first_side: usize) -> Self {
        let sides = [0, 1, 2].map(|steps| first_side + STEP * steps);
        let (mut tables, mut counts) = (HashMap::new(), BTreeMap::<Kind, [i64; 3]>::new());
        for (board, side) in sides.into_iter().enumerate() {
            let layout = Layout { rows: side, cols: side };
            let table_of = |_, start, seam| {
                let unused = tables.len();
                *tables.entry(name(side, start, seam)).or_insert(unused)
            };
            for (place, ends) in layout.windows_with(table_of) {
                let kind = Kind { frame: layout.frame(place), assumed: Assumed::default(), ends };
                counts.entry(kind).or_default()[board] += 1;
            }
        }
        let (kinds, counts) = counts.into_iter().unzip();
        Self { sides, kinds, counts }
    }

    /// The least c for which these least charges, one for each kind, leave at least ⌊(n − 2)(n + 6)/3⌋ − c tokens on
    /// every board. Nothing if they fall ever further behind.
    pub(crate) fn gap(&self, least: &[i64]) -> Option<i64> {
        let [first, second, third] = [0, 1, 2].map(|board| {
            let side = self.sides[board].cast_signed() as i64;
            let charges =
                self.counts.iter().zip_eq(least).map(|(counts, least)| counts[board] * least);
            charges.sum::<i64>() - 3 * UNIT * ((side - 2) * (side + 6) / 3)
        });
        let keeps_up = first <= second && second - first <= third - second;
        keeps_up.then(|| (-first).div_euclid(3 * UNIT))
    }
}

/// Pairs share a table if they have one name. It says where their overlap lies: along which sides, how it lies to
/// the diagonals of the board, and its row and column modulo 3.
fn name(side: usize, start: [usize; 2], seam @ (shape, _): Seam) -> (Seam, [isize; 2], [usize; 2]) {
    let [y, x] =
        [0, 1].map(|axis| (2 * start[axis] + shape[axis]).cast_signed() - side.cast_signed());
    (seam, [y + x, y - x].map(|offset| offset.clamp(-2, 2)), start.map(|line| line % 3))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The page proves this for every board.
    #[test]
    fn each_kind_is_counted_by_a_quadratic() {
        for first_side in 10..16 {
            let mut names = HashMap::new();
            let counts = |side| {
                let layout = Layout { rows: side, cols: side };
                let windows = layout.windows_with(|_, start, seam| {
                    let unused = names.len();
                    *names.entry(name(side, start, seam)).or_insert(unused)
                });
                let kinds = windows.into_iter().map(|(place, ends)| (layout.frame(place), ends));
                kinds.sorted().dedup_with_count().map(|(count, kind)| (kind, count)).collect()
            };
            let boards: Vec<BTreeMap<_, _>> = (first_side..64).step_by(STEP).map(counts).collect();
            for kind in boards.iter().flat_map(BTreeMap::keys) {
                let counts = boards.iter().map(|board| board.get(kind).copied().unwrap_or(0));
                assert!(
                    counts.tuple_windows().all(|(a, b, c, d)| a + 3 * c == d + 3 * b),
                    "{kind:?}"
                );
            }
        }
    }

    #[test]
    fn the_gap_needs_the_first_board_and_both_differences() {
        let counts = vec![[1, 0, 0], [0, 1, 0], [0, 0, 1]];
        let census = Census { sides: [10, 16, 22], kinds: Vec::new(), counts };
        let gap = |spare: [i64; 3]| {
            let formula = [42, 102, 186].map(|tokens| 3 * UNIT * tokens);
            census.gap(&[0, 1, 2].map(|board| formula[board] + spare[board]))
        };
        let token = 3 * UNIT;
        assert_eq!(
            [0, 1 - token, -token, -2 * token, 1].map(|it| gap([it; 3])),
            [0, 0, 1, 2, -1].map(Some)
        );
        assert_eq!([[0, 1, 2], [0, -1, 5], [0, 2, 3]].map(gap), [Some(0), None, None]);
    }
}

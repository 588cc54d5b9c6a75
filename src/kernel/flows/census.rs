//! The kinds of window on the square boards whose sides differ by multiples of 6, when pairs share their tables.
//!
//! The number of windows of each kind is a polynomial of degree at most 2 in the side, so three boards determine it.
//! `encodings/tak-families-1.md` has the proof.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use super::bands::Bands;
use super::charge::UNIT;
use super::kind::Kind;
use super::layout::{Assumed, Layout, Seam};

pub(crate) const STEP: usize = 6;

pub(crate) struct Census {
    sides: [usize; 3],
    pub kinds: Vec<Kind>,
    pub groups: Vec<Group>,
}

/// Windows that are alike. Each is of one of these kinds, and outside a band there is only one.
pub(crate) struct Group {
    pub kinds: Range<usize>,
    /// On each of the three boards.
    pub counts: [i64; 3],
}

impl Census {
    /// The first side must be 10 or more.
    pub(crate) fn new(first_side: usize, bands: Option<Bands>) -> Self {
        let sides = [0, 1, 2].map(|steps| first_side + STEP * steps);
        let (mut tables, mut counts) = (Tables::default(), BTreeMap::<_, [i64; 3]>::new());
        for (board, side) in sides.into_iter().enumerate() {
            for kinds in tables.windows(side, bands) {
                counts.entry(kinds).or_default()[board] += 1;
            }
        }
        let mut census = Self { sides, kinds: Vec::new(), groups: Vec::new() };
        for (kinds, counts) in counts {
            let start = census.kinds.len();
            census.kinds.extend(kinds);
            census.groups.push(Group { kinds: start..census.kinds.len(), counts });
        }
        census
    }

    /// For each window of one board, in the order of its places.
    #[cfg(test)]
    pub(crate) fn kinds_on(side: usize, bands: Option<Bands>) -> Vec<Vec<Kind>> {
        Tables::default().windows(side, bands)
    }

    /// The least c for which these least charges, one for each kind, leave at least ⌊(n − 2)(n + 6)/3⌋ − c tokens on
    /// every board. Nothing if they fall ever further behind.
    pub(crate) fn gap(&self, least: &[i64]) -> Option<i64> {
        let [first, second, third] = [0, 1, 2].map(|board| {
            let side = self.sides[board].cast_signed() as i64;
            let charges = self.groups.iter().map(|Group { kinds, counts }| {
                counts[board] * least[kinds.clone()].iter().min().expect("a window has a kind")
            });
            charges.sum::<i64>() - 3 * UNIT * ((side - 2) * (side + 6) / 3)
        });
        let keeps_up = first <= second && second - first <= third - second;
        keeps_up.then(|| (-first).div_euclid(3 * UNIT))
    }
}

/// Pairs share their tables if they have one name. It says where their overlap lies: along which sides, how it lies to
/// the diagonals of the board, and its row and column modulo 3.
type Name = (Seam, [isize; 2], [usize; 2]);

/// They are numbered as their names first appear. A name in a band has two.
#[derive(Default)]
struct Tables {
    first: HashMap<Name, usize>,
    count: usize,
}

impl Tables {
    /// For each window of the board, the kinds that it can be of.
    fn windows(&mut self, side: usize, bands: Option<Bands>) -> Vec<Vec<Kind>> {
        let table_of = |_, start: [usize; 2], seam @ (shape, _): Seam| {
            let [y, x] = [0, 1]
                .map(|axis| (2 * start[axis] + shape[axis]).cast_signed() - side.cast_signed());
            let name = (
                seam,
                [y + x, y - x].map(|offset| offset.clamp(-2, 2)),
                start.map(|line| line % 3),
            );
            *self.first.entry(name).or_insert_with(|| {
                let added = if bands.is_some_and(|bands| bands.has(start, seam)) { 2 } else { 1 };
                self.count += added;
                self.count - added
            })
        };
        let layout = Layout { rows: side, cols: side };
        let kinds = |(place, ends)| {
            let kind = Kind {
                frame: layout.frame(place),
                assumed: Assumed::default(),
                is_level: None,
                ends,
            };
            match bands {
                Some(bands) => bands.ways(place, kind),
                None => vec![kind],
            }
        };
        layout.windows_with(table_of).into_iter().map(kinds).collect()
    }
}

#[cfg(test)]
mod tests {
    use itertools::{Itertools, iproduct};

    use super::*;

    /// The page proves this for every board.
    #[test]
    fn each_kind_is_counted_by_a_quadratic() {
        for (first_side, bands) in
            iproduct!(10..16, [None, Some(Bands::Rows), Some(Bands::Columns)])
        {
            let mut tables = Tables::default();
            let counts = |side| {
                let windows = tables.windows(side, bands).into_iter().sorted();
                windows.dedup_with_count().map(|(count, kinds)| (kinds, count)).collect()
            };
            let boards: Vec<BTreeMap<_, _>> = (first_side..46).step_by(STEP).map(counts).collect();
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
        let group = |board: usize| Group {
            kinds: board..board + 1,
            counts: [0, 1, 2].map(|it| (it == board).into()),
        };
        let census =
            Census { sides: [10, 16, 22], kinds: Vec::new(), groups: (0..3).map(group).collect() };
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

//! The discharging argument for the lower bound on every large board, in exact integers.
//!
//! The *waste* of an n×n penult is three times its tokens, less (n − 2)². It is the sum of the charges of
//! the windows, before and after they pass charge to each other. So it is at least the sum of the least
//! charge that each can end with. `encodings/tak-bound-1.md` has the proof.

pub(crate) mod charge;
pub(crate) mod layout;

use std::collections::{BTreeMap, HashMap};
use std::ops::RangeInclusive;

use itertools::{Itertools, iproduct};
use rayon::prelude::*;

use crate::kernel::bound::window::Lists;
use crate::kernel::bound::window::MIN_SIDE;
use charge::{UNIT, View};
use layout::{CASES, Kind, Layout};

/// From 16 on, the sum is a quadratic in n for even n, and another for odd n. The last six fix those.
pub(crate) const SIDES: RangeInclusive<isize> = MIN_SIDE.cast_signed()..=21;

/// By the part of their patterns that two windows share.
pub(crate) type Table<T> = HashMap<Box<[u8]>, T>;

/// It shows nothing unless each list is complete.
#[derive(Debug, Default)]
pub(crate) struct Flows {
    pub lists: Lists,
    /// For each table, what flows when the windows share this much of their patterns. Otherwise, nothing does.
    pub tables: BTreeMap<String, Table<i32>>,
}

pub(crate) fn layouts() -> impl Iterator<Item = Layout> {
    iproduct!(CASES, SIDES).map(|(case, side)| Layout { side, case })
}

impl Flows {
    /// Whether they leave at most this gap. Otherwise it says why not.
    pub(crate) fn check(
        &self,
        claimed: usize,
        is_stopped: impl Fn() -> bool + Sync,
    ) -> Result<(), String> {
        let gap = self.gap(is_stopped)?;
        let excess = || format!("they leave a gap of {gap} tokens, and not {claimed}");
        (gap <= claimed).then_some(()).ok_or_else(excess)
    }

    /// The least c for which they show that every n×n penult with n ≥ 10 has ⌊(n − 2)(n + 6)/3⌋ − c
    /// tokens or more. Otherwise, why they show it for none.
    pub(crate) fn gap(&self, is_stopped: impl Fn() -> bool + Sync) -> Result<usize, String> {
        let boards = layouts()
            .map(|layout| (layout, layout.windows().map(|(_, kind)| kind).counts()))
            .collect_vec();
        let kinds =
            boards.iter().flat_map(|(_, kinds)| kinds.keys()).sorted().dedup().collect_vec();
        let least = |kind| if is_stopped() { Err("stopped".into()) } else { self.least(kind) };
        let charges: Vec<_> = kinds.par_iter().map(|&kind| least(kind)).collect();
        let least: HashMap<_, _> = kinds
            .iter()
            .zip(charges)
            .map(|(kind, least)| least.map(|least| (*kind, least)))
            .try_collect()?;

        let mut lowest = 0;
        for boards in boards.chunk_by(|(a, _), (b, _)| a.case == b.case) {
            // What is shown of the waste less 8n.
            let surplus = |(layout, kinds): &(Layout, HashMap<Kind, usize>)| {
                let charges =
                    kinds.iter().map(|(kind, &count)| least[kind] * count.cast_signed() as i64);
                charges.sum::<i64>() - 8 * UNIT * layout.side as i64
            };
            let surpluses = boards.iter().map(surplus).collect_vec();
            for start in [surpluses.len() - 6, surpluses.len() - 5] {
                let [first, second, third] = [0, 2, 4].map(|step| surpluses[start + step]);
                if second < first || third - second < second - first {
                    let case = boards[0].0.case.iter().join("");
                    return Err(format!(
                        "for the classes {case}, the bound falls behind from n to n + 2"
                    ));
                }
            }
            lowest = surpluses.into_iter().fold(lowest, i64::min);
        }
        // A penult with c + 1 tokens fewer than the formula has a waste of at most 8n − 19 − 3c.
        let too_few = -19 * UNIT - lowest;
        Ok(usize::try_from(too_few.div_euclid(3 * UNIT) + 1).unwrap_or(if too_few < 0 {
            0
        } else {
            usize::MAX
        }))
    }

    /// The least charge with which a window of this kind ends.
    fn least(&self, kind: &Kind) -> Result<i64, String> {
        let (window, none) = (kind.window, HashMap::new());
        let patterns = self.lists.get(&window).ok_or(format!("the window {window} has no list"))?;
        let tables = kind
            .links
            .iter()
            .map(|link| self.tables.get(&link.table).unwrap_or(&none))
            .collect_vec();
        let mut shared = Vec::new();
        let charge = |pattern: &str| {
            let view = Some(View::new(kind, pattern)).filter(View::fits_classes)?;
            let mut charge = view.charge();
            for (link, table) in kind.links.iter().zip(&tables) {
                shared.splice(.., link.slots.iter().map(|&slot| pattern.as_bytes()[slot]));
                charge += link.sign * i64::from(table.get(&shared[..]).copied().unwrap_or(0));
            }
            Some(charge)
        };
        let least = patterns.iter().map(AsRef::as_ref).filter_map(charge).min();
        least.ok_or(format!("no pattern of the window {window} fits its classes"))
    }
}

//! The least charge with which a window can end.
//!
//! A charge is below 2⁴⁰, so the sum for a board with fewer than 2¹⁰ windows fits in 64 bits.

use itertools::{Itertools, izip};

use super::catalogue::Catalogue;
use super::charge::{Classes, fits};
use super::layout::{Assumed, End};
use super::pattern::{Frame, Symbols};
use super::tables::Flows;

/// All that a window's least charge depends on, beside the case and the flows.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Kind {
    pub frame: Frame,
    pub assumed: Assumed,
    /// Whether its pattern is taken to be level, if anything is.
    pub is_level: Option<bool>,
    pub ends: Vec<End>,
}

impl Kind {
    pub(crate) fn admits(&self, classes: Classes, symbols: Symbols) -> bool {
        self.assumed.admits(symbols)
            && self.is_level.is_none_or(|level| level == symbols.is_level())
            && fits(self.frame, classes, symbols)
    }

    /// Over all the patterns that it admits. Nothing if there is none.
    pub(crate) fn least_charge(
        &self,
        catalogue: &Catalogue,
        classes: Classes,
        flows: &Flows,
    ) -> Option<i64> {
        let (frame, ends) = (self.frame, &self.ends);
        let list = &catalogue.lists[&frame];
        let gain = |end: &End, flow: i32| if end.pays { -i64::from(flow) } else { i64::from(flow) };
        let keys = ends.iter().map(|end| &catalogue.shown[&(frame, end.overlap)]).collect_vec();

        // Whatever its details are, a pattern ends with at least the floor of its symbols.
        let mut floors =
            list.entries.iter().map(|entry| entry.share.charge(flows.euler)).collect_vec();
        for (end, keys) in ends.iter().zip(&keys) {
            let table = &flows.tables[end.table];
            let mut worst = vec![0; table.by_key.len()];
            for (&(key, _), &correction) in &table.corrections {
                worst[key as usize] = gain(end, correction).min(worst[key as usize]);
            }
            worst
                .iter_mut()
                .zip(&table.by_key)
                .for_each(|(worst, &flow)| *worst += gain(end, flow));
            floors.iter_mut().zip(*keys).for_each(|(floor, &key)| *floor += worst[key as usize]);
        }

        let mut least = i64::MAX;
        for (index, entry, floor) in izip!(0.., &list.entries, floors) {
            if floor < least && self.admits(classes, entry.symbols) {
                for &detail in &list.details[entry.details.clone()] {
                    let gained = ends.iter().zip(&keys).map(|(end, keys)| {
                        let (table, key): (_, u32) = (&flows.tables[end.table], keys[index]);
                        let correction = table.corrections.get(&(key, end.overlap.detail(detail)));
                        gain(end, table.by_key[key as usize])
                            + gain(end, correction.copied().unwrap_or(0))
                    });
                    least = least.min(entry.share.charge(flows.euler) + gained.sum::<i64>());
                }
            }
        }
        (least < i64::MAX).then_some(least)
    }
}

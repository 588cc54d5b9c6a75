//! That flows refute a case: the least charges of the windows add up to more than its tokens would give.
//!
//! Every sum fits in 64 bits. A charge is below 2⁴⁰, and a board has fewer than 2¹⁰ windows.

use std::io::{self, Read};

use itertools::{Itertools, izip};
use rayon::prelude::*;

use super::case::Case;
use super::catalogue::Catalogue;
use super::charge::{UNIT, fits};
use super::layout::{Assumed, Assumption, End, Place};
use super::tables::Flows;
use crate::kernel::game::{Board, Site};
use crate::kernel::logic::cnf::Lit;
use crate::kernel::watch::Watch;

/// The variable of a cube for a cell says that it is an anchored token. Nothing if a variable is no cell.
pub(crate) fn assumptions(board: Board, cube: &[Lit]) -> Option<Vec<Assumption>> {
    let assumption = |lit: &Lit| {
        let site = Some(lit.var().index()).filter(|&index| index < board.site_count())?;
        Some((board.row_col(Site::from_index(site)).into(), lit.is_positive()))
    };
    cube.iter().map(assumption).collect()
}

/// Otherwise it says why they do not.
pub(crate) fn refute(
    case: &Case,
    cube: &[Lit],
    file: impl Read,
    watch: &dyn Watch,
) -> io::Result<()> {
    let assumptions = assumptions(case.board(), cube)
        .ok_or_else(|| io::Error::other("its cube has a variable that is no cell"))?;
    let (catalogue, windows) = (Catalogue::of(&case.lists), case.layout().windows());
    let payers = windows.iter().flat_map(|(_, ends)| ends).filter(|end| end.pays);
    let key_counts =
        payers.sorted_by_key(|end| end.pair).map(|end| catalogue.keys[&end.seam].len());
    let flows = Flows::read(file, &key_counts.collect_vec())?;

    let least = |(place, ends): &(Place, Vec<End>)| {
        if watch.is_stopped() {
            return Err(io::Error::other("stopped"));
        }
        let least = least_charge(
            case,
            &catalogue,
            &flows,
            (*place, ends),
            Assumed::at(*place, &assumptions),
        );
        least.ok_or_else(|| io::Error::other("its cube leaves a window without a pattern"))
    };
    let total: i64 = windows.par_iter().map(least).sum::<io::Result<_>>()?;
    let ruled_out = usize::try_from((total + 3 * UNIT - 1) / (3 * UNIT)).unwrap_or(0);
    if ruled_out > case.most_tokens {
        return Ok(());
    }
    Err(io::Error::other(format!("its flows show only that there are at least {ruled_out} tokens")))
}

/// The least with which the window can end, over all the patterns that the case and the cube allow it.
fn least_charge(
    case: &Case,
    catalogue: &Catalogue,
    flows: &Flows,
    (place, ends): (Place, &[End]),
    assumed: Assumed,
) -> Option<i64> {
    let (frame, classes) = (case.layout().frame(place), case.classes());
    let list = &catalogue.lists[&frame];
    let gain = |end: &End, flow: i32| if end.pays { -i64::from(flow) } else { i64::from(flow) };
    let keys = ends.iter().map(|end| &catalogue.shown[&(frame, end.overlap)]).collect_vec();

    // Whatever its details are, a pattern ends with at least the floor of its symbols.
    let mut floors = list.entries.iter().map(|entry| entry.share.charge(flows.euler)).collect_vec();
    for (end, keys) in ends.iter().zip(&keys) {
        let table = &flows.tables[end.pair];
        let mut worst = vec![0; table.by_key.len()];
        for (&(key, _), &correction) in &table.corrections {
            worst[key as usize] = gain(end, correction).min(worst[key as usize]);
        }
        worst.iter_mut().zip(&table.by_key).for_each(|(worst, &flow)| *worst += gain(end, flow));
        floors.iter_mut().zip(*keys).for_each(|(floor, &key)| *floor += worst[key as usize]);
    }

    let mut least = i64::MAX;
    for (index, entry, floor) in izip!(0.., &list.entries, floors) {
        if floor < least && assumed.admits(entry.symbols) && fits(frame, classes, entry.symbols) {
            for &detail in &list.details[entry.details.clone()] {
                let gained = ends.iter().zip(&keys).map(|(end, keys)| {
                    let (table, key): (_, u32) = (&flows.tables[end.pair], keys[index]);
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

//! Counts paths by their tokens, one level after another.
//!
//! Each state gets the polynomial that counts the paths to it. A polynomial is one big number, with a
//! field for each coefficient that is too wide to overflow.

use std::hash::Hash;

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::automaton::Level;
use super::budget::{Budget, map_bytes};
use crate::kernel::Result;
use crate::runtime::memory::block_bytes;

/// The paths from `start` that end in a state that is accepted, for each number of tokens from 0 to the
/// number of sites. `next` gives the states that follow when a level is left empty, and when it is filled.
pub(super) fn count_paths<S: Eq + Hash, const WAYS: usize>(
    start: S,
    levels: &[Level],
    mut next: impl FnMut(usize, &S) -> [Option<S>; WAYS],
    is_accepted: impl Fn(&S) -> bool,
    budget: &mut Budget<'_>,
) -> Result<Vec<BigUint>> {
    let field = (WAYS - 1) * levels.len() + 1;
    let bytes = |number: &BigUint| block_bytes(number.iter_u64_digits().len() * 8);
    let mut paths = FxHashMap::<S, BigUint>::default();
    budget.make_room(&mut paths)?;
    paths.insert(start, BigUint::from(1_u8));
    for (index, level) in levels.iter().enumerate() {
        let table_bytes = map_bytes(&paths);
        for (state, ways) in std::mem::take(&mut paths) {
            for (way, state) in next(index, &state).into_iter().enumerate() {
                let Some(state) = state else { continue };
                budget.make_room(&mut paths)?;
                let sum = paths.entry(state).or_default();
                let before = bytes(sum);
                let more = &ways << if way == 0 { 0 } else { field * level.sites.len() };
                // The longer number takes the sum. The shorter would double its room to hold it.
                *sum = std::mem::take(sum) + more;
                budget.charge(bytes(sum) - before)?;
            }
            budget.refund(bytes(&ways));
        }
        budget.refund(table_bytes);
    }
    let total: BigUint =
        paths.into_iter().filter(|(state, _)| is_accepted(state)).map(|(_, ways)| ways).sum();
    let mask = (BigUint::from(1_u8) << field) - 1_u8;
    let sites: usize = levels.iter().map(|level| level.sites.len()).sum();
    Ok((0..=sites).map(|tokens| (&total >> (field * tokens)) & &mask).collect())
}

//! A list of sets, turned on its side, so that one AND looks at 64 of them.

use crate::analysis::bits::{Sites, members};

/// For each site, which of up to 64 consecutive sets contain it.
pub(super) type Block = [u64; 64];

pub(super) fn block(sets: &[Sites]) -> Block {
    let mut block = [0; 64];
    for (index, &set) in sets.iter().enumerate() {
        for site in members(set) {
            block[site] |= 1 << index;
        }
    }
    block
}

/// Those of the `candidates` that contain all of `set`.
#[inline]
pub(super) fn supersets(block: &Block, set: Sites, candidates: u64) -> u64 {
    members(set).fold(candidates, |found, site| found & block[site])
}

/// The sets that contain no other. None may be empty.
pub(in crate::solve) fn minimal(mut sets: Vec<Sites>) -> Vec<Sites> {
    sets.sort_unstable_by_key(|&set| (set.count_ones(), set));
    sets.dedup();
    let blocks: Vec<Block> = sets.chunks(64).map(block).collect();
    let mut is_left = vec![u64::MAX; blocks.len()];
    let mut index = 0;
    sets.retain(|&set| {
        let (first, bit) = (index / 64, index % 64);
        index += 1;
        let is_minimal = is_left[first] >> bit & 1 == 1;
        if is_minimal {
            for (block, is_left) in blocks.iter().zip(&mut is_left).skip(first) {
                *is_left &= !supersets(block, set, *is_left);
            }
        }
        is_minimal
    });
    sets
}

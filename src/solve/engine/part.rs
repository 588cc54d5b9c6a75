//! The parts into which a game falls, and their keys.

use std::ops::Range;

use crate::analysis::bits::{Sites, members};
use crate::solve::key::{Key, Kind};

/// Forbidden sets that hang together, as a place in a worker's stack of sets.
#[derive(Clone)]
pub(super) struct Part {
    pub sets: Range<usize>,
    pub sites: Sites,
    pub key: Key,
}

/// Moves the sets that hang together with the first to the front. Gives their number and their sites.
pub(super) fn gather(sets: &mut [Sites]) -> (usize, Sites) {
    let (mut count, mut sites, mut before) = (1, sets[0], 0);
    while sites != before {
        before = sites;
        let others = count..sets.len();
        for index in others {
            if sets[index] & sites != 0 {
                sites |= sets[index];
                sets.swap(index, count);
                count += 1;
            }
        }
    }
    (count, sites)
}

/// Some sites, the most constrained first. Playing those leaves the smallest games.
pub(super) struct Ranking {
    entries: [u64; 64],
    length: usize,
}

impl Ranking {
    /// A site counts for each of its sets, four times as much for each site fewer in that set.
    pub(super) fn new(sets: &[Sites], sites: Sites) -> Self {
        let mut weights = [0_u64; 64];
        for &set in sets {
            let weight = (1 << 36) >> (2 * set.count_ones()).min(36);
            members(set).for_each(|site| weights[site] += weight);
        }
        let mut ranking = Self { entries: [0; 64], length: 0 };
        for site in members(sites) {
            ranking.entries[ranking.length] = !weights[site] << 6 | site as u64;
            ranking.length += 1;
        }
        ranking.entries[..ranking.length].sort_unstable();
        ranking
    }

    pub(super) fn into_sites(self) -> impl Iterator<Item = usize> {
        self.entries.into_iter().take(self.length).map(|entry| (entry % 64) as usize)
    }
}

/// A hash of the sets, once each site is renamed by its rank. So it is canonical but for ties: parts
/// that differ only by a symmetry, or by their place on the board, nearly always share it.
pub(super) fn key(sets: &[Sites], sites: Sites) -> Key {
    let mut names = [0; 64];
    for (rank, site) in Ranking::new(sets, sites).into_sites().enumerate() {
        names[site] = 1 << rank;
    }
    let renamed = |&set: &Sites| members(set).fold(0, |renamed, site| renamed | names[site]);
    sets.iter().map(|set| Key::of(Kind::Forbidden, renamed(set))).sum()
}

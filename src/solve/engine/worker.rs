//! One thread of the search.
//!
//! It only ever asks whether a part has a given nimber, which is whether the player to move loses the
//! part together with a nim heap of that size (Lemoine and Viennot, *Nimbers are Inevitable*, 2012).
//! Threads share nothing but the table. Each puts off a move that another is working on (Weill, *The
//! ABDADA Distributed Minimax Search Algorithm*, 1996).

use std::ops::Range;

use super::columns::{Block, block, supersets};
use super::mirroring::Permutation;
use super::nimbers::{Nimbers, Possible};
use super::part::{Part, Ranking, gather, key};
use crate::analysis::bits::{Sites, members};
use crate::solve::key::Key;

/// Smaller parts are not worth sharing between threads, or looking at for symmetry.
const LARGE_PART: u32 = 14;

/// A worker looks up from its work after it has handled this many sets.
const SETS_PER_POLL: usize = 1 << 16;

/// A finding is worth keeping if it took this many nodes: about a second.
const COSTLY_NODES: u64 = if cfg!(test) { 1 << 6 } else { 1 << 18 };

/// A safe position, as the search sees it.
pub(in crate::solve) struct Puzzle {
    pub sites: Sites,
    /// None contains another, and each has at least two sites.
    pub forbidden: Vec<Sites>,
    /// Reflections and the half-turn. The sites that one fixes count towards its debt.
    pub mirrors: Vec<Permutation>,
}

/// Whether the part that holds `site`, once `played` is played, has this nimber.
#[derive(Clone, Copy)]
pub(in crate::solve) struct Finding {
    pub played: Sites,
    pub site: usize,
    pub nimber: u32,
    pub is_it: bool,
}

/// The search was told to stop, or another thread has answered one of this thread's open questions.
#[derive(Debug)]
pub(in crate::solve) struct Halted;

/// A position on the worker's stack. It lasts until [`Worker::release`] of it or of an earlier one.
#[derive(Clone)]
pub(in crate::solve) struct Node {
    sets: Range<usize>,
    /// The safe moves.
    pub sites: Sites,
    pub played: Sites,
}

/// A game as its largest part, and the nimber of all the rest.
struct Sum {
    largest: Option<Part>,
    rest: u32,
}

pub(in crate::solve) struct Worker<'a> {
    puzzle: &'a Puzzle,
    table: &'a Nimbers,
    /// Is told how many nodes were searched since it was last called. True to stop.
    poll: &'a dyn Fn(u64) -> bool,
    keep: &'a dyn Fn(Finding),
    /// Two stacks: the sets of each open node, and the same as blocks.
    sets: Vec<Sites>,
    blocks: Vec<Block>,
    /// The open questions about large parts.
    open: Vec<(Key, u32)>,
    nodes: u64,
    nodes_at_poll: u64,
    sets_since_poll: usize,
}

impl<'a> Worker<'a> {
    pub(in crate::solve) fn new(
        puzzle: &'a Puzzle,
        table: &'a Nimbers,
        poll: &'a dyn Fn(u64) -> bool,
        keep: &'a dyn Fn(Finding),
    ) -> (Self, Node) {
        let worker = Self {
            puzzle,
            table,
            poll,
            keep,
            sets: puzzle.forbidden.clone(),
            blocks: Vec::new(),
            open: Vec::new(),
            nodes: 0,
            nodes_at_poll: 0,
            sets_since_poll: 0,
        };
        (worker, Node { sets: 0..puzzle.forbidden.len(), sites: puzzle.sites, played: 0 })
    }

    /// Whether the position has this nimber. With 0, that is whether the player to move loses.
    pub(in crate::solve) fn has_value(&mut self, node: &Node, nimber: u32) -> Result<bool, Halted> {
        match self.split(node)? {
            Sum { largest: Some(part), rest } => self.has_nimber(&part, node.played, rest ^ nimber),
            Sum { largest: None, rest } => Ok(rest == nimber),
        }
    }

    /// The safe moves: those that restore a symmetry, and then the most constrained.
    pub(in crate::solve) fn moves(&self, node: &Node) -> impl Iterator<Item = usize> + use<> {
        let mirrors =
            self.puzzle.mirrors.iter().filter(|_| node.sites.count_ones() >= LARGE_PART / 2);
        let owed = mirrors.filter_map(|mirror| mirror.owed(node.played));
        let first = owed.filter(|owed| owed.is_power_of_two()).fold(0, |all, owed| all | owed);
        let others = Ranking::new(&self.sets[node.sets.clone()], node.sites & !first);
        members(first & node.sites).chain(others.into_sites())
    }

    /// The position after a safe move.
    pub(in crate::solve) fn child(&mut self, node: &Node, site: usize) -> Node {
        let blocks = self.push_blocks(node);
        let child = self.play(node, blocks, site);
        self.blocks.truncate(blocks);
        child
    }

    pub(in crate::solve) fn release(&mut self, node: &Node) {
        self.sets.truncate(node.sets.start);
    }

    /// Enters in the table what an earlier search found about `node`. False if it has no such part.
    pub(in crate::solve) fn recall(&mut self, node: &Node, finding: Finding) -> bool {
        let sets = &mut self.sets[node.sets.clone()];
        let Some(index) = sets.iter().position(|set| set >> finding.site & 1 == 1) else {
            return false;
        };
        sets.swap(0, index);
        let (count, sites) = gather(sets);
        let possible = Possible::given(finding.nimber, finding.is_it);
        self.table.narrow(key(&sets[..count], sites), possible, 4 * COSTLY_NODES);
        true
    }

    /// Returns where they start.
    fn push_blocks(&mut self, node: &Node) -> usize {
        let start = self.blocks.len();
        self.blocks.extend(self.sets[node.sets.clone()].chunks(64).map(block));
        start
    }

    /// The sets that hold the site lose it. Any other set goes if it now contains one of those.
    fn play(&mut self, node: &Node, blocks: usize, site: usize) -> Node {
        let blocks = &self.blocks[blocks..][..node.sets.len().div_ceil(64)];
        let firsts = node.sets.clone().step_by(64);
        let (start, mut gone) = (self.sets.len(), 1 << site);
        for (block, first) in blocks.iter().zip(firsts.clone()) {
            for index in members(block[site]) {
                match self.sets[first + index] ^ 1 << site {
                    last if last.is_power_of_two() => gone |= last,
                    shrunk => self.sets.push(shrunk),
                }
            }
        }
        let shrunk = start..self.sets.len();
        for (block, first) in blocks.iter().zip(firsts) {
            let all = u64::MAX >> (64 - (node.sets.end - first).min(64));
            let left = members(gone).fold(all, |left, site| left & !block[site]);
            let left = (self.sets[shrunk.clone()].iter())
                .fold(left, |left, &set| left & !supersets(block, set, left));
            for index in members(left) {
                self.sets.push(self.sets[first + index]);
            }
        }
        self.sets_since_poll += node.sets.len();
        Node {
            sets: start..self.sets.len(),
            sites: node.sites & !gone,
            played: node.played | 1 << site,
        }
    }

    /// Reorders the node's sets part by part, and solves all parts but the largest.
    fn split(&mut self, node: &Node) -> Result<Sum, Halted> {
        let mut sum = Sum { largest: None, rest: 0 };
        let (mut start, mut free) = (node.sets.start, node.sites);
        while start < node.sets.end {
            let (count, sites) = gather(&mut self.sets[start..node.sets.end]);
            let sets = start..start + count;
            (start, free) = (sets.end, free & !sites);
            if count == 1 {
                // All its sites but one will be played.
                sum.rest ^= (sites.count_ones() - 1) % 2;
                continue;
            }
            let part = Part { key: key(&self.sets[sets.clone()], sites), sets, sites };
            sum.largest = match sum.largest {
                None => Some(part),
                Some(other) if other.key == part.key => None,
                Some(other) => {
                    let is_larger = sites.count_ones() > other.sites.count_ones();
                    let (smaller, larger) = if is_larger { (other, part) } else { (part, other) };
                    sum.rest ^= self.nimber(&smaller, node.played)?;
                    Some(larger)
                }
            };
        }
        sum.rest ^= free.count_ones() % 2;
        Ok(sum)
    }

    fn nimber(&mut self, part: &Part, played: Sites) -> Result<u32, Halted> {
        let mut nimber = self.table.get(part.key).exactly().unwrap_or(0);
        while !self.has_nimber(part, played, nimber)? {
            nimber += 1;
        }
        Ok(nimber)
    }

    fn has_nimber(&mut self, part: &Part, played: Sites, nimber: u32) -> Result<bool, Halted> {
        if let Some(known) = self.table.get(part.key).is(nimber) {
            return Ok(known);
        }
        let is_large = part.sites.count_ones() >= LARGE_PART;
        if is_large && self.is_won_by_mirroring(part, played) {
            self.table.narrow(part.key, Possible::given(0, true), 1);
            return Ok(nimber == 0);
        }
        let before = (self.nodes, self.sets.len(), self.blocks.len());
        if is_large {
            self.table.set_busy(part.key, true);
            self.open.push((part.key, nimber));
        }
        let has_winning_move = self.has_winning_move(part, played, nimber);
        if is_large {
            self.table.set_busy(part.key, false);
            self.open.pop();
        }
        self.sets.truncate(before.1);
        self.blocks.truncate(before.2);
        let Ok(is_it) = has_winning_move.map(|wins| !wins) else {
            return self.table.get(part.key).is(nimber).ok_or(Halted);
        };
        let nodes = self.nodes - before.0;
        self.table.narrow(part.key, Possible::given(nimber, is_it), nodes);
        if nodes >= COSTLY_NODES {
            let site = part.sites.trailing_zeros() as usize;
            (self.keep)(Finding { played, site, nimber, is_it });
        }
        Ok(is_it)
    }

    fn is_won_by_mirroring(&self, part: &Part, played: Sites) -> bool {
        self.puzzle.mirrors.iter().any(|mirror| {
            mirror.owed(played) == Some(0)
                && mirror.image(part.sites) == part.sites
                && mirror.wins(&self.sets[part.sets.clone()])
        })
    }

    /// In the part together with a heap of size `heap`. It leaves its work on the stacks.
    fn has_winning_move(&mut self, part: &Part, played: Sites, heap: u32) -> Result<bool, Halted> {
        self.count_node()?;
        let node = Node { sets: part.sets.clone(), sites: part.sites, played };
        let blocks = self.push_blocks(&node);
        let mut put_off = Vec::new();
        for (rank, site) in self.moves(&node).enumerate() {
            let child = self.play(&node, blocks, site);
            let Sum { largest, rest } = self.split(&child)?;
            let wins = match largest {
                None => rest == heap,
                Some(part)
                    if rank > 0
                        && part.sites.count_ones() >= LARGE_PART
                        && self.table.is_busy(part.key) =>
                {
                    put_off.push((part, child.played, rest ^ heap));
                    continue;
                }
                Some(part) => self.has_nimber(&part, child.played, rest ^ heap)?,
            };
            if wins {
                return Ok(true);
            }
            self.release(&child);
        }
        let smaller_heaps = (0..heap).map(|heap| (part.clone(), played, heap));
        for (part, played, nimber) in put_off.into_iter().chain(smaller_heaps) {
            if self.has_nimber(&part, played, nimber)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn count_node(&mut self) -> Result<(), Halted> {
        self.nodes += 1;
        if self.sets_since_poll < SETS_PER_POLL {
            return Ok(());
        }
        let nodes = self.nodes - self.nodes_at_poll;
        (self.sets_since_poll, self.nodes_at_poll) = (0, self.nodes);
        let is_answered = |&(key, nimber): &(Key, u32)| self.table.get(key).is(nimber).is_some();
        if (self.poll)(nodes) || self.open.iter().any(is_answered) { Err(Halted) } else { Ok(()) }
    }
}

//! From the safe positions to the maximal ones, which are the penults.
//!
//! After any state of the automaton, a maximal ending either puts tokens on the next orbit and goes
//! on maximally; or leaves it empty, goes on maximally, and would not be safe after a move there.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use itertools::Itertools;
use num_bigint::BigUint;
use rustc_hash::FxBuildHasher;

use super::automaton::{Automaton, DEAD, Letter, Level, State};
use super::budget::{Budget, list_bytes};
use super::polynomial::count_paths;
use crate::kernel::Result;
use crate::runtime::memory::hash_table_bytes;

/// A set of endings, by its place within its level. After the last level, 1 is the empty ending.
type Node = u32;
/// In every level: no ending at all.
const NONE: Node = 0;

/// The cache doubles after a miss for each entry, until it has this many entries for each node.
const ENTRIES_PER_NODE: usize = 2;
/// From then on it doubles only after this many misses for each entry.
const MISSES_PER_ENTRY: usize = 16;

/// The number of penults for each number of tokens, from 0 to the number of sites.
pub(super) fn count_by_tokens(
    safe: &Automaton,
    levels: &[Level],
    budget: &mut Budget<'_>,
) -> Result<Vec<BigUint>> {
    let (mut first_states, mut states) = (Vec::new(), 0);
    for level in 0..levels.len() {
        first_states.push(State::try_from(states).expect("the memory limit comes first"));
        states += safe.state_count(level);
    }
    let unknown = |level| budget.list(None, safe.state_count(level));
    let maximal = (0..levels.len()).map(unknown).try_collect()?;
    let cache = budget.list(CacheEntry::default(), 1 << 10)?;
    let mut builder = Builder {
        safe,
        budget,
        nodes: vec![vec![[NONE; 2]]; levels.len()],
        unique: vec![HashTable::new(); levels.len()],
        maximal,
        cache,
        misses: 0,
        node_count: 0,
        first_states,
    };
    // A board with no site is full, and so is terminal.
    let root = if levels.is_empty() { NONE } else { builder.maximal(0, safe.start)? };
    let mut nodes = builder.finish();
    let next = |level: usize, &node: &Node| {
        // The level before is no longer needed.
        nodes[..level].last_mut().map(std::mem::take);
        nodes[level][node as usize].map(|child| (child != NONE).then_some(child))
    };
    count_paths(root, levels, next, |&node| node != NONE, budget)
}

struct Builder<'a, 'b> {
    safe: &'a Automaton,
    budget: &'a mut Budget<'b>,
    /// For each level and node: the endings that follow an empty orbit, and those that follow tokens.
    nodes: Vec<Vec<[Node; 2]>>,
    /// For each level, its nodes, hashed by their children.
    unique: Vec<HashTable<Node>>,
    /// For each level and state: its maximal endings, once they are known.
    maximal: Vec<Vec<Option<Node>>>,
    /// Recent results of [`Self::unsafe_after`]. A new one overwrites an old one.
    cache: Vec<CacheEntry>,
    /// Since the cache last grew.
    misses: usize,
    node_count: usize,
    /// For each level, how many states the earlier ones have. It gives every state its own number.
    first_states: Vec<State>,
}

#[derive(Clone, Copy, Default)]
struct CacheEntry {
    arguments: [u32; 2],
    result: Node,
}

impl Builder<'_, '_> {
    /// Frees all but the nodes.
    fn finish(self) -> Vec<Vec<[Node; 2]>> {
        let unique = self.unique.iter().map(|index| hash_table_bytes::<Node>(index.capacity()));
        let bytes: usize = unique.chain(self.maximal.iter().map(list_bytes)).sum();
        self.budget.refund(bytes + list_bytes(&self.cache));
        self.nodes
    }

    fn maximal(&mut self, level: usize, state: State) -> Result<Node> {
        if state == DEAD || level == self.nodes.len() {
            return Ok(Node::from(state != DEAD));
        }
        if let Some(known) = self.maximal[level][state as usize] {
            return Ok(known);
        }
        let [empty, tokens, moved] = [Letter::Empty, Letter::Tokens, Letter::Move]
            .map(|letter| self.safe.next(level, state, letter));
        let after_empty = self.maximal(level + 1, empty)?;
        let children = [
            self.unsafe_after(level + 1, after_empty, empty, moved)?,
            self.maximal(level + 1, tokens)?,
        ];
        let node = self.node(level, children)?;
        self.maximal[level][state as usize] = Some(node);
        Ok(node)
    }

    /// The endings in `node`, all of which are safe after `state`, that are not safe after `moved`.
    fn unsafe_after(
        &mut self,
        level: usize,
        node: Node,
        state: State,
        moved: State,
    ) -> Result<Node> {
        // Once the move makes no more difference, there is no need to look further.
        if node == NONE || moved == state {
            return Ok(NONE);
        }
        if moved == DEAD {
            return Ok(node);
        }
        let arguments = [node, self.first_states[level] + moved];
        let entry = *self.cache_entry(arguments);
        if entry.arguments == arguments {
            return Ok(entry.result);
        }
        self.note_miss()?;
        let mine = self.nodes[level][node as usize];
        let mut child = |letter: Letter| {
            let [state, moved] = [state, moved].map(|from| self.safe.next(level, from, letter));
            self.unsafe_after(level + 1, mine[letter as usize], state, moved)
        };
        let children = [child(Letter::Empty)?, child(Letter::Tokens)?];
        let result = if children == mine { node } else { self.node(level, children)? };
        *self.cache_entry(arguments) = CacheEntry { arguments, result };
        Ok(result)
    }

    #[expect(clippy::cast_possible_truncation, reason = "only the low bits of the hash are used")]
    fn cache_entry(&mut self, arguments: [u32; 2]) -> &mut CacheEntry {
        let place = FxBuildHasher.hash_one(arguments) as usize & (self.cache.len() - 1);
        &mut self.cache[place]
    }

    fn note_miss(&mut self) -> Result<()> {
        self.misses += 1;
        let is_ample = self.cache.len() >= ENTRIES_PER_NODE * self.node_count;
        if self.misses <= self.cache.len() * if is_ample { MISSES_PER_ENTRY } else { 1 } {
            return self.budget.charge(0);
        }
        let length = self.cache.len();
        self.budget.extend_room(&mut self.cache, length)?;
        // Each entry's place is now either where it is, or as far into the new half.
        self.cache.extend_from_within(..);
        self.misses = 0;
        Ok(())
    }

    fn node(&mut self, level: usize, children: [Node; 2]) -> Result<Node> {
        if children == [NONE; 2] {
            return Ok(NONE);
        }
        let nodes = &self.nodes[level];
        self.budget.make_room_in_index(&mut self.unique[level], nodes)?;
        let fresh = Node::try_from(nodes.len()).expect("the memory limit comes first");
        let is_same = |&node: &Node| nodes[node as usize] == children;
        let hash = |&node: &Node| FxBuildHasher.hash_one(nodes[node as usize]);
        let node = *self.unique[level]
            .entry(FxBuildHasher.hash_one(children), is_same, hash)
            .or_insert(fresh)
            .get();
        if node == fresh {
            self.budget.charge(0)?;
            self.budget.push(&mut self.nodes[level], children)?;
            self.node_count += 1;
        }
        Ok(node)
    }
}

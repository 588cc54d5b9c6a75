//! What must be remembered of the sites read so far, in order to tell whether a position is safe.

use itertools::Itertools;

use super::automaton::{Automaton, Letter, Level};
use super::budget::Budget;
use crate::kernel::{Board, Content, Play, Result, Side, Site, WinningSets};
use crate::runtime::memory::{Shortage, block_bytes};

/// A winning set is harmless once it has this many empty sites, so nothing is counted further.
const ENOUGH: u8 = 2;

/// The most cells that a frontier of chains can have.
const MAX_SLOTS: usize = 256;

pub(super) fn safe_positions(
    board: Board,
    levels: &[Level],
    budget: &mut Budget<'_>,
) -> Result<Automaton> {
    let order = levels.iter().flat_map(|level| level.sites.iter().copied()).collect_vec();
    // In misère play one empty site is enough.
    let gap = if board.rules().play() == Play::Misere { ENOUGH } else { 1 };
    match WinningSets::of(board, Content::Token) {
        WinningSets::Listed(sets) => {
            tabulate(&Sets::new(&order, sets.to_vec()), gap, levels, budget)
        }
        WinningSets::Chains(_) => {
            let [down, across] =
                [Side::Top, Side::Left].map(|side| Roads::new(board, &order, side));
            if down.slot_count > MAX_SLOTS {
                return Err(budget.refusal(Shortage::Limit));
            }
            tabulate(&down, gap, levels, budget)?
                .and(&tabulate(&across, gap, levels, budget)?, budget)
        }
    }
}

trait Frontier {
    /// The memory before any site is read.
    fn start(&self) -> Vec<u8>;

    /// Takes in one site, which adds `cost` to the empty sites of its sets. False if the position can no longer be safe.
    fn read(&self, memory: &mut [u8], site: Site, cost: u8) -> bool;
}

fn tabulate(
    frontier: &impl Frontier,
    gap: u8,
    levels: &[Level],
    budget: &mut Budget<'_>,
) -> Result<Automaton> {
    let start = frontier.start();
    let (packed, length) = (pack(&start), start.len());
    // A state also knows whether a move has broken the symmetry. No second move follows one.
    let next = |index: usize, &(ref packed, has_moved): &(Box<[u8]>, bool), letter| {
        let Level { sites, allows } = &levels[index];
        if !allows[usize::from(letter == Letter::Tokens)] || (has_moved && letter == Letter::Move) {
            return None;
        }
        let mut memory = unpack(packed, length);
        let is_empty = |place| letter == Letter::Empty || (letter == Letter::Move && place > 0);
        let is_safe = sites.iter().enumerate().all(|(place, &site)| {
            frontier.read(&mut memory, site, gap * u8::from(is_empty(place)))
        });
        is_safe.then(|| (pack(&memory), has_moved || (letter == Letter::Move && sites.len() > 1)))
    };
    let bytes = block_bytes(packed.len());
    Automaton::unfold((packed, false), bytes, levels.len(), next, budget)
}

/// No number exceeds [`ENOUGH`], so four fit in a byte: one from each quarter of the memory.
fn pack(memory: &[u8]) -> Box<[u8]> {
    let mut packed = vec![0; memory.len().div_ceil(4).max(1)];
    for (quarter, shift) in memory.chunks(packed.len()).zip([0, 2, 4, 6]) {
        packed.iter_mut().zip(quarter).for_each(|(byte, number)| *byte |= number << shift);
    }
    packed.into()
}

fn unpack(packed: &[u8], length: usize) -> Vec<u8> {
    let mut memory = Vec::with_capacity(4 * packed.len());
    for shift in [0, 2, 4, 6] {
        memory.extend(packed.iter().map(|byte| byte >> shift & 3));
    }
    memory.truncate(length);
    memory
}

/// Gives each span of time a slot that no overlapping span has. Also returns how many slots there are.
fn assign_slots(spans: &[(usize, usize)]) -> (Vec<usize>, usize) {
    let (mut slots, mut busy_until) = (vec![0; spans.len()], Vec::new());
    for (index, &(from, to)) in spans.iter().enumerate().sorted_by_key(|&(_, span)| span) {
        slots[index] =
            busy_until.iter().position(|&until| until < from).unwrap_or(busy_until.len());
        busy_until.resize(busy_until.len().max(slots[index] + 1), 0);
        busy_until[slots[index]] = to;
    }
    (slots, busy_until.len())
}

/// For each site, when it is read.
fn times(order: &[Site]) -> Vec<usize> {
    (0..order.len()).sorted_by_key(|&time| order[time]).collect()
}

/// Remembers how many empty sites each partly read winning set has.
struct Sets {
    slot_count: usize,
    /// For each site and each set that contains it: the set's slot, and whether the site is its last.
    uses: Vec<Vec<(usize, bool)>>,
}

impl Sets {
    fn new(order: &[Site], mut sets: Vec<Vec<Site>>) -> Self {
        let time = times(order);
        // Filling the board also wins.
        sets.push(order.to_vec());
        let span = |set: &Vec<Site>| {
            set.iter().map(|site| time[site.index()]).minmax().into_option().unwrap_or_default()
        };
        let spans = sets.iter().map(span).collect_vec();
        let (slots, slot_count) = assign_slots(&spans);
        let mut uses = vec![Vec::new(); order.len()];
        for (index, set) in sets.iter().enumerate() {
            for site in set {
                uses[site.index()].push((slots[index], time[site.index()] == spans[index].1));
            }
        }
        Self { slot_count, uses }
    }
}

impl Frontier for Sets {
    fn start(&self) -> Vec<u8> {
        vec![0; self.slot_count]
    }

    fn read(&self, memory: &mut [u8], site: Site, cost: u8) -> bool {
        self.uses[site.index()].iter().all(|&(slot, is_last)| {
            memory[slot] = ENOUGH.min(memory[slot] + cost);
            !is_last || std::mem::take(&mut memory[slot]) == ENOUGH
        })
    }
}

/// For one pair of opposite sides. Between any two of those sides and the cells that still have
/// a neighbour to come, it remembers the fewest gaps on a path, both ends included.
struct Roads {
    /// The memory is a square table of this side. Slots 0 and 1 are the two sides.
    slot_count: usize,
    cells: Vec<Cell>,
}

struct Cell {
    slot: usize,
    /// The slots of the sides that it lies on, and of the neighbours that come before it.
    beside: Vec<usize>,
    /// The slots that are of no more use once it is read.
    frees: Vec<usize>,
}

impl Roads {
    fn new(board: Board, order: &[Site], side: Side) -> Self {
        let time = times(order);
        let span = |site: Site| {
            (
                time[site.index()],
                board
                    .neighbours(site)
                    .map(|other| time[other.index()])
                    .fold(time[site.index()], usize::max),
            )
        };
        let spans = board.sites().map(span).collect_vec();
        let (slots, slot_count) = assign_slots(&spans);
        let slot = |site: Site| slots[site.index()] + 2;
        let cell = |site: Site| {
            let now = time[site.index()];
            let sides = [side, side.opposite()].into_iter().positions(|end| end.has(board, site));
            let earlier = board.neighbours(site).filter(|other| time[other.index()] < now);
            let done =
                board.neighbours(site).chain([site]).filter(|other| spans[other.index()].1 == now);
            Cell {
                slot: slot(site),
                beside: sides.chain(earlier.map(slot)).collect(),
                frees: done.map(slot).collect(),
            }
        };
        Self { slot_count: slot_count + 2, cells: board.sites().map(cell).collect() }
    }
}

impl Frontier for Roads {
    fn start(&self) -> Vec<u8> {
        let mut gaps = vec![ENOUGH; self.slot_count.pow(2)];
        (gaps[0], gaps[self.slot_count + 1]) = (0, 0);
        gaps
    }

    fn read(&self, gaps: &mut [u8], site: Site, cost: u8) -> bool {
        let (n, Cell { slot, beside, frees }) = (self.slot_count, &self.cells[site.index()]);
        // From each slot to just before the new cell. The sides and the frontier fill few slots.
        let mut buffer = [ENOUGH; MAX_SLOTS];
        let before = &mut buffer[..n];
        for &other in beside {
            before
                .iter_mut()
                .zip(&gaps[other * n..])
                .for_each(|(best, &via)| *best = via.min(*best));
        }
        before[*slot] = 0;
        for (row, &to_cell) in
            gaps.chunks_exact_mut(n).zip(&*before).filter(|&(_, &to_cell)| to_cell + cost < ENOUGH)
        {
            row.iter_mut()
                .zip(&*before)
                .for_each(|(best, &onward)| *best = (to_cell + cost + onward).min(*best));
        }
        for &free in frees {
            gaps[free * n..][..n].fill(ENOUGH);
            gaps[free..].iter_mut().step_by(n).for_each(|gap| *gap = ENOUGH);
        }
        gaps[1] == ENOUGH
    }
}

//! A layered automaton that reads a position one orbit at a time, and accepts it if it is safe.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::budget::{Budget, list_bytes, map_bytes};
use crate::kernel::{Result, Site};

/// Sites that are all empty, or all hold a token.
pub(super) struct Level {
    pub sites: Vec<Site>,
    /// Whether the pattern lets them be empty, and whether it lets them hold tokens.
    pub allows: [bool; 2],
}

/// What can be read at a level.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Letter {
    Empty,
    Tokens,
    /// A move into an empty orbit: a token on its first site only. It tests whether that move is
    /// safe, and by symmetry so is a move at any other site of the orbit.
    Move,
}

const LETTERS: [Letter; 3] = [Letter::Empty, Letter::Tokens, Letter::Move];

/// A state's place within its level.
pub(super) type State = u32;
/// In every level: the position is not safe, whatever follows.
pub(super) const DEAD: State = 0;

pub(super) struct Automaton {
    pub start: State,
    /// For each level and state, the next state for each letter. After the last level, 1 accepts.
    rows: Vec<Vec<[State; 3]>>,
}

impl Automaton {
    /// Tabulates all that `next` can reach. A state has `heap_bytes` beyond its own size.
    pub(super) fn unfold<S: Eq + Hash>(
        start: S,
        heap_bytes: usize,
        level_count: usize,
        next: impl Fn(usize, &S, Letter) -> Option<S>,
        budget: &mut Budget<'_>,
    ) -> Result<Self> {
        let (mut states, mut rows) = (FxHashMap::<S, State>::default(), Vec::new());
        budget.make_room(&mut states)?;
        budget.charge(heap_bytes)?;
        states.insert(start, 1);
        for level in 0..level_count {
            let mut table = budget.list([DEAD; 3], states.len() + 1)?;
            let bytes = map_bytes(&states) + states.len() * heap_bytes;
            for (state, number) in std::mem::take(&mut states) {
                for letter in LETTERS {
                    let Some(successor) = next(level, &state, letter) else { continue };
                    let fresh =
                        State::try_from(states.len() + 1).expect("the memory limit comes first");
                    budget.make_room(&mut states)?;
                    let target = *states.entry(successor).or_insert(fresh);
                    budget.charge(if target == fresh { heap_bytes } else { 0 })?;
                    table[number as usize][letter as usize] = target;
                }
            }
            budget.refund(bytes);
            rows.push(table);
        }
        Self::minimised(rows, states.len(), budget)
    }

    /// Merges the states that behave alike, from the last level up.
    fn minimised(
        mut rows: Vec<Vec<[State; 3]>>,
        final_states: usize,
        budget: &mut Budget<'_>,
    ) -> Result<Self> {
        let mut renamed: Vec<State> = budget.list(1, final_states + 1)?;
        renamed[0] = DEAD;
        for table in rows.iter_mut().rev() {
            let (mut names, mut numbers) = (budget.list(DEAD, table.len())?, FxHashMap::default());
            for (row, name) in table.iter().zip(&mut names) {
                let row = row.map(|state| renamed[state as usize]);
                if !matches!(row, [DEAD, DEAD, _]) {
                    let fresh = State::try_from(numbers.len() + 1).expect("no state is added");
                    budget.make_room(&mut numbers)?;
                    *name = *numbers.entry(row).or_insert(fresh);
                }
            }
            budget.refund(list_bytes(&std::mem::replace(&mut renamed, names)));
            budget.refund(list_bytes(&std::mem::take(table)));
            *table = budget.list([DEAD; 3], numbers.len() + 1)?;
            budget.refund(map_bytes(&numbers));
            for (row, number) in numbers {
                table[number as usize] = row;
            }
        }
        Ok(Self { start: renamed[1], rows })
    }

    /// Accepts what both accept.
    pub(super) fn and(&self, other: &Self, budget: &mut Budget<'_>) -> Result<Self> {
        let next = |level, &(mine, theirs): &(State, State), letter| {
            Some((self.next(level, mine, letter), other.next(level, theirs, letter)))
                .filter(|&(a, b)| a != DEAD && b != DEAD)
        };
        Self::unfold((self.start, other.start), 0, self.rows.len(), next, budget)
    }

    pub(super) fn next(&self, level: usize, state: State, letter: Letter) -> State {
        self.rows[level][state as usize][letter as usize]
    }

    pub(super) fn state_count(&self, level: usize) -> usize {
        self.rows[level].len()
    }
}

//! Unit propagation with two watched literals, which can say why it reached a conflict.
//!
//! Between calls only facts are assigned. Each fact has a unit clause of its own in the proof, so
//! the clause that gave it can be deleted without harm.

use super::log::{ClauseId, ProofLog};
use crate::cnf::Lit;

/// A place in the propagator's list of clauses.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Slot(usize);

struct Clause {
    id: ClauseId,
    /// The first two are watched. None are left after deletion.
    literals: Box<[Lit]>,
}

#[derive(Clone, Copy)]
struct Watch {
    slot: Slot,
    /// Another literal of the clause. While it is true, the clause need not be looked at.
    blocker: Lit,
}

#[derive(Clone, Copy)]
enum Reason {
    Assumed,
    Fact(ClauseId),
    Clause(Slot),
}

pub(super) struct Propagator {
    clauses: Vec<Clause>,
    /// By literal.
    watches: Vec<Vec<Watch>>,
    is_true: Vec<bool>,
    /// By variable.
    reasons: Vec<Reason>,
    seen: Vec<bool>,
    /// The literals that are assigned but are not yet facts.
    trail: Vec<Lit>,
}

impl Propagator {
    pub(super) fn new(var_count: usize) -> Self {
        Self {
            clauses: Vec::new(),
            watches: vec![Vec::new(); 2 * var_count],
            is_true: vec![false; 2 * var_count],
            reasons: vec![Reason::Assumed; var_count],
            seen: vec![false; var_count],
            trail: Vec::new(),
        }
    }

    pub(super) fn is_satisfied(&self, clause: &[Lit]) -> bool {
        clause.iter().any(|lit| self.is_true[lit.index()])
    }

    fn is_false(&self, lit: Lit) -> bool {
        self.is_true[(!lit).index()]
    }

    /// Adds a clause that is not satisfied and repeats no literal, and logs the facts that follow.
    pub(super) fn add(&mut self, id: ClauseId, clause: &[Lit], log: &mut ProofLog) -> Slot {
        let mut literals: Box<[Lit]> = clause.into();
        literals.sort_by_key(|&lit| self.is_false(lit));
        let slot = Slot(self.clauses.len());
        self.clauses.push(Clause { id, literals: literals.clone() });
        let conflict = match *literals {
            [first, second, ..] if !self.is_false(second) => {
                self.watches[first.index()].push(Watch { slot, blocker: second });
                self.watches[second.index()].push(Watch { slot, blocker: first });
                None
            }
            [first, ..] if !self.is_false(first) => {
                self.assign(first, Reason::Clause(slot));
                self.propagate()
            }
            _ => Some(slot),
        };
        if let Some(conflict) = conflict {
            log.add([], self.explain(conflict));
        }
        for fact in std::mem::take(&mut self.trail) {
            let var = fact.var().index();
            if let Reason::Clause(reason) = self.reasons[var] {
                self.reasons[var] = Reason::Assumed;
                self.reasons[var] = Reason::Fact(log.add([fact.to_dimacs()], self.explain(reason)));
            }
        }
        slot
    }

    pub(super) fn delete(&mut self, slot: Slot) {
        self.clauses[slot.0].literals = Box::default();
    }

    /// The hints that show a clause to be RUP, if it is. It must not be satisfied or a tautology.
    pub(super) fn derive(&mut self, clause: &[Lit]) -> Option<Vec<ClauseId>> {
        let mut shadowed = Vec::new();
        for &lit in clause {
            // A fact that the checker assumes anyway must not appear among the hints.
            let reason = std::mem::replace(&mut self.reasons[lit.var().index()], Reason::Assumed);
            shadowed.push((lit.var(), reason));
            if !self.is_false(lit) {
                self.assign(!lit, Reason::Assumed);
            }
        }
        let hints = self.propagate().map(|conflict| self.explain(conflict));
        for lit in self.trail.drain(..) {
            self.is_true[lit.index()] = false;
        }
        for (var, reason) in shadowed {
            self.reasons[var.index()] = reason;
        }
        hints
    }

    fn assign(&mut self, lit: Lit, reason: Reason) {
        self.is_true[lit.index()] = true;
        self.reasons[lit.var().index()] = reason;
        self.trail.push(lit);
    }

    /// Propagates the whole trail. Returns a falsified clause, if one turns up.
    fn propagate(&mut self) -> Option<Slot> {
        let (mut head, mut conflict) = (0, None);
        while conflict.is_none() {
            let falsified = !*self.trail.get(head)?;
            head += 1;
            let mut watches = std::mem::take(&mut self.watches[falsified.index()]);
            watches.retain_mut(|watch| {
                self.is_true[watch.blocker.index()]
                    || conflict.is_some()
                    || self.visit(watch, falsified, &mut conflict)
            });
            self.watches[falsified.index()] = watches;
        }
        conflict
    }

    /// Handles a clause whose watched literal became false. True if the watch stays where it is.
    fn visit(&mut self, watch: &mut Watch, falsified: Lit, conflict: &mut Option<Slot>) -> bool {
        let [first, second, rest @ ..] = &mut *self.clauses[watch.slot.0].literals else {
            return false;
        };
        if *first == falsified {
            std::mem::swap(first, second);
        }
        let other = *first;
        watch.blocker = other;
        if self.is_true[other.index()] {
            return true;
        }
        if let Some(spare) = rest.iter_mut().find(|lit| !self.is_true[(!**lit).index()]) {
            std::mem::swap(second, spare);
            self.watches[second.index()].push(*watch);
            return false;
        }
        if self.is_false(other) {
            *conflict = Some(watch.slot);
        } else {
            self.assign(other, Reason::Clause(watch.slot));
        }
        true
    }

    /// The clauses that made the literals of `goal` false, each after those it needs, then `goal`.
    fn explain(&mut self, goal: Slot) -> Vec<ClauseId> {
        let (mut hints, mut visited) = (Vec::new(), Vec::new());
        let mut stack = vec![(goal, 0)];
        while let Some((slot, next)) = stack.pop() {
            let clause = &self.clauses[slot.0];
            let Some(lit) = clause.literals.get(next) else {
                hints.push(clause.id);
                continue;
            };
            stack.push((slot, next + 1));
            let var = lit.var().index();
            if !std::mem::replace(&mut self.seen[var], true) {
                visited.push(var);
                match self.reasons[var] {
                    Reason::Assumed => {}
                    Reason::Fact(id) => hints.push(id),
                    Reason::Clause(reason) => stack.push((reason, 0)),
                }
            }
        }
        for var in visited {
            self.seen[var] = false;
        }
        hints
    }
}

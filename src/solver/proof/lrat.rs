//! Rewrites another program's LRAT in the strict form that our checker and all others accept.
//!
//! Ids become consecutive. Hints that are already satisfied go, as do those after the conflict.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::converter::{Converter, MAX_EXTRA_VARS, Variables};
use super::drat::Drat;
use super::log::{ClauseId, ProofLog};
use crate::kernel::logic::lrat::assignment::Assignment;
use crate::kernel::{Formula, Lit};

struct Clause {
    log_id: ClauseId,
    literals: Box<[Lit]>,
}

impl Clause {
    fn words(&self) -> usize {
        self.literals.len() + 16
    }
}

pub(super) struct Lrat {
    /// By the proof's own ids.
    live: FxHashMap<i64, Clause>,
    words: usize,
    replay: Replay,
}

/// The state of one step.
struct Replay {
    assignment: Assignment,
    /// The hints that are kept.
    hints: Vec<ClauseId>,
}

impl Replay {
    /// Assumes that the literals are false, and follows the hints. True on a conflict.
    fn refutes(
        &mut self,
        literals: impl IntoIterator<Item = Lit>,
        hints: &[i64],
        live: &FxHashMap<i64, Clause>,
    ) -> Result<bool, String> {
        let assignment = &mut self.assignment;
        for lit in literals {
            if assignment.is_true(lit) {
                return Ok(true);
            }
            assignment.make_true(!lit);
        }
        for hint in hints {
            let clause = live.get(hint).ok_or_else(|| {
                format!("a hint names clause {hint}, which does not exist or was deleted")
            })?;
            let open = clause.literals.iter().filter(|&&lit| !assignment.is_true(!lit));
            if open.clone().any(|&lit| assignment.is_true(lit)) {
                continue;
            }
            self.hints.push(clause.log_id);
            match open.dedup().at_most_one().map_err(drop) {
                Ok(None) => return Ok(true),
                Ok(Some(&unit)) => assignment.make_true(unit),
                Err(()) => return Err(format!("hint {hint} is neither unit nor falsified")),
            }
        }
        Ok(false)
    }
}

impl Lrat {
    pub(super) fn new(formula: &Formula) -> Self {
        let assignment = Assignment::new(formula.var_count() + MAX_EXTRA_VARS);
        let replay = Replay { assignment, hints: Vec::new() };
        let mut lrat = Self { live: FxHashMap::default(), words: 0, replay };
        for (clause, id) in formula.clauses().zip(1..) {
            lrat.insert(id.into(), Clause { log_id: id, literals: clause.into() });
        }
        lrat
    }

    fn insert(&mut self, id: i64, clause: Clause) {
        self.words += clause.words();
        self.live.insert(id, clause);
    }

    /// `hints` holds groups: the negated id of a clause that contains `!pivot`, then its hints.
    fn replay_rat(&mut self, pivot: Lit, hints: &[i64]) -> Result<(), String> {
        let groups: FxHashMap<i64, &[i64]> =
            hints.chunk_by(|_, &next| next > 0).map(|group| (-group[0], &group[1..])).collect();
        let partners = self.live.iter().filter(|(_, clause)| clause.literals.contains(&!pivot));
        let shared = self.replay.assignment.len();
        for (id, partner) in partners.sorted_by_key(|(_, clause)| clause.log_id) {
            self.replay.hints.push(-partner.log_id);
            let rest = partner.literals.iter().copied().filter(|&lit| lit != !pivot);
            if !self.replay.refutes(
                rest,
                groups.get(id).copied().unwrap_or_default(),
                &self.live,
            )? {
                return Err("the hints show a clause to be neither RUP nor RAT".into());
            }
            self.replay.assignment.undo_to(shared);
        }
        Ok(())
    }
}

impl Converter for Lrat {
    fn add(
        &mut self,
        id: i64,
        clause: &[Lit],
        hints: &[i64],
        log: &mut ProofLog,
    ) -> Result<(), String> {
        if id <= 0 || self.live.contains_key(&id) {
            return Err(format!("a new clause cannot have the id {id}"));
        }
        self.replay.assignment.undo_to(0);
        self.replay.hints.clear();
        let (rup_hints, rat_hints) =
            hints.split_at(hints.iter().take_while(|&&hint| hint > 0).count());
        if !self.replay.refutes(clause.iter().copied(), rup_hints, &self.live)? {
            let pivot =
                clause.first().ok_or("the hints for the empty clause do not lead to a conflict")?;
            self.replay_rat(*pivot, rat_hints)?;
        }
        let log_id = log.add(clause.iter().map(|lit| lit.to_dimacs()), self.replay.hints.drain(..));
        // Sorted, so that a literal which is repeated counts once.
        self.insert(id, Clause { log_id, literals: clause.iter().copied().sorted().collect() });
        Ok(())
    }

    fn delete(&mut self, ids: &[i64], _: &Variables) {
        for clause in ids.iter().filter_map(|id| self.live.remove(id)) {
            self.words -= clause.words();
        }
    }

    fn finish(self, var_count: usize, log: &mut ProofLog) {
        let live = self.live.values().sorted_by_key(|clause| clause.log_id);
        Drat::new(live.map(|clause| (&*clause.literals, clause.log_id)), var_count, log);
    }

    fn words(&self) -> usize {
        self.words
    }
}

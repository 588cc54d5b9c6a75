//! A streaming checker for LRAT refutations (Cruz-Filipe, Heule, Hunt, Kaufmann and
//! Schneider-Kamp, *Efficient Certified RAT Verification*, 2017).
//!
//! Invariant: if the formula is satisfiable, so are the live clauses. A deletion cannot break that,
//! and an addition is accepted only as RUP or RAT, which preserve it. So once the empty clause is
//! accepted, the formula is unsatisfiable. Memory holds the live clauses and one step.

pub(crate) mod assignment;
mod fault;
pub(crate) mod reader;
#[cfg(test)]
mod tests;

use std::io::Read;

use rustc_hash::FxHashMap;

use crate::kernel::logic::cnf::{Formula, Lit};
use assignment::Assignment;
pub(crate) use fault::{Fault, Rejection};
use reader::{Reader, Step};

/// How many variables a proof may use beyond the formula's.
const EXTRA_VARS: usize = 1 << 20;

/// How many words the derived clauses that are live may take together: a few hundred megabytes.
const MAX_LIVE_WORDS: usize = if cfg!(test) { 1 << 22 } else { 1 << 26 };

/// Reading these takes about a millisecond.
const SKIMMED_STEPS: usize = 2000;

/// Accepts a binary LRAT proof only if it shows that `formula` is unsatisfiable.
///
/// Steps after the empty clause must be well formed, but are not checked. Before each step,
/// `is_stopped` is asked whether to give up.
pub(crate) fn check_until(
    formula: &Formula,
    proof: impl Read,
    is_stopped: impl Fn() -> bool,
) -> Result<(), Rejection> {
    let mut reader = Reader::new(proof);
    Checker::new(formula)
        .run(&mut reader, is_stopped)
        .map_err(|fault| Rejection { offset: reader.offset(), fault })
}

/// Looks at the start of a proof for faults that show without its formula, which is slow to build.
pub(crate) fn skim(proof: impl Read) -> Result<(), Rejection> {
    let mut reader = Reader::new(proof);
    let fault = (0..SKIMMED_STEPS).find_map(|_| match reader.step() {
        Ok(Some(Step::Add { literals: [], hints: [], .. })) => Some(Err(Fault::NoConflict)),
        Ok(Some(Step::Add { literals: [], .. })) => Some(Ok(())),
        Ok(Some(_)) => None,
        Ok(None) => Some(Err(Fault::NoEmptyClause)),
        Err(fault) => Some(Err(fault)),
    });
    fault.unwrap_or(Ok(())).map_err(|fault| Rejection { offset: reader.offset(), fault })
}

/// The memory that a clause takes, with its entry in the table.
fn words(clause: &[Lit]) -> usize {
    clause.len() + 12
}

struct Checker {
    live: FxHashMap<i64, Box<[Lit]>>,
    last_id: i64,
    var_limit: usize,
    /// How many more words the live clauses may take.
    room: usize,
    /// Empty between steps.
    assignment: Assignment,
}

impl Checker {
    fn new(formula: &Formula) -> Self {
        let live: FxHashMap<_, _> = (1..).zip(formula.clauses().map(Box::from)).collect();
        let last_id = live.keys().copied().max().unwrap_or(0);
        let var_limit = formula.var_count() + EXTRA_VARS;
        let assignment = Assignment::new(var_limit);
        Self { live, last_id, var_limit, room: MAX_LIVE_WORDS, assignment }
    }

    fn run(
        &mut self,
        reader: &mut Reader<impl Read>,
        is_stopped: impl Fn() -> bool,
    ) -> Result<(), Fault> {
        let mut refuted = false;
        while let Some(step) = reader.step()? {
            match step {
                _ if is_stopped() => return Err(Fault::Stopped),
                _ if refuted => {}
                Step::Add { id, literals, hints } => {
                    self.add(id, literals, hints)?;
                    refuted = literals.is_empty();
                }
                Step::Delete { ids } => {
                    for &id in ids {
                        self.room += words(&self.live.remove(&id).ok_or(Fault::NoSuchClause(id))?);
                    }
                }
            }
        }
        if refuted { Ok(()) } else { Err(Fault::NoEmptyClause) }
    }

    fn add(&mut self, id: i64, literals: &[i64], hints: &[i64]) -> Result<(), Fault> {
        if id <= self.last_id {
            return Err(Fault::StaleId(id));
        }
        let literal = |&number| {
            Lit::from_dimacs(number)
                .filter(|lit| lit.var().index() < self.var_limit)
                .ok_or(Fault::BadLiteral(number))
        };
        let clause: Box<[Lit]> = literals.iter().map(literal).collect::<Result<_, _>>()?;

        // The hints before the first negative one are for RUP; the others are for RAT.
        let (rup_hints, rat_hints) =
            hints.split_at(hints.iter().take_while(|&&hint| hint > 0).count());
        if !self.refutes_negation(&clause, rup_hints)? {
            let &pivot = clause.first().ok_or(Fault::NoConflict)?;
            self.check_rat(pivot, rat_hints)?;
        }
        self.assignment.undo_to(0);
        self.room = self.room.checked_sub(words(&clause)).ok_or(Fault::TooManyLive)?;
        self.live.insert(id, clause);
        self.last_id = id;
        Ok(())
    }

    /// Assumes that all of `clause` is false, then propagates the hints. True on a conflict.
    fn refutes_negation(&mut self, clause: &[Lit], hints: &[i64]) -> Result<bool, Fault> {
        for &lit in clause {
            if self.assignment.is_true(lit) {
                return Ok(true);
            }
            self.assignment.make_true(!lit);
        }
        for &hint in hints {
            let Some(reason) = self.live.get(&hint) else { return Err(Fault::NoSuchClause(hint)) };
            let mut open = reason.iter().filter(|&&lit| !self.assignment.is_true(!lit));
            let Some(&unit) = open.next() else { return Ok(true) };
            if open.any(|&lit| lit != unit) || self.assignment.is_true(unit) {
                return Err(Fault::NotUnit(hint));
            }
            self.assignment.make_true(unit);
        }
        Ok(false)
    }

    /// With the new clause assumed false, every resolvent on `pivot` must lead to a conflict.
    ///
    /// `hints` holds groups: the negated id of a clause that contains `!pivot`, then its hints.
    fn check_rat(&mut self, pivot: Lit, hints: &[i64]) -> Result<(), Fault> {
        let groups: FxHashMap<i64, &[i64]> =
            hints.chunk_by(|_, &next| next > 0).map(|group| (-group[0], &group[1..])).collect();
        let partners: Vec<(i64, Vec<Lit>)> = (self.live.iter())
            .filter(|(_, clause)| clause.contains(&!pivot))
            .map(|(&id, clause)| {
                (id, clause.iter().copied().filter(|&lit| lit != !pivot).collect())
            })
            .collect();
        let shared = self.assignment.len();
        for (id, rest) in partners {
            if !self.refutes_negation(&rest, groups.get(&id).copied().unwrap_or_default())? {
                return Err(Fault::NotRat(id));
            }
            self.assignment.undo_to(shared);
        }
        Ok(())
    }
}

//! Finds the hints that a text DRAT proof leaves out, in one forward pass.
//!
//! A lemma that is not RUP is skipped. If the refutation needed it, the log stays incomplete.

use std::io::{self, BufRead};

use rustc_hash::FxHashMap;

use super::log::{ClauseId, ProofLog};
use super::propagator::{Propagator, Slot};
use crate::Stop;
use crate::cnf::{Formula, Lit};

/// Logs the steps of `drat` until the empty clause follows, the text ends or `stop` is raised.
pub(crate) fn convert_drat(
    formula: &Formula,
    drat: impl BufRead,
    log: &mut ProofLog,
    stop: &Stop,
) -> io::Result<()> {
    let mut converter =
        Converter { propagator: Propagator::new(formula.var_count()), slots: FxHashMap::default() };
    for (clause, id) in formula.clauses().zip(1..) {
        if let Some(clause) = converter.normalise(clause.to_vec()) {
            converter.add(id, clause, log);
        }
    }
    for line in drat.lines() {
        if log.is_complete() || log.has_failed() || stop.is_raised() {
            break;
        }
        let line = line?;
        let numbers = line.strip_prefix('d').unwrap_or(&line);
        let Some(clause) =
            parse_clause(numbers, formula).and_then(|clause| converter.normalise(clause))
        else {
            continue;
        };
        if line.starts_with('d') {
            converter.delete(&clause);
        } else if let Some(hints) = converter.propagator.derive(&clause) {
            let id = log.add(clause.iter().map(|lit| lit.to_dimacs()), hints);
            converter.add(id, clause, log);
        }
    }
    Ok(())
}

fn parse_clause(line: &str, formula: &Formula) -> Option<Vec<Lit>> {
    let literal =
        |word: &str| Lit::from_dimacs(word.parse().ok()?).filter(|&lit| formula.has_var_of(lit));
    line.split_ascii_whitespace().take_while(|&word| word != "0").map(literal).collect()
}

struct Converter {
    propagator: Propagator,
    /// The copies of each clause. DRAT deletes by content.
    slots: FxHashMap<Vec<Lit>, Vec<Slot>>,
}

impl Converter {
    /// Sorted and without repeats; or nothing, if the clause is true and so can never be a hint.
    fn normalise(&self, mut clause: Vec<Lit>) -> Option<Vec<Lit>> {
        clause.sort_unstable();
        clause.dedup();
        let tautology = clause.windows(2).any(|pair| pair[0] == !pair[1]);
        (!tautology && !self.propagator.is_satisfied(&clause)).then_some(clause)
    }

    fn add(&mut self, id: ClauseId, clause: Vec<Lit>, log: &mut ProofLog) {
        let slot = self.propagator.add(id, &clause, log);
        self.slots.entry(clause).or_default().push(slot);
    }

    fn delete(&mut self, clause: &[Lit]) {
        let Some(copies) = self.slots.get_mut(clause) else { return };
        if let Some(slot) = copies.pop() {
            self.propagator.delete(slot);
        }
        if copies.is_empty() {
            self.slots.remove(clause);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::lrat;
    use crate::proof::write_trimmed;

    fn converts(drat: &str) -> bool {
        let formula = Formula::from_dimacs(&[[1, 2], [-1, 2], [1, -2], [-1, -2], [3, 4]]);
        let mut log = ProofLog::new(&formula, &std::env::temp_dir());
        convert_drat(&formula, drat.as_bytes(), &mut log, &Stop::new()).unwrap();
        let proof = write_trimmed(&log, Vec::new()).unwrap();
        assert_eq!(lrat::check(&formula, proof.as_slice()).is_ok(), log.is_complete());
        log.is_complete()
    }

    #[test]
    fn useless_lemmas_are_skipped_but_needed_ones_must_be_rup() {
        assert!(converts("2 0\n0\n"));
        assert!(converts("3 0\n9 0\n1 -1 0\nd 4 0\n2 2 0\n"));
        assert!(!converts("0\n"));
        assert!(!converts("d 2 1 0\n2 0\n0\n"));
    }
}

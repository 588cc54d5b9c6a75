//! Varisat, whose built-in checker passes on each derived clause with its hints.
//!
//! It has no interrupt and no budget, but an error from a proof processor stops it. So a processor
//! is attached even when no proof is wanted, and each derived clause counts as a conflict.

use std::io;

use varisat::ExtendFormula;
use varisat::checker::{CheckedProofStep, CheckerData, ProofProcessor};

use super::backend::{Answer, Next, Task};
use super::renumbering::Renumbering;
use crate::formats::model::Model;
use crate::kernel::Lit;
use crate::solver::proof::ProofLog;

pub(super) fn solve(task: &Task<'_>, next: Next<'_>) -> io::Result<Answer> {
    let mut recorder = Recorder {
        task,
        log: task.new_log(),
        ids: Renumbering::default(),
        derived: 0,
        gave_up: false,
    };
    let mut solver = varisat::Solver::new();
    solver.add_proof_processor(&mut recorder);
    // A variable that is first seen out of order is renamed in the proof.
    for _ in 0..task.formula.var_count() {
        solver.new_var();
    }
    add_clauses(&mut solver, task.formula.clauses());
    let mut verdict = solver.solve();
    while let (Ok(true), Some(model)) = (&verdict, solver.model()) {
        let model = Model::from_dimacs(task.formula, model.iter().map(dimacs));
        let Some(clauses) = next(&model) else { return Ok(Answer::Satisfiable(model)) };
        add_clauses(&mut solver, clauses.iter().map(Vec::as_slice));
        verdict = solver.solve();
    }
    drop(solver);

    let log = recorder.log.map(ProofLog::finish).transpose()?;
    Ok(match verdict {
        Ok(true) => Answer::Failed("it gave no model".into()),
        Ok(false) => Answer::Unsatisfiable(log.map(Box::new)),
        Err(_) if recorder.gave_up => task.gave_up(),
        Err(error) => Answer::Failed(error.to_string()),
    })
}

fn add_clauses<'a>(solver: &mut varisat::Solver<'_>, clauses: impl Iterator<Item = &'a [Lit]>) {
    let literal = |lit: &Lit| varisat::Lit::from_index(lit.var().index(), lit.is_positive());
    for clause in clauses {
        solver.add_clause(&clause.iter().map(literal).collect::<Vec<_>>());
    }
}

#[expect(clippy::trivially_copy_pass_by_ref, reason = "it is mapped over slices")]
fn dimacs(lit: &varisat::Lit) -> i32 {
    lit.to_dimacs().try_into().expect("varisat's variables are ours")
}

struct Recorder<'a> {
    task: &'a Task<'a>,
    log: Option<ProofLog>,
    ids: Renumbering,
    derived: u64,
    gave_up: bool,
}

impl ProofProcessor for Recorder<'_> {
    fn process_step(
        &mut self,
        step: &CheckedProofStep<'_>,
        _: CheckerData<'_, '_>,
    ) -> anyhow::Result<()> {
        match *step {
            CheckedProofStep::AddClause { id, .. }
            | CheckedProofStep::DuplicatedClause { id, .. }
            | CheckedProofStep::TautologicalClause { id, .. } => self.ids.original(id),
            CheckedProofStep::AtClause { id, clause, propagations, .. } => {
                if let Some(log) = &mut self.log {
                    let hints = propagations.iter().map(|&hint| self.ids.get(hint));
                    let new_id = log.add(clause.iter().map(dimacs), hints);
                    self.ids.insert(id, new_id);
                }
                self.derived += 1;
                self.gave_up |= self.task.budget.is_some_and(|budget| self.derived > budget.into())
                    || self.task.stop.is_raised()
                    || self.log.as_ref().is_some_and(ProofLog::has_failed);
                anyhow::ensure!(!self.gave_up, "gave up");
            }
            _ => {}
        }
        Ok(())
    }
}

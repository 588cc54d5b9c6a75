//! CaDiCaL, which reports each derived clause with its hints to a tracer.
//!
//! Its own file trace is of no use here: it numbers clauses wrongly when they are added through the
//! API, and it ignores write errors.

use std::cell::RefCell;
use std::io;
use std::rc::Rc;

use cadical_sys::{CaDiCal, ProofTracer, Status, Terminator};

use super::backend::{Answer, Next, Task};
use super::renumbering::Renumbering;
use crate::formats::model::Model;
use crate::kernel::Lit;
use crate::runtime::stop::Stop;
use crate::solver::proof::ProofLog;

/// Where we depart from the defaults when a refutation is likely. `docs/tuning.md` has the gains.
const REFUTING: &[(&str, i32)] = &[
    // These serve the search for models.
    ("stabilize", 0),
    ("walk", 0),
    ("rephase", 0),
    // These do not pay for themselves on our formulas.
    ("chrono", 0),
    ("congruence", 0),
    ("elim", 0),
    ("otfs", 0),
    ("sweep", 0),
    ("vivify", 0),
    // Try empty sites first, keep learned clauses longer, and simplify before the search.
    ("phase", 0),
    ("reduceint", 50),
    ("preprocesslight", 1),
];

/// The same, when only a model is of interest.
const SEARCHING: &[(&str, i32)] = &[("phase", 0), ("lucky", 0)];

pub(super) fn solve(task: &Task<'_>, next: Next<'_>) -> io::Result<Answer> {
    let mut solver = CaDiCal::new();
    // This undoes whatever `CADICAL_*` environment variables have set.
    solver.configure("default");
    for &(option, value) in if task.proof_in.is_some() { REFUTING } else { SEARCHING } {
        assert!(solver.set(option, value), "unknown option {option}");
    }
    let log = Rc::new(RefCell::new(task.new_log()));
    if task.proof_in.is_some() {
        solver.connect_proof_tracer1(
            Tracer { log: Rc::clone(&log), ids: Renumbering::default() },
            true,
            false,
        );
    }
    let var_count = i32::try_from(task.formula.var_count()).map_err(io::Error::other)?;
    solver.resize(var_count);
    add_clauses(&mut solver, task.formula.clauses());
    solver.connect_terminator(Watchdog { stop: task.stop.clone(), log: Rc::clone(&log) });
    let solve = |solver: &mut CaDiCal| {
        // A limit holds for one call.
        if let Some(budget) = task.budget {
            solver.limit("conflicts", budget.try_into().unwrap_or(i32::MAX));
        }
        solver.solve()
    };

    let mut status = solve(&mut solver);
    while status == Status::SATISFIABLE {
        let model = Model::from_dimacs(task.formula, (1..=var_count).map(|var| solver.val(var)));
        let Some(clauses) = next(&model) else { return Ok(Answer::Satisfiable(model)) };
        add_clauses(&mut solver, clauses.iter().map(Vec::as_slice));
        status = solve(&mut solver);
    }
    let log = log.take().map(ProofLog::finish).transpose()?;
    Ok(if status == Status::UNSATISFIABLE {
        Answer::Unsatisfiable(log.map(Box::new))
    } else {
        task.gave_up()
    })
}

fn add_clauses<'a>(solver: &mut CaDiCal, clauses: impl Iterator<Item = &'a [Lit]>) {
    for clause in clauses {
        for lit in clause {
            solver.add(lit.to_dimacs());
        }
        solver.add(0);
    }
}

type SharedLog = Rc<RefCell<Option<ProofLog>>>;

struct Watchdog {
    stop: Stop,
    log: SharedLog,
}

impl Terminator for Watchdog {
    fn terminated(&mut self) -> bool {
        self.stop.is_raised() || self.log.borrow().as_ref().is_some_and(ProofLog::has_failed)
    }
}

struct Tracer {
    log: SharedLog,
    ids: Renumbering,
}

impl ProofTracer for Tracer {
    fn add_original_clause(&mut self, id: i64, _: bool, _: &[i32], restored: bool) {
        if !restored {
            self.ids.original(id.unsigned_abs());
        }
    }

    fn add_derived_clause(&mut self, id: i64, _: bool, _: i32, clause: &[i32], hints: &[i64]) {
        if let Some(log) = self.log.borrow_mut().as_mut() {
            let hints = hints.iter().map(|&hint| {
                let id = self.ids.get(hint.unsigned_abs());
                if hint < 0 { -id } else { id }
            });
            let new_id = log.add(clause.iter().copied(), hints);
            self.ids.insert(id.unsigned_abs(), new_id);
        }
    }

    // Trimming works out deletions for itself, and the other events do not concern LRAT.
    fn delete_clause(&mut self, _: i64, _: bool, _: &[i32]) {}
    fn weaken_minus(&mut self, _: i64, _: &[i32]) {}
    fn strengthen(&mut self, _: i64) {}
    fn finalize_clause(&mut self, _: i64, _: &[i32]) {}
    fn add_assumption(&mut self, _: i32) {}
    fn add_constraint(&mut self, _: &[i32]) {}
    fn reset_assumptions(&mut self) {}
    fn add_assumption_clause(&mut self, _: i64, _: &[i32], _: &[i64]) {}
    fn conclude_sat(&mut self, _: i32, _: &[i32]) {}
    fn conclude_unsat(&mut self, _: i32, _: &[i64]) {}
    fn conclude_unknown(&mut self, _: &[i32]) {}
}

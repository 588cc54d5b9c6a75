//! What every solver is asked, and what it may answer.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::Arc;

use super::proof::{ProofLog, convert_file};
use crate::formats::model::Model;
use crate::formats::steps::ProofFormat;
use crate::kernel::{Formula, Lit};
use crate::runtime::stop::Stop;

/// Each call uses a fresh solver, so that its answer depends on the task alone.
pub(crate) trait Backend: Sync {
    /// An error is a failure to write scratch files.
    fn solve(&self, task: &Task<'_>) -> io::Result<Answer>;

    /// Like [`Self::solve`], but after each model it adds the clauses that `next` gives and solves
    /// again, until `next` gives none. No proof may be wanted.
    fn solve_on(&self, task: &Task<'_>, next: Next<'_>) -> io::Result<Answer> {
        let mut formula = Arc::clone(task.formula);
        loop {
            let answer = self.solve(&Task { formula: &formula, ..*task })?;
            let Answer::Satisfiable(model) = &answer else { return Ok(answer) };
            let Some(clauses) = next(model) else { return Ok(answer) };
            for clause in clauses {
                Arc::make_mut(&mut formula).push(&clause);
            }
        }
    }

    /// Whether it can give up after [`Task::budget`] conflicts.
    fn keeps_budgets(&self) -> bool {
        true
    }
}

/// A solver that takes further clauses after a model. It runs apart, since none can be interrupted
/// while it loads a formula or frees its memory.
pub(super) struct Incremental(pub fn(&Task<'_>, Next<'_>) -> io::Result<Answer>);

impl Backend for Incremental {
    fn solve(&self, task: &Task<'_>) -> io::Result<Answer> {
        self.solve_on(task, &mut |_| None)
    }

    fn solve_on(&self, task: &Task<'_>, next: Next<'_>) -> io::Result<Answer> {
        let (formula, budget, stop) = (Arc::clone(task.formula), task.budget, task.stop.clone());
        let (solve, folder) = (self.0, task.proof_in.map(Path::to_owned));
        let work = move |next: &dyn Fn(Model) -> _| {
            let task = Task { formula: &formula, budget, proof_in: folder.as_deref(), stop: &stop };
            solve(&task, &mut |model| next(model.clone()))
        };
        task.stop.race_and_answer(work, |model| next(&model)).unwrap_or(Ok(Answer::Stopped))
    }
}

/// Takes a model, and gives the clauses to add before solving again.
pub(crate) type Next<'a> = &'a mut dyn FnMut(&Model) -> Option<Vec<Vec<Lit>>>;

pub(crate) struct Task<'a> {
    pub formula: &'a Arc<Formula>,
    /// In conflicts between two models, not seconds, so that every run takes the same course.
    pub budget: Option<u32>,
    /// The folder for scratch files, if a proof is wanted. Otherwise only a model is of interest.
    pub proof_in: Option<&'a Path>,
    pub stop: &'a Stop,
}

impl Task<'_> {
    /// Runs a back end, and goes on after each model if there is a `next`. If the back end panics, the
    /// answer is [`Answer::Failed`].
    pub(crate) fn run(&self, backend: &dyn Backend, next: Option<Next<'_>>) -> io::Result<Answer> {
        if self.stop.is_raised() {
            return Ok(Answer::Stopped);
        }
        let solve =
            || next.map_or_else(|| backend.solve(self), |next| backend.solve_on(self, next));
        catch_unwind(AssertUnwindSafe(solve))
            .unwrap_or_else(|_| Ok(Answer::Failed("it crashed".into())))
    }

    pub(super) fn new_log(&self) -> Option<ProofLog> {
        self.proof_in.map(|folder| ProofLog::new(self.formula, folder))
    }

    /// The answer of a solver that says "unsatisfiable", and has written its proof to a file.
    pub(super) fn refuted_by(
        &self,
        proof: &Path,
        format: Option<ProofFormat>,
    ) -> io::Result<Answer> {
        let Some(folder) = self.proof_in else { return Ok(Answer::Unsatisfiable(None)) };
        let (formula, stop) = (Arc::clone(self.formula), self.stop.clone());
        let (proof, folder) = (proof.to_owned(), folder.to_owned());
        let convert = move || convert_file(&formula, (&proof, format), &folder, &stop);
        let Some(converted) = self.stop.race(convert) else { return Ok(Answer::Stopped) };
        Ok(match converted? {
            Ok(log) => Answer::Unsatisfiable(Some(Box::new(log))),
            Err(_) if self.stop.is_raised() => Answer::Stopped,
            Err(failure) => {
                Answer::Failed(format!("its proof is wrong, or met a full disk: {failure}"))
            }
        })
    }

    /// The answer of a solver that ended without a verdict.
    pub(super) fn gave_up(&self) -> Answer {
        if self.stop.is_raised() { Answer::Stopped } else { Answer::OverBudget }
    }
}

/// What a solver claims.
pub(crate) enum Answer {
    Satisfiable(Model),
    /// With the proof, if one was wanted.
    Unsatisfiable(Option<Box<ProofLog>>),
    OverBudget,
    Stopped,
    Failed(String),
}

//! Settles all that is easy, before any time goes into what is hard.
//!
//! Each gap in the evidence gets one formula and a small budget. A witness divides its gap into
//! two smaller ones. What becomes of a gap depends only on the gap and the witnesses on either
//! side, so gaps can be taken in any order, and on several threads.

use std::sync::{Mutex, MutexGuard};

use super::driver::{Driver, best_obligation};
use super::effort::Budgets;
use super::probe::probe;
use super::problem::{Outcome, Problem};
use crate::kernel::{Error, Goal, Position, Result, Span, Witness};
use crate::runtime::progress::Meter;
use crate::runtime::stop::Stop;
use crate::store::Folder;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Aim {
    /// Afterwards each gap is settled, is split into open cubes, or is among the failures.
    Evidence,
    /// Nothing is refuted or split.
    Witnesses,
}

/// Returns the gaps on which the solver failed.
pub(super) fn sweep(
    driver: &Driver<'_>,
    gaps: &[Span],
    aim: Aim,
    folder: &mut Folder,
) -> Result<Vec<Span>> {
    let total = gaps.iter().map(|gap| gap.counts().count()).sum();
    let sweep = Sweep {
        driver,
        aim,
        meter: Meter::start(driver.options, "settling token counts".into(), "counts", 0, total),
        stop: driver.options.stop.child(),
        state: Mutex::new(State { folder, failed: Vec::new(), error: None }),
    };
    let work = || rayon::scope(|scope| gaps.iter().for_each(|&gap| sweep.spawn(scope, gap)));
    driver.options.on_threads(work)?;
    let mut state = sweep.state();
    state.error.take().map_or(Ok(state.failed.clone()), Err)
}

struct Sweep<'a> {
    driver: &'a Driver<'a>,
    aim: Aim,
    meter: Meter<'a>,
    /// Also raised by the first error.
    stop: Stop,
    state: Mutex<State<'a>>,
}

struct State<'a> {
    folder: &'a mut Folder,
    failed: Vec<Span>,
    error: Option<Error>,
}

impl<'a> Sweep<'a> {
    fn state(&self) -> MutexGuard<'_, State<'a>> {
        self.state.lock().expect("no thread panics while it holds the folder")
    }

    /// A thread takes its latest gap first, so spawn them ascending: the lowest is the hardest.
    fn spawn<'scope>(&'scope self, scope: &rayon::Scope<'scope>, gap: Span) {
        scope.spawn(move |scope| match self.settle(gap) {
            Ok(Some(witnessed)) => {
                for rest in Span::runs(gap.counts().filter(|&count| count != witnessed)) {
                    self.spawn(scope, rest);
                }
            }
            Ok(None) => {}
            Err(error) => {
                self.stop.request();
                self.state().error.get_or_insert(error);
            }
        });
    }

    /// The count of the witness, if it finds one.
    fn settle(&self, gap: Span) -> Result<Option<usize>> {
        let driver = self.driver;
        if self.stop.is_raised() {
            return Ok(None);
        }
        let goal = driver.penult_in(gap);
        if let Some(witness) = self.guess(gap, &goal) {
            return self.store(witness);
        }
        let problem = Problem::new(&driver.best(&goal));
        let Budgets { whole: budget, depth, .. } = driver.effort.budgets(problem.obligation());
        if self.aim == Aim::Witnesses {
            let found = problem.look(&[], driver.backend, budget, &self.stop);
            return found.map_or(Ok(None), |witness| self.store(witness));
        }
        let path = self.state().folder.path().to_owned();
        match problem.attempt(&[], driver.backend, Some(budget), Some(&path), &self.stop)? {
            Outcome::Found(witness) => return self.store(witness),
            Outcome::Refuted(proof) => {
                self.state().folder.add_proofs(problem.obligation(), vec![proof])?;
                self.meter.advance_by(gap.counts().count());
            }
            Outcome::OverBudget => {
                let cubes = problem.splitter.split_to_depth(depth);
                self.state().folder.set_open_cubes(problem.obligation(), cubes)?;
            }
            Outcome::Stopped => {}
            Outcome::Failed(reason) => {
                driver.report_failure(&goal, &reason);
                self.state().failed.push(gap);
            }
        }
        Ok(None)
    }

    fn guess(&self, gap: Span, goal: &Goal) -> Option<Witness> {
        let Driver { backend, effort, .. } = *self.driver;
        let beside = [gap.max + 1].into_iter().chain(gap.min.checked_sub(1));
        let known = |count| self.state().folder.certificate().penult_with(count).cloned();
        let neighbours: Vec<Position> = beside.filter_map(known).collect();
        if neighbours.is_empty() || !backend.keeps_budgets() {
            return None;
        }
        let problem = Problem::new(&best_obligation(goal, false));
        probe(&problem, &neighbours, backend, effort.window, &self.stop)
    }

    fn store(&self, witness: Witness) -> Result<Option<usize>> {
        let count = witness.penult_for(self.driver.claim).map(Position::token_count);
        self.state().folder.add_witnesses([witness])?;
        self.meter.advance();
        Ok(count)
    }
}

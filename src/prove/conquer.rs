//! Solves the open cubes of one refutation on several threads.
//!
//! The result does not depend on the number of threads: each cube has a fresh solver, and if
//! several cubes hold a witness, it comes from the first in sorted order.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::mpsc;
use std::thread;

use super::driver::Driver;
use super::problem::{Outcome, Problem};
use crate::kernel::{Error, Goal, Lit, Result};
use crate::runtime::progress::Meter;
use crate::runtime::stop::Stop;
use crate::store::{Folder, Tree};

/// Solves all that is open under `root`, and stores each result as it comes.
///
/// True if that ends in a witness or leaves no cube open.
pub(crate) fn conquer(
    driver: &Driver<'_>,
    problem: &Problem,
    root: &[Lit],
    folder: &mut Folder,
) -> Result<bool> {
    let (obligation, formula) = (problem.obligation(), &problem.instance.encoded().formula);
    let known = folder.certificate().cubes(obligation).iter();
    let known = known.filter(|cube| cube.literals.iter().all(|&lit| formula.has_var_of(lit)));
    let done = known.clone().filter(|cube| cube.is_accepted()).count();
    let waiting: BTreeSet<_> = Tree::of(known).uncovered(root).into_iter().collect();
    let activity = match obligation.goal() {
        Goal::Penult(question) => format!("refuting {}", question.span()),
        Goal::Unlisted(..) => "proving that the list is complete".into(),
        Goal::Defeat(_) => "looking for a game that beats the mirror".into(),
        goal @ (Goal::Local(_) | Goal::Case(_) | Goal::Family(_)) => {
            format!("proving {}", goal.subject())
        }
    };
    let meter = Meter::start(driver.options, activity, "cubes", done, done + waiting.len());
    let path = folder.path().to_owned();
    let mut conquest = Conquest {
        driver,
        problem,
        folder,
        meter,
        open: waiting.clone(),
        waiting,
        running: BTreeMap::new(),
        found: None,
    };
    conquest.store_open_cubes()?;

    let budgets = driver.effort.budgets(obligation);
    let (sender, receiver) = mpsc::channel();
    thread::scope(|scope| {
        let result = (|| loop {
            while let Some((cube, stop)) = conquest.next_cube() {
                let budget = if cube.is_empty() { budgets.whole } else { budgets.cube };
                let budget = (!problem.splitter.split(&cube).is_empty()).then_some(budget);
                let (sender, path) = (sender.clone(), &path);
                let work = move || {
                    let attempt = std::panic::AssertUnwindSafe(|| {
                        problem.attempt(&cube, driver.backend, budget, Some(path), &stop)
                    });
                    let outcome = std::panic::catch_unwind(attempt)
                        .unwrap_or_else(|_| Ok(Outcome::Failed("it crashed".into())));
                    let _ = sender.send((cube, outcome));
                };
                thread::Builder::new()
                    .spawn_scoped(scope, work)
                    .map_err(Error::io("start a thread for", path))?;
            }
            if conquest.running.is_empty() {
                return Ok(conquest.found.is_some() || conquest.open.is_empty());
            }
            let (cube, outcome) = receiver.recv().expect("we hold a sender");
            conquest.record(cube, outcome?)?;
        })();
        // After an error, the scope would otherwise wait for these to finish.
        conquest.running.values().for_each(Stop::request);
        result
    })
}

struct Conquest<'a> {
    driver: &'a Driver<'a>,
    problem: &'a Problem,
    folder: &'a mut Folder,
    meter: Meter<'a>,
    /// The cubes that are not refuted: waiting, running, stopped or failed.
    open: BTreeSet<Vec<Lit>>,
    waiting: BTreeSet<Vec<Lit>>,
    running: BTreeMap<Vec<Lit>, Stop>,
    /// The first cube that is known to hold a witness. Its witness is the one that is stored.
    found: Option<Vec<Lit>>,
}

impl Conquest<'_> {
    fn next_cube(&mut self) -> Option<(Vec<Lit>, Stop)> {
        let options = self.driver.options;
        if self.running.len() >= options.jobs.get() || options.stop.is_raised() {
            return None;
        }
        let cube = self.waiting.pop_first().filter(|cube| self.matters(cube))?;
        let stop = options.stop.child();
        self.running.insert(cube.clone(), stop.clone());
        Some((cube, stop))
    }

    /// Once there is a witness, only an earlier cube can still change the result.
    fn matters(&self, cube: &[Lit]) -> bool {
        self.found.as_ref().is_none_or(|first| cube < first.as_slice())
    }

    fn record(&mut self, cube: Vec<Lit>, outcome: Outcome) -> Result<()> {
        self.running.remove(&cube);
        match outcome {
            _ if !self.matters(&cube) => {}
            Outcome::Found(witness) => {
                self.running.range(cube.clone()..).for_each(|(_, stop)| stop.request());
                match self.found.replace(cube) {
                    Some(_) => self.folder.replace_witness(witness)?,
                    None => self.folder.add_witnesses([witness])?,
                }
            }
            Outcome::Refuted(proof) => {
                self.open.remove(&cube);
                if self.found.is_none() {
                    self.folder.add_proofs(self.problem.obligation(), vec![proof])?;
                }
                self.meter.advance();
            }
            Outcome::OverBudget => {
                let parts = self.problem.splitter.split(&cube);
                self.meter.grow(parts.len() - 1);
                self.open.remove(&cube);
                self.open.extend(parts.clone());
                self.waiting.extend(parts);
                self.store_open_cubes()?;
            }
            Outcome::Stopped => {}
            Outcome::Failed(reason) => {
                self.driver.report_failure(self.problem.obligation().goal(), &reason);
            }
        }
        Ok(())
    }

    fn store_open_cubes(&mut self) -> Result<()> {
        self.folder.set_open_cubes(self.problem.obligation(), self.open.iter().cloned())
    }
}

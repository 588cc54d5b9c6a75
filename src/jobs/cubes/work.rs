//! Running the jobs for a certificate.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use super::plan::Batch;
use super::split::CubeJobs;
use crate::jobs::folder::{Worked, run_all};
use crate::kernel::certificate::read;
use crate::kernel::{Certificate, Cube, Error, Goal, Lit, Obligation, Refutation, Result};
use crate::prove::{Driver, Problem, check_listed, conquer, extend_list};
use crate::runtime::destination::PLAN_FILE;
use crate::runtime::options::{Event, Options};
use crate::runtime::scratch;
use crate::store::{Folder, Tree};

/// What the jobs of one formula share.
struct Shared<'a> {
    obligation: &'a Obligation,
    /// The cubes of which the main certificate has a proof.
    merged: Tree<'a>,
    problem: OnceLock<Problem>,
    /// A witness is known, so that the jobs are moot.
    is_met: AtomicBool,
}

impl CubeJobs {
    pub(in crate::jobs) fn work(
        &self,
        numbers: impl IntoIterator<Item = usize>,
        options: &Options,
    ) -> Result<Worked> {
        let (plan, numbers) = (&self.0.plan, self.0.numbers(numbers)?);
        let merged =
            read::from_folder(&self.0.path).ok().filter(|merged| merged.claim == plan.claim);
        let merged = merged.unwrap_or_else(|| Certificate::new(plan.claim.clone(), []));
        let shared: Vec<_> = plan.batches.iter().map(|batch| self.share(batch, &merged)).collect();
        let (jobs, inner) = (plan.jobs(), inner_options(options, numbers.len()));
        let driver = Driver::new(&plan.claim, &inner)?;
        run_all(numbers, options, |number, wait| {
            let (batch, cube) = jobs[number];
            self.run((number, cube), &shared[batch], &driver, &inner, wait)
                .inspect_err(|_| inner.stop.request())
        })
    }

    /// This trusts the main certificate unchecked, which is harmless: merging discards bad evidence,
    /// and the job then runs.
    fn share<'a>(
        &self,
        Batch { obligation, .. }: &'a Batch,
        merged: &'a Certificate,
    ) -> Shared<'a> {
        let is_present =
            |cube: &&Cube| cube.proof.as_ref().is_some_and(|name| self.0.path.join(name).exists());
        let present =
            merged.cubes(obligation).iter().filter(is_present).map(|cube| &cube.literals[..]);
        let is_met =
            !merged.exhibits.is_empty() && obligation.goal().is_met_by(merged.exhibits.iter());
        Shared {
            obligation,
            merged: Tree::new(present, []),
            problem: OnceLock::new(),
            is_met: is_met.into(),
        }
    }

    /// Whether the job is finished; nothing, if another process has it.
    fn run(
        &self,
        (number, cube): (usize, &[Lit]),
        shared: &Shared<'_>,
        driver: &Driver<'_>,
        options: &Options,
        wait: bool,
    ) -> Result<Option<bool>> {
        if shared.is_met.load(Ordering::Relaxed) || shared.merged.uncovered(cube).is_empty() {
            return Ok(Some(true));
        }
        if options.stop.is_raised() {
            return Ok(Some(false));
        }
        let (obligation, goal) = (shared.obligation, shared.obligation.goal());
        let problem = shared.problem.get_or_init(|| Problem::new(obligation));
        let corrupt = |reason| {
            Error::corrupt(&self.0.path.join(PLAN_FILE), format!("in job {number}, {reason}"))
        };
        if let Some(lit) =
            cube.iter().find(|&&lit| !problem.instance.encoded().formula.has_var_of(lit))
        {
            return Err(corrupt(format!("there is the literal {lit}, which its formula lacks")));
        }
        let Some(mut folder) = self.open_result(number, obligation, options, wait)? else {
            return Ok(None);
        };
        match goal {
            Goal::Penult(question) => folder.ask(question.span().counts())?,
            Goal::Unlisted(..) => folder.start_with(check_listed(goal).map_err(corrupt)?)?,
            Goal::Defeat(_) | Goal::Local(_) | Goal::Case(_) | Goal::Family(_) => {}
        }
        let is_met = |folder: &Folder| goal.is_met_by(folder.certificate().accepted());
        let was_met = is_met(&folder);
        let is_finished = was_met
            || Tree::of(folder.certificate().cubes(obligation)).uncovered(cube).is_empty()
            || conquer(driver, problem, cube, &mut folder)?;
        match goal {
            // Each round of jobs must start anew, so each job finds all the classes that it can.
            Goal::Unlisted(..) if !was_met && is_met(&folder) => {
                extend_list(driver, &mut folder, cube)?;
            }
            Goal::Unlisted(..) => {}
            _ => _ = shared.is_met.fetch_or(is_met(&folder), Ordering::Relaxed),
        }
        Ok(Some(is_finished))
    }

    /// A result that was damaged, or copied from another question, makes way for a new one.
    fn open_result(
        &self,
        number: usize,
        obligation: &Obligation,
        options: &Options,
        wait: bool,
    ) -> Result<Option<Folder>> {
        let path = self.result_folder(number);
        let open = || Folder::open(&path, &self.0.plan.claim, wait, options);
        let is_foreign = |other: &Refutation| other.obligation != *obligation;
        let fault = match open() {
            Ok(Some(folder)) if folder.certificate().refutations.iter().any(is_foreign) => {
                format!("{} belongs to another formula", path.display())
            }
            Err(error @ (Error::Corrupt { .. } | Error::Occupied { .. })) => error.to_string(),
            opened => return opened,
        };
        options.notify(&format!("{fault}; moved it to {}", scratch::set_aside(&path)?.display()));
        open()
    }
}

/// Several jobs get one thread each and show no progress of their own. A single one gets all threads.
fn inner_options(options: &Options, job_count: usize) -> Options {
    let mut inner = Options { stop: options.stop.child(), ..options.clone() };
    if job_count > 1 {
        inner.jobs = NonZeroUsize::MIN;
        let outer = options.clone();
        inner.observer = Some(Arc::new(move |event| {
            if matches!(event, Event::Notice(_)) {
                outer.emit(event);
            }
        }));
    }
    inner
}

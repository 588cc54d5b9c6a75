//! Gathering the results of jobs into one certificate.

use std::collections::HashSet;

use rayon::prelude::*;

use super::split::{CubeJobs, held};
use crate::jobs::folder::SplitOptions;
use crate::kernel::certificate::read;
use crate::kernel::{Checked, Error, Exhibit, Goal, Instance, Lit, Result, Witness};
use crate::prove::Driver;
use crate::report::Verified;
use crate::runtime::options::Options;
use crate::runtime::progress::Meter;
use crate::store::{Folder, Proof};

/// The certificate is saved after this many jobs, or after an eighth of them if that is more.
const JOBS_PER_SAVE: usize = 256;

const FOREIGN: &str = "its result belongs to another job or another formula";

/// What one job's folder gave.
#[derive(Default)]
struct Harvest {
    proofs: Vec<Proof>,
    witnesses: Vec<Witness>,
    rejected: Vec<String>,
}

impl CubeJobs {
    /// What the certificate now proves, and the jobs that must still be run.
    pub(in crate::jobs) fn merge(
        &mut self,
        split: &SplitOptions,
        options: &Options,
    ) -> Result<(Verified, Vec<usize>)> {
        let claim = self.0.plan.claim.clone();
        let mut folder = Folder::open_checked(&self.0.path, &claim, options)?;
        // Another process may have added jobs while we waited for the folder.
        if let Some(plan) = held(&self.0.path, &claim)? {
            self.0.plan = plan;
        }
        folder.ask(self.0.plan.asked.iter().copied())?;
        let rejected = self.gather(&mut folder, options)?;
        if !options.stop.is_raised() {
            let symmetry_breaking = self.0.plan.symmetry_breaking;
            let (planning, count) =
                (Options { symmetry_breaking, ..options.with_default_solver() }, self.count());
            self.0.plan.extend(&Driver::new(&claim, &planning)?, folder.certificate(), split.cubes);
            if self.count() > count {
                self.0.save(split, options)?;
            }
            self.note_open_cubes(&mut folder)?;
        }
        let jobs_to_run = self.0.plan.open_jobs(folder.certificate());
        let report = Verified::new(folder.judge(rejected).only_if(jobs_to_run.is_empty()));
        Ok((report, jobs_to_run))
    }

    /// Returns a sentence for each result that failed.
    fn gather(&self, folder: &mut Folder, options: &Options) -> Result<Vec<String>> {
        let (jobs, open) = (self.0.plan.jobs(), self.0.plan.open_jobs(folder.certificate()));
        let meter = Meter::start(options, "checking results".into(), "jobs", 0, open.len());
        let mut rejected = Vec::new();
        for batch in open.chunk_by(|&a, &b| jobs[a].0 == jobs[b].0) {
            let instance = Instance::new(&self.0.plan.batches[jobs[batch[0]].0].obligation);
            for numbers in batch.chunks(JOBS_PER_SAVE.max(batch.len() / 8)) {
                let harvest = |&number: &usize| {
                    self.harvest(number, (&instance, jobs[number].1), options)
                        .inspect(|_| meter.advance())
                };
                let harvests: Result<Vec<_>> = options
                    .on_threads(|| numbers.par_iter().with_max_len(1).map(harvest).collect())?;
                let (mut witnesses, mut proofs) = (Vec::new(), Vec::new());
                for (number, harvest) in numbers.iter().zip(harvests?) {
                    witnesses.extend(harvest.witnesses);
                    proofs.extend(harvest.proofs);
                    rejected.extend(
                        harvest.rejected.iter().map(|reason| format!("job {number}: {reason}")),
                    );
                }
                if !witnesses.is_empty() {
                    folder.add_witnesses(witnesses)?;
                }
                if !proofs.is_empty() {
                    folder.add_proofs(instance.obligation(), proofs)?;
                }
            }
        }
        Ok(rejected)
    }

    /// A result counts only for the job's own formula, which is built from the plan and not from the result.
    fn harvest(
        &self,
        number: usize,
        (instance, root): (&Instance, &[Lit]),
        options: &Options,
    ) -> Result<Harvest> {
        let (path, obligation) = (self.result_folder(number), instance.obligation());
        let mut harvest = Harvest::default();
        let result = match read::from_folder(&path) {
            _ if options.stop.is_raised() => return Ok(harvest),
            Ok(result) if result.claim == self.0.plan.claim => result,
            Ok(_) => return Ok(Harvest { rejected: vec![FOREIGN.into()], ..harvest }),
            Err(Error::Io { cause, .. }) if cause.kind() == std::io::ErrorKind::NotFound => {
                return Ok(harvest);
            }
            Err(error @ Error::Corrupt { .. }) => {
                return Ok(Harvest { rejected: vec![error.to_string()], ..harvest });
            }
            Err(error) => return Err(error),
        };
        let (goal, claim) = (obligation.goal(), &self.0.plan.claim);
        let listed: HashSet<_> = goal.listed().iter().collect();
        let is_sought = |exhibit: &&Exhibit| match goal {
            Goal::Unlisted(..) => exhibit.penult().is_some_and(|penult| !listed.contains(penult)),
            _ => goal.is_met_by([*exhibit].into_iter()),
        };
        for exhibit in result.exhibits.iter().filter(is_sought) {
            match Witness::check(claim, exhibit.clone(), &()) {
                Ok(witness) => harvest.witnesses.push(witness),
                Err(reason) => harvest.rejected.push(format!("its witness fails: {reason}")),
            }
        }
        let mut cubes = result
            .cubes(obligation)
            .iter()
            .filter(|cube| cube.literals.starts_with(root))
            .peekable();
        if cubes.peek().is_none() && harvest.witnesses.is_empty() && !result.refutations.is_empty()
        {
            harvest.rejected.push(FOREIGN.into());
        }
        for cube in cubes {
            let Some(name) = &cube.proof else { continue };
            match Proof::adopt(
                &path.join(name),
                (instance, &cube.literals),
                &self.0.path,
                &options.stop,
            )? {
                Checked::Accepted(proof) => harvest.proofs.push(proof),
                Checked::Rejected(reason) => {
                    harvest.rejected.push(format!("the proof {name} fails: {reason}"));
                }
                Checked::Absent | Checked::NotYet => {}
            }
        }
        Ok(harvest)
    }
}

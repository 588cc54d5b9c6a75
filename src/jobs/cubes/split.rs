//! Writing the jobs for a certificate.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::plan::{Batch, CubePlan};
use crate::jobs::folder::{JobFolder, Plan, SplitOptions};
use crate::kernel::{Claim, Error, Result};
use crate::prove::{Driver, Topic};
use crate::runtime::options::Options;
use crate::runtime::solver_choice::Solver;
use crate::store::{Folder, Tree};

/// Their folder is also the folder of the certificate that they build.
#[derive(Debug)]
pub(in crate::jobs) struct CubeJobs(pub(super) JobFolder<CubePlan>);

impl CubeJobs {
    /// Witnesses that are easy to find go straight into the certificate.
    pub(in crate::jobs) fn split(
        topic: &Topic,
        folder: &Path,
        split: &SplitOptions,
        options: &Options,
    ) -> Result<Self> {
        let (claim, planning) = (topic.goal()?.claim(), options.with_default_solver());
        let driver = Driver::new(&claim, &planning)?;
        split.check(folder, options)?;
        let mut certificate = Folder::open_checked(folder, &claim, options)?;
        let batches = held(folder, &claim)?.map(|plan| plan.batches).unwrap_or_default();
        let Options { solver, symmetry_breaking, .. } = *options;
        let mut plan = CubePlan {
            claim: claim.clone(),
            asked: BTreeSet::new(),
            solver,
            symmetry_breaking,
            batches,
        };
        driver.prepare(topic, &mut certificate)?;
        plan.extend(&driver, certificate.certificate(), split.cubes);
        let jobs = Self(JobFolder { path: folder.to_owned(), plan });
        jobs.0.save(split, options)?;
        if !options.stop.is_raised() {
            jobs.note_open_cubes(&mut certificate)?;
        }
        Ok(jobs)
    }

    pub(in crate::jobs) fn open(folder: &Path) -> Result<Self> {
        JobFolder::open(folder).map(Self)
    }

    pub(in crate::jobs) fn count(&self) -> usize {
        self.0.plan.job_count()
    }

    pub(in crate::jobs) fn solver(&self) -> Solver {
        self.0.plan.solver
    }

    /// Lists the cubes of unfinished jobs in the certificate, for reports to count and `prove` to take over.
    pub(super) fn note_open_cubes(&self, folder: &mut Folder) -> Result<()> {
        for Batch { obligation, cubes } in &self.0.plan.batches {
            if !folder.certificate().is_moot(obligation) {
                let tree = Tree::of(folder.certificate().cubes(obligation)).with_open(cubes);
                folder.set_open_cubes(obligation, tree.uncovered(&[]))?;
            }
        }
        Ok(())
    }

    pub(super) fn result_folder(&self, job: usize) -> PathBuf {
        self.0.results().join(job.to_string())
    }
}

/// The folder's plan, which must be for this claim, if it has one.
pub(super) fn held(folder: &Path, claim: &Claim) -> Result<Option<CubePlan>> {
    match JobFolder::<CubePlan>::held(folder)? {
        Some(plan) if plan.claim != *claim => {
            Err(Error::occupied(folder, format!("it holds jobs for {}", plan.claim.setting())))
        }
        plan => Ok(plan),
    }
}

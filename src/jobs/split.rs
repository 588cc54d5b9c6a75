//! Writing the jobs for a certificate.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::folder::{JobFolder, Plan, SplitOptions};
use super::plan::{Batch, CubePlan};
use crate::kernel::{Claim, Error, Result};
use crate::prove::{Driver, Topic};
use crate::runtime::options::Options;
use crate::runtime::solver_choice::Solver;
use crate::store::{Folder, Tree};

/// A folder of jobs, numbered from 0. It is also the folder of the certificate that they build.
#[derive(Debug)]
pub struct Jobs(pub(super) JobFolder<CubePlan>);

impl Jobs {
    /// Writes the jobs for a topic into `folder`, with `slurm.sh` for Slurm and `jobs.txt` for
    /// GNU parallel. Witnesses that are easy to find go straight into the certificate.
    ///
    /// A second call keeps the jobs and results that are there, and adds jobs only for new formulas.
    /// Only `options.force` replaces `slurm.sh`, or a `jobs.txt` that was changed.
    ///
    /// # Errors
    ///
    /// If the folder cannot be written or holds something else, or too many cubes are asked for;
    /// or if `options.stop` is raised before the evidence in the folder is checked.
    pub fn split(
        topic: &Topic,
        folder: &Path,
        split: &SplitOptions,
        options: &Options,
    ) -> Result<Self> {
        let (claim, planning) = (topic.goal().claim(), options.with_default_solver());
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

    /// Opens a folder that [`Jobs::split`] wrote.
    ///
    /// # Errors
    ///
    /// If its `jobs.json` cannot be read, is corrupt or has an unknown version.
    pub fn open(folder: &Path) -> Result<Self> {
        JobFolder::open(folder).map(Self)
    }

    /// The number of jobs.
    #[must_use]
    pub fn count(&self) -> usize {
        self.0.plan.job_count()
    }

    /// The solver that the jobs were written for. Any other will also do.
    #[must_use]
    pub fn solver(&self) -> Solver {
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

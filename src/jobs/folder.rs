//! A folder of jobs: `jobs.json`, the scripts, `results/`, and the running of jobs by number.

use std::fmt;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use rayon::prelude::*;
use serde::Serialize;
use serde_json::Value;

use super::scripts::{RESULTS, Scripts};
use crate::formats::json;
use crate::kernel::json::{Fields, Format, read_file};
use crate::kernel::{Error, Result};
use crate::runtime::destination::PLAN_FILE;
use crate::runtime::options::Options;
use crate::runtime::progress::Meter;
use crate::runtime::scratch;

/// More would strain a scheduler and its file system. A job whose cube is too hard splits it further by itself.
const MAX_CUBES: usize = 20_000;

/// How a question is divided. Start from the default, and set the fields that matter to you.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SplitOptions {
    /// The least number of jobs for each formula that is to be refuted. By default it grows with the board.
    pub cubes: Option<NonZeroUsize>,
    /// The `penult` program, for the scripts to try before the one on the `PATH`.
    pub program: Option<PathBuf>,
}

impl SplitOptions {
    /// Fails if jobs could not be written into the folder like this.
    pub(super) fn check(&self, folder: &Path, options: &Options) -> Result<()> {
        if let Some(cubes) = self.cubes.filter(|cubes| cubes.get() > MAX_CUBES) {
            return Err(Error::Input(format!("{cubes} cubes are above the limit of {MAX_CUBES}")));
        }
        Scripts::new(folder, self.program.as_deref(), options)?.report_kept_list();
        Ok(())
    }
}

/// What became of the jobs that were to be run.
///
/// It displays as text for a reader, and serialises as the object that `--json` prints.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Worked {
    /// Those that have a result or need none, ascending.
    pub finished: Vec<usize>,
    /// Those that were stopped, or on which the solver failed, ascending.
    pub unfinished: Vec<usize>,
}

impl fmt::Display for Worked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "Finished jobs: {}.", number_list(&self.finished))?;
        if !self.unfinished.is_empty() {
            writeln!(f, "Unfinished jobs: {}.", number_list(&self.unfinished))?;
        }
        Ok(())
    }
}

/// Ascending numbers as `0-3,7`, which is also how Slurm writes the tasks of an array.
pub(super) fn number_list(numbers: &[usize]) -> String {
    let run = |run: &[usize]| run.first().into_iter().chain(run.last()).dedup().join("-");
    if numbers.is_empty() {
        "none".into()
    } else {
        numbers.chunk_by(|a, b| a + 1 == *b).map(run).join(",")
    }
}

/// The contents of `jobs.json`. Jobs are only ever added at the end, so that each keeps its number.
pub(super) trait Plan: Sized + Sync {
    const FORMAT: Format;

    /// These two are about the fields that follow the format and its version.
    fn read(fields: &mut Fields<'_>) -> Result<Self>;
    fn fields(&self) -> Value;

    fn job_count(&self) -> usize;

    /// The memory to ask Slurm for, so that one thread can run any job.
    fn megabytes(&self) -> usize;
}

#[derive(Debug)]
pub(super) struct JobFolder<P> {
    pub path: PathBuf,
    pub plan: P,
}

impl<P: Plan> JobFolder<P> {
    pub(super) fn open(path: &Path) -> Result<Self> {
        scratch::check_named(path)?;
        let plan = read_file(&path.join(PLAN_FILE), |json| json.file(P::FORMAT, P::read))?;
        Ok(Self { path: path.to_owned(), plan })
    }

    /// The folder's plan, if it has one.
    pub(super) fn held(path: &Path) -> Result<Option<P>> {
        path.join(PLAN_FILE).exists().then(|| Ok(Self::open(path)?.plan)).transpose()
    }

    /// Whether `jobs.json` says that it is a plan of this kind, whatever else it says.
    pub(super) fn is_in(path: &Path) -> bool {
        let format = read_file(&path.join(PLAN_FILE), |json| Ok(json.format()));
        format.is_ok_and(|format| format.as_deref() == Some(P::FORMAT.0))
    }

    /// Writes the plan and its scripts. The caller must hold the folder's lock.
    pub(super) fn save(&self, split: &SplitOptions, options: &Options) -> Result<()> {
        let scripts = Scripts::new(&self.path, split.program.as_deref(), options)?;
        let listed = Self::held(&self.path)?.map_or(0, |old| old.job_count());
        scratch::write_atomically(&self.path, PLAN_FILE, |out| {
            json::write(P::FORMAT, self.plan.fields(), out)
        })?;
        scripts.write(listed..self.plan.job_count(), || self.plan.megabytes())
    }

    pub(super) fn results(&self) -> PathBuf {
        self.path.join(RESULTS)
    }

    /// The numbers, if each is that of a job.
    pub(super) fn numbers(&self, numbers: impl IntoIterator<Item = usize>) -> Result<Vec<usize>> {
        let count = self.plan.job_count();
        let missing = |number| {
            Error::Input(format!("there is no job {number}: there are {count}, numbered from 0"))
        };
        numbers
            .into_iter()
            .map(|number| if number < count { Ok(number) } else { Err(missing(number)) })
            .collect()
    }
}

/// Runs jobs on `options.jobs` threads: first those that no other process is running, and then it waits for the others.
///
/// `run` is told whether to wait. It says whether the job is finished, or nothing if another process has it.
pub(super) fn run_all(
    mut numbers: Vec<usize>,
    options: &Options,
    run: impl Fn(usize, bool) -> Result<Option<bool>> + Sync,
) -> Result<Worked> {
    let meter = (numbers.len() > 1)
        .then(|| Meter::start(options, "working".into(), "jobs", 0, numbers.len()));
    let mut worked = Worked::default();
    for wait in [false, true] {
        let run = |number| {
            let is_finished = run(number, wait)?;
            meter.iter().filter(|_| is_finished == Some(true)).for_each(Meter::advance);
            Ok((number, is_finished))
        };
        let all = || std::mem::take(&mut numbers).into_iter().par_bridge().map(run).collect();
        let results: Result<Vec<_>> = options.on_threads(all)?;
        for (number, is_finished) in results? {
            match is_finished {
                Some(true) => worked.finished.push(number),
                None if !wait => numbers.push(number),
                _ => worked.unfinished.push(number),
            }
        }
    }
    worked.finished.sort_unstable();
    worked.unfinished.sort_unstable();
    Ok(worked)
}

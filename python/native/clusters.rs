//! The commands that hand work to other solvers and machines.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use penult::{Error, Export, Jobs, SolveOptions, SolverAnswer, SplitOptions, Topic, WinnerJobs};
use pyo3::prelude::*;

use crate::destination::Writing;
use crate::output::Output;
use crate::run::{Run, parse};
use crate::values::{Asked, Position};
use crate::winners::strategy;

/// The attributes of `penult._clusters.Subject`.
#[derive(FromPyObject)]
pub struct Subject {
    asked: Asked,
    is_list: bool,
    mirror: Option<String>,
    start: Position,
}

impl Subject {
    fn topic(self) -> PyResult<Topic> {
        Ok(match self.mirror {
            Some(symmetry) => Topic::Mirror(strategy(self.start, &symmetry)?),
            None if self.is_list => Topic::List(self.asked.question()?),
            None => Topic::Spectrum(self.asked.question()?),
        })
    }
}

#[pyfunction]
pub fn export(subject: Subject, listed: Vec<Position>, run: Run) -> PyResult<String> {
    let (topic, listed): (_, Vec<_>) =
        (run.build(|| subject.topic())?, listed.into_iter().map(|it| it.0).collect());
    let (dimacs, written) = run.call(move |options| {
        let (formula, mut dimacs) = (Export::new(&topic, &listed, options)?, Vec::new());
        let written = formula.write(&mut dimacs);
        if options.stop.is_raised() {
            Err(Error::Stopped("the formula was built"))
        } else {
            Ok((dimacs, written))
        }
    })?;
    written?;
    Ok(String::from_utf8(dimacs)?)
}

#[pyfunction]
pub fn import_answer(
    cnf: PathBuf,
    answer: PathBuf,
    is_proof: bool,
    format: Option<String>,
    folder: PathBuf,
    run: Run,
) -> PyResult<Output> {
    let format = parse(format.filter(|_| is_proof))?;
    Output::of_verified(run.call(move |options| {
        let answer = if is_proof {
            SolverAnswer::Proof(&answer, format)
        } else {
            SolverAnswer::Model(&answer)
        };
        penult::import(&cnf, answer, &folder, options)
    })?)
}

/// The number of jobs.
#[pyfunction]
pub fn split(
    subject: Subject,
    winner_only: bool,
    cubes: Option<NonZeroUsize>,
    folder: PathBuf,
    writing: Writing,
    run: Run,
) -> PyResult<usize> {
    let (start, topic, mut split) =
        (subject.start.0.clone(), run.build(|| subject.topic())?, SplitOptions::default());
    split.cubes = cubes;
    run.call(move |options| {
        let options = &writing.applied_to(options);
        Ok(if winner_only {
            WinnerJobs::split(&start, &folder, &split, options)?.count()
        } else {
            Jobs::split(&topic, &folder, &split, options)?.count()
        })
    })
}

/// The jobs that are finished, and those that are not.
#[pyfunction]
pub fn work(
    folder: PathBuf,
    numbers: Option<Vec<usize>>,
    memory: Option<usize>,
    run: Run,
) -> PyResult<(Vec<usize>, Vec<usize>)> {
    let (numbers, has_solver) =
        (move |count| numbers.unwrap_or_else(|| (0..count).collect()), run.solver.is_some());
    let worked = run.call(move |options| {
        if WinnerJobs::are_in(&folder) {
            let jobs = WinnerJobs::open(&folder)?;
            return jobs.work(
                numbers(jobs.count()),
                memory.unwrap_or(SolveOptions::default().memory),
                options,
            );
        }
        let (jobs, mut options) = (Jobs::open(&folder)?, options.clone());
        options.solver = if has_solver { options.solver } else { jobs.solver() };
        jobs.work(numbers(jobs.count()), &options)
    })?;
    Ok((worked.finished, worked.unfinished))
}

/// With the jobs that are still to run.
#[pyfunction]
pub fn merge(folder: PathBuf, run: Run) -> PyResult<(Output, Vec<usize>)> {
    let split = SplitOptions::default();
    if WinnerJobs::are_in(&folder) {
        let merged = run.call(move |options| WinnerJobs::open(&folder)?.merge(&split, options))?;
        let board = merged.solution.position().board();
        return Ok((Output::new(&merged.solution, Some(board))?, merged.jobs_to_run));
    }
    let merged = run.call(move |options| Jobs::open(&folder)?.merge(&split, options))?;
    Ok((Output::of_verified(merged.report)?, merged.jobs_to_run))
}

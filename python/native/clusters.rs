//! The commands that hand work to other solvers and machines.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use penult::{Error, Export, Gathered, Jobs, SolveOptions, SolverAnswer, SplitOptions, Topic};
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
    winner_only: bool,
    mirror: Option<String>,
    start: Position,
}

impl Subject {
    fn topic(self) -> PyResult<Topic> {
        Ok(match self.mirror {
            Some(symmetry) => Topic::Mirror(strategy(self.start, &symmetry)?),
            None if self.winner_only => Topic::Winner(self.start.0),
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

#[pyfunction]
pub fn split(
    subject: Subject,
    cubes: Option<NonZeroUsize>,
    folder: PathBuf,
    writing: Writing,
    run: Run,
) -> PyResult<Output> {
    let (topic, mut split) = (run.build(|| subject.topic())?, SplitOptions::default());
    split.cubes = cubes;
    let jobs =
        run.call(move |options| Jobs::split(&topic, &folder, &split, &writing.applied_to(options)));
    Output::new(&jobs?, None)
}

#[pyfunction]
pub fn work(
    folder: PathBuf,
    numbers: Option<Vec<usize>>,
    memory: Option<usize>,
    run: Run,
) -> PyResult<Output> {
    let has_solver = run.solver.is_some();
    let worked = run.call(move |options| {
        let (jobs, mut options) = (Jobs::open(&folder)?, options.clone());
        options.solver = jobs.solver().filter(|_| !has_solver).unwrap_or(options.solver);
        let numbers = numbers.unwrap_or_else(|| (0..jobs.count()).collect());
        jobs.work(numbers, memory.unwrap_or(SolveOptions::default().memory), &options)
    });
    Output::new(&worked?, None)
}

/// With the jobs that are still to run.
#[pyfunction]
pub fn merge(folder: PathBuf, run: Run) -> PyResult<(Output, Vec<usize>)> {
    let merged =
        run.call(move |options| Jobs::open(&folder)?.merge(&SplitOptions::default(), options))?;
    let output = match merged.result {
        Gathered::Certificate(report) => Output::of_verified(report),
        Gathered::Winner(solution) => Output::new(&solution, Some(solution.position().board())),
    };
    Ok((output?, merged.jobs_to_run))
}

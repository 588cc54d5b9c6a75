use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::Topic;
use super::driver::{Driver, best_obligation};
use super::effort::{Budgets, Effort};
use crate::formats::model::Model;
use crate::jobs::{Jobs, SplitOptions};
use crate::kernel::spectrum::End;
use crate::kernel::{Board, Claim, Goal, Question, Result, Span};
use crate::report::{Report, verify};
use crate::runtime::options::Options;
use crate::runtime::solver_choice::Solver;
use crate::runtime::stop::Stop;
use crate::solver::proof::ProofLog;
use crate::solver::{Answer, Backend, Task};

/// With [`real`], even 5×5 then needs cubes, which split again. The budgets only tell attempts apart.
const FEEBLE: Budgets = Budgets { whole: 1, rung: 30, cube: 25, depth: 1 };

/// A back end that is whatever a test needs.
struct Mock<F>(F);

impl<F: Fn(&Task<'_>) -> Answer + Sync> Backend for Mock<F> {
    fn solve(&self, task: &Task<'_>) -> std::io::Result<Answer> {
        Ok(self.0(task))
    }
}

/// The default solver, except that it is over budget on a whole formula and on short cubes. Solvers
/// count conflicts differently, and this makes every build split alike.
fn real(task: &Task<'_>) -> Answer {
    let lengths: Vec<usize> = task.formula.clauses().map(<[_]>::len).collect();
    let cube_length = lengths.iter().rev().take_while(|&&length| length == 1).count();
    if task.budget <= Some(FEEBLE.whole) || (task.budget == Some(FEEBLE.cube) && cube_length < 3) {
        return Answer::OverBudget;
    }
    Solver::default().backend().unwrap().solve(&Task { budget: None, ..*task }).unwrap()
}

fn options(jobs: usize) -> Options {
    Options { jobs: jobs.try_into().unwrap(), ..Options::default() }
}

fn run(
    backend: impl Fn(&Task<'_>) -> Answer + Sync,
    options: &Options,
    max: usize,
    folder: &Path,
) -> Report {
    let claim = &Claim::Spectrum(Board::tak(5, 5).into());
    // For a whole spectrum, the families give L first, so that the lowest gap is the hardest refutation.
    let effort = Effort { rounds: u32::from(max == 25), window: 0, weighed: FEEBLE, plain: FEEBLE };
    Driver { claim, backend: &Mock(backend), effort, options }
        .prove(Span { min: 0, max }, folder)
        .unwrap()
}

fn contents(folder: &Path) -> BTreeMap<std::ffi::OsString, Vec<u8>> {
    fs::read_dir(folder)
        .unwrap()
        .map(Result::unwrap)
        .map(|entry| (entry.file_name(), fs::read(entry.path()).unwrap()))
        .collect()
}

#[test]
fn cubes_that_split_again_give_the_same_bytes_on_any_number_of_threads() {
    let folders = [1, 2, 5].map(|jobs| {
        let folder = tempfile::tempdir().unwrap();
        run(real, &options(jobs), 25, folder.path());
        folder
    });
    let report = verify(folders[0].path(), &options(2)).unwrap().spectrum().unwrap().clone();
    assert_eq!(
        (report.min(), report.max(), report.is_interval()),
        (Some(10), Some(15), Some(true))
    );
    assert!(report.facts().refutations[0].1.cubes > 6, "{report}");
    assert!(folders.iter().all(|folder| contents(folder.path()) == contents(folders[0].path())));
}

#[test]
fn a_resumed_run_repeats_only_the_cube_that_was_stopped() {
    let calls = AtomicUsize::new(0);
    let counting = |task: &Task<'_>| {
        calls.fetch_add(1, Ordering::Relaxed);
        real(task)
    };
    let whole = tempfile::tempdir().unwrap();
    run(counting, &options(1), 9, whole.path());
    let calls_in_one_go = calls.swap(0, Ordering::Relaxed);

    let (resumed, mut interruptions) = (tempfile::tempdir().unwrap(), 0);
    loop {
        let options = options(1);
        let stopping = |task: &Task<'_>| {
            if calls.fetch_add(1, Ordering::Relaxed) % 4 == 3 {
                options.stop.request();
                return Answer::Stopped;
            }
            real(task)
        };
        let report = run(stopping, &options, 9, resumed.path());
        assert_eq!(
            verify(resumed.path(), &Options::default()).unwrap().spectrum().unwrap().unknown(),
            report.unknown()
        );
        if report.unknown().is_empty() {
            break;
        }
        assert!(report.infeasible().is_empty());
        interruptions += 1;
    }
    assert!(interruptions > 1);
    assert_eq!(calls.into_inner(), calls_in_one_go + interruptions);
    assert!(contents(resumed.path()) == contents(whole.path()));
}

#[test]
fn an_unfinished_run_brackets_the_minimum() {
    let (folder, options) = (tempfile::tempdir().unwrap(), options(1));
    let question = Question::of_span(&Board::tak(5, 5).into(), Span { min: 0, max: 9 });
    let hardest = best_obligation(&Goal::Penult(question), true).encode();
    let stopping = |task: &Task<'_>| {
        let is_hardest = task
            .formula
            .clauses()
            .take(hardest.formula.clause_count())
            .eq(hardest.formula.clauses());
        if is_hardest && task.budget == Some(FEEBLE.cube) {
            options.stop.request();
            return Answer::Stopped;
        }
        real(task)
    };
    let report = run(stopping, &options, 25, folder.path());
    let bounds = report.facts().bounds(End::Least).unwrap();
    assert!(
        (1..10).contains(&bounds.min) && bounds.max == 10 && report.min().is_none(),
        "{report}"
    );
    assert!(
        report.to_string().contains(&format!("{} ≤ L ≤ 10 and U = 15", bounds.min)),
        "{report}"
    );
}

#[test]
fn a_solver_that_lies_or_crashes_proves_nothing() {
    let bad_proof = |task: &Task<'_>| {
        let mut log = ProofLog::new(task.formula, &std::env::temp_dir());
        log.add([], [1, 999_999]);
        Answer::Unsatisfiable(Some(Box::new(log)))
    };
    let liars: [&(dyn Fn(&Task<'_>) -> Answer + Sync); 6] = [
        &bad_proof,
        &|task| {
            Answer::Unsatisfiable(Some(Box::new(ProofLog::new(
                task.formula,
                &std::env::temp_dir(),
            ))))
        },
        &|_| Answer::Unsatisfiable(None),
        &|task| Answer::Satisfiable(Model::from_dimacs(task.formula, [1, 7, 13])),
        &|_| Answer::Failed("out of memory".into()),
        &|_| panic!("a crash that the test asks for"),
    ];
    for liar in liars {
        // First on the whole formula, and then only on its cubes.
        for honest_until in [0, FEEBLE.whole] {
            let folder = tempfile::tempdir().unwrap();
            let backend = |task: &Task<'_>| {
                if task.budget <= Some(honest_until) { Answer::OverBudget } else { liar(task) }
            };
            assert_eq!(
                run(backend, &options(2), 12, folder.path()).unknown(),
                Vec::from_iter(0..=12)
            );
            assert_eq!(contents(folder.path()).len(), 1);
        }
    }
}

#[test]
fn a_run_that_is_stopped_at_once_keeps_the_evidence_it_found_in_the_folder() {
    let folder = tempfile::tempdir().unwrap();
    run(real, &options(2), 11, folder.path());
    let before = contents(folder.path());
    let stopped = Options { stop: Stop::after(std::time::Duration::ZERO), ..Options::default() };
    assert_eq!(run(real, &stopped, 11, folder.path()).unknown().len(), 12);
    assert!(contents(folder.path()) == before);
}

#[test]
fn a_job_that_is_stopped_while_its_result_is_checked_keeps_that_result() {
    let folder = tempfile::tempdir().unwrap();
    let question = Question::of_span(&Board::tak(5, 5).into(), Span { min: 0, max: 9 });
    let jobs = Jobs::split(
        &Topic::Spectrum(question.clone()),
        folder.path(),
        &SplitOptions::default(),
        &options(1),
    )
    .unwrap();
    jobs.work([0], 0, &options(1)).unwrap();
    let before = contents(&folder.path().join("results/0"));

    let mut stopping = options(1);
    let stop = stopping.stop.clone();
    stopping.observer = Some(std::sync::Arc::new(move |_| stop.request()));
    assert_eq!(jobs.work([0], 0, &stopping).unwrap().unfinished, [0]);
    assert!(contents(&folder.path().join("results/0")) == before);
}

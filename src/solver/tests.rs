use std::time::Duration;

use itertools::Itertools;

use super::*;
use crate::kernel::Formula;
use crate::kernel::tests::check_lrat;
use crate::runtime::stop::Stop;
use crate::solver::proof::write_trimmed;

pub(crate) fn built_in() -> impl Iterator<Item = Solver> {
    [Solver::Cadical, Solver::Varisat, Solver::Splr]
        .into_iter()
        .filter(|solver| solver.backend().is_ok())
}

/// Clauses of mostly three literals, over distinct variables.
pub(crate) fn random_clauses(rng: &mut fastrand::Rng, vars: i32, count: usize) -> Vec<Vec<i32>> {
    let clause = |_| {
        let length = [1, 2, 2, 2, 4].get(rng.usize(..60)).copied().unwrap_or(3);
        rng.choose_multiple(1..=vars, length)
            .into_iter()
            .map(|var| if rng.bool() { var } else { -var })
            .collect()
    };
    (0..count).map(clause).collect()
}

/// By truth table.
pub(crate) fn is_satisfiable(clauses: &[Vec<i32>]) -> bool {
    let vars = clauses.iter().flatten().map(|lit| lit.abs()).max().unwrap_or(0);
    (0..1_u32 << vars).any(|bits| {
        clauses
            .iter()
            .all(|clause| clause.iter().any(|&lit| (bits >> (lit.abs() - 1) & 1 == 1) == (lit > 0)))
    })
}

/// One more pigeon than holes: out of every solver's reach from a dozen holes.
fn pigeonhole(holes: i32) -> Formula {
    let sits = |pigeon, hole| pigeon * holes + hole + 1;
    let somewhere =
        (0..=holes).map(|pigeon| (0..holes).map(|hole| sits(pigeon, hole)).collect_vec());
    let alone = (0..holes)
        .cartesian_product((0..=holes).array_combinations())
        .map(|(hole, [a, b])| vec![-sits(a, hole), -sits(b, hole)]);
    Formula::from_dimacs(&somewhere.chain(alone).collect_vec())
}

fn solve(solver: Solver, formula: &Formula, budget: Option<u32>, stop: &Stop) -> Answer {
    let folder = tempfile::tempdir().unwrap();
    let answer =
        Task { formula: &formula.clone().into(), budget, proof_in: Some(folder.path()), stop }
            .run(solver.backend().unwrap(), None)
            .unwrap();
    assert_eq!(
        std::fs::read_dir(folder.path()).unwrap().count(),
        0,
        "{solver} left a scratch file"
    );
    answer
}

fn assert_refutes(solver: Solver, formula: &Formula) {
    let Answer::Unsatisfiable(Some(log)) = solve(solver, formula, None, &Stop::new()) else {
        panic!("{solver} does not refute {formula:?}");
    };
    let verdict = check_lrat(formula, write_trimmed(&log, Vec::new()).unwrap().as_slice());
    assert!(verdict.is_ok(), "{solver}: {verdict:?} for {formula:?}");
}

#[test]
fn each_solver_gives_a_true_model_or_a_checked_proof_on_seeded_formulas() {
    for solver in built_in() {
        let mut rng = fastrand::Rng::with_seed(6);
        for round in 0..200 {
            let clauses = random_clauses(&mut rng, 11, 30 + round % 30);
            let formula = Formula::from_dimacs(&clauses);
            if !is_satisfiable(&clauses) {
                assert_refutes(solver, &formula);
                continue;
            }
            let Answer::Satisfiable(model) = solve(solver, &formula, None, &Stop::new()) else {
                panic!("{solver} finds no model of {clauses:?}");
            };
            assert!(formula.clauses().all(|clause| { clause.iter().any(|lit| model.holds(*lit)) }));
        }
    }
}

#[test]
fn each_solver_proves_trivial_refutations_and_long_ones() {
    let repeated_and_late: &[&[i32]] = &[&[1, 2], &[1, 2], &[-1], &[-2], &[3, 4]];
    for solver in built_in() {
        assert_refutes(solver, &Formula::from_dimacs(&[[1], [-1]]));
        assert_refutes(solver, &Formula::from_dimacs(repeated_and_late));
        assert_refutes(solver, &pigeonhole(6));
    }
}

#[test]
fn a_deadline_or_a_budget_never_becomes_a_verdict() {
    for solver in built_in() {
        let stop = Stop::after(Duration::from_millis(50));
        assert!(matches!(solve(solver, &pigeonhole(15), None, &stop), Answer::Stopped), "{solver}");
        if solver.backend().unwrap().keeps_budgets() {
            assert!(
                matches!(
                    solve(solver, &pigeonhole(15), Some(100), &Stop::new()),
                    Answer::OverBudget
                ),
                "{solver}"
            );
        }
    }
}

#[test]
fn a_failure_to_write_the_proof_is_an_error() {
    let folder = tempfile::tempdir().unwrap();
    for solver in built_in() {
        let task = Task {
            formula: &pigeonhole(6).into(),
            budget: None,
            proof_in: Some(&folder.path().join("gone")),
            stop: &Stop::new(),
        };
        assert!(task.run(solver.backend().unwrap(), None).is_err(), "{solver}");
    }
}

//! The product computes what others have published or computed.

use std::collections::BTreeMap;
use std::fs;

use serde_json::json;

use crate::support::{SOLVERS, Sandbox, project};

pub fn reference(file: &str) -> Vec<Vec<String>> {
    let text = fs::read_to_string(project("tests/reference").join(file)).unwrap();
    let rows: Vec<Vec<String>> =
        text.lines().skip(1).map(|line| line.split(',').map(String::from).collect()).collect();
    assert!(!rows.is_empty());
    rows
}

/// Alexeev, Ellis, Richter and Thanatipanonda, *The Penults of Tak*, INTEGERS 25 (2025) G1.
#[test]
fn every_solver_proves_the_published_intervals() {
    for solver in SOLVERS {
        for (n, min, max) in [(4, 6, 8), (5, 10, 15), (6, 16, 24)] {
            let sandbox = Sandbox::new();
            sandbox
                .run(&format!("prove tak {n} --solver {solver}"))
                .exits(0)
                .prints(&format!("if and only if {min} ≤ k ≤ {max}."));
            let verified = sandbox.run(&format!("verify tak-{n}x{n} --json")).exits(0).json();
            assert_eq!(
                [&verified["min"], &verified["max"], &verified["interval"]],
                [&json!(min), &json!(max), &json!(true)]
            );
        }
    }
}

#[test]
fn the_reference_spectra_are_proved_on_each_board_and_its_transpose() {
    let mut spectra: BTreeMap<(String, usize, usize), Vec<usize>> = BTreeMap::new();
    for row in reference("no_penult.csv").into_iter().chain(reference("counts.csv")) {
        let number = |column: usize| row.get(column).map(|cell| cell.parse::<usize>().unwrap());
        spectra
            .entry((row[0].clone(), number(1).unwrap(), number(2).unwrap()))
            .or_default()
            .extend(number(3));
    }
    for ((game, rows, cols), feasible) in spectra {
        let sites = if game == "dnb" { 2 * rows * cols - rows - cols } else { rows * cols };
        let infeasible: Vec<usize> =
            (0..=sites).filter(|count| !feasible.contains(count)).collect();
        for question in [format!("{rows}x{cols}"), format!("{cols}x{rows} --no-symmetry-breaking")]
        {
            let run = Sandbox::new().run(&format!("prove {game} {question} --json")).exits(0);
            assert_eq!(
                (run.numbers("feasible"), run.numbers("infeasible")),
                (feasible.clone(), infeasible.clone()),
                "{question}"
            );
            assert_eq!(
                [&run.json()["min"], &run.json()["max"]],
                [&json!(feasible.first()), &json!(feasible.last())]
            );
        }
    }
}

/// The same paper: for n ≥ 5, Tic has every number of empty cells from 2n to 4(n − 2).
#[test]
fn every_solver_proves_the_published_intervals_of_the_other_games() {
    for solver in SOLVERS {
        for (question, min, max) in
            [("dnb 3", 4, 8), ("dnb 4", 8, 14), ("tic 5", 13, 15), ("tic 6", 20, 24)]
        {
            let run =
                Sandbox::new().run(&format!("prove {question} --solver {solver} --json")).exits(0);
            assert_eq!(run.numbers("feasible"), Vec::from_iter(min..=max));
        }
    }
}

#[test]
fn every_solver_handles_boards_that_need_no_search() {
    for solver in SOLVERS {
        for (size, feasible) in
            [("1", vec![]), ("1x5", vec![]), ("32x1", vec![]), ("2", vec![0]), ("2x9", vec![0])]
        {
            let run =
                Sandbox::new().run(&format!("prove tak {size} --solver {solver} --json")).exits(0);
            assert_eq!(run.numbers("feasible"), feasible);
        }
    }
}

#[test]
fn check_gives_the_reference_statuses() {
    let sandbox = Sandbox::new();
    let positions = reference("positions.csv")
        .into_iter()
        .map(|row| [0, 1, 2, 3].map(|column| row[column].clone()));
    let witnesses = reference("tak_witnesses.csv")
        .into_iter()
        .map(|row| ["tak".into(), row[2].clone(), "penult".into(), row[1].clone()]);
    for [game, position, status, tokens] in positions.chain(witnesses) {
        let json = sandbox
            .run(&format!("check {game} '{position}' --json"))
            .exits(i32::from(status != "penult"))
            .json();
        assert_eq!(
            (&json["status"], &json["position"], json["tokens"].to_string()),
            (&json!(status), &json!(position), tokens)
        );
    }
}

#[test]
fn a_part_of_the_spectrum_claims_no_more_than_it_shows() {
    let sandbox = Sandbox::new();
    let middle = sandbox.run("prove tak 5 --tokens 9..11 --out c --json").exits(0);
    assert_eq!((middle.numbers("feasible"), middle.numbers("infeasible")), (vec![10, 11], vec![9]));
    assert!(["min", "max", "interval"].iter().all(|field| middle.json()[field].is_null()));

    sandbox.run("prove tak 5 --tokens ..8 --out c").exits(0);
    sandbox.run("prove tak 5 --tokens 20.. --out c").exits(0);
    let merged = sandbox.run("verify c --json").exits(0);
    assert_eq!(merged.numbers("infeasible"), Vec::from_iter((0..=9).chain(20..=25)));
    assert_eq!([&merged.json()["min"], &merged.json()["max"]], [&json!(10), &json!(null)]);
}

#[test]
fn asking_for_no_symmetry_breaking_replaces_the_proofs_that_used_it() {
    let sandbox = Sandbox::new();
    sandbox.run("prove tak 4 --out c").exits(0).prints("with symmetry breaking");
    sandbox.run("prove tak 4 --out c --no-symmetry-breaking").exits(0);
    let run = sandbox.run("prove tak 4 --out c").exits(0).prints("without symmetry breaking");
    assert!(!run.stdout.contains("with symmetry breaking"));
    assert_eq!(sandbox.proofs("c").len(), 2);
}

#[test]
fn certificates_are_reproducible_to_the_byte() {
    for solver in SOLVERS {
        let sandbox = Sandbox::new();
        sandbox.run(&format!("prove tak 5x6 --solver {solver} --out one --jobs 1")).exits(0);
        let mut other = sandbox
            .command(&format!("prove tak 5x6 --solver {solver} --out other --jobs 4 --timeout 1h"));
        other.envs([
            ("CADICAL_SHRINK", "0"),
            ("CADICAL_FACTOR", "1"),
            ("CADICAL_LRAT", "1"),
            ("CADICAL_LIDRUP_TRACE", "trace"),
        ]);
        crate::support::Run::of(&mut other).exits(0);
        assert!(sandbox.contents("one") == sandbox.contents("other"), "{solver}");
        assert!(sandbox.contents(".").is_empty());
    }
}

#[test]
fn an_outside_checker_accepts_what_each_solver_proved() {
    for solver in SOLVERS {
        let sandbox = Sandbox::new();
        sandbox.run(&format!("prove tak 6 --solver {solver} --out c")).exits(0);
        sandbox.run("verify c --unpack plain").exits(0);
        assert_eq!(crate::stored::check_unpacked(&sandbox, "plain"), 2);
    }
}

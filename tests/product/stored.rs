//! What the project stores stays true: results, frozen formats and exported examples.

use std::fs;

use serde_json::json;

use crate::support::{Sandbox, project};

/// Gives each unpacked pair to an outside checker, and returns how many there were.
pub fn check_unpacked(sandbox: &Sandbox, folder: &str) -> usize {
    let files = sandbox.contents(folder);
    let text = |name: String| String::from_utf8(files[&name].clone()).unwrap();
    let stems: Vec<&str> = files.keys().filter_map(|name| name.strip_suffix(".cnf")).collect();
    for stem in &stems {
        let cnf = text(format!("{stem}.cnf"));
        let clause = |line: &str| {
            line.split(' ')
                .map(|word| word.parse().unwrap())
                .take_while(|&lit: &i32| lit != 0)
                .collect()
        };
        let clauses: Vec<Vec<i32>> =
            cnf.lines().filter(|line| !line.starts_with(['c', 'p'])).map(clause).collect();
        assert!(cnf.lines().any(
            |line| line.starts_with("p cnf ") && line.ends_with(&format!(" {}", clauses.len()))
        ));
        ordeal_lrat::check(&clauses, &text(format!("{stem}.lrat"))).unwrap();
    }
    assert_eq!(files.len(), 2 * stems.len());
    stems.len()
}

#[test]
fn the_stored_spectra_verify() {
    for (n, min, max) in [(3, 3, 3), (4, 6, 8), (5, 10, 15), (6, 16, 24), (7, 21, 35), (8, 28, 48)]
    {
        let run = Sandbox::with_certificate(&format!("instances/tak-{n}x{n}"))
            .run("verify c --json")
            .exits(0);
        assert_eq!(run.numbers("feasible"), Vec::from_iter(min..=max));
        assert_eq!([&run.json()["min"], &run.json()["max"]], [&json!(min), &json!(max)]);
    }
}

#[test]
fn where_proofs_are_too_large_to_store_verify_says_that_they_are_absent() {
    for (n, min, max) in [(9, 35, 63), (10, 42, 80), (11, 51, 99)] {
        let sandbox = Sandbox::with_certificate(&format!("instances/tak-{n}x{n}"));
        let run = sandbox.run("verify c --json").exits(3);
        assert_eq!(
            (run.numbers("feasible"), run.numbers("unknown")),
            (Vec::from_iter(min..=max), Vec::from_iter(0..min))
        );
        assert_eq!([&run.json()["min"], &run.json()["max"]], [&json!(null), &json!(max)]);
        sandbox
            .run("verify c")
            .prints("the evidence is absent")
            .prints(&format!("penult prove tak {n}x{n} --tokens 0..{} --out c", min - 1));
    }
}

#[test]
fn the_stored_proofs_stay_under_10_mb() {
    let folders = ["instances", "tests/frozen"]
        .into_iter()
        .flat_map(|parent| fs::read_dir(project(parent)).unwrap());
    let files =
        folders.flat_map(|folder| fs::read_dir(folder.unwrap().path()).into_iter().flatten());
    let bytes: u64 = files.map(|file| file.unwrap().metadata().unwrap().len()).sum();
    assert!((1..10_000_000).contains(&bytes), "{bytes}");
}

/// The files under `tests/frozen` must never be regenerated: users hold their like.
#[test]
fn certificates_of_format_1_still_verify() {
    for (name, pairs) in [("certificate-1", 2), ("certificate-1-cubes", 11)] {
        let sandbox = Sandbox::with_certificate(&format!("tests/frozen/{name}"));
        sandbox.run("verify c --unpack plain").exits(0).prints("if and only if 6 ≤ k ≤ 8.");
        assert_eq!(check_unpacked(&sandbox, "plain"), pairs);
    }
}

#[test]
fn a_half_finished_job_folder_of_format_1_can_still_be_finished() {
    let sandbox = Sandbox::with_certificate("tests/frozen/jobs-1");
    assert!(!sandbox.run("merge c --json").exits(3).numbers("jobs_to_run").contains(&0));
    sandbox.run("work c").exits(0);
    assert_eq!(sandbox.run("merge c --json").exits(0).numbers("infeasible"), Vec::from_iter(0..=5));
}

#[test]
fn the_exported_examples_are_current() {
    let examples = [
        ("tak-2x2-at-least-1.cnf", "2 --tokens 1.. --no-symmetry-breaking"),
        ("tak-3x3-at-most-2.cnf", "3 --tokens ..2"),
        ("tak-3x3-exactly-3.cnf", "3 --tokens 3"),
        ("tak-3x3-at-least-6.cnf", "3 --tokens 6.."),
    ];
    assert_eq!(fs::read_dir(project("encodings/examples")).unwrap().count(), examples.len());
    for (name, question) in examples {
        let stored = fs::read_to_string(project("encodings/examples").join(name)).unwrap();
        let current = Sandbox::new().run(&format!("export tak {question}")).exits(0).stdout;
        assert!(
            stored == current,
            "run: penult export tak {question} -o encodings/examples/{name}"
        );
    }
}

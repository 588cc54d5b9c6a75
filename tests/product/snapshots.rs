//! What people read. Varisat does the solving, because every build has it.

use std::fs;

use insta::assert_snapshot;

use crate::support::Sandbox;

/// The commands as a terminal would show them, with their exit codes.
fn transcript(sandbox: &Sandbox, commands: &[&str]) -> String {
    let entries = commands.iter().map(|command| {
        let run = sandbox.run(command);
        format!("$ penult {command}\n{}{}[exit {}]\n", run.stdout, run.stderr, run.code.unwrap())
    });
    entries.collect::<Vec<_>>().join("\n")
}

#[test]
fn prove() {
    let sandbox = Sandbox::new();
    let questions = [
        "4",
        "4 --json",
        "4 --tokens ..5",
        "4 --tokens 7",
        "4 --tokens 8..10",
        "1x3",
        "2x3",
        "4x5 --timeout 0s",
    ];
    let commands = questions.map(|question| format!("prove tak {question} --solver varisat"));
    assert_snapshot!(transcript(&sandbox, &commands.each_ref().map(String::as_str)));
    assert_snapshot!(
        "certificate",
        fs::read_to_string(sandbox.path("tak-4x4/certificate.json")).unwrap()
    );
}

#[test]
fn verify() {
    let sandbox = Sandbox::with_certificate("tests/frozen/certificate-1-cubes");
    let mut text = transcript(&sandbox, &["verify c"]);
    let proofs = sandbox.proofs("c");
    fs::remove_file(&proofs[0]).unwrap();
    text += &transcript(&sandbox, &["verify c"]);
    fs::copy(&proofs[1], &proofs[0]).unwrap();
    text += &transcript(&sandbox, &["verify c"]);
    assert_snapshot!(text);
}

#[test]
fn check() {
    let positions = ["#../.#./..#", "##./.#./.##", "#../#../...", ".../.#./..."];
    let commands: Vec<String> = positions
        .iter()
        .flat_map(|position| ["", " --json"].map(|flag| format!("check tak '{position}'{flag}")))
        .collect();
    assert_snapshot!(transcript(
        &Sandbox::new(),
        &commands.iter().map(String::as_str).collect::<Vec<_>>()
    ));
}

#[test]
fn dimacs() {
    assert_snapshot!(Sandbox::new().run("export tak 2 --tokens 1").exits(0).stdout);
}

#[test]
fn jobs() {
    let sandbox = Sandbox::new();
    let commands = [
        "split tak 4 --tokens ..5 --cubes 4 --solver varisat --out c",
        "work c --job 1",
        "merge c",
        "work c",
        "merge c",
    ];
    assert_snapshot!(transcript(&sandbox, &commands));
    assert_snapshot!("plan", fs::read_to_string(sandbox.path("c/jobs.json")).unwrap());
}

#[test]
fn other_games_and_questions() {
    let commands = [
        "prove dnb 3 --solver varisat",
        "prove tic 4 --invariant half-turn --fix '#???/????/????/????' --solver varisat",
        "check dnb '##/#.#/../#.#/##'",
        "check dnb '#./#../#.'",
        "check dnb '##.'",
        "check tic '##./.../#..'",
        "list tak 3 --tokens 3 --solver varisat",
        "list tak 3 --tokens 3 --solver varisat --out c --json",
        "verify c",
        "count dnb 3",
        "count tak 4 --invariant axis --json",
    ];
    let sandbox = Sandbox::new();
    assert_snapshot!(transcript(&sandbox, &commands));
    assert_snapshot!(
        "list_certificate",
        fs::read_to_string(sandbox.path("c/certificate.json")).unwrap()
    );
}

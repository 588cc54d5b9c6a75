//! `--fix` and `--invariant` are part of the claim, in every command.

use std::fs;

use serde_json::json;

use crate::support::Sandbox;

const QUESTION: &str = "tak 5 --fix '#????/?.???/?????/?????/?????' --invariant half-turn";

#[test]
fn every_command_answers_the_same_constrained_question() {
    let sandbox = Sandbox::new();
    let constraints = json!({"fix": "#????/?.???/?????/?????/?????", "invariant": "half-turn"});
    let counted = sandbox.run(&format!("count {QUESTION} --json")).exits(0).json();
    let rows = counted["counts"].as_array().unwrap();
    let counts: Vec<usize> =
        rows.iter().map(|row| serde_json::from_value(row["tokens"].clone()).unwrap()).collect();
    assert!(counts.len() > 1 && counted["constraints"] == constraints);

    sandbox.run(&format!("prove {QUESTION} --out proved")).exits(0);
    sandbox.run(&format!("split {QUESTION} --out split")).exits(0);
    sandbox.run("work split").exits(0);
    for command in ["verify proved --json", "merge split --json"] {
        let run = sandbox.run(command).exits(0);
        assert_eq!(
            (run.numbers("feasible"), &run.json()["constraints"]),
            (counts.clone(), &constraints)
        );
    }
    let listed = sandbox.run(&format!("list {QUESTION} --json")).exits(0).json();
    assert_eq!(
        listed["positions"].as_array().unwrap().len() as u64,
        rows.iter().map(|row| row["classes"].as_u64().unwrap()).sum::<u64>()
    );
    sandbox.run(&format!("export {QUESTION}")).exits(0).prints(&constraints.to_string());

    let found = sandbox.run(&format!("search {QUESTION} --timeout 1s --json")).exits(0).json();
    let cells: Vec<char> = found["position"].as_str().unwrap().chars().collect();
    assert!(cells[0] == '#' && cells[7] == '.' && cells.iter().eq(cells.iter().rev()), "{found}");
}

#[test]
fn a_constrained_minimum_is_never_shown_as_l() {
    let sandbox = Sandbox::new();
    sandbox
        .run("prove tak 4 --invariant quarter-turn")
        .exits(0)
        .prints("penult (with quarter-turn symmetry)");
    let partial =
        sandbox.run(&format!("prove {QUESTION} --out c")).exits(0).prints("A smallest such penult");
    assert!(sandbox.path("tak-4x4-quarter-turn").exists() && !partial.stdout.contains(" L "));

    fs::remove_file(&sandbox.proofs("c")[0]).unwrap();
    let run = sandbox.run("verify c").exits(3).prints("≤ fewest ≤").prints(&QUESTION[6..]);
    assert!(!run.stdout.contains(" L "));
}

#[test]
fn constraints_cannot_be_dropped_changed_or_mixed() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("prove {QUESTION} --out c")).exits(0);
    sandbox.run("prove tak 5 --out c").is_refused("half-turn symmetry");
    sandbox.run("search tak 5 --out c").is_refused("half-turn symmetry");
    for constraints in [
        json!({}),
        json!({"invariant": "half-turn"}),
        json!({"invariant": "axis"}),
        json!({"fix": ".????/?????/?????/?????/?????"}),
    ] {
        sandbox.edit_json("c/certificate.json", |json| json["claim"]["constraints"] = constraints);
        sandbox.run("verify c").exits(1);
    }
}

#[test]
fn sorted_lines_are_refused_wherever_they_are_not_sound() {
    let edits = [("constraints", json!({"invariant": "half-turn"})), ("game", json!("tak"))];
    for (field, value) in edits {
        let sandbox = Sandbox::new();
        sandbox.run("prove tic 5 --out c").exits(0);
        sandbox.edit_json("c/certificate.json", |json| json["claim"][field] = value);
        sandbox.run("verify c").is_refused("is not sound for");
    }
    // Sorting would lose every one of these, and most classes of the second.
    let sandbox = Sandbox::new();
    assert_eq!(
        sandbox
            .run("prove tic 5 --tokens 13 --invariant half-turn --json")
            .exits(0)
            .numbers("feasible"),
        [13]
    );
    assert_eq!(sandbox.run("list tic 4 --tokens 7 --out c").exits(0).stdout.lines().count(), 16);
    sandbox.edit_json("c/certificate.json", |json| {
        json["evidence"][16]["encoding"]["symmetry"] = json!("sorted-lines");
    });
    sandbox.run("verify c").is_refused("keeps every class");
}

#[test]
fn constraints_that_contradict_each_other_admit_nothing() {
    let (sandbox, question) = (Sandbox::new(), "tak 3 --fix '#?./???/???' --invariant axis");
    assert!(
        sandbox.run(&format!("prove {question} --json")).exits(0).numbers("feasible").is_empty()
    );
    assert_eq!(
        sandbox.run(&format!("count {question} --json")).exits(0).json()["counts"],
        json!([])
    );
    assert_eq!(sandbox.run(&format!("list {question}")).exits(0).stdout, "");
    assert!(
        sandbox.run(&format!("search {question} --json")).exits(3).json()["position"].is_null()
    );
}

#[test]
fn bad_constraints_name_their_cause() {
    let sandbox = Sandbox::new();
    for command in ["prove", "export", "split", "list", "count", "search"] {
        sandbox
            .run(&format!("{command} tak 4 --fix '???/???/???'"))
            .is_refused("the shape of 3×3 Tak, but the board is 4×4 Tak");
        sandbox.run(&format!("{command} dnb 2 --fix '??/??'")).is_refused("ragged");
        sandbox.run(&format!("{command} tak 2 --fix '??/?*'")).is_refused("row 2, column 2");
        sandbox
            .run(&format!("{command} tak 4x5 --invariant quarter-turn"))
            .is_refused("needs a square board");
        sandbox.run(&format!("{command} tak 4 --invariant spiral")).is_refused("unknown symmetry");
    }
    assert_eq!(fs::read_dir(sandbox.path(".")).unwrap().count(), 0);
    fs::write(sandbox.path("pattern.txt"), "# ? ?\r\n? ? ?\r\n? ? ?\r\n").unwrap();
    sandbox.run("count tak 3 --fix pattern.txt").exits(0).prints("matching #??/???/???");
}

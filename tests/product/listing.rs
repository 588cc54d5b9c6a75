//! `list`, `count` and `search`.

use std::collections::BTreeSet;
use std::fs;

use serde_json::{Value, json};

use crate::known_answers::reference;
use crate::support::{Run, SOLVERS, Sandbox};

fn counts(sandbox: &Sandbox, question: &str) -> Vec<Value> {
    sandbox.run(&format!("count {question} --json")).exits(0).json()["counts"]
        .as_array()
        .unwrap()
        .clone()
}

#[test]
fn count_gives_every_reference_count() {
    let sandbox = Sandbox::new();
    for rows in reference("counts.csv").chunk_by(|a, b| a[..3] == b[..3]) {
        let number = |text: &String| text.parse::<u64>().unwrap();
        let expected = rows.iter().map(|row| json!({"tokens": number(&row[3]), "penults": number(&row[4]), "classes": number(&row[5])}));
        let question = format!("{} {}x{}", rows[0][0], rows[0][1], rows[0][2]);
        assert_eq!(counts(&sandbox, &question), expected.collect::<Vec<_>>(), "{question}");
    }
    for row in reference("no_penult.csv") {
        assert!(counts(&sandbox, &format!("{} {}x{}", row[0], row[1], row[2])).is_empty());
    }
}

#[test]
fn count_gives_the_known_total_for_7x7_and_prints_large_numbers_in_full() {
    let sandbox = Sandbox::new();
    let rows = counts(&sandbox, "tak 7");
    assert_eq!(rows.iter().map(|row| row["penults"].as_u64().unwrap()).sum::<u64>(), 533_898_237);
    assert_eq!((&rows[0]["tokens"], &rows[0]["classes"]), (&json!(21), &json!(3)));

    let table = sandbox.run("count dnb 4x32").exits(0).stdout;
    let largest = table
        .lines()
        .rev()
        .skip(1)
        .flat_map(str::split_whitespace)
        .max_by_key(|word| word.len())
        .unwrap();
    assert!(largest.len() > 20);
    sandbox.run("count dnb 4x32 --json").prints(&format!(":{largest}"));
}

#[test]
fn a_count_that_is_out_of_reach_is_refused() {
    let sandbox = Sandbox::new();
    for question in ["tak 32", "tic 32", "dnb 32", "tak 8"] {
        sandbox
            .run(&format!("count {question} --memory 20MB"))
            .is_refused("memory limit of 20.00 MB");
    }
    assert_eq!(sandbox.run("count tak 9 --timeout 50ms").exits(3).stdout, "");
}

/// One uses SAT and the other does not.
#[test]
fn list_and_count_agree() {
    let sandbox = Sandbox::new();
    let questions = [
        "tak 4x5",
        "tic 4",
        "dnb 3x4",
        "dnb 1x3",
        "tak 2",
        "tak 6 --invariant diagonal",
        "tic 6 --invariant quarter-turn",
        "dnb 5 --invariant axis",
    ];
    for question in questions {
        let listed = sandbox.run(&format!("list {question}")).exits(0).stdout;
        assert_eq!(listed.lines().collect::<BTreeSet<_>>().len(), listed.lines().count());
        let rows = counts(&sandbox, question);
        assert_eq!(
            listed.lines().count() as u64,
            rows.iter().map(|row| row["classes"].as_u64().unwrap()).sum::<u64>(),
            "{question}"
        );
        for row in rows {
            let with_count =
                listed.lines().filter(|line| json!(line.matches('#').count()) == row["tokens"]);
            assert_eq!(json!(with_count.count()), row["classes"], "{question}");
        }
    }
}

#[test]
fn every_solver_gives_the_same_list_and_proves_it_complete() {
    let sandbox = Sandbox::new();
    let lists: BTreeSet<BTreeSet<String>> = (SOLVERS
        .iter()
        .map(|solver| format!("--solver {solver}"))
        .chain(["--no-symmetry-breaking".into()])
        .enumerate())
    .map(|(folder, option)| {
        let listed =
            sandbox.run(&format!("list tak 4 --tokens 8 {option} --out {folder}")).exits(0);
        assert!(listed.stderr.contains("Theorem. There are exactly 7 classes"));
        sandbox.run(&format!("verify {folder} --unpack plain{folder}")).exits(0);
        assert_eq!(crate::stored::check_unpacked(&sandbox, &format!("plain{folder}")), 1);
        listed.stdout.lines().map(String::from).collect()
    })
    .collect();
    assert_eq!(lists.len(), 1);
}

#[test]
fn a_list_says_how_complete_it_is_and_resumes() {
    let sandbox = Sandbox::new();
    let state = |run: Run| {
        let json = run.json();
        (
            json["positions"].as_array().unwrap().len(),
            json["complete"] == true,
            json["proved"] == true,
        )
    };
    let list = |more: &str| sandbox.run(&format!("list tak 4 --tokens 6 --json {more}"));
    assert_eq!(state(list("").exits(0)), (27, true, false));
    assert_eq!(state(list("--timeout 0s").exits(3)), (0, false, false));
    assert_eq!(state(list("--limit 5 --out c").exits(0)), (5, false, false));
    assert_eq!(state(sandbox.run("verify c --json").exits(3)), (5, false, false));
    assert_eq!(state(list("--limit 100 --out c").exits(0)), (27, true, true));
    assert_eq!(state(list("--limit 2 --out c").exits(0)), (2, false, false));
    assert_eq!(state(sandbox.run("verify c --json").exits(0)), (27, true, true));

    sandbox
        .run("list tak 4 --tokens 7 --out c")
        .is_refused("a list of every 4×4 Tak penult with exactly 6 tokens");
    sandbox.run("prove tak 4 --out c").is_refused("a list of every");
    fs::write(&sandbox.proofs("c")[0], "damaged").unwrap();
    assert_eq!(state(list("--out c").exits(0)), (27, true, true));
}

#[test]
fn a_list_that_was_tampered_with_is_never_complete() {
    let verify = |edit: &dyn Fn(&mut Vec<Value>)| {
        let sandbox = Sandbox::with_certificate("tests/frozen/list-1");
        sandbox
            .edit_json("c/certificate.json", |json| edit(json["evidence"].as_array_mut().unwrap()));
        sandbox.run("verify c --json")
    };
    assert_eq!(verify(&|_| {}).exits(0).json()["complete"], true);
    let reversed = |witness: &Value| {
        json!(witness["position"].as_str().unwrap().chars().rev().collect::<String>())
    };
    for run in [
        verify(&|evidence| drop(evidence.remove(3))).exits(1),
        verify(&|evidence| evidence[1] = evidence[0].clone()).exits(1),
        verify(&|evidence| evidence.insert(0, evidence[0].clone())).exits(1),
        verify(&|evidence| evidence[0]["position"] = reversed(&evidence[0])).exits(1),
        verify(&|evidence| evidence[0]["position"] = json!("####/##../..../....")).exits(1),
        verify(&|evidence| {
            evidence[0] =
                json!({"kind": "witness", "tokens": 8, "position": "##../#.#./.#.#/..##"});
        })
        .exits(1),
        verify(&|evidence| drop(evidence.pop())).exits(3),
        verify(&|evidence| {
            evidence[27]["cubes"]
                .as_array_mut()
                .unwrap()
                .push(json!({"literals": [1], "proof": "gone.lrat.zst"}));
        })
        .exits(3),
    ] {
        assert_eq!(run.json()["complete"], false);
    }
    verify(&|evidence| evidence[27]["tokens"]["max"] = json!(7)).is_refused("for its own range");
    verify(&|evidence| evidence[27]["kind"] = json!("refutation"))
        .is_refused("belongs with a spectrum");
}

#[cfg(unix)]
#[test]
fn a_list_ends_when_its_reader_does() {
    let run =
        Run::of(&mut Sandbox::new().shell("\"$0\" list tak 8 --tokens 38 | head -n 3")).exits(0);
    assert_eq!((run.stdout.lines().count(), run.stderr.as_str()), (3, ""));
}

#[cfg(unix)]
#[test]
fn a_list_with_a_folder_outlives_its_reader_and_survives_a_kill() {
    let sandbox = Sandbox::new();
    Run::of(&mut sandbox.shell("\"$0\" list tak 4 --out whole | true")).exits(0);
    sandbox.run("verify whole").exits(0).prints("exactly 59 classes");

    let mut child = sandbox.spawn("list tak 8 --tokens 38 --out killed --json");
    let has_witness = |text: &String| text.contains("witness");
    crate::support::wait_for(|| {
        fs::read_to_string(sandbox.path("killed/certificate.json")).ok().filter(has_witness)
    });
    child.kill().unwrap();
    Run::finish(child);
    assert_ne!(sandbox.run("verify killed --json").exits(3).json()["positions"], json!([]));
}

#[test]
fn a_bad_entry_does_not_cost_a_list_its_proof() {
    let sandbox = Sandbox::with_certificate("tests/frozen/list-1");
    let whole = sandbox.contents("c");
    sandbox.edit_json("c/certificate.json", |json| {
        let evidence = json["evidence"].as_array_mut().unwrap();
        let bad_cube = json!({"literals": [999_999], "proof": evidence[27]["cubes"][0]["proof"]});
        evidence[27]["cubes"].as_array_mut().unwrap().push(bad_cube);
        evidence.insert(0, evidence[0].clone());
    });
    sandbox.run("list tak 4 --tokens 6 --limit 1 --out c").exits(0);
    assert!(sandbox.contents("c") == whole);
}

#[test]
fn search_reports_each_improvement_and_can_store_its_result() {
    let sandbox = Sandbox::new();
    sandbox.run("prove tak 6 --tokens ..15 --out c").exits(0);
    let run = sandbox.run("search tak 6 --timeout 1s --seed 3 --out c --json").exits(0);
    let sizes: Vec<usize> = run.stderr.lines().map(|line| line.matches('#').count()).collect();
    assert!(
        sizes.is_sorted_by(|a, b| a > b) && json!(sizes.last()) == run.json()["tokens"],
        "{}",
        run.stderr
    );
    let verified = sandbox.run("verify c --json").exits(0).json();
    assert_eq!(verified["witnesses"][run.json()["tokens"].to_string()], run.json()["position"]);

    assert_eq!(sandbox.run("search tak 2x9 --timeout 1h --json").exits(0).json()["tokens"], 0);
    sandbox.run("search tak 1x9 --timeout 1h").exits(3).prints("found no penult");
    sandbox.run("search tic 5").is_refused("only Tak");
}

#[cfg(unix)]
#[test]
fn search_keeps_its_best_on_ctrl_c() {
    use std::io::{BufRead, BufReader};

    let sandbox = Sandbox::new();
    let mut child = sandbox.spawn("search tak 32 --timeout 1h --out c --json");
    BufReader::new(child.stderr.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    Run::of(&mut sandbox.shell(&format!("kill -INT {}", child.id()))).exits(0);
    let found = Run::finish(child).exits(130).json();
    assert_eq!(
        json!(sandbox.run("verify c --json").exits(0).numbers("feasible")),
        json!([found["tokens"]])
    );
}

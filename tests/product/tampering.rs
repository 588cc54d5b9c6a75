//! `verify` never accepts a false claim.
//!
//! Both certificates are for 4×4. Their evidence is a refutation of 0..5, witnesses for 6, 7 and 8,
//! and a refutation of 9..16.

use std::fs;

use serde_json::{Value, json};

use crate::support::{Run, Sandbox};

const JSON: &str = "c/certificate.json";

fn plain() -> Sandbox {
    Sandbox::with_certificate("tests/frozen/certificate-1")
}

fn cubed() -> Sandbox {
    Sandbox::with_certificate("tests/frozen/certificate-1-cubes")
}

fn verify_edited(sandbox: &Sandbox, edit: impl FnOnce(&mut Value)) -> Run {
    sandbox.edit_json(JSON, edit);
    sandbox.run("verify c --json")
}

fn verify_with(pointer: &str, value: Value) -> Run {
    verify_edited(&plain(), |json| *json.pointer_mut(pointer).unwrap() = value)
}

fn list<'a>(json: &'a mut Value, pointer: &str) -> &'a mut Vec<Value> {
    json.pointer_mut(pointer).unwrap().as_array_mut().unwrap()
}

#[track_caller]
fn assert_lower_bound_is_lost(run: Run, code: i32) {
    let run = run.exits(code);
    assert!(run.numbers("unknown").starts_with(&[0, 1, 2, 3, 4, 5]), "{}", run.stdout);
    assert!(run.json()["min"].is_null() && run.json()["interval"].is_null());
}

#[test]
fn a_changed_witness_is_rejected() {
    let original = plain().read_json(JSON)["evidence"][1]["position"].as_str().unwrap().to_owned();
    let flipped = original.match_indices(['#', '.']).map(|(at, symbol)| {
        format!(
            "{}{}{}",
            &original[..at],
            if symbol == "#" { "." } else { "#" },
            &original[at + 1..]
        )
    });
    // With six tokens: terminal, an ult, open, a penult of another board. Then a penult with eight.
    let others = [
        "####/##../..../....",
        "###./###./..../....",
        "##../##../..../..##",
        "...###/###.../......",
        "##../#.#./.#.#/..##",
    ];
    for position in flipped.chain(others.map(String::from)) {
        let run = verify_with("/evidence/1/position", json!(position)).exits(1);
        assert_eq!(run.numbers("unknown"), [6], "{position}");
    }
    assert_eq!(verify_with("/evidence/1/tokens", json!(5)).exits(1).numbers("feasible"), [7, 8]);
}

#[test]
fn a_changed_size_is_rejected() {
    for (rows, cols) in [(4, 5), (5, 4), (5, 5), (2, 8)] {
        let run = verify_edited(&plain(), |json| {
            (json["claim"]["rows"], json["claim"]["cols"]) = (json!(rows), json!(cols));
        });
        assert_eq!(run.exits(1).numbers("unknown"), Vec::from_iter(0..=16));
    }
    verify_with("/claim/rows", json!(3)).is_refused("does not fit");
    verify_with("/claim/rows", json!(33)).is_refused("from 1 to 32");
}

#[test]
fn a_changed_range_is_rejected() {
    let widened = verify_edited(&plain(), |json| {
        json["evidence"][0]["tokens"]["max"] = json!(6);
        list(json, "/evidence").remove(1);
    });
    assert_lower_bound_is_lost(widened, 1);
    assert_eq!(
        verify_with("/evidence/4/tokens/min", json!(8)).exits(1).numbers("infeasible"),
        [0, 1, 2, 3, 4, 5]
    );
    verify_with("/evidence/0/tokens/min", json!(6)).is_refused("reversed");
    verify_with("/evidence/4/tokens/max", json!(u64::MAX)).is_refused("does not fit");
    verify_with("/claim/tokens", json!([])).is_refused("no token count");
}

#[test]
fn a_changed_encoding_parameter_is_rejected() {
    for (parameter, value) in
        [("counter", "lines"), ("symmetry", "none"), ("symmetry", "lex-leader")]
    {
        assert_lower_bound_is_lost(
            verify_with(&format!("/evidence/0/encoding/{parameter}"), json!(value)),
            1,
        );
    }
    verify_with("/evidence/0/encoding/symmetry", json!("both"))
        .is_refused("unknown variant `both`");
}

#[test]
fn swapped_proofs_are_rejected() {
    for (sandbox, other) in [(plain(), 1), (cubed(), 1)] {
        let proofs = sandbox.proofs("c");
        let (first, second) = (fs::read(&proofs[0]).unwrap(), fs::read(&proofs[other]).unwrap());
        fs::write(&proofs[0], second).unwrap();
        fs::write(&proofs[other], first).unwrap();
        assert_lower_bound_is_lost(sandbox.run("verify c --json"), 1);
        assert!(!sandbox.run("verify c").stdout.contains("Theorem"));
    }
}

#[test]
fn a_proof_that_is_cut_short_or_damaged_is_rejected() {
    let sandbox = plain();
    let path = &sandbox.proofs("c")[0];
    let whole = fs::read(path).unwrap();
    let steps = zstd::decode_all(whole.as_slice()).unwrap();
    let mut damaged = whole.clone();
    damaged[whole.len() / 2] ^= 1;
    let cut_after_packing =
        [0, 3, whole.len() / 2, whole.len() - 1].map(|length| whole[..length].to_vec());
    let cut_before_packing = [0, steps.len() / 2, steps.len() - 1]
        .map(|length| zstd::encode_all(&steps[..length], 1).unwrap());
    for bytes in cut_after_packing.into_iter().chain(cut_before_packing).chain([damaged]) {
        fs::write(path, bytes).unwrap();
        assert_lower_bound_is_lost(sandbox.run("verify c --json"), 1);
    }
}

#[test]
fn a_proof_path_may_not_leave_the_folder() {
    let sandbox = plain();
    let outside = sandbox.path("outside.lrat.zst");
    fs::copy(&sandbox.proofs("c")[0], &outside).unwrap();
    for path in [
        "../outside.lrat.zst",
        "..\\outside.lrat.zst",
        outside.to_str().unwrap(),
        "a/../../outside.lrat.zst",
        "",
        "certificate.json",
    ] {
        verify_edited(&sandbox, |json| json["evidence"][0]["cubes"][0]["proof"] = json!(path))
            .is_refused("must lie in the certificate's folder");
    }
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(&outside, sandbox.path("c/link.lrat.zst")).unwrap();
        assert_lower_bound_is_lost(
            verify_edited(&sandbox, |json| {
                json["evidence"][0]["cubes"][0]["proof"] = json!("link.lrat.zst");
            }),
            1,
        );
    }
}

#[test]
fn evidence_that_is_missing_makes_its_counts_unknown() {
    let sandbox = plain();
    fs::remove_file(&sandbox.proofs("c")[0]).unwrap();
    assert_lower_bound_is_lost(sandbox.run("verify c --json"), 3);
    assert_lower_bound_is_lost(
        verify_edited(&plain(), |json| drop(list(json, "/evidence").remove(0))),
        3,
    );
    assert_lower_bound_is_lost(verify_with("/evidence/0/cubes", json!([])), 3);

    let run = verify_edited(&plain(), |json| drop(list(json, "/evidence").remove(2))).exits(3);
    assert_eq!((run.numbers("unknown"), &run.json()["interval"]), (vec![7], &json!(null)));
}

#[test]
fn a_rejection_takes_precedence_over_missing_evidence() {
    let sandbox = plain();
    fs::remove_file(&sandbox.proofs("c")[0]).unwrap();
    verify_edited(&sandbox, |json| json["evidence"][2]["tokens"] = json!(8)).exits(1);
}

#[test]
fn every_cube_is_needed_and_none_can_stand_for_another() {
    let count = cubed().read_json(JSON)["evidence"][0]["cubes"].as_array().unwrap().len();
    assert!(count > 2);
    for index in 0..count {
        let edit = |change: &dyn Fn(&mut Vec<Value>)| {
            verify_edited(&cubed(), |json| change(list(json, "/evidence/0/cubes")))
        };
        assert_lower_bound_is_lost(edit(&|cubes| drop(cubes.remove(index))), 3);
        assert_lower_bound_is_lost(
            edit(&|cubes| cubes[index] = cubes[(index + 1) % count].clone()),
            3,
        );
        assert_lower_bound_is_lost(edit(&|cubes| cubes[index]["proof"] = json!(null)), 3);
        assert_lower_bound_is_lost(edit(&|cubes| cubes[index]["literals"] = json!([])), 1);
        assert_lower_bound_is_lost(
            edit(&|cubes| cubes[index]["literals"][0] = json!(2_000_000)),
            1,
        );
    }
}

#[test]
fn cubes_of_two_formulas_do_not_add_up() {
    let run = verify_edited(&cubed(), |json| {
        let mut twin = json["evidence"][0].clone();
        twin["cubes"] = json!([list(json, "/evidence/0/cubes").pop()]);
        list(json, "/evidence").push(twin);
    });
    assert_lower_bound_is_lost(run, 3);
}

#[test]
fn unknown_versions_are_named() {
    verify_with("/version", json!(2)).is_refused("unknown format version 2");
    verify_with(
        "/evidence/0/encoding",
        json!({"name": "tak-elimination", "version": 99, "new": 1}),
    )
    .is_refused("unknown encoding version");
    verify_with("/evidence/0/encoding/name", json!("textbook")).is_refused("unknown encoding");
    verify_with("/format", json!("other")).is_refused("expected the format");
}

#[test]
fn unknown_kinds_and_fields_are_refused() {
    verify_with("/claim/kind", json!("hunch")).is_refused("unknown variant `hunch`");
    verify_with("/evidence/0/kind", json!("oracle")).is_refused("unknown variant `oracle`");
    let objects = [
        "",
        "/claim",
        "/claim/constraints",
        "/evidence/0",
        "/evidence/0/encoding",
        "/evidence/0/tokens",
        "/evidence/0/cubes/0",
        "/evidence/1",
    ];
    for object in objects {
        verify_edited(&plain(), |json| {
            json.pointer_mut(object).unwrap()["state"] = json!("Accepted");
        })
        .is_refused("unknown field `state`");
    }
}

#[test]
fn a_field_may_not_have_two_values() {
    let sandbox = plain();
    let text = fs::read_to_string(sandbox.path(JSON)).unwrap();
    fs::write(sandbox.path(JSON), text.replace("\"rows\": 4", "\"rows\": 9, \"rows\": 4")).unwrap();
    sandbox.run("verify c").is_refused("duplicate field `rows`");
}

#[test]
fn a_list_may_not_stand_for_an_object() {
    verify_with("/claim/tokens/0", json!([0, 16]))
        .is_refused("a list stands where an object should");
    verify_with("/claim/constraints", json!([])).is_refused("corrupt");
}

#[test]
fn absent_evidence_is_reported_even_if_the_claim_does_not_need_it() {
    let sandbox = plain();
    fs::remove_file(&sandbox.proofs("c")[0]).unwrap();
    let run =
        verify_edited(&sandbox, |json| json["claim"]["tokens"] = json!([{"min": 6, "max": 8}]))
            .exits(3);
    assert_eq!(run.numbers("feasible"), [6, 7, 8]);
    sandbox.run("verify c").prints("some of the evidence is absent");
}

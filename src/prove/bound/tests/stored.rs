//! A stored certificate with the flows of `tak-bound`.
//!
//! Its proofs are too large to keep, and so are most of its patterns. It has those with the least charges.

use std::collections::HashMap;
use std::fs::{self, File};

use itertools::{Itertools, iproduct};
use serde_json::{Value, json};

use crate::kernel::bound::flows::SIDES;
use crate::kernel::bound::flows::layout::{CASES, Layout};
use crate::kernel::certificate::read::FILE_NAME;
use crate::prove::bound::bound;
use crate::report::verify;
use crate::runtime::options::Options;

type Change = fn(&mut Value);

fn stored(change: Change) -> tempfile::TempDir {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/frozen/bound-1/certificate.json.zst");
    let mut json =
        serde_json::from_slice(&zstd::decode_all(File::open(path).unwrap()).unwrap()).unwrap();
    change(&mut json);
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(FILE_NAME), json.to_string()).unwrap();
    folder
}

fn outcome(change: Change) -> String {
    let verified = verify(stored(change).path(), &Options::default());
    verified.map_or_else(|error| error.to_string(), |verified| verified.to_string())
}

fn flows(json: &mut Value) -> &mut Value {
    json["evidence"].as_array_mut().unwrap().last_mut().unwrap()
}

#[test]
fn its_flows_are_accepted_for_their_gap_and_no_less() {
    assert!(outcome(|_| {}).starts_with("Incomplete. It is not shown that for every n ≠ 5"));
    assert!(
        outcome(|json| json["claim"]["gap"] = 3.into()).contains("a gap of 4 tokens, and not 3")
    );
}

#[test]
fn changed_flows_are_rejected() {
    let changes: [(Change, &str); 8] = [
        (|json| flows(json)["tables"] = json!([]), "falls behind"),
        (|json| _ = flows(json)["lists"].as_array_mut().unwrap().pop(), "has no list"),
        (|json| flows(json)["lists"][0]["patterns"] = json!([]), "no pattern"),
        (|json| flows(json)["lists"][0]["patterns"][0] = json!("###"), "expected a pattern"),
        (|json| flows(json)["lists"][1] = flows(json)["lists"][0].clone(), "two lists"),
        (|json| flows(json)["tables"][0]["flows"][0][1] = json!(0.5), "corrupt"),
        (|json| flows(json)["tables"][1] = flows(json)["tables"][0].clone(), "without repeats"),
        (
            |json| _ = json["claim"].as_object_mut().unwrap().remove("gap"),
            "unknown variant `flows`",
        ),
    ];
    for (change, words) in changes {
        assert!(outcome(change).contains(words), "{}", outcome(change));
    }
}

#[test]
fn bound_leaves_it_alone() {
    let error = bound(stored(|_| {}).path(), &Options::default()).unwrap_err().to_string();
    assert!(error.contains("with a gap of 4; choose another folder"), "{error}");
}

/// The page proves this for every n.
#[test]
fn from_16_on_each_kind_of_window_is_counted_by_a_quadratic() {
    for (case, first) in iproduct!(CASES, [SIDES.end() - 5, SIDES.end() - 4]) {
        let counts = |side| Layout { side, case }.windows().map(|(_, kind)| kind).counts();
        let boards: Vec<HashMap<_, _>> = (first..first + 14).step_by(2).map(counts).collect();
        for kind in boards.iter().flat_map(HashMap::keys).unique() {
            let counts = boards.iter().map(|board| board.get(kind).copied().unwrap_or(0));
            assert!(counts.tuple_windows().all(|(a, b, c, d)| a + 3 * c == d + 3 * b), "{kind:?}");
        }
    }
}

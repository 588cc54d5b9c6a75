//! No change to a family makes it prove more.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use super::MADE;
use crate::kernel::certificate::read::FILE_NAME;
use crate::report::verify;
use crate::runtime::options::Options;

/// It keeps only the lists and the family with this side, and gives the error or the rejections.
fn outcome(side: usize, change: impl FnOnce(&mut Value, &Path)) -> String {
    let folder = MADE.files.copy();
    let path = folder.path().join(FILE_NAME);
    let mut json: Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
    let evidence = json["evidence"].as_array_mut().unwrap();
    evidence.retain(|it| it["kind"] == "patterns" || it["kind"] == "family" && it["side"] == side);
    let file = folder.path().join(evidence[0]["cubes"][0]["proof"].as_str().unwrap());
    change(&mut json, &file);
    fs::write(&path, json.to_string()).unwrap();
    let verified = verify(folder.path(), &Options::default());
    verified.map_or_else(|error| error.to_string(), |verified| verified.rejected().join("\n"))
}

#[test]
fn flows_count_only_for_their_own_gap_side_and_case() {
    let changes = [
        (13, "gap", json!(3), ""),
        (13, "classes", json!("2200"), "the case 2200 on the sides 13 + 6k fails"),
        (15, "side", json!(12), "the case 2011 on the sides 12 + 6k fails"),
        (13, "side", json!(19), "a side from 10 to 15"),
        (13, "side", json!(7), "a side from 10 to 15"),
        (13, "classes", json!("0022"), "a case of a square board"),
        (13, "gap", json!(41), "at most 40"),
        (13, "gap", json!(-1), "corrupt"),
        (13, "encoding", json!({"name": "tak-flows", "version": 1}), "not sound"),
    ];
    for (side, field, value, words) in changes {
        let outcome = outcome(side, |json, _| json["evidence"][0][field] = value);
        assert!(outcome.contains(words) && outcome.is_empty() == words.is_empty(), "{outcome}");
    }
}

#[test]
fn flows_count_only_for_their_own_half() {
    let changes = [
        (13, json!([1]), "fails"),
        (15, json!([1]), "fails"),
        (15, json!([]), "fails"),
        (15, json!([2]), "only on the variable 1"),
        (15, json!([-1, 1]), "only on the variable 1"),
    ];
    for (side, literals, words) in changes {
        let outcome = outcome(side, |json, _| {
            let cubes = json["evidence"][0]["cubes"].as_array_mut().unwrap();
            cubes.retain(|cube| cube["literals"] != json!([1]));
            cubes[0]["literals"] = literals;
        });
        assert!(outcome.contains(words), "{outcome}");
    }
}

#[test]
fn a_family_serves_no_claim_that_names_a_gap() {
    assert!(
        outcome(13, |json, _| json["claim"]["gap"] = 0.into()).contains("unknown variant `family`")
    );
}

/// The first boards would not notice it, since they have a margin of about a token.
#[test]
fn flows_that_lose_the_least_bit_on_each_lap_are_rejected() {
    let outcome = outcome(13, |_, file| {
        let mut bytes = zstd::decode_all(&fs::read(file).unwrap()[..]).unwrap();
        let euler = i32::from_le_bytes(bytes[..4].try_into().unwrap());
        bytes[..4].copy_from_slice(&(euler + 1).to_le_bytes());
        fs::write(file, zstd::encode_all(&bytes[..], 1).unwrap()).unwrap();
    });
    assert!(outcome.contains("fall behind as the board grows"), "{outcome}");
}

/// The first table is at the top left corner, and each board has one such pair.
#[test]
fn flows_that_lose_a_constant_leave_a_gap() {
    let outcome = outcome(13, |_, file| {
        let mut bytes = zstd::decode_all(&fs::read(file).unwrap()[..]).unwrap();
        bytes[4..8].copy_from_slice(&(1_i32 << 20).to_le_bytes());
        bytes[8..12].copy_from_slice(&(-1_i32 << 20).to_le_bytes());
        fs::write(file, zstd::encode_all(&bytes[..], 1).unwrap()).unwrap();
    });
    assert!(outcome.contains("its flows leave a gap of"), "{outcome}");
}

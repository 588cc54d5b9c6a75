//! No change to the evidence makes it prove more.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use super::{FEWEST, copy};
use crate::kernel::{Result, Verdict};
use crate::report::{Verified, verify};
use crate::runtime::options::Options;

/// With the words of the message that it must cause.
type Change<T> = (fn(&mut T), &'static str);

fn edit_all(folder: &Path, change: impl FnOnce(&mut Value)) {
    let path = folder.join("certificate.json");
    let mut json = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
    change(&mut json);
    fs::write(path, json.to_string()).unwrap();
}

pub(super) fn edit(folder: &Path, change: impl FnOnce(&mut Vec<Value>)) {
    edit_all(folder, |json| change(json["evidence"].as_array_mut().unwrap()));
}

fn item<'a>(evidence: &'a mut [Value], field: &str, value: &str) -> &'a mut Value {
    evidence.iter_mut().find(|item| item[field] == value).unwrap()
}

fn after(change: impl FnOnce(&mut Vec<Value>)) -> Result<Verified> {
    let folder = copy();
    edit(folder.path(), change);
    verify(folder.path(), &Options::default())
}

/// Nothing is refuted, and one of the rejections has these words.
fn assert_fails(verified: &Verified, words: &str) {
    assert_eq!(verified.spectrum().unwrap().infeasible(), [0; 0]);
    assert!(verified.rejected().iter().any(|reason| reason.contains(words)), "{verified}");
}

#[test]
fn the_claim_cannot_be_raised_to_the_count_of_the_spiral() {
    let raised = after(|evidence| {
        evidence.retain(|item| item["kind"] != "witness");
        let cases = evidence.iter_mut().filter(|item| item["kind"] == "case");
        cases.for_each(|case| case["tokens"]["max"] = FEWEST.into());
    });
    assert_fails(&raised.unwrap(), "show only that there are at least 42 tokens");
}

#[test]
fn every_part_is_needed() {
    let changes: [fn(&mut Vec<Value>); 5] = [
        |evidence| evidence.retain(|item| item["classes"] != "1111"),
        |evidence| evidence.retain(|item| item["kind"] != "corner"),
        |evidence| evidence.retain(|item| item["window"]["sides"] != json!(["left"])),
        |evidence| item(evidence, "classes", "2011")["tokens"]["max"] = 30.into(),
        |evidence| item(evidence, "classes", "2110")["cubes"][0]["literals"] = json!([45]),
    ];
    for change in changes {
        let verified = after(change).unwrap();
        assert_eq!(
            (verified.verdict(), verified.spectrum().unwrap().infeasible()),
            (Verdict::Incomplete, vec![])
        );
    }
}

#[test]
fn flows_count_only_for_their_own_case_cube_and_lists() {
    let swapped = after(|evidence| {
        item(evidence, "classes", "2020")["cubes"] =
            item(evidence, "classes", "1111")["cubes"].clone();
        item(evidence, "classes", "2200")["cubes"][0]["literals"] = json!([101]);
        item(evidence, "classes", "2011")["cubes"][0]["literals"] = json!([45, -45]);
    });
    for words in ["case 2020 fails: its flows show only", "no cell", "without a pattern"] {
        assert_fails(swapped.as_ref().unwrap(), words);
    }
    let shortened = after(|evidence| {
        item(evidence, "kind", "patterns")["lists"][0]["patterns"]
            .as_array_mut()
            .unwrap()
            .remove(0);
    });
    assert_fails(&shortened.unwrap(), "for the window 3x3-right fails");
}

#[test]
fn a_changed_file_of_flows_fails() {
    let changes: [Change<Vec<u8>>; 5] = [
        (|bytes| bytes[..4].fill(0), "show only"),
        (|bytes| bytes[4..8].copy_from_slice(&i32::MIN.to_le_bytes()), "show only"),
        (|bytes| bytes.truncate(bytes.len() - 4), "ends too soon"),
        (|bytes| bytes.extend([0; 4]), "goes on after"),
        (|bytes| bytes[4..].fill(0x7f), "known keys"),
    ];
    let folder = copy();
    let files = folder.path().read_dir().unwrap().map(|entry| entry.unwrap().path());
    let files: Vec<_> =
        files.filter(|path| path.to_string_lossy().ends_with(".flows.zst")).collect();
    for (path, (change, _)) in files.iter().zip(changes) {
        let mut bytes = zstd::decode_all(&fs::read(path).unwrap()[..]).unwrap();
        change(&mut bytes);
        fs::write(path, zstd::encode_all(&bytes[..], 1).unwrap()).unwrap();
    }
    let verified = verify(folder.path(), &Options::default()).unwrap();
    assert_eq!(verified.rejected().len(), 5);
    for (_, words) in changes {
        assert_fails(&verified, words);
    }
}

#[test]
fn a_case_is_read_only_for_a_range_from_zero_on_a_large_tak_board() {
    let changes: [Change<Value>; 7] = [
        (|json| json["claim"]["game"] = "hex".into(), "on a Tak board"),
        (|json| json["claim"]["play"] = "misere".into(), "on a Tak board"),
        (|json| json["claim"]["rows"] = 9.into(), "on a Tak board"),
        (|json| json["claim"]["rows"] = 33.into(), "on a Tak board"),
        (|json| json["evidence"][0]["tokens"]["min"] = 1.into(), "a range from 0"),
        (|json| json["evidence"][0]["classes"] = "0000".into(), "no case"),
        (|json| json["evidence"][0]["encoding"]["name"] = "tak-bound".into(), "not sound"),
    ];
    for (change, words) in changes {
        let folder = copy();
        edit_all(folder.path(), change);
        let error = verify(folder.path(), &Options::default()).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}

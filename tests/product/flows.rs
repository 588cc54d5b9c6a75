//! `prove --method`. The flows themselves are tested with the library, which makes them only once.

use serde_json::json;

use crate::support::Sandbox;

#[test]
fn flows_are_refused_where_they_do_not_apply() {
    let sandbox = Sandbox::new();
    for board in ["tak 9", "tak 9x20", "hex 12", "tak 12 --play misere"] {
        sandbox.run(&format!("prove {board} --method flows")).is_refused("sides are 10 or more");
    }
    sandbox.run("prove tak 12 --method flows --no-symmetry-breaking").is_refused("up to symmetry");
    sandbox.run("prove tak 12 --method simplex").is_refused("flows");
    assert!(sandbox.contents(".").is_empty());
}

/// Its proofs and most of its patterns are too large to keep.
#[test]
fn a_stored_certificate_of_flows_opens_and_names_what_it_lacks() {
    let sandbox = Sandbox::with_certificate("tests/frozen/flows-1");
    let result = sandbox.run("verify c --json").exits(3).json();
    let refutation = json!({
        "tokens": {"min": 0, "max": 41}, "proved": false, "symmetry_breaking": true,
        "cubes": 14, "cubes_checked": 0, "proofs_absent": 14, "bytes": 0, "flows": true,
    });
    assert_eq!((&result["feasible"], &result["refutations"]), (&json!([42]), &json!([refutation])));
}

//! No part of the certificate can be changed or left out.

use serde_json::{Value, json};

use super::{MADE, copy, flows};
use crate::kernel::bound::flows::Flows;
use crate::kernel::bound::flows::charge::UNIT;
use crate::kernel::certificate::read::FILE_NAME;
use crate::kernel::{Checked, Claim, Exhibit, Goal, Instance, Judgement, Local, Verdict, Witness};
use crate::report::verify;
use crate::runtime::options::Options;

fn refusal(gap: usize, change: impl FnOnce(&mut Flows)) -> String {
    let mut changed = Flows { lists: flows().lists.clone(), tables: flows().tables.clone() };
    change(&mut changed);
    Witness::check(&Claim::Bound(gap), Exhibit::Flows(changed.into()), &()).unwrap_err()
}

#[test]
fn changed_flows_are_rejected() {
    assert_eq!(refusal(3, |_| {}), "they leave a gap of 4 tokens, and not 3");
    assert!(refusal(1000, |flows| flows.tables.clear()).contains("falls behind"));
    assert!(refusal(1000, |flows| _ = flows.lists.pop_last()).contains("has no list"));
    assert!(
        refusal(1000, |flows| *flows.lists.first_entry().unwrap().get_mut() = [].into())
            .contains("no pattern")
    );
    // One unit in the stripes would cost little on the boards that are added up, but ever more beyond.
    let nudge = |flows: &mut Flows| {
        let table = flows.tables.get_mut("[3,4][1,0][3,4][1,-1]----").unwrap();
        table
            .iter_mut()
            .filter(|(shared, _)| shared.starts_with(b"#..#"))
            .for_each(|(_, flow)| *flow += i32::try_from(UNIT).unwrap());
        *table.entry(b"#..##..#".as_slice().into()).or_default() += 1;
    };
    assert!(refusal(1000, nudge).contains("falls behind"));
}

#[test]
fn without_any_one_item_it_is_incomplete() {
    let verdict = |change: &dyn Fn(&mut crate::kernel::Certificate)| {
        let mut certificate = MADE.certificate.clone();
        change(&mut certificate);
        Judgement::new(&certificate, Vec::new()).verdict()
    };
    assert_eq!(verdict(&|_| {}), Verdict::Proved);
    assert_eq!(verdict(&|certificate| certificate.witnesses.clear()), Verdict::Incomplete);
    assert_eq!(verdict(&|certificate| certificate.claim = Claim::Bound(3)), Verdict::Incomplete);
    for index in 0..MADE.certificate.refutations.len() {
        assert_eq!(
            verdict(&|certificate| _ = certificate.refutations.remove(index)),
            Verdict::Incomplete
        );
        assert_eq!(
            verdict(&|certificate| certificate.refutations[index].cubes.clear()),
            Verdict::Incomplete
        );
    }
}

#[test]
fn a_proof_fails_for_a_list_with_another_pattern_in_place_of_one() {
    let folder = copy();
    for refutation in &MADE.certificate.refutations {
        let Goal::Local(Local::Unlisted(window, patterns)) = refutation.obligation.goal() else {
            continue;
        };
        let mut changed = patterns.to_vec();
        changed[patterns.len() / 2] = changed[0].clone();
        let instance =
            Instance::new(&refutation.obligation.with_lists(&[(*window, changed.into())].into()));
        let file = folder.path().join(refutation.cubes[0].proof.as_ref().unwrap());
        assert!(matches!(instance.check(&file, &[], &()), Ok(Checked::Rejected(_))), "{window}");
    }
}

#[test]
fn a_changed_file_proves_nothing() {
    let folder = copy();
    let path = folder.path().join(FILE_NAME);
    let original: Value = serde_json::from_slice(&std::fs::read(&path).unwrap()).unwrap();
    let outcome = |change: &dyn Fn(&mut Vec<Value>)| {
        let mut changed = original.clone();
        change(changed["evidence"].as_array_mut().unwrap());
        std::fs::write(&path, changed.to_string()).unwrap();
        verify(folder.path(), &Options::default())
            .map_or_else(|error| error.to_string(), |verified| verified.rejected().join("\n"))
    };
    let last = original["evidence"].as_array().unwrap().len() - 1;
    let at_once = |items: &mut Vec<Value>| {
        items[last]["lists"][0]["patterns"].as_array_mut().unwrap().remove(0);
        items.iter_mut().find(|item| item["side"] == 9).unwrap()["side"] = json!(8);
        let other = items.iter().find(|item| item["side"] == 7).unwrap()["cubes"].clone();
        items.iter_mut().find(|item| item["side"].is_null() && item["window"].is_null()).unwrap()
            ["cubes"] = other;
    };
    let rejected = outcome(&at_once);
    for part in ["for the window 3x3 fails", "for 0..30 tokens fails", "for the corner cases fails"]
    {
        assert!(rejected.contains(part), "{rejected}");
    }
    assert!(
        outcome(&|items| items[last]["lists"][0]["patterns"][0] = json!("###"))
            .contains("expected a pattern")
    );
    assert!(
        outcome(&|items| items[last]["lists"][1] = items[last]["lists"][0].clone())
            .contains("two lists")
    );
    assert!(
        outcome(&|items| items[last]["tables"][0]["flows"][0][1] = json!(0.5)).contains("corrupt")
    );
    let repeat = |items: &mut Vec<Value>| {
        let flows = &mut items[last]["tables"][0]["flows"];
        flows[1] = flows[0].clone();
    };
    assert!(outcome(&repeat).contains("without repeats"));
    assert!(outcome(&|items| items.push(items[last].clone())).contains("one item of flows"));
}

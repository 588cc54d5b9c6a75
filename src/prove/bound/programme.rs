//! The linear programme for the flows, as `scripts/find_flows.py` reads it.

use std::collections::{BTreeSet, HashMap, HashSet};

use itertools::Itertools;
use serde_json::{Value, json};

use super::image::picked;
use super::unknowns::{Unknowns, patterns};
use crate::kernel::Lists;
use crate::kernel::bound::flows::charge::{UNIT, View};
use crate::kernel::bound::flows::layout::Kind;
use crate::kernel::bound::flows::layouts;

/// Each of the `kinds` has `rows`: a pattern's charge, and then the signed numbers of the unknowns that are
/// added to it. A kind that grows more common with n must end with its `least`. Each of the `boards` has
/// a `side`, and counts its `kinds`.
pub(super) fn json(lists: &Lists, unknowns: &Unknowns) -> Value {
    let boards = layouts()
        .map(|layout| (layout, layout.windows().map(|(_, kind)| kind).counts()))
        .collect_vec();
    let mut growing = HashSet::new();
    for boards in boards.chunk_by(|(a, _), (b, _)| a.case == b.case) {
        for ((_, larger), (_, smaller)) in
            boards.iter().rev().zip(boards.iter().rev().skip(2)).take(2)
        {
            growing.extend(larger.keys().filter(|&kind| larger.get(kind) > smaller.get(kind)));
        }
    }
    let (mut numbers, mut kinds) = (HashMap::new(), Vec::new());
    for kind in boards.iter().flat_map(|(_, kinds)| kinds.keys()).sorted().dedup() {
        // Mirror images have the same rows.
        let entry = (growing.contains(kind).then(|| share(kind)), rows(lists, unknowns, kind));
        numbers.insert(kind, kinds.iter().position(|known| *known == entry).unwrap_or(kinds.len()));
        kinds.extend((numbers[kind] == kinds.len()).then_some(entry));
    }
    let boards = boards.iter().map(|(layout, counts)| {
        let counts =
            counts.iter().map(|(kind, &count)| [numbers[kind], count]).sorted().collect_vec();
        json!({"side": layout.side, "case": layout.case, "kinds": counts})
    });
    let kinds: Value =
        kinds.iter().map(|(least, rows)| json!({"least": least, "rows": rows})).collect();
    json!({"unit": UNIT, "unknowns": unknowns.count, "kinds": kinds, "boards": Value::from_iter(boards)})
}

/// What a window ends with far from the corners: along a side, 3 less its class, and elsewhere nothing.
fn share(kind: &Kind) -> i64 {
    let along_side: i64 = kind.classes.iter().flatten().map(|&class| 3 - i64::from(class)).sum();
    if kind.window.rows * kind.window.cols == 9 { UNIT * along_side } else { 0 }
}

fn rows(lists: &Lists, unknowns: &Unknowns, kind: &Kind) -> BTreeSet<Vec<i64>> {
    let row = |pattern: &str| {
        let flows = kind.links.iter().filter_map(|link| {
            Some(
                link.sign
                    * unknowns.numbers[&link.table]
                        .get(&picked(pattern.as_bytes(), &link.slots))?,
            )
        });
        [View::new(kind, pattern).charge()].into_iter().chain(flows.sorted()).collect()
    };
    patterns(lists, kind).map(row).collect()
}

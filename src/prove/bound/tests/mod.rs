//! The certificate of the bound: made once, then held against real penults, and tampered with.

mod real_penults;
mod tampering;

use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use itertools::{Itertools, iproduct};

use super::*;
use crate::figures::{Table, TableFormat};
use crate::kernel::bound::flows::SIDES;
use crate::kernel::bound::flows::layout::{CASES, Layout};
use crate::kernel::tests::snapshot::Snapshot;
use crate::kernel::{Board, Certificate, Game, Judgement, Verdict, certificate};
use crate::report::{Verified, verify};
use crate::runtime::options::Event;
use crate::store::NOTES_FILE;
use crate::tak::{ConstructOptions, construct};

struct Made {
    /// After each of two stops.
    notes: [Vec<String>; 2],
    files: Snapshot,
    /// As the kernel has read and checked it.
    certificate: Certificate,
    judgement: Judgement,
}

/// Runs `bound` until so many windows are listed, and gives the lines of its notes.
fn notes_after(windows: usize, folder: &Path) -> Vec<String> {
    let mut options = Options::default();
    let stop = options.stop.clone();
    options.observer = Some(Arc::new(move |event| {
        if matches!(event, Event::Progress { unit: "windows", done, .. } if *done >= windows) {
            stop.request();
        }
    }));
    let stopped = bound(folder, &BoundOptions::default(), &options);
    assert!(matches!(stopped, Err(Error::Stopped("the patterns were listed"))), "{stopped:?}");
    let notes = std::fs::read_to_string(folder.join(NOTES_FILE)).unwrap();
    notes.lines().skip(1).map_into().collect()
}

/// It is stopped twice on the way, so every test here also rests on resuming.
static MADE: LazyLock<Made> = LazyLock::new(|| {
    let (folder, options) = (tempfile::tempdir().unwrap(), Options::default());
    let notes = [1, 2].map(|windows| notes_after(windows, folder.path()));
    assert_eq!(bound(folder.path(), &BoundOptions::default(), &options).unwrap().gap(), Some(4));
    let (certificate, judgement) =
        options.on_threads(|| certificate::verify(folder.path(), &())).unwrap().unwrap();
    let files = Snapshot::of(folder.path());
    Made { notes, files, certificate, judgement }
});

fn flows() -> &'static Flows {
    MADE.certificate.accepted().find_map(Exhibit::flows).unwrap()
}

fn copy() -> tempfile::TempDir {
    MADE.files.copy()
}

#[test]
fn it_is_proved_with_a_gap_of_four_and_says_what_it_rests_on() {
    let verified = Verified::new(MADE.judgement.clone());
    let (text, json) = (verified.to_string(), serde_json::to_value(&verified).unwrap());
    assert_eq!((verified.verdict(), &json["gap"]), (Verdict::Proved, &4.into()));
    assert!(text.starts_with(
        "Theorem. For every n ≠ 5, an n×n Tak penult has at least ⌊(n − 2)(n + 6)/3⌋ − 4 blue"
    ));
    assert!(text.contains("written proof"));
}

#[test]
fn a_second_run_supplies_what_is_missing() {
    let (folder, options) = (copy(), Options::default());
    let (lost, bytes) =
        MADE.files.0.iter().find(|(name, _)| name.to_string_lossy().starts_with("corner")).unwrap();
    std::fs::remove_file(folder.path().join(lost)).unwrap();
    assert_eq!(bound(folder.path(), &BoundOptions::default(), &options).unwrap().gap(), Some(4));
    assert!(std::fs::read(folder.path().join(lost)).unwrap() == *bytes);
}

#[test]
fn the_patterns_that_were_listed_before_a_stop_are_not_listed_again() {
    let [first, second] = &MADE.notes;
    assert!(!first.is_empty() && second.len() > first.len() && second.starts_with(first));
    assert!(second.iter().map(|line| line.split(' ').next()).all_unique());
    assert!(MADE.files.0.iter().all(|(name, _)| name != NOTES_FILE));
}

#[test]
fn a_note_that_was_cut_short_is_made_again() {
    let folder = tempfile::tempdir().unwrap();
    let recall = |key, fresh: &str| {
        let list = || Ok(fresh.split(' ').map_into().collect());
        Notes::open(folder.path()).unwrap().recall_or(key, list).unwrap().join(" ")
    };
    assert_eq!([recall("a", "## #e"), recall("b", "e# ee")], ["## #e", "e# ee"]);
    let file = File::options().write(true).open(folder.path().join(NOTES_FILE)).unwrap();
    file.set_len(file.metadata().unwrap().len() - 10).unwrap();
    assert_eq!([recall("a", "++"), recall("b", "++"), recall("b", "..")], ["## #e", "++", "++"]);
}

#[test]
fn flows_from_a_file_resume_with_the_lists_and_proofs_that_are_there() {
    let (folder, mut options) = (copy(), Options::default());
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, BUILT_IN).unwrap();
    options.observer = Some(Arc::new(|event| {
        let is_solving =
            matches!(event, Event::Progress { unit: "windows" | "formulas", total: 1.., .. });
        assert!(!is_solving, "{event:?}");
    }));
    let settings = BoundOptions { flows: Some(file.path().into()) };
    assert_eq!(bound(folder.path(), &settings, &options).unwrap().gap(), Some(4));
}

#[test]
fn a_table_uses_it_for_square_boards_of_tak_only() {
    let (mut table, options) = (Table::default(), Options::default());
    for (rows, cols) in [(5, 5), (100, 100), (100, 101)] {
        let folder = tempfile::tempdir().unwrap();
        let wanted =
            ConstructOptions { folder: Some(folder.path().into()), ..ConstructOptions::default() };
        construct(Board::tak(rows, cols), &wanted, &options).unwrap();
        table.add(&format!("{rows}x{cols}"), &verify(folder.path(), &options).unwrap()).unwrap();
    }
    let folder = tempfile::tempdir().unwrap();
    let tic =
        crate::kernel::Question::new(Board::new(Game::Tic, 7, 7).unwrap(), "35".parse().unwrap())
            .unwrap();
    table
        .add(
            "tic",
            &Verified::Spectrum(crate::prove::prove(&tic, folder.path(), &options).unwrap()),
        )
        .unwrap();
    let at_least = |table: &Table| {
        let rows = serde_json::to_value(table).unwrap();
        rows["results"]
            .as_array()
            .unwrap()
            .iter()
            .map(|row| row["min_at_least"].as_u64())
            .collect_vec()
    };

    let mut unfinished = MADE.certificate.clone();
    unfinished.refutations.pop();
    table.add("unfinished", &Verified::new(Judgement::new(&unfinished, Vec::new()))).unwrap();
    assert_eq!(at_least(&table), [None; 4]);
    assert!(!table.to_string().contains("written proof"));

    table.add("all", &Verified::new(MADE.judgement.clone())).unwrap();
    assert_eq!(at_least(&table), [None, Some(3458), None, None]);
    for format in [TableFormat::Text, TableFormat::Markdown, TableFormat::Latex] {
        assert!(table.render(format).unwrap().contains("written proof"));
    }
    assert!(table.to_string().contains("≥ 3458, ≤ 3462"));
    assert!(table.render(TableFormat::Csv).unwrap().contains("100x100 + all"));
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

#[test]
fn the_built_in_flows_meet_the_strict_rows_of_the_programme() {
    let (lists, values) = (&flows().lists, solution(None).unwrap());
    let programme = programme::json(lists, &Unknowns::new(lists));
    assert_eq!(programme["unknowns"], values.len());
    let strict = programme["kinds"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|kind| !kind["least"].is_null())
        .collect_vec();
    assert!(strict.len() > 5);
    for kind in strict {
        let rows: Vec<Vec<i64>> = serde_json::from_value(kind["rows"].clone()).unwrap();
        let flow = |number: &i64| {
            number.signum() * i64::from(values[usize::try_from(number.abs() - 1).unwrap()])
        };
        let least = rows.iter().map(|row| row[0] + row[1..].iter().map(flow).sum::<i64>()).min();
        assert!(least >= kind["least"].as_i64());
    }
}

//! Rows for programs, as CSV and JSON. `min` and `max` hold proved values and nothing else.

use itertools::Itertools;
use serde::{Serialize, Serializer};

use super::row::{Figure, Row};
use crate::figures::escape;
use crate::formats::results::about;
use crate::kernel::Span;

const HEADER: &str = "game,rows,cols,fix,invariant,status,\
    min,min_status,min_at_least,min_at_most,max,max_status,max_at_least,max_at_most,\
    witnessed,certificate";

/// Three more columns follow if any game is not one of the paper's.
pub(super) fn csv(rows: &[Row]) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    let has_others = rows.iter().any(|row| !row.setting.board().rules().is_of_paper());
    let header =
        HEADER.split(',').chain(["play", "title", "interval"].into_iter().filter(|_| has_others));
    writer.write_record(header).expect("memory can be written");
    for row in rows {
        let rules = row.setting.board().rules();
        let more = [rules.play().to_string(), rules.to_string(), row.is_interval.iter().join("")];
        let fields = fields(row)
            .into_iter()
            .chain(more.into_iter().filter(|_| has_others))
            .map(|field| escape::spreadsheet(&field));
        writer.write_record(fields).expect("each record is as long as the header");
    }
    String::from_utf8_lossy(&writer.into_inner().expect("memory can be written")).into_owned()
}

fn fields(row: &Row) -> Vec<String> {
    let (setting, board) = (&row.setting, row.setting.board());
    let mut fields = vec![
        board.rules().name().into(),
        board.rows().to_string(),
        board.cols().to_string(),
        setting.pattern().unwrap_or_default(),
        setting.invariants().iter().join(" "),
        row.standing.name().into(),
    ];
    for Figure { standing, exact, at_least, at_most } in [row.least, row.most] {
        let number = |number: Option<usize>| number.iter().join("");
        fields.extend([number(exact), standing.name().into(), number(at_least), number(at_most)]);
    }
    fields.extend([Span::runs(row.witnessed.iter().copied()).iter().join(" "), row.sources()]);
    fields
}

#[derive(Serialize)]
struct Object<'a> {
    status: &'static str,
    min: Option<usize>,
    min_status: &'static str,
    min_at_least: Option<usize>,
    min_at_most: Option<usize>,
    max: Option<usize>,
    max_status: &'static str,
    max_at_least: Option<usize>,
    max_at_most: Option<usize>,
    witnessed: &'a [usize],
    interval: Option<bool>,
    certificate: &'a str,
    rejected: &'a [String],
    bound: Option<&'a str>,
}

impl Serialize for Row {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let fields = Object {
            status: self.standing.name(),
            min: self.least.exact,
            min_status: self.least.standing.name(),
            min_at_least: self.least.at_least,
            min_at_most: self.least.at_most,
            max: self.most.exact,
            max_status: self.most.standing.name(),
            max_at_least: self.most.at_least,
            max_at_most: self.most.at_most,
            witnessed: &self.witnessed,
            interval: self.is_interval,
            certificate: &self.name,
            rejected: &self.rejected,
            bound: self.bound.as_deref(),
        };
        about("spectrum", &self.setting, fields).serialize(serializer)
    }
}

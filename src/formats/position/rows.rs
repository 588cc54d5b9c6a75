//! The lines of one position: rows of symbols, a spreadsheet, a table with bars, TPS, or dots and lines.

use itertools::Itertools;
use lazy_regex::regex_is_match;

use super::cell::{BARS, words};
use super::options::Notation;
use super::reader::{Read, Reader, fault};
use super::reading::{Reading, bounded};
use super::{dots, fields, labels, tps};

pub(super) fn read(reader: Reader, lines: &[&str]) -> Read<Reading> {
    let joints = joints(reader, lines);
    let rows = bounded(lines.iter().flat_map(|line| split(reader, joints, line)))?;
    if dots::are_in(reader, lines) {
        return dots::read(reader, &rows);
    } else if reader.notation == Some(Notation::Tps) {
        return tps::read(reader, &rows);
    } else if rows.len() == lines.len() && rows.iter().any(|row| is_rule(reader, row)) {
        return with_rules(reader, &rows, is_table(reader, lines));
    }
    let grid = |reader| fields::read(reader, &rows, rows.len() == lines.len(), None);
    let is_told = reader.is_literal() || reader.notation == Some(Notation::Frame);
    if is_told || !tps::has_form(&rows) || reader.rules.is_partisan() && rows.concat().contains('X')
    {
        return grid(reader);
    }
    let tps = tps::read(reader, &rows);
    let is_meant = !reader.rules.has_edges() && rows.concat().contains([',', 'x', '2']);
    let grid = grid(if tps.is_ok() { reader.literal() } else { reader });
    let mut ways = [
        (tps, "TPS, where x is an empty square (--notation tps)"),
        (grid, "a grid, where x is a token (--notation grid)"),
    ];
    ways.rotate_left(usize::from(!is_meant));
    reader.choose(rows[0], ways)
}

/// Whether bars are a frame or stand between cells. They join rows only on one line, or between whole rows.
pub(super) fn is_table(reader: Reader, lines: &[&str]) -> bool {
    let barred = || lines.iter().filter(|line| line.contains(BARS) && !is_rule(reader, line));
    let is_cell = |it: &str| {
        words(it).nth(1).is_none() && (reader.is_site(it.trim()) || !reader.is_plain(it))
    };
    let is_framed = |line: &&str| {
        let first = line.split(BARS).next().unwrap_or("").trim();
        first.is_empty() && !reader.rules.has_edges()
            || lines.len() > 1 && labels::number(first) > Some(2) && !reader.is_plain(first)
    };
    let has_cells =
        barred().next().is_some() && barred().flat_map(|it| it.split(BARS)).all(is_cell);
    !dots::are_in(reader, lines) && (barred().any(is_framed) || lines.len() > 1 && has_cells)
}

/// What may join rows on these lines.
pub(super) fn joints(reader: Reader, lines: &[&str]) -> &'static [char] {
    if is_table(reader, lines) || dots::are_in(reader, lines) { &['/'] } else { &['/', '|'] }
}

/// The rows on one line.
pub(super) fn split<'a>(
    reader: Reader,
    joints: &'static [char],
    line: &'a str,
) -> impl Iterator<Item = &'a str> + use<'a> {
    // A joint may end a line, except that a single column of dots starts and ends with an empty row.
    let is_column = reader.rules.has_edges() && line.trim_start().starts_with(joints);
    line.trim_end().strip_suffix(joints).filter(|_| !is_column).unwrap_or(line).split(joints)
}

/// Whether a line may be a rule, or a side of a frame. One of dashes alone may also be a row.
pub(super) fn is_rule(reader: Reader, line: &str) -> bool {
    !reader.rules.has_edges()
        && regex_is_match!(r"^[|│ \t]*([-_=+:\u{2500}-\u{257f}--│][|│ \t]*)+$", line)
}

fn with_rules(reader: Reader, lines: &[&str], is_table: bool) -> Read<Reading> {
    let others = lines.iter().filter(|line| !is_rule(reader, line)).join("\n").replace('│', "|");
    let has_dashes = others.contains(['-', '_']);
    let has_runs = regex_is_match!(r"[-_][^|\s]|[^|\s][-_]", &others);
    let may_be_row = |line: &str| {
        let is_cell_wide = line.contains(BARS) && (has_runs || !regex_is_match!("--|__", line));
        regex_is_match!(r"^[-_|│\s]*$", line) && (!is_table || is_cell_wide)
    };
    let without = |reader, is_dropped: &dyn Fn(usize) -> bool| {
        let is_dropped = |&index: &usize| {
            is_rule(reader, lines[index]) && (!may_be_row(lines[index]) || is_dropped(index))
        };
        let rules = (0..lines.len()).filter(is_dropped).collect_vec();
        let rule = rules.first().map(|&index| (lines[index], rules == [1]));
        let rows = between(lines, &rules)?;
        fields::read(reader, if rows.is_empty() { lines } else { &rows }, true, rule)
    };
    // Where the rows have dashes of their own, only the second line of Markdown can be a rule.
    let is_markdown = is_table && !is_rule(reader, lines[0]);
    let as_rules = |index| !has_dashes || is_markdown && index == 1;
    let is_open =
        |index: usize| is_rule(reader, lines[index]) && may_be_row(lines[index]) && as_rules(index);
    let open = (0..lines.len()).filter(|&index| is_open(index)).collect_vec();
    let has_other_empty = regex_is_match!(r"[.0□·]|\|\s*\|", &others);
    // A table that writes its empty sites otherwise has rules below its header, or below every row.
    let is_ruled = open == [1] || open.iter().copied().eq((1..lines.len()).step_by(2));
    let has_low_dashes = open.iter().any(|&index| lines[index].contains('_'));
    if reader.is_literal() || open.is_empty() {
        return without(reader, &|_| false);
    } else if !is_table
        && !has_dashes
        && !has_other_empty
        && let Ok(reading) = without(reader, &|_| false)
    {
        return Ok(reading);
    } else if is_table && is_ruled && has_other_empty && !has_dashes && !has_low_dashes {
        return without(reader, &as_rules);
    }
    // Below labels, Markdown needs its rule, so a square board has no other reading.
    let ruled = without(reader, &as_rules);
    let is_square = ruled.as_ref().is_ok_and(|it| it.board.rows() == it.board.cols());
    let has_labels = is_markdown && labels::is_line_of_letters(lines[0]);
    if open == [1] && (has_labels && is_square || reader.notation == Some(Notation::Frame)) {
        return ruled;
    }
    let ways = [
        (ruled, "a board with a rule in it (then remove that)"),
        (
            without(reader.literal(), &|_| false),
            "a board in which dashes are empty sites (--notation grid)",
        ),
    ];
    reader.choose(lines[0], ways)
}

/// The rows around the rules with these numbers. Where cells are several lines high, only one has anything in it.
fn between<'a>(lines: &[&'a str], rules: &[usize]) -> Read<Vec<&'a str>> {
    let starts = [0].into_iter().chain(rules.iter().map(|rule| rule + 1));
    let bands = starts
        .zip(rules.iter().copied().chain([lines.len()]))
        .map(|(start, end)| &lines[start..end]);
    if bands.clone().filter(|band| band.len() > 1).count() < 2 {
        return Ok(bands.flatten().copied().collect());
    }
    let row = |band: &[&'a str]| {
        let written = band.iter().filter(|line| words(line).next().is_some()).at_most_one();
        let written = written.map_err(|_| {
            fault(band[0], "these lines may be one row or several: remove the rules")
        })?;
        Ok(*written.unwrap_or(&band[0]))
    };
    bands.filter(|band| !band.is_empty()).map(row).collect()
}

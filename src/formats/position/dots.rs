//! A picture of dots and boxes: `+` for a dot, and `-` or `|` for an edge that holds a token.
//!
//! The dots of the first row fix the columns, and everything else must line up with them. A line
//! with no vertical edge is blank, so it may be missing.

use itertools::Itertools;
use lazy_regex::regex_is_match;

use super::cell::{Cell, words};
use super::reader::{Read, Reader, fault, quoted, require};
use super::reading::{EMPTY, Reading, Row, bounded};
use super::{labels, table};
use crate::kernel::Content;

/// Whether a line starts with a row of dots, perhaps after a label.
pub(super) fn start(line: &str) -> bool {
    regex_is_match!(r"^\s*[0-9]*\s*\+[-*!m?XO ]*($|[+/])", line)
}

pub(super) fn are_in(reader: Reader, lines: &[&str]) -> bool {
    reader.rules.has_edges() && lines.iter().any(|line| line.contains('+'))
}

/// Each character as a slice, with its column. Tabs stop at every eighth.
fn columns(line: &str) -> impl Iterator<Item = (usize, &str)> {
    line.matches(|_| true).scan(0, |next, symbol| {
        let column = *next;
        *next = if symbol == "\t" { column / 8 * 8 + 8 } else { column + 1 };
        Some((column, symbol))
    })
}

fn dots(line: &str) -> impl Iterator<Item = (usize, &str)> {
    columns(line).filter(|&(_, symbol)| symbol == "+")
}

pub(super) fn read(reader: Reader, lines: &[&str]) -> Read<Reading> {
    let is_letters = |line: &&&str| lines.len() > 1 && labels::is_line_of_letters(line);
    let [header, footer] = [lines.first(), lines.last()].map(|line| line.filter(is_letters));
    let lines = &lines[usize::from(header.is_some())..lines.len() - usize::from(footer.is_some())];
    for line in [lines[0], lines[lines.len() - 1]] {
        require!(line.contains('+'), line, "a picture must start and end with a row of dots ('+')");
    }
    bounded(lines[0].matches('+'))?;
    let places = dots(lines[0]).map(|(column, _)| column).collect_vec();
    for letters in header.into_iter().chain(footer) {
        labels::check_count(letters, words(letters).count(), places.len())?;
    }
    let (mut rows, mut labels) = (Vec::new(), Vec::new());
    let mut sides: Option<Row> = None;
    for &line in lines {
        let Some((label, _)) = line.split_once('+') else {
            let row = vertical(reader, line, &places)?;
            let is_same = sides.is_none_or(|above| above.items == row.items);
            require!(is_same, line, "these edges differ from those above, with no dots between");
            sides = Some(row);
            continue;
        };
        if !rows.is_empty() {
            let blank = || Row { at: line, items: vec![Cell::Blank; places.len()] };
            rows.push(sides.take().unwrap_or_else(blank));
        }
        rows.push(horizontal(reader, line, &places)?);
        labels.push(label.trim());
    }
    if labels.iter().any(|label| !label.is_empty()) {
        table::check_direction(reader, &labels, false)?;
    }
    Reading::of_rows(reader, lines[0], &rows)
}

fn horizontal<'a>(reader: Reader, line: &'a str, places: &[usize]) -> Read<Row<'a>> {
    for (index, (column, dot)) in dots(line).enumerate() {
        let is_aligned = places.get(index) == Some(&column);
        require!(is_aligned, dot, "this dot does not line up with those of the first row");
    }
    let mut gaps = line.split('+').skip(1).collect_vec();
    let rest = gaps.pop().unwrap_or("").trim();
    require!(rest.is_empty(), rest, "found {} after the last dot", quoted(rest));
    let cell = |gap: &str| {
        require!(!gap.is_empty(), gap, "two dots need room for an edge between them");
        edge(reader, gap.trim(), '-')
    };
    Ok(Row { at: line, items: gaps.into_iter().map(cell).try_collect()? })
}

fn vertical<'a>(reader: Reader, line: &'a str, places: &[usize]) -> Read<Row<'a>> {
    let mut cells = vec![Cell::Blank; places.len()];
    for (column, symbol) in columns(line).filter(|(_, symbol)| !symbol.trim().is_empty()) {
        if let Ok(index) = places.binary_search(&column) {
            cells[index] = edge(reader, symbol, '|')?;
        } else {
            require!(reader.has_marks, symbol, "{} is not below a dot", quoted(symbol));
        }
    }
    Ok(Row { at: line, items: cells })
}

/// With two colours, a letter stands in place of the stroke.
fn edge(reader: Reader, text: &str, stroke: char) -> Read<Cell> {
    let has_colours = reader.rules.is_partisan();
    Ok(match text {
        "" => Cell::Blank,
        "." => EMPTY,
        "X" | "O" if has_colours => Cell::read(reader, text, (0, 0))?,
        _ if text.chars().all(|own| own == stroke) && !has_colours => Cell::Holds(Content::Token),
        _ if reader.has_marks || text == "?" && reader.is_pattern => Cell::Free,
        _ => {
            let expected = if has_colours { "X, O".into() } else { format!("'{stroke}'") };
            return Err(fault(
                text,
                format!("found {}, but expected {expected} or a space", quoted(text)),
            ));
        }
    })
}

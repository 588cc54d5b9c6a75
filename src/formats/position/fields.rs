//! Cuts rows into fields: at spaces, at the delimiters of a spreadsheet, or at bars.

use itertools::Itertools;
use lazy_regex::regex;

use super::cell::{BARS, characters, words};
use super::options::Notation;
use super::reader::{Read, Reader, fault};
use super::reading::{Reading, Row, bounded};
use super::sites::{ALL_CELLS, Fields, Style};
use super::{labels, table};

/// `rule` is the first rule that stood among the rows, and whether it is the only one and follows the first row.
pub(super) fn read(
    reader: Reader,
    rows: &[&str],
    on_lines: bool,
    rule: Option<(&str, bool)>,
) -> Read<Reading> {
    let is_cell = |it: &str| {
        !reader.is_plain(it) && words(it).nth(1).is_none() || reader.is_site(unquoted(it))
    };
    let barred = || rows.iter().filter(|row| row.contains(BARS));
    let is_short = |row: &&str| {
        row.split(BARS).count() == 3 && rule.is_none_or(|(it, _)| it.matches(BARS).count() <= 2)
    };
    if barred().next().is_some()
        && barred().any(|row| !is_short(row) || row.split(BARS).all(is_cell))
        && barred().flat_map(|row| row.split(BARS)).all(|it| is_cell(it) || !reader.is_plain(it))
    {
        return between_bars(reader, rows, rule);
    }
    // R's labels, such as `[1,]`, have commas of their own.
    let is_used =
        |&sign: &u8| rows.iter().any(|row| row.contains(char::from(sign)) && !row.contains('['));
    // A tab is mere white space, unless tabs cut every row into the same number of cells.
    let has_tabs = reader.notation == Some(Notation::Csv)
        || rows.iter().map(|row| row.matches('\t').count()).all_equal()
            && rows
                .iter()
                .flat_map(|row| row.split('\t'))
                .all(|it| is_cell(it) || labels::number(it).is_some());
    if let Some(delimiter) = [b',', b';'].into_iter().chain(has_tabs.then_some(b'\t')).find(is_used)
    {
        return table::read(reader, &sheet(reader, rows, delimiter)?, Style::Sheet, on_lines);
    }
    let rows: Vec<_> = rows.iter().map(|row| spaced(row)).try_collect()?;
    table::read(reader, &rows, Style::Drawn, on_lines)
}

/// Benzene draws the sides of a Hex board with backslashes.
fn spaced(at: &str) -> Read<Fields<'_>> {
    let words = regex!(r"[^\s|│\\:]+:?|:").find_iter(at).map(|word| unquoted(word.as_str()));
    Ok(Row { at, items: bounded(words)? })
}

fn sheet<'a>(reader: Reader, rows: &[&'a str], delimiter: u8) -> Read<Vec<Fields<'a>>> {
    let (text, mut builder) = (rows.join(" \n") + " ", csv::ReaderBuilder::new());
    let records =
        builder.delimiter(delimiter).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let fields = |(record, &at): (csv::Result<csv::StringRecord>, &&'a str)| {
        // Each field is found again in the user's text, so that a fault can give its place.
        let (record, mut rest) = (record.map_err(|error| fault(at, error))?, at);
        let items = record.iter().map(unquoted).map_while(|field| {
            let start = rest.find(field)?;
            let (found, after) = rest[start..].split_at(field.len());
            rest = after.split_once(char::from(delimiter)).map_or(&after[after.len()..], |it| it.1);
            Some(found)
        });
        let items = bounded(items)?;
        let unpaired = || fault(at, "the quotes in this row do not pair up");
        (items.len() == record.len()).then_some(Row { at, items }).ok_or_else(unpaired)
    };
    let mut rows: Vec<_> = records.into_records().zip(rows).map(fields).try_collect()?;
    // The labels show where the board ends.
    let is_labelled = rows[0].written().any(|field| !reader.is_site(field));
    while is_labelled && rows.iter().all(|row| row.items.last() == Some(&"")) {
        for row in &mut rows {
            row.items.pop();
        }
    }
    Ok(rows)
}

fn between_bars(reader: Reader, lines: &[&str], rule: Option<(&str, bool)>) -> Read<Reading> {
    let cells = |at| Ok(Row { at, items: bounded(str::split(at, BARS).map(unmarked))? });
    let fields = |&at| if str::contains(at, BARS) { cells(at) } else { spaced(at) };
    let all: Vec<Fields> = lines.iter().map(fields).try_collect()?;
    let barred = || all.iter().filter(|row| row.at.contains(BARS));
    let is_open = [
        barred().all(|row| row.items[0].is_empty()),
        barred().all(|row| row.items.last() == Some(&"")),
    ];
    let mut framed = all.clone();
    for Row { items, .. } in framed.iter_mut().filter(|row| row.at.contains(BARS)) {
        *items = items[usize::from(is_open[0])..items.len() - usize::from(is_open[1])].to_vec();
    }
    let read = |rows: &[Fields]| table::read(reader, rows, Style::Framed, true);
    let has_empty = barred().flat_map(Fields::written).any(|field| reader.is_empty(field));
    // Markdown needs a header, so people leave it blank.
    let has_blank_header =
        rule.is_some_and(|it| it.1) && all.len() > 1 && all[0].written().next().is_none();
    if has_blank_header && !reader.is_literal() {
        let whole = (!has_empty && reader.notation.is_none()).then(|| (read(&framed), ALL_CELLS));
        return reader
            .choose(lines[0], [(read(&framed[1..]), table::LABELLED)].into_iter().chain(whole));
    }
    // What lies outside the outer bars is a frame, unless it may be a column of blank sites.
    let rule = rule.map_or("", |(rule, _)| rule.trim());
    let is_flush = is_open[0] && barred().any(|row| row.at.starts_with(BARS));
    let has_labels =
        barred().any(|row| labels::number(row.items[0]) > Some(1) && !reader.is_site(row.items[0]));
    let is_framed = has_empty
        || is_flush
        || has_labels
        || !rule.is_empty() && !rule.starts_with(['-', '=', '─', '_']);
    let inside = |row: &Fields| row.at.trim().chars().count();
    let has_no_frame = is_open != [true; 2]
        || barred().all(|row| inside(row) + 2 < rule.chars().count())
        || rule.contains(['+', '|', '┼'])
        || reader.is_literal();
    let ways = [
        (is_framed || !has_no_frame)
            .then(|| (read(&framed), "a board in a frame (then remove its indentation)")),
        (!is_framed).then(|| (read(&all), ALL_CELLS)),
    ];
    reader.choose(lines[0], ways.into_iter().flatten())
}

fn unquoted(field: &str) -> &str {
    let field = field.trim();
    field.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).map_or(field, str::trim)
}

/// What a cell of Markdown or LaTeX holds besides the marks and commands that change only how it looks.
pub(super) fn unmarked(cell: &str) -> &str {
    let marks = regex!(
        r"(?xR) [\s$~{}`] | \*\* | %.* | \\[,;\ ] | \\(hline | (top|mid|bottom)rule | (math|text)(bf|rm|tt)?)\b"
    );
    let pieces = marks.split(cell).filter(|piece| characters(piece).next().is_some()).at_most_one();
    pieces.map_or(cell.trim(), |piece| piece.unwrap_or(&cell[..0]))
}

//! What lists and calls mean: a matrix, rows as strings, or many positions.

use std::borrow::Cow;

use itertools::Itertools;
use lazy_regex::{regex, regex_is_match};

use super::brackets::{self, Node, unexpected};
use super::cell::Cell;
use super::lines::{Kind, Line};
use super::reader::{Read, Reader, fault, offset, quoted, require};
use super::reading::{Found, ReadText, Reading, Row};
use super::{layout, remarks};
use crate::kernel::Board;

type Entries<'a> = Vec<Row<'a, &'a Node<'a>>>;

/// Titles, and then statements to the end of the text.
pub(super) fn read(
    reader: Reader,
    text: &str,
    lines: &[Line],
    inner: ReadText,
) -> Option<Read<Found>> {
    let opening = regex!(
        r#"(?xi-u) ^ [\s>]* ((in|out)\[\d+\][!-~]*\s*)? ([\w.]+ \s* (:?=|<-) \s*)?
           ( [\w.]* [\[({] \s* ([\[({"'] | $) | \(\* | [\w.]+ \( [\w\s,=]* (\[ | \{ | c\()
           | [\[{] \s* (-?[012] | true | false) ([-\s,;.012] | true | false)* ([\]}] [;'\s]*)? $ )"#
    );
    let written = lines.iter().filter(|line| line.is_written());
    let mut rest =
        written.clone().skip_while(|it| it.kind == Kind::Title && !opening.is_match(it.text));
    let first = rest.next().map(|line| line.text).filter(|first| opening.is_match(first))?;
    // Sage and Maple print each row in brackets of its own.
    let is_row = layout::bracketed(reader, first)
        .is_some_and(|row| !row.contains(',') || rest.next().is_some());
    (!is_row).then(|| {
        let (start, statements) =
            (offset(text, first), brackets::parse(&text[offset(text, first)..])?);
        let found = Found::of(
            first,
            statements.iter().map(|it| positions(reader, text, value(it), inner)),
        )?;
        let titles = written.map(|line| line.text).take_while(|line| offset(text, line) < start);
        remarks::with_titles(reader, found, titles)
    })
}

/// A node without its name or key.
fn value<'a>(node: &'a Node<'a>) -> &'a Node<'a> {
    node.pair().map_or(node, |(_, value)| value)
}

/// A list of single cells, and not of rows or positions. R writes it as `c(0, 1)`.
fn is_row(node: &Node) -> bool {
    let is_short = |item| string(item).is_none_or(|text| text.chars().count() <= 1);
    let is_cell = |item| is_short(item) && item.call().is_none() && item.pair().is_none();
    matches!(node.call(), Some("" | "c"))
        && !node.items.is_empty()
        && node.items.iter().all(is_cell)
}

fn positions(reader: Reader, text: &str, node: &Node, inner: ReadText) -> Read<Found> {
    let is_position = |item: &Node| match string(item) {
        Some(own) => own.contains(['/', '\n']) || own.contains('|') && !own.starts_with(['|', ' ']),
        None => item.call().is_some() && !is_row(item),
    };
    let (items, is_list) = (&node.items, node.call() == Some(""));
    if let Some(own) = string(node) {
        inner(reader, &own).map_err(|fault| fault.within(node.text))
    } else if is_list && items.iter().all(is_position) {
        Found::of(node.text, items.iter().map(|item| positions(reader, text, item, inner)))
    } else if is_list && items.iter().all(|item| item.string().is_some()) && !is_row(node) {
        // The strings are the lines of one text, and a fault moves to the string that has it.
        let lines = items.iter().filter_map(string).join("\n");
        inner(reader, &lines).map_err(|fault| {
            let before = fault.before(&lines);
            let (item, column) =
                (before.matches('\n').count(), before.rsplit('\n').next().map_or(0, str::len));
            fault
                .moved(items[item.min(items.len() - 1)].text.get(column + 1..).unwrap_or(node.text))
        })
    } else {
        matrix(reader, text, node).map(Found::from)
    }
}

fn matrix(reader: Reader, text: &str, node: &Node) -> Read<Reading> {
    let mut table = Vec::new();
    for (row, Row { at, items }) in entries(text, node)?.into_iter().enumerate() {
        let cell = |(col, item): (usize, &Node)| match string(item) {
            Some(own) => {
                Cell::read(reader, own.trim(), (row, col)).map_err(|it| it.within(item.text))
            }
            None if ["null", "None"].contains(&item.text) => Ok(Cell::Blank),
            // Symbols need quotes, since `#` would start a comment.
            None if regex_is_match!("^[^0-9…]$", item.text) => Err(unexpected(item.text)),
            None => Cell::read(reader, item.text, (row, col)),
        };
        table.push(Row { at, items: items.into_iter().enumerate().map(cell).try_collect()? });
    }
    Reading::of_rows(reader, node.text, &table)
}

fn entries<'a>(text: &str, node: &'a Node) -> Read<Entries<'a>> {
    let (at, items) = (node.text, &node.items);
    let name = node.call().ok_or_else(|| unexpected(at))?;
    // These calls make a matrix of their argument, and do not turn or change it.
    if regex_is_match!(r"^(\w+\.)*((as)?array|[Mm]atrix(Form)?|DataFrame|tensor|structure)$", name)
    {
        return arguments(text, node);
    }
    let is_list = name.is_empty() || name == "rbind";
    require!(is_list, at, "{} may change its matrix: write out the result", quoted(name));
    if items.iter().any(|item| item.call().is_some()) {
        let is_pair = |item: &Node| item.text == "(" && item.items.len() == 2;
        let advice = "write rows in square brackets, or squares by name";
        require!(
            !items.iter().all(is_pair),
            at,
            "these pairs may be rows or coordinates: {advice}"
        );
        let row = |row: &'a Node| match row.call() {
            Some(_) if between(text, row).contains(';') => {
                Err(fault(row.text, "with semicolons, this may be a column: write out the rows"))
            }
            Some("" | "c") => Ok(Row { at: row.text, items: row.items.iter().collect() }),
            _ if row.text == "..." => Ok(Row { at: row.text, items: vec![row] }),
            _ => Err(fault(row.text, "expected a row: a list of cells")),
        };
        return items.iter().map(row).collect();
    }
    // In MATLAB, a semicolon ends a row, and so does the end of a line that has no comma.
    let ends_row = |text| regex_is_match!(r"^[^,]*[;\r\n]", text);
    let rows = items.chunk_by(|a, b| !ends_row(&text[offset(text, a.text)..offset(text, b.text)]));
    let rows = rows.map(|row| Row { at: row[0].text, items: row.iter().collect() }).collect_vec();
    require!(rows.len() > 1, at, "expected a list of rows, such as [[1, 0], [0, 1]], not of cells");
    Ok(rows)
}

/// The text from the first item of a list to its last.
fn between<'t>(text: &'t str, list: &Node) -> &'t str {
    let start = |item: Option<&Node>| offset(text, item.unwrap_or(list).text);
    &text[start(list.items.first())..start(list.items.last())]
}

/// The matrix of a call such as `Matrix(2, 2, [[0, 1], [1, 0]])` or `matrix(c(0, 1, 1, 0), nrow = 2)`.
fn arguments<'a>(text: &str, call: &'a Node) -> Read<Entries<'a>> {
    static ZERO: Node = Node { text: "0", items: Vec::new() };
    let number = |node: &Node| node.text.trim_end_matches('L').parse::<u8>().ok().map(usize::from);
    let pair = |node: &Node| node.items.iter().map(number).collect_tuple();
    let ((mut rows, mut cols), mut data, mut by_row) = ((None, None), None, false);
    for item in &call.items {
        match item.pair().map_or(("", item), |(key, value)| (key.text, value)) {
            ("dtype" | "datatype" | "storage" | "order", _) => {}
            ("shape", value) if value.text == "[" && value.items.is_empty() => {}
            ("byrow", value) if regex_is_match!("^(T|TRUE|F|FALSE)$", value.text) => {
                by_row = value.text > "G";
            }
            ("dim" | ".Dim", value) => (rows, cols) = pair(value).unwrap_or_default(),
            ("" | "data", value) if value.call().is_some() && data.is_none() => data = Some(value),
            ("nrow" | "", value) if rows.is_none() && number(value).is_some() => {
                rows = number(value);
            }
            ("ncol" | "", value) if cols.is_none() && number(value).is_some() => {
                cols = number(value);
            }
            (key, _) => return Err(unexpected(if key.is_empty() { item.text } else { key })),
        }
    }
    let Node { text: at, items } = data.ok_or_else(|| unexpected(call.text))?;
    let side = |own: Option<usize>, other| own.or_else(|| items.len().checked_div(other?));
    let (height, width) = side(rows, cols).zip(side(cols, rows)).unwrap_or_default();
    let most = 2 * Board::MAX_SIDE + 1;
    let mut table = vec![Row { at, items: vec![&ZERO; width.min(most)] }; height.min(most)];
    let mut fill = |(row, col): (usize, usize), entry| {
        let slot = table.get_mut(row).and_then(|row| row.items.get_mut(col));
        slot.is_some_and(|slot| std::mem::replace(slot, entry).text == ZERO.text)
    };
    let fits = if *at == "{" && cols.is_some() && items.iter().all(|item| item.pair().is_some()) {
        // Maple saves a set of entries such as `(1, 2) = 1`, and leaves out those that are 0.
        let place = |(row, col): (Option<usize>, Option<usize>)| {
            row?.checked_sub(1).zip(col?.checked_sub(1))
        };
        items
            .iter()
            .filter_map(Node::pair)
            .all(|(key, entry)| pair(key).and_then(place).is_some_and(|at| fill(at, entry)))
    } else if height > 0 && data.is_some_and(is_row) {
        // R fills a matrix column by column.
        let place = |n| {
            if *at == "c(" && !by_row { (n % height, n / height) } else { (n / width, n % width) }
        };
        items.len() == height * width && (0..).zip(items).all(|(n, entry)| fill(place(n), entry))
    } else {
        table = entries(text, data.unwrap_or(call))?;
        rows.is_none_or(|rows| rows == table.len())
            && table.iter().all(|row| cols.is_none_or(|cols| cols == row.items.len()))
    };
    require!(fits, call.text, "the entries do not fit the size that is given");
    Ok(table)
}

/// A string with its escapes undone. One that is not JSON stays as it is, and so is refused later.
fn string<'a>(node: &'a Node) -> Option<Cow<'a, str>> {
    let text = node.string()?;
    let undone = text.contains('\\').then(|| serde_json::from_str(&format!("\"{text}\"")).ok());
    Some(undone.flatten().map_or(text.into(), Cow::Owned))
}

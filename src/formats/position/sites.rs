//! A table without labels, in which every field is a site or a margin.

use itertools::Itertools;

use super::cell::{BARS, Cell, characters};
use super::options::Notation;
use super::reader::{Read, Reader};
use super::reading::{EMPTY, Reading, Row, bounded};
use crate::kernel::Content;

pub(super) const ALL_CELLS: &str = "a table in which every cell is a site (--notation csv)";

pub(super) type Fields<'a> = Row<'a, &'a str>;

impl<'a> Fields<'a> {
    pub(super) fn written(&self) -> impl Iterator<Item = &'a str> {
        self.items.iter().copied().filter(|field| !field.is_empty())
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    /// Fields between spaces. A row that is one field falls apart into its symbols.
    Drawn,
    /// A spreadsheet, whose blank cells may be its margin.
    Sheet,
    /// A table with a frame, within which every cell is a site or a label.
    Framed,
}

pub(super) fn read(reader: Reader, rows: &[Fields], style: Style, on_lines: bool) -> Read<Reading> {
    let (mut rows, has_edges) = (rows.to_vec(), reader.rules.has_edges());
    for Row { items, .. } in rows.iter_mut().filter(|_| style == Style::Drawn && !reader.has_marks)
    {
        let has_word = items.iter().any(|it| it.contains(['e', 'E']) && reader.is_site(it));
        let has_runs = reader.is_literal() && !items.iter().all(|field| reader.is_site(field));
        if (items.len() == 1 || has_runs) && !has_word {
            *items = bounded(items.iter().copied().flat_map(characters))?;
        }
    }
    let mut table = Vec::new();
    for (row, Row { at, items }) in rows.iter().enumerate() {
        let cell = |(col, field): (usize, &&str)| Cell::read(reader, field, (row, col));
        table.push(Row { at, items: items.iter().enumerate().map(cell).try_collect()? });
    }
    // A table pads the rows of horizontal edges to the length of the others.
    if has_edges && table.len() > 1 && table.iter().map(|row| row.items.len()).all_equal() {
        table.iter_mut().step_by(2).for_each(|row| _ = row.items.pop_if(|it| *it == Cell::Blank));
    }
    let symbols = rows
        .iter()
        .flat_map(Fields::written)
        .filter(|it| it.chars().count() == 1)
        .unique()
        .collect_vec();
    let twin = |content| {
        let own = symbols.iter().filter(|it| Cell::of(reader, it) == Some(Cell::Holds(content)));
        own.dedup_by(|a, b| a.eq_ignore_ascii_case(b))
            .nth(1)
            .filter(|_| !reader.is_literal() && !reader.has_marks)
    };
    if let Some(at) = twin(Content::X).or(twin(Content::O)) {
        return Err(reader.doubt(
            at,
            "two symbols for one colour (then use only one)",
            "two colours (then write X and O)",
        ));
    }
    let reading = if style == Style::Sheet && !has_edges {
        with_or_without_margin(reader, &table)?
    } else {
        Reading::of_rows(reader, rows[0].at, &table)?
    };
    // A symbol that has a twin may be no site at all, but a rule, a bullet, or the other kind of site.
    // Full rows that are not drawn alike, or that give an unusual board, may have spaces for their empty sites.
    let (first, is_full) = (rows[0].at.trim_end(), !reading.has(EMPTY) && !reading.has(Cell::Free));
    let shape = |row: &str| row.trim_end().chars().map(char::is_whitespace).collect_vec();
    let board = reading.board;
    let is_usual = board.rows() == board.cols() && board.rows() > 2
        || reader.rules.usual_board().ok() == Some(board);
    let has_gaps = |at: &&&str| {
        let has_spaces = !is_usual && at.trim_start().contains(' ')
            || at.trim().contains("   ") && at.contains(BARS);
        (shape(at) != shape(first) || has_spaces)
            && !at.contains(char::is_numeric)
            && style == Style::Drawn
    };
    let shifted = rows
        .iter()
        .map(|row| &row.at)
        .find(has_gaps)
        .filter(|_| !reader.is_literal() && !reader.rules.is_hex());
    // Beside an X and another way to write an empty site, a zero may be an O.
    let has_blank =
        table.iter().any(|row| row.items.contains(&Cell::Blank)) && style != Style::Sheet;
    let is_beside_x = reader.rules.is_partisan()
        && !reader.is_literal()
        && symbols.iter().any(|it| it.eq_ignore_ascii_case("x"));
    let zero = symbols
        .iter()
        .find(|it| **it == "0" && is_beside_x && (has_blank || twin(Content::Empty).is_some()));
    let others = [
        (zero, "a zero is a stone (then write the letter O)"),
        (
            twin(Content::Token).filter(|_| is_full),
            "a symbol is an empty site (then write '.' for it)",
        ),
        (twin(Content::Token).filter(|_| first.starts_with("# ")), "the first row is a title"),
        (twin(Content::Empty).filter(|_| on_lines), "a symbol is no site at all (then remove it)"),
        (
            shifted.filter(|_| is_full && on_lines),
            "its spaces are empty sites (then write '.' for them)",
        ),
    ];
    match others.into_iter().find_map(|(at, way)| at.zip(Some(way))) {
        Some((at, other)) => {
            Err(reader.doubt(at, &format!("'{reading}' as it is drawn (--notation grid)"), other))
        }
        None => Ok(reading),
    }
}

/// In a sheet with a symbol for an empty site, blank outer rows and columns are margin. In one without,
/// every cell is a site. Where the other reading would give a square board, it is a doubt.
fn with_or_without_margin(reader: Reader, table: &[Row]) -> Read<Reading> {
    let (at, is_written) = (table[0].at, |cell: &Cell| *cell != Cell::Blank);
    let rows = table.iter().positions(|row| row.items.iter().any(is_written)).minmax();
    let cols = table.iter().flat_map(|row| row.items.iter().positions(is_written)).minmax();
    let whole = Reading::of_rows(reader, at, table);
    let used = rows.into_option().zip(cols.into_option());
    let used = used.filter(|_| reader.notation != Some(Notation::Csv));
    let Some(((top, bottom), (left, right))) = used else { return whole };
    let mut inner = table[top..=bottom].to_vec();
    for Row { items, .. } in &mut inner {
        *items = items.iter().copied().take(right + 1).skip(left).collect();
    }
    let has = |rows: &[Row], cell| rows.iter().any(|row| row.items.contains(&cell));
    let (has_empty, has_holes) = (has(table, EMPTY), has(&inner, Cell::Blank));
    let inner = Reading::of_rows(reader, at, &inner);
    let (Ok(Reading { board, .. }), Ok(_)) = (&whole, &inner) else {
        return whole.or_else(|fault| inner.ok().filter(|_| has_empty).ok_or(fault));
    };
    let (rows, cols) = (bottom + 1 - top, right + 1 - left);
    let is_usual = reader.is_square_or_usual(*board);
    if has_empty || reader.is_literal() {
        if (rows == cols || !is_usual || reader.is_literal()) && !has_holes {
            return inner;
        }
    } else if is_usual || rows.max(cols) > board.rows().min(board.cols()) {
        return whole;
    }
    reader.choose(at, [(whole, ALL_CELLS), (inner, "a table with a margin (then remove that)")])
}

//! A table of fields, from any notation: which are labels, and what those and a slant say of the board.

use itertools::Itertools;

use super::cell::{BARS, Cell, characters};
use super::labels;
use super::options::Notation;
use super::reader::{Read, Reader, fault, offset};
use super::reading::Reading;
use super::sites::{self, ALL_CELLS, Fields, Style};

pub(super) const LABELLED: &str = "a table with labels (--notation frame)";
const NO_LABELS: &str = "expected labels such as a b c or 0 1 2: was a row taken for the header?";

/// `on_lines` says that each row has a line of its own.
pub(super) fn read(reader: Reader, rows: &[Fields], style: Style, on_lines: bool) -> Read<Reading> {
    let plain = || {
        check_slant(reader, rows, on_lines)?;
        sites::read(reader, rows, style, on_lines)
    };
    match labelled(reader, rows, style, on_lines).transpose() {
        None if reader.notation == Some(Notation::Frame) && style == Style::Sheet => {
            Err(fault(rows[0].at, NO_LABELS))
        }
        None => plain(),
        Some(labelled) if reader.notation == Some(Notation::Frame) => labelled,
        Some(labelled) if reader.is_literal() => plain().or(labelled),
        Some(labelled) => reader.choose(rows[0].at, [(labelled, LABELLED), (plain(), ALL_CELLS)]),
    }
}

/// The reading with labels, if the table can have any.
fn labelled(reader: Reader, all: &[Fields], style: Style, on_lines: bool) -> Read<Option<Reading>> {
    let is_labels = |row: &Fields, rest: &[Fields]| {
        let labels = labels::of(row.written());
        let has_figures =
            rest.iter().flat_map(|row| row.written().skip(1)).any(|it| it.contains(['0', '1']));
        let is_row = labels.iter().all(|label| reader.is_site(label) || *label == "2");
        let are_numbers =
            labels::are_numbered(&labels) && (!is_row || !has_figures && labels.len() > 1);
        !rest.is_empty() && (are_numbers || labels::are_letters(&labels))
    };
    let footer = all.split_last().filter(|(row, rest)| is_labels(row, rest)).map(|it| it.0);
    let rows = &all[..all.len() - usize::from(footer.is_some())];
    let is_header = |(row, rest): &(&Fields, &[Fields])| {
        is_labels(row, rest) || is_frame(reader, row, rest, style)
    };
    let header = rows.split_first().filter(is_header).map(|it| it.0);
    let mut body = rows[usize::from(header.is_some())..].to_vec();
    let columns =
        || header.into_iter().chain(footer).map(|row| (row.at, labels::of(row.written())));

    let firsts = body.iter().map(|row| row.items.first().copied().unwrap_or("")).collect_vec();
    // `- #..` and `1 #..` have a label and then a whole row.
    let is_pair = |row: &Fields| matches!(row.items[..], [_, row, ..] if !reader.is_site(row));
    let is_compact = style == Style::Drawn && body.iter().all(is_pair);
    // `0`, `1`, `-` and a second player's `2` may be sites too, unless the rest has other symbols for those.
    let rest = body
        .iter()
        .flat_map(|row| row.written().skip(1))
        .flat_map(characters)
        .unique()
        .collect_vec();
    let is_foreign = |&label: &&str| match Cell::of(reader, label) {
        None => label != "2" || !rest.iter().any(|other| ["0", "1"].contains(other)),
        cell => !rest.contains(&label) && rest.iter().any(|twin| Cell::of(reader, twin) == cell),
    };
    let has_corner = columns().any(|(_, labels)| body[0].items.len() > labels.len());
    let are_numbers = firsts.iter().all(|label| labels::number(label).is_some());
    let are_bullets = matches!(firsts.iter().all_equal_value(), Ok(&("-" | "*" | "•" | ">")));
    let has_labels = (is_compact || has_corner || firsts.iter().any(is_foreign))
        && body.iter().any(|row| row.items.len() > 1)
        && all.len() > 1
        && (are_numbers || are_bullets && body.len() > 1);
    if !has_labels && body.len() == all.len() {
        return Ok(None);
    } else if has_labels {
        let is_repeated = body
            .iter()
            .all(|row| row.items.len() > 2 && row.items.first() == row.items.last())
            && (rest.contains(&".") || firsts.iter().any(|label| labels::number(label) > Some(2)));
        for row in &mut body {
            row.items =
                row.items[1..row.items.len() - usize::from(is_repeated && are_numbers)].to_vec();
        }
    }
    check_slant(reader, &body, on_lines)?;
    if has_labels && are_numbers {
        let is_matrix = columns().any(|(_, labels)| labels::are_numbered(&labels));
        check_direction(reader, &firsts, is_matrix)?;
    }
    let style = if style == Style::Sheet { Style::Framed } else { style };
    let reading = sites::read(reader, &body, style, on_lines)?;
    // An exchange of the colours may have transposed the board.
    let cols = if reading.is_exchanged && reading.has_own_sides() {
        reading.board.rows()
    } else {
        reading.board.cols()
    };
    columns().try_for_each(|(at, labels)| labels::check_count(at, labels.len(), cols))?;
    Ok(Some(reading))
}

/// `0 1` and `0 1 2` may be rows. They may be headers above labelled rows, or as pandas saves a square table.
fn is_frame(reader: Reader, header: &Fields, rest: &[Fields], style: Style) -> bool {
    let (labels, Some(below)) = (header.written().collect_vec(), rest.first()) else {
        return false;
    };
    let has_corner = below.items.len() > labels.len() && labels.first() == below.items.first();
    let is_saved = style == Style::Sheet
        && labels.len() == rest.len()
        && labels.len() > 1
        && labels[0] == "0"
        && labels.iter().all(|label| reader.is_site(label));
    let is_told = reader.notation == Some(Notation::Frame);
    labels::are_numbered(&labels)
        && (is_told || is_saved || has_corner && !reader.rules.has_edges())
}

/// Rows are read as they are drawn. Numbers that run against the game's own may mean that it is upside down.
pub(super) fn check_direction(reader: Reader, labels: &[&str], is_settled: bool) -> Read<()> {
    let (first, last) = labels::ends(labels)?;
    let is_reversed = if reader.rules.is_hex() { first > last } else { first == 1 && first < last };
    let is_told = reader.is_literal() || reader.notation == Some(Notation::Frame);
    if is_reversed && !is_settled && !is_told && !reader.rules.definition().has_gravity {
        let other = format!("row 1 lies where {} has it (then reverse the lines)", reader.rules);
        return Err(reader.doubt(labels[0], "the rows are as drawn (--notation grid)", &other));
    }
    Ok(())
}

/// In Hex, the indentation says which cells touch. Each row starts further right than the one above, or all start alike.
fn check_slant(reader: Reader, rows: &[Fields], on_lines: bool) -> Read<()> {
    if !reader.rules.is_hex() || !on_lines || reader.is_literal() {
        return Ok(());
    }
    // Numbers may be aligned at their start or at their end.
    let steps = |is_end: bool| {
        let column = |row: &Fields| {
            let first =
                row.items.first().map(|it| offset(row.at, it) + usize::from(is_end) * it.len());
            let before = &row.at[..row
                .at
                .find(BARS)
                .filter(|_| row.at.matches(BARS).count() > 2)
                .or(first)
                .unwrap_or(0)];
            before
                .chars()
                .fold(0, |at, symbol| if symbol == '\t' { at / 8 * 8 + 8 } else { at + 1 })
        };
        rows.iter()
            .map(column)
            .tuple_windows()
            .map(|(above, below): (usize, _)| below.cmp(&above))
            .collect_vec()
    };
    let (starts, lengths) = (steps(false), rows.iter().map(|row| row.written().count()));
    // Beside a symbol for an empty cell, blank fields that are no margin shift the rows.
    let fields = || rows.iter().flat_map(|row| &row.items);
    let used = rows.iter().map(|row| row.items.iter().positions(|it| !it.is_empty()).collect_vec());
    let has_gaps = fields().any(|it| reader.is_empty(it))
        && fields().contains(&"")
        && !used.filter(|row| !row.is_empty()).all_equal();
    let is_diamond = rows.len() > 2
        && lengths.clone().zip(0..).all(|(length, row)| length == (row + 1).min(rows.len() - row))
        && !fields().contains(&"");
    let cause = match starts.iter().position(|step| step.is_lt()) {
        _ if is_diamond || has_gaps => {
            "this board has gaps between its cells or is a diamond, which does not say whose sides are which"
        }
        Some(_)
            if steps(true).iter().any(|step| step.is_lt())
                && starts.iter().any(|step| step.is_gt()) =>
        {
            "these rows zigzag, so the board is no rhombus"
        }
        Some(_) if steps(true).iter().any(|step| step.is_lt()) => {
            "this board slants to the left, so its cells have other neighbours: reverse each row"
        }
        _ => return Ok(()),
    };
    Err(fault(
        rows[0].at,
        format!("{cause}; in Hex, a1 is the top left corner, and the rows slant to the right"),
    ))
}

//! The Tak Positional System (<https://ustak.org/tak-positional-system-tps/>).
//!
//! In `x3,1/2,x3/… 1 2`, `x3` is three empty squares, and `1` and `2` are the players' flat stones.
//! The player to move and the move number may follow.

use itertools::Itertools;
use lazy_regex::{regex_captures, regex_is_match};

use super::cell::Cell;
use super::reader::{Fault, Read, Reader, fault, quoted, require};
use super::reading::{EMPTY, Reading, Row, bounded};
use super::statements;
use crate::kernel::Board;

/// The rows without the two numbers that may follow the last, and the player that those name.
/// `1 1 1` on its own is a row of three tokens.
fn without_turn<'a>(rows: &[&'a str]) -> (impl Iterator<Item = &'a str>, &'a str) {
    let (&last, others) = rows.split_last().unwrap_or((&"", &[]));
    let parts = regex_captures!(r"^(.*?) +([12]) +[0-9]+\s*$", last);
    let parts = parts.filter(|(_, row, _)| rows.len() > 1 || !["1", "2"].contains(&row.trim()));
    let (_, last, player) = parts.unwrap_or(("", last, ""));
    (others.iter().copied().chain([last]), player)
}

/// Whether every field is one that TPS has, be it a wall or a stack.
pub(super) fn has_form(rows: &[&str]) -> bool {
    let is_square = |field| regex_is_match!(r"^\s*([xX]([1-9][0-9]*)?|[12]+[SC]?)\s*$", field);
    without_turn(rows).0.flat_map(|row| row.split(',')).all(is_square)
}

pub(super) fn read(reader: Reader, rows: &[&str]) -> Read<Reading> {
    require!(!reader.rules.has_edges(), rows[0], "TPS has squares, but {} has edges", reader.rules);
    let row = |at| {
        let fields = bounded(str::split(at, ',').map(str::trim))?.into_iter();
        Ok(Row { at, items: fields.map(|it| squares(reader, it)).flatten_ok().try_collect()? })
    };
    let (own, player) = without_turn(rows);
    let reader = reader.with_turn(player, statements::colour(player))?;
    Reading::of_rows(reader, rows[0], &own.map(row).collect::<Read<Vec<_>>>()?)
}

fn squares(reader: Reader, field: &str) -> Read<Vec<Cell>> {
    let (found, limit) = (quoted(field), Board::MAX_SIDE);
    require!(has_form(&[field]), field, "found {found}, but expected 1, 2, x or a run such as x3");
    match field.as_bytes() {
        [b'1' | b'2'] => Ok(Vec::from_iter(Cell::of(reader, field).or(Cell::of(reader, "1")))),
        [b'x' | b'X'] => Ok(vec![EMPTY]),
        [b'x' | b'X', ..] => {
            let count = field[1..].parse().unwrap_or(usize::MAX);
            require!(count <= limit, field, "the row is longer than the limit of {limit}");
            Ok(vec![EMPTY; count])
        }
        [_, b'S'] => Err(not_flat(field, "a wall")),
        [_, b'C'] => Err(not_flat(field, "a capstone")),
        _ => Err(not_flat(field, "a stack")),
    }
}

pub(super) fn not_flat(text: &str, what: &str) -> Fault {
    fault(text, format!("{} is {what}, but this game has only flat stones", quoted(text)))
}

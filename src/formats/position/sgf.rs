//! The Smart Game Format (<https://www.red-bean.com/sgf/>), for Hex and Gomoku. Black is X.

use itertools::iproduct;
use lazy_regex::{regex_captures, regex_is_match};
use sgf_parse::{GameTree, ParseOptions, SgfNode, SgfProp};

use super::cell::Cell;
use super::reader::{Read, Reader, fault, quoted, require};
use super::reading::{EMPTY, Found, Reading};
use super::record::Record;
use super::statements;
use crate::kernel::{Board, Content, Site};

/// The parser recurses once for each node, and spells out each rectangle of points.
const MAX_PARTS: usize = 20_000;

/// Each property of the one line of play, with one value at a time.
type Properties = Vec<(String, String)>;

pub(super) fn is_in(text: &str) -> bool {
    regex_is_match!(r"^\(\s*;", text)
}

pub(super) fn read(reader: Reader, text: &str) -> Read<Found> {
    let fits = text.matches([';', '[']).count() <= MAX_PARTS;
    require!(fits, text, "the limit for SGF is {MAX_PARTS} nodes and values");
    let strict = ParseOptions { convert_mixed_case_identifiers: false, lenient: false };
    let trees = sgf_parse::parse_with_options(text, &strict);
    let trees = trees.map_err(|error| fault(text, format!("this is not SGF: {error}")))?;
    let game = |tree: &GameTree| match tree {
        GameTree::GoGame(root) => game(reader, &properties(root)?),
        GameTree::Unknown(root) => game(reader, &properties(root)?),
    };
    Found::of(text, trees.iter().map(game)).map_err(|fault| fault.moved(text))
}

/// Within a node, a comment comes after the move that it speaks of.
fn properties<P: SgfProp>(root: &SgfNode<P>) -> Read<Properties> {
    let mut all = Properties::new();
    for node in root.main_variation() {
        require!(
            node.children().count() <= 1,
            "",
            "this game has a branch: keep one whole line of play"
        );
        let start = all.len();
        for property in node.properties() {
            let (name, text) = (property.identifier(), property.to_string());
            let values = text[name.len() + 1..text.len() - 1].split("][");
            all.extend(values.map(|value| (name.clone(), value.trim().to_owned())));
        }
        all[start..].sort_by_key(|(name, _)| ["PL", "C", "GN", "GC", "N"].contains(&&**name));
    }
    Ok(all)
}

fn game(reader: Reader, properties: &Properties) -> Read<Reading> {
    let first = |names: &[&str]| properties.iter().find(|(name, _)| names.contains(&&**name));
    let value = |name| first(&[name]).map(|(_, value)| value.as_str());
    let (game, side) = match value("GM") {
        None if first(&["KM", "HA"]).is_some() => return Err(fault("", "this is a game of Go")),
        None => ("", None),
        Some("4") => ("Gomoku", Some((15, 15))),
        Some("11") => ("Hex", Some((11, 11))),
        Some(other) => {
            return Err(fault(
                "",
                format!("GM[{other}] is neither Hex, which is 11, nor Gomoku, which is 4"),
            ));
        }
    };
    statements::check_rules(reader, value("RU").unwrap_or(""))?;
    let size = value("SZ").map(|size| {
        let (cols, rows) = size.split_once(':').unwrap_or((size, size));
        cols.parse()
            .ok()
            .zip(rows.parse().ok())
            .ok_or_else(|| fault("", format!("SZ[{size}] is no size")))
    });
    let size = size.transpose()?.or(side.filter(|_| reader.size.is_none()));
    let mut record = Record::of_format(reader, "", game, size)?;
    // Little Golem gives no game, calls the first player of Hex W, and names points as Go does.
    let is_little_golem = game.is_empty()
        && reader.rules.is_hex()
        && first(&["B", "W", "AB", "AW"])
            .is_some_and(|(name, value)| name == "W" && !value.contains(char::is_numeric));
    let (board, mut turn, mut has_swapped) = (record.reading.board, None, false);
    for (name, value) in properties {
        let written = statements::colour(name.trim_start_matches('A'));
        let colour = |own: Content| if is_little_golem { own.opponent() } else { own };
        match (name.as_str(), written.map(colour)) {
            ("B" | "W", Some(_)) if regex_is_match!("(?i)^(resign|forfeit)$", value) => {
                record.is_over = true;
            }
            ("B" | "W", Some(colour)) => {
                // After its swap, Little Golem's letters follow the players and no longer the stones.
                record.turn = if has_swapped { record.turn } else { colour };
                has_swapped |= is_little_golem && value == "swap";
                match point(board, value) {
                    _ if is_little_golem && value == "swap" => record.play("swap-pieces")?,
                    Some(site) => record.place(value, Some(site))?,
                    None => record.play(if value.is_empty() { "pass" } else { value })?,
                }
                turn = Some(record.turn);
            }
            ("AB" | "AW" | "AE", stone) => {
                for site in points(board, value)? {
                    record.reading.cells[site.index()] = stone.map_or(EMPTY, Cell::Holds);
                }
            }
            ("PL", _) => {
                turn = statements::colour(value).map(colour);
                require!(
                    turn.is_some(),
                    "",
                    "found {} for the turn, but expected B or W",
                    quoted(value)
                );
            }
            // A puzzle may state its turn only in words.
            ("C" | "GN" | "GC" | "N", _) => {
                statements::check_variants(reader, value)?;
                turn = turn.or(statements::turns(value).next().map(|(_, stated)| stated));
            }
            ("IP", _) => {
                return Err(fault("", "IP marks a position within the game: cut the game there"));
            }
            _ => {}
        }
    }
    record.reading.checked(reader.with_turn("", turn)?, "")
}

/// A column and a row, as letters from the top left.
fn point(board: Board, value: &str) -> Option<Site> {
    let (_, col, row) = regex_captures!("^([a-z])([a-z])$", value)?;
    let number = |letter: &str| usize::from(letter.as_bytes()[0] - b'a');
    board.site_at(number(row), number(col))
}

/// One point, or the rectangle between two.
fn points(board: Board, value: &str) -> Read<Vec<Site>> {
    let corner = |name| {
        let site = point(board, name).or_else(|| board.site_named(name));
        site.map(|it| board.row_col(it))
            .ok_or_else(|| fault("", format!("{} is not a square of {board}", quoted(name))))
    };
    let (first, last) = value.split_once(':').unwrap_or((value, value));
    let ((top, left), (bottom, right)) = (corner(first)?, corner(last)?);
    require!(
        top <= bottom && left <= right,
        "",
        "the corners of {} are out of order",
        quoted(value)
    );
    Ok(iproduct!(top..=bottom, left..=right).map(|(row, col)| board.site(row, col)).collect())
}

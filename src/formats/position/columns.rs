//! A game with gravity as the columns that were played, counted from 1: `4453`. Each line is a position.

use lazy_regex::{regex_captures, regex_is_match};

use super::cell::characters;
use super::lines::{Kind, Line};
use super::options::Notation;
use super::reader::{Read, Reader, fault, require};
use super::reading::{Found, Reading};
use super::record::Record;
use super::remarks;

/// The moves of a line. Pascal Pons's test files have a score after them, and his links end with them.
fn moves(line: &str) -> Option<&str> {
    let marked = regex_captures!(r"^\s*(?:\S*\?pos=|(?i:moves): *)([0-9]{3,})\s*$", line);
    let scored = regex_captures!(r"^\s*([0-9]{3,}) +-?[12]?[0-9]\s*$", line);
    let plain = regex_captures!(r"^\s*([0-9]+|[0-9](?:[ ,]+[0-9])+)\s*$", line);
    marked.or(scored).or(plain).map(|(_, moves)| moves)
}

/// One line of digits is a game, and no board of one row, unless the user says so.
pub(super) fn is_one_line(reader: Reader, lines: &[Line]) -> bool {
    let mut rows = lines.iter().filter(|line| line.kind == Kind::Board);
    is_offered(reader)
        && reader.size.is_none_or(|size| size.rows() > 1)
        && rows.next().is_some_and(|line| moves(line.text).is_some())
        && rows.next().is_none()
}

fn is_offered(reader: Reader) -> bool {
    reader.rules.definition().has_gravity
        && matches!(reader.notation, None | Some(Notation::Columns | Notation::Lines))
}

pub(super) fn read(reader: Reader, lines: &[Line]) -> Option<Read<Found>> {
    let written = lines.iter().filter(|line| line.is_written());
    let (games, titles): (Vec<&Line>, Vec<_>) =
        written.partition(|line| moves(line.text).is_some());
    let is_offered = is_offered(reader) && titles.iter().all(|line| line.kind == Kind::Title);
    let at = games.first().filter(|_| is_offered)?.text;
    let from_0 = |line: &Line| {
        regex_is_match!(r"(?i)\bfrom (0|zero)\b|\b(0|zero)[- ](indexed|based)", line.text)
    };
    if let Some(line) = lines.iter().find(|line| from_0(line)) {
        return Some(Err(fault(line.text, "columns count from 1 here: add 1 to each")));
    }
    let found =
        Found::of(at, games.iter().filter_map(|it| moves(it.text)).map(|it| game(reader, it)));
    Some(
        found
            .and_then(|found| remarks::with_titles(reader, found, titles.iter().map(|it| it.text))),
    )
}

fn game(reader: Reader, moves: &str) -> Read<Reading> {
    let mut record = Record::new(reader, moves, None)?;
    let board = record.reading.board;
    let is_clear = board.cols() < 10 || moves.contains([' ', ',']) || moves.len() == 1;
    require!(is_clear, moves, "with {} columns, the moves need spaces between them", board.cols());
    let mut heights = vec![0; board.cols()];
    for digit in characters(moves).filter(|&symbol| symbol != ",") {
        let col = digit
            .parse::<usize>()
            .ok()
            .and_then(|it| it.checked_sub(1))
            .filter(|&it| it < board.cols());
        let Some(col) = col else {
            let reason = format!("there is no column {digit} on {board}: they count from 1");
            return Err(fault(digit, reason));
        };
        heights[col] += 1;
        require!(heights[col] <= board.rows(), digit, "column {digit} of {board} is full");
        record.place(digit, board.site_at(board.rows() - heights[col], col))?;
    }
    record.finish(reader, moves)
}

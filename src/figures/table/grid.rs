//! One result for each board of a game, laid out by rows and columns.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::row::{Row, Standing, WRITTEN_PROOF};
use super::sheet::{Column, Kind, Sheet, figure};
use crate::kernel::spectrum::End;
use crate::kernel::{Board, Error, Player, Position, Result, Setting};
use crate::report::Verified;

const ABSENT: &str = "An empty place has no certificate.";

/// Of several certificates for one board, the one that says most counts.
pub(super) fn of_end(rows: &[Row], end: End) -> Result<Sheet> {
    let subject = common_subject(rows.iter().map(|row| (&row.name[..], row.setting.clone())))?;
    let doubt = |row: &&Row| {
        let it = row.figure(end);
        let width = it.at_most.unwrap_or(usize::MAX) - it.at_least.unwrap_or(0);
        (![Standing::Proved, Standing::NoPenult].contains(&it.standing), width)
    };
    let best = rows.chunk_by(|a, b| a.setting.board() == b.setting.board());
    let best = best.filter_map(|rows| rows.iter().min_by_key(doubt)).collect_vec();
    let has_gap = |row: &Row| row.is_interval == Some(false);
    let cell = |row: &&Row| {
        (row.setting.board(), figure(row.figure(end)) + if has_gap(row) { "*" } else { "" })
    };
    let extreme = match (end, rows.iter().any(|row| row.setting.is_constrained())) {
        (End::Least, false) => "L, the fewest",
        (End::Most, false) => "U, the most",
        (End::Least, true) => "The fewest",
        (End::Most, true) => "The most",
    };
    let notes = [
        (true, "A number without a sign before it is proved, and so is each bound."),
        (
            best.iter().any(|row| has_gap(row)),
            "A star marks a gap: no penult has some count between the fewest and the most.",
        ),
        (
            best.iter().any(|row| row.witnessed.is_empty() && row.standing != Standing::NoPenult),
            "On some boards no count is witnessed, so there may be no penult.",
        ),
        (best.iter().any(|row| row.bound.is_some()), WRITTEN_PROOF),
    ];
    let notes = notes.into_iter().filter(|note| note.0).map(|note| note.1).collect();
    Ok(sheet(best.iter().map(cell), format!("{extreme} tokens in a penult of"), subject, notes))
}

/// Each certificate is a strategy for the empty board that comes with it.
pub(super) fn of_winners(strategies: &[(String, Board, Verified)]) -> Result<Sheet> {
    let subject = common_subject(
        strategies.iter().map(|(name, board, _)| (&name[..], Setting::from(*board))),
    )?;
    // A later cell replaces an earlier one, so those that prove nothing come first.
    let cells = strategies.iter().map(|(_, board, verified)| (*board, verified.outcome()));
    let cells = cells.sorted_by_key(|(_, outcome)| outcome.is_some());
    let words = cells.map(|(board, outcome)| {
        let colour = outcome.and_then(|it| Position::empty(board).colour_of(it.winner()?));
        (board, colour.map(String::from).or(outcome.map(|it| it.to_string())).unwrap_or("?".into()))
    });
    let mut key = vec!["Each result has a checked strategy."];
    let mover = strategies.first().and_then(|it| Position::empty(it.1).colour_of(Player::First));
    key.extend(mover.map(|mover| if mover == 'X' { "X is to move." } else { "O is to move." }));
    Ok(sheet(words, "The player who wins".into(), subject, key))
}

fn sheet(
    cells: impl Iterator<Item = (Board, String)>,
    title: String,
    subject: String,
    mut key: Vec<&'static str>,
) -> Sheet {
    let cells: BTreeMap<_, _> =
        cells.map(|(board, cell)| ((board.rows(), board.cols()), cell)).collect();
    let rows = cells.keys().map(|size| size.0).dedup().collect_vec();
    let cols = cells.keys().map(|size| size.1).sorted().dedup().collect_vec();
    let column = |heading, cells| Column { heading, kind: Kind::Numbers, cells };
    let cells_in =
        |col| rows.iter().map(|&row| cells.get(&(row, col)).cloned().unwrap_or_default()).collect();
    let labels = column("Rows × columns".into(), rows.iter().map(ToString::to_string).collect());
    let columns = cols.iter().map(|&col| column(col.to_string(), cells_in(col)));
    key.extend((cells.len() < rows.len() * cols.len()).then_some(ABSENT));
    // A game from a file has its name in quotes, and a pattern stands in brackets.
    let kind = if subject.contains(['"', '(']) { Kind::Foreign } else { Kind::Words };
    Sheet {
        columns: [labels].into_iter().chain(columns).collect(),
        title: Some((title, subject, kind)),
        key,
    }
}

/// The game and its constraints in words, if all the named settings share them.
pub(super) fn common_subject<'a>(
    settings: impl Iterator<Item = (&'a str, Setting)>,
) -> Result<String> {
    let words = |setting: &Setting| format!("{}{}", setting.board().rules(), setting.qualifier());
    let mut subjects = settings.unique_by(|(_, it)| (it.board().rules(), it.qualifier()));
    match (subjects.next(), subjects.next()) {
        (Some((_, only)), None) => Ok(words(&only)),
        (Some((first, one)), Some((second, other))) => Err(Error::Input(format!(
            "a grid or a plot is for one game, but {first} is about {} and {second} about {}",
            words(&one),
            words(&other)
        ))),
        (None, _) => Err(Error::Input("a grid or a plot needs the certificate of a board".into())),
    }
}

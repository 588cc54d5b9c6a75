//! The grammar of its flows, and of what its refutations are about.

use itertools::{Either, Itertools};

use super::flows::{Flows, Table};
use super::window::{ANCHORED, EMPTY, END, LOOSE, Lists, Local, Patterns, Window};
use crate::kernel::error::Result;
use crate::kernel::game::{Board, Game, Side};
use crate::kernel::json::{Fields, Json};
use crate::kernel::penult::{self, Question};

/// What a refutation is about: a part of a large board, or a small board. A window has no list yet.
pub(crate) fn subject(fields: &mut Fields<'_>) -> Result<Either<Local, Question>> {
    if let Some(json) = fields.optional("window") {
        return Ok(Either::Left(Local::Unlisted(window(json)?, [].into())));
    }
    let Some(json) = fields.optional("side") else { return Ok(Either::Left(Local::Corner)) };
    let board =
        Board::new(Game::Tak, json.scalar()?, json.scalar()?).map_err(|error| json.fault(error))?;
    penult::grammar::question(fields, &board.into()).map(Either::Right)
}

pub(crate) fn window(json: Json<'_>) -> Result<Window> {
    json.object(|fields| {
        let (rows, cols) = (fields.scalar("rows")?, fields.scalar("cols")?);
        let sides: Vec<Side> = fields.take("sides")?.list((2, "sides"), Json::scalar)?;
        if ![rows, cols].iter().all(|lines| (3..=4).contains(lines))
            || sides.iter().any(|side| sides.contains(&side.opposite()))
        {
            return Err(json.fault("a window has 3 or 4 rows and columns, and no opposite sides"));
        }
        Ok(Window { rows, cols, touches: Side::ALL.map(|side| sides.contains(&side)) })
    })
}

pub(crate) fn flows(fields: &mut Fields<'_>) -> Result<Flows> {
    let lists = lists(fields)?;
    let tables = ascending(fields.take("tables")?, |json| json.object(table))?;
    Ok(Flows { lists, tables: tables.into_iter().collect() })
}

/// Takes the field `lists`.
pub(crate) fn lists(fields: &mut Fields<'_>) -> Result<Lists> {
    let json = fields.take("lists")?;
    let all = json.list((36, "lists"), |json| json.object(list))?;
    if !all.iter().map(|(window, _)| window).all_unique() {
        return Err(json.fault("a window has two lists"));
    }
    Ok(all.into_iter().collect())
}

fn list(fields: &mut Fields<'_>) -> Result<(Window, Patterns)> {
    let window = window(fields.take("window")?)?;
    let slots = window.slots();
    let patterns = ascending(fields.take("patterns")?, |json| {
        let pattern: Box<str> = json.scalar()?;
        let fits = |((_, mark), symbol): (&(_, Option<Side>), u8)| match mark {
            Some(_) => (b'0'..=b'4').contains(&symbol),
            None => [ANCHORED, LOOSE, END, EMPTY].contains(&symbol),
        };
        let is_pattern =
            pattern.len() == slots.len() && slots.iter().zip(pattern.bytes()).all(fits);
        is_pattern
            .then_some((pattern, ()))
            .ok_or_else(|| json.fault(format!("expected a pattern of {window}")))
    })?;
    Ok((window, patterns.into_iter().map(|(pattern, ())| pattern).collect()))
}

fn table(fields: &mut Fields<'_>) -> Result<(String, Table<i32>)> {
    let entries =
        ascending(fields.take("flows")?, |json| match json.list((2, "items"), Ok)?[..] {
            [shared, flow] => Ok((shared.scalar::<Box<str>>()?.into_boxed_bytes(), flow.scalar()?)),
            _ => Err(json.fault("expected a pattern and its flow")),
        })?;
    Ok((fields.scalar("name")?, entries.into_iter().collect()))
}

/// A long list whose keys rise. With a key that stood twice, another reader might take the other entry.
fn ascending<K: Ord + Clone, V>(
    json: Json<'_>,
    read: impl Fn(Json<'_>) -> Result<(K, V)>,
) -> Result<Vec<(K, V)>> {
    let mut last = None;
    json.long_list(|item| match read(item)? {
        (key, _) if last.as_ref() >= Some(&key) => {
            Err(item.fault("this list must be in ascending order, without repeats"))
        }
        (key, value) => Ok((last.insert(key).clone(), value)),
    })
}

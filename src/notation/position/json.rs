//! Objects of JSON that hold positions, as `--json` prints them and as a certificate has them.

use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Map, Value};

use super::reader::{Read, Reader, fault, quoted, require};
use super::reading::{Found, ReadText};
use super::remarks;
use crate::kernel::{Board, Rules};

#[derive(Deserialize)]
struct Object<'a> {
    game: Option<String>,
    size: Option<Value>,
    #[serde(alias = "rule")]
    rules: Option<Value>,
    #[serde(
        alias = "turn",
        alias = "to_play",
        alias = "toMove",
        alias = "next",
        alias = "current_player"
    )]
    to_move: Option<Value>,
    #[serde(borrow, alias = "board", alias = "grid", alias = "data")]
    position: Option<&'a RawValue>,
    #[serde(alias = "results", alias = "drawings")]
    positions: Option<Vec<&'a RawValue>>,
    /// They stand under their counts.
    witnesses: Option<Map<String, Value>>,
    counterexample: Option<&'a RawValue>,
    /// A certificate has its position in its claim, or its penults among its evidence.
    claim: Option<&'a RawValue>,
    evidence: Option<Vec<&'a RawValue>>,
}

pub(super) fn is_in(text: &str) -> bool {
    lazy_regex::regex_is_match!(r#"^(\[\s*)?\{\s*"[^"]*"\s*:"#, text)
}

pub(super) fn read(reader: Reader, text: &str, inner: ReadText) -> Read<Found> {
    let values = serde_json::Deserializer::from_str(text).into_iter::<&RawValue>();
    let not_json = |error| fault(text, format!("this is not JSON: {error}"));
    Found::of(text, values.map(|raw| value(reader, raw.map_err(not_json)?.get(), 0, inner)))
}

/// Only the objects of a certificate, and those deep in a result, may be without a position.
fn value(reader: Reader, at: &str, depth: usize, inner: ReadText) -> Read<Found> {
    require!(depth < 8, at, "the objects are nested too deeply to hold positions");
    let all = |reader, raws: &[&RawValue]| {
        Found::of(at, raws.iter().map(|it| value(reader, it.get(), depth + 1, inner)))
    };
    let wrong = |error| fault(at, format!("this is no object with a position: {error}"));
    if let Ok(text) = serde_json::from_str::<String>(at) {
        return inner(reader, &text).map_err(|fault| fault.moved(at));
    } else if !is_in(at) {
        return inner(reader, at);
    } else if at.starts_with('[') {
        return all(reader, &serde_json::from_str::<Vec<_>>(at).map_err(wrong)?);
    }
    let object: Object = serde_json::from_str(at).map_err(wrong)?;
    let reader = object.stated(reader).map_err(|fault| fault.moved(at))?;
    match object {
        Object { counterexample: Some(one), .. }
        | Object { position: Some(one), positions: None, witnesses: None, .. } => {
            all(reader, &[one])
        }
        Object { position: None, positions: Some(many), witnesses: None, .. } => all(reader, &many),
        Object { position: None, positions: None, witnesses: Some(many), .. } => {
            let texts = many.values().map(|it| value(reader, &it.to_string(), depth + 1, inner));
            Found::of(at, texts).map_err(|fault| fault.moved(at))
        }
        Object { claim: Some(claim), evidence: Some(many), .. } => {
            all(reader, &[&[claim], &many[..]].concat())
        }
        Object { position: None, positions: None, .. } if depth > 0 && at.contains("\"kind\"") => {
            Ok(Found::default())
        }
        _ => Err(fault(at, "expected either `position` or `positions`")),
    }
}

impl Object<'_> {
    /// Takes in what it says of the game, the size and the turn.
    fn stated(&self, mut reader: Reader) -> Read<Reader> {
        let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), Into::into);
        let (own, game) =
            (reader.rules, self.game.as_ref().and_then(|name| name.parse::<Rules>().ok()));
        let game = game.unwrap_or(own);
        require!(game.name() == own.name(), "", "this is about {game}, not {own}");
        let named = self.rules.iter().filter(|rules| !rules.is_object());
        named.map(text).try_for_each(|name| remarks::check_rules(reader, &name))?;
        if let Some(size) = self.size.as_ref().filter(|_| reader.size.is_none()) {
            reader.size =
                Some(Board::parse_with(own, &text(size)).map_err(|error| fault("", error))?);
        }
        let Some(name) = self.to_move.as_ref().map(text).filter(|_| own.is_partisan()) else {
            return Ok(reader);
        };
        let turn = remarks::colour(&name).filter(|_| !name.contains(char::is_numeric));
        require!(turn.is_some(), "", "found {} for the turn, but expected X or O", quoted(&name));
        reader.with_turn("", turn)
    }
}

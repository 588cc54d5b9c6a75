//! What words can state about a game of two colours: whose turn it is, and under which rules.

use std::ops::Range;

use itertools::Itertools;
use lazy_regex::{regex, regex_is_match};

use super::reader::{Read, Reader, quoted, require};
use super::reading::{Found, Reading};
use crate::kernel::Content;
use crate::kernel::game::definition::Wins;

pub(super) const TITLE: &str = "a title (then start it with //)";

/// Reads a text with two colours, with the turn that any of these pieces states, even in a comment.
pub(super) fn honouring(
    reader: Reader,
    pieces: &[&str],
    read: impl FnOnce(Reader) -> Read<Found>,
) -> Read<Found> {
    if !reader.rules.is_partisan() {
        return read(reader);
    }
    pieces.iter().try_for_each(|piece| check_variants(reader, piece))?;
    let stated: Vec<_> =
        pieces.iter().flat_map(|it| turns(it).map(|(at, turn)| (&it[at], turn))).collect();
    let (Some(&(at, _)), turns) = (stated.first(), stated.iter().map(|&(_, turn)| turn)) else {
        return read(reader);
    };
    require!(!reader.is_pattern, at, "a pattern cannot say whose turn it is");
    let turn = turns.clone().chain(reader.turn).all_equal_value().ok();
    let found = read(Reader { turn, ..reader })?;
    let is_shared = found.readings.len() == 1 || !found.readings.iter().any(|it| it.is_exchanged);
    let mover = |reading: &Reading| reading.position().mover();
    let movers = found
        .readings
        .iter()
        .map(|it| if it.is_exchanged { mover(it).opponent() } else { mover(it) });
    let is_clear = turn.is_some() && is_shared || movers.eq(turns);
    require!(
        is_clear,
        at,
        "the turns that the text states do not go with its positions one by one"
    );
    Ok(found)
}

/// Each statement such as `O to move`, `White's turn` or `Next player: X`, with its place and its colour.
pub(super) fn turns(text: &str) -> impl Iterator<Item = (Range<usize>, Content)> {
    let statement = regex!(
        r#"(?xi-u) \b (?<a> [xobwry] | black | white | red | yellow | player\ ?[12] | (first|second)\ player )
                   \)? ( ('|(?u:’))s\ (turn|move) | (\ is)?\ (to\ (move|play|go) | next) | \ (moves|plays)\ next ) \b
         | \b (to[\ _-]?(move|play) | turn | next(\ player|\ move)? | current\ player) (\ is|\ of)? [\ \t:="']+
           (?<b> [xobwry] | black | white | red | yellow | player\ ?[12] ) \b"#
    );
    statement.captures_iter(text).filter_map(|parts| {
        Some((parts.get_match().range(), colour(parts.name("a").or(parts.name("b"))?.as_str())?))
    })
}

/// Black, Red and the first player are X.
pub(super) fn colour(name: &str) -> Option<Content> {
    let is_x = regex_is_match!("(?i-u)^(x|b|black|r|red|(player ?)?1|first player)$", name);
    let is_o = regex_is_match!("(?i-u)^(o|w|white|y|yellow|(player ?)?2|second player)$", name);
    (is_x || is_o).then_some(if is_x { Content::X } else { Content::O })
}

/// Refuses a set of rules that a text names, unless it is the plain game.
pub(super) fn check_rules(reader: Reader, name: &str) -> Read<()> {
    let (is_plain, rules) =
        (regex_is_match!("(?i-u)^(free[- ]?style|fastgame|$)", name), reader.rules);
    let is_own = name.eq_ignore_ascii_case(&rules.definition().title);
    require!(is_plain || is_own, name, "{} names other rules than those of {rules}", quoted(name));
    Ok(())
}

/// Refuses words that name a well-known variant, or a row of another length.
pub(super) fn check_variants(reader: Reader, text: &str) -> Read<()> {
    let variants = regex!(
        r"(?xi-u) \b ( renju | caro | pente | omok | pop[-\ ]?out | exact(ly)?\ (five|5) | overlines? | standard\ gomoku
                     | reverse\ hex | connect[-\ ]?(?<a> [3-9] | three | four | five | six )
                     | (?<b> [3-9] | three | four | five | six ) [-\ ]in[-\ ]a[-\ ]row ) \b"
    );
    let title = reader.rules.definition().title.to_lowercase();
    let Wins::Shapes { shapes, .. } = &reader.rules.definition().wins else {
        return variants.find(text).map_or(Ok(()), |it| check_rules(reader, it.as_str()));
    };
    let own = shapes.first().map_or(0, Vec::len);
    let names = [
        own.to_string(),
        ["three", "four", "five", "six"].get(own.wrapping_sub(3)).unwrap_or(&"").to_string(),
    ];
    for found in variants.captures_iter(text) {
        let (name, length) = (found.get_match().as_str(), found.name("a").or(found.name("b")));
        let is_own = length.is_some_and(|it| names.contains(&it.as_str().to_lowercase()));
        if !is_own && !title.contains(&name.to_lowercase()) {
            check_rules(reader, name)?;
        }
    }
    Ok(())
}

/// Refuses a line that speaks of the colours or the rules, other than to say whose turn it is.
pub(super) fn check_understood(reader: Reader, line: &str) -> Read<()> {
    let mentions = regex!(
        r"(?x) \b ( [RYBW] | (?i: [xo] | black | white | red | yellow | blue | (player\W{0,2}|p)[12] | second\ player
                  | rules? | mis[eè]re | to\ (move|play) | (your|my)\ move | (goes|moves|plays)\ first | turn | starts
                  | begins | joins | connects | am\ zug | trait | juega ) ) \b"
    );
    let stated = turns(line).next();
    let is_understood = |word: &lazy_regex::regex::Match| {
        stated.as_ref().is_some_and(|(at, turn)| {
            at.contains(&word.start()) || colour(word.as_str()) == Some(*turn)
        })
    };
    let unknown =
        mentions.find_iter(line).find(|word| reader.rules.is_partisan() && !is_understood(word));
    let words = "words on the turn or the rules (then write, say, 'O to move')";
    unknown.map_or(Ok(()), |word| Err(reader.doubt(word.as_str(), words, TITLE)))
}

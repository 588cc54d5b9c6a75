//! The words around a board. They are passed over only if they cannot change the position.

use itertools::Itertools;
use lazy_regex::{regex, regex_find, regex_is_match};

use super::cell::{characters, words};
use super::reader::{Read, Reader, quoted, require};
use super::reading::{Found, Reading};
use crate::kernel::Content;

/// Reads a text with two colours, with the turn that any of these pieces states, even in a comment.
pub(super) fn honouring(
    reader: Reader,
    pieces: &[&str],
    read: impl FnOnce(Reader) -> Read<Found>,
) -> Read<Found> {
    if !reader.rules.is_partisan() {
        return read(reader);
    }
    let others = regex!(
        r"(?xi-u) \b ( renju | caro | pente | omok | pop\ ?out | exact(ly)?\ five | standard\ gomoku | reverse\ hex
                     | connect[-\ ]?([356] | three | five | six) ) \b"
    );
    let named = pieces.iter().filter_map(|it| others.find(it)).map(|it| it.as_str());
    let title = reader.rules.to_string().to_lowercase();
    named
        .filter(|it| !title.contains(&it.to_lowercase()))
        .try_for_each(|it| check_rules(reader, it))?;
    let stated: Vec<_> = pieces.iter().flat_map(|piece| turns(piece)).collect();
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

/// Each statement such as `O to move`, `White's turn` or `Next player: X`, with its colour.
pub(super) fn turns(text: &str) -> impl Iterator<Item = (&str, Content)> {
    let statement = regex!(
        r#"(?xi-u) \b (?<a> [xo] | black | white | red | yellow | blue | player\ ?[12] | (first|second)\ player )
                   \)? ( ('|(?u:’))s\ (turn|move) | (\ is)?\ (to\ (move|play|go) | next) | \ (moves|plays)\ next ) \b
         | \b (to[\ _-]?(move|play) | turn | next(\ player)?) (\ is|\ of)? [\ \t:="']+
           (?<b> [xo] | black | white | red | yellow | blue | player\ ?[12] ) \b"#
    );
    statement.captures_iter(text).filter_map(|parts| {
        let name = parts.name("a").or(parts.name("b"))?.as_str();
        Some((name, colour(name)?))
    })
}

/// Black, Red and the first player are X.
pub(super) fn colour(name: &str) -> Option<Content> {
    let is_x = regex_is_match!("(?i-u)^(x|b|black|r|red|(player ?)?1|first player)$", name);
    let is_o =
        regex_is_match!("(?i-u)^(o|w|white|y|yellow|blue|(player ?)?2|second player)$", name);
    (is_x || is_o).then_some(if is_x { Content::X } else { Content::O })
}

/// Refuses a set of rules that a text names, unless it is the plain game.
pub(super) fn check_rules(reader: Reader, name: &str) -> Read<()> {
    let (is_plain, rules) =
        (regex_is_match!("(?i-u)^(free[- ]?style|fastgame|$)", name), reader.rules);
    require!(is_plain, name, "{} names other rules than those of {rules}", quoted(name));
    Ok(())
}

const TITLE: &str = "a title (then start it with //)";

/// Refuses words that hold a position, or that say of the colours or the rules what is not understood.
pub(super) fn check_prose(reader: Reader, line: &str) -> Read<()> {
    let position = regex!(
        r#"(?x) (?:^|[\s:="(]) ( (?: [-\#XxOo1■█.0_□]{2,} | x[2-9] | [12x][0-9]*(?:,[12x][0-9]*)+ ) [/|] [-\#XxOo1■█.0_□2] )
        | ( \[[\["'] | \{[{"] )"#
    );
    if let Some(start) = position.captures(line).and_then(|it| it.get(1).or(it.get(2))) {
        return Err(reader.doubt(start.as_str(), "a position (then remove the words)", TITLE));
    }
    let mention = regex_find!(
        r"(?xi) \b ( [xo] | black | white | red | yellow | blue | (player\ ?|p)[12] | second\ player | rules? | mis[eè]re
                  | to\ (move|play) | (your|my)\ move | turn | starts | begins | am\ zug | trait | juega ) \b",
        line
    );
    match mention.filter(|_| reader.rules.is_partisan() && turns(line).next().is_none()) {
        Some(at) => Err(reader.doubt(
            at,
            "words on the turn or the rules (then write, say, 'O to move')",
            TITLE,
        )),
        None => Ok(()),
    }
}

/// Also refuses a title that holds moves, or gives a size that no board has.
pub(super) fn check_title(reader: Reader, title: &str, readings: &[Reading]) -> Read<()> {
    check_prose(reader, title)?;
    let names = regex!(r"(?i-u)\b([a-wyz][0-9]{1,2})+\b").find_iter(title);
    let names = names.flat_map(|it| regex!("[A-Za-z][0-9]+").find_iter(it.as_str()));
    let is_site = |name| readings.iter().any(|it| it.board.site_named(name).is_some());
    let count = names.filter(|name| is_site(name.as_str())).count();
    if count > usize::from(regex_is_match!(r"\pL{3}", title)) {
        return Err(reader.doubt(
            title,
            "moves (then give them alone, or make them on the board)",
            TITLE,
        ));
    }
    for size in regex!(r"\b([0-9]+) ?[x×] ?([0-9]+)\b").captures_iter(title) {
        let (at, sides) =
            (size.get_match().as_str(), [&size[1], &size[2]].map(|it| it.parse().ok()));
        let sizes = readings.iter().map(|it| [it.board.rows(), it.board.cols()].map(Some));
        let fits = sizes.flat_map(|[a, b]| [[a, b], [b, a]]).contains(&sides);
        require!(
            fits,
            at,
            "the title says {at}, but no board here has that size: check it, or give --size"
        );
    }
    Ok(())
}

/// Refuses a remark that may be a row of a board with so many columns, one row of which is `sample`.
pub(super) fn check_no_row(reader: Reader, remark: &str, cols: usize, sample: &str) -> Read<()> {
    let is_whole = !regex_is_match!(r"^\s*Columns [0-9]+ (through|and) ", remark);
    require!(is_whole, remark, "the matrix is wrapped: widen the window, or save it as CSV");
    let narrowest = (cols - usize::from(reader.rules.has_edges())).max(2);
    // Figures and small letters are common in words, and count only where the board has them too.
    let is_used = |it: &str| {
        !it.contains(char::is_alphanumeric)
            || sample.contains(it)
            || it == "X"
            || "01".contains(it) && sample.contains(['0', '1'])
    };
    let is_sites =
        |word: &&str| reader.is_plain(word) && characters(word).all(is_used) || *word == "+";
    let pieces = remark.split(['(', ')', '[', ']', ':', '%']).flat_map(words).collect_vec();
    let has_run = pieces.split(|word| !is_sites(word)).any(|run| {
        let symbols = run.iter().flat_map(|word| characters(word));
        let is_mixed = symbols.clone().map(|it| reader.is_empty(it)).dedup().count() > 1;
        symbols.count() >= narrowest || is_mixed && run.concat().contains(['#', '■', '█'])
    });
    // A row has at most three different things in its cells, besides its label.
    let fields = match words(remark).collect_vec()[..] {
        [word] if words(sample).count() == 1 => characters(word).collect(),
        ref fields if words(sample).count() > 1 => fields.to_vec(),
        _ => Vec::new(),
    };
    let is_sentence = regex_is_match!(r"^\W*\p{Lu}|=|^#+ \pL", remark)
        && fields.iter().all_unique()
        && (words(sample).count() == 1 || !fields[1.min(fields.len())..].iter().any(is_sites));
    let has_fields = [narrowest, cols, words(sample).count()].contains(&fields.len())
        && fields.len() > 1
        && (fields.iter().unique().count() <= 3 && !is_sentence
            || fields.iter().filter(|it| reader.is_site(it)).count() > 1
                && words(remark).count() > 1);
    let is_lone_site =
        cols == 1 && pieces.first().is_some_and(is_sites) && !remark.starts_with("# ");
    if has_run || has_fields || is_lone_site {
        return Err(reader.doubt(remark, "a row (then put // before any words)", TITLE));
    }
    Ok(())
}

//! The keys and values of TOML without tables, as slices of its text.

use std::borrow::Cow;

use itertools::Itertools;
use toml_parser::decoder::ScalarKind;
use toml_parser::lexer::TokenKind::{self, Comma, Comment, Eof, Equals, Newline, Whitespace};
use toml_parser::lexer::TokenKind::{LeftCurlyBracket, LeftSquareBracket};
use toml_parser::lexer::TokenKind::{RightCurlyBracket, RightSquareBracket};
use toml_parser::parser::{RecursionGuard, parse_document};
use toml_parser::{Expected, ParseError, Raw, Source, Span};

use super::sets::{Fault, too_many};

/// The parser needs all tokens at once. Apart from its layout, no game within the limits has as many.
const MAX_TOKENS: usize = 1 << 23;
const MAX_DEPTH: u32 = 16;

pub(super) fn fields(
    text: &str,
) -> Result<impl Iterator<Item = Result<(Cow<'_, str>, &str), Fault>>, Fault> {
    let tokens = (Source::new(text).lex())
        .filter(|token| ![Whitespace, Comment].contains(&token.kind()))
        .dedup_by(|a, b| b.kind() == Newline && [Newline, Comma].contains(&a.kind()));
    let tokens = tokens.take(MAX_TOKENS).collect_vec();
    if let Some(last) = tokens.get(MAX_TOKENS - 1) {
        return Err(Fault::at(&text[last.span().start()..], too_many()));
    }
    checked(text, |error| {
        parse_document(&tokens, &mut RecursionGuard::new(&mut (), MAX_DEPTH), error);
    })?;
    Ok(pieces(text, Newline).map(|line| {
        let table = || Fault::at(line, "expected a field and its value: a game has no [table]");
        let (key, value) = pieces(line, Equals).collect_tuple().ok_or_else(table)?;
        let mut name = Cow::Borrowed("");
        Ok((
            checked(key, |error| raw(key).decode_key(&mut name, error))
                .map_or(key.into(), |()| name),
            value,
        ))
    }))
}

pub(super) fn items(list: &str) -> impl Iterator<Item = &str> {
    pieces(&list[1..list.len() - 1], Comma)
}

/// A string, or a whole number in decimal however it is written. Nothing for another value.
pub(super) fn text(value: &str) -> Result<Option<Cow<'_, str>>, Fault> {
    if value.starts_with(['[', '{']) {
        return Ok(None);
    }
    let mut text = Cow::Borrowed("");
    Ok(match checked(value, |error| raw(value).decode_scalar(&mut text, error))? {
        ScalarKind::String => Some(text),
        ScalarKind::Integer(radix) => {
            i128::from_str_radix(&text, radix.value()).ok().map(|number| number.to_string().into())
        }
        _ => None,
    })
}

fn raw(text: &str) -> Raw<'_> {
    let encoding = Source::new(text).lex().next().and_then(|token| token.kind().encoding());
    Raw::new_unchecked(text, encoding, Span::new_unchecked(0, text.len()))
}

/// What stands between the separators outside all brackets, without the layout around it.
fn pieces(text: &str, separator: TokenKind) -> impl Iterator<Item = &str> {
    Source::new(text).lex().batching(move |tokens| {
        let (mut piece, mut depth) = (None::<Span>, 0);
        for token in tokens {
            match token.kind() {
                kind if kind == separator && depth == 0 && piece.is_some() => break,
                Whitespace | Comment | Newline | Eof => continue,
                LeftSquareBracket | LeftCurlyBracket => depth += 1,
                RightSquareBracket | RightCurlyBracket => depth -= 1,
                _ => {}
            }
            piece = Some(piece.unwrap_or(token.span()).append(token.span()));
        }
        piece.map(|span| &text[span.start()..span.end()])
    })
}

/// Fails with the first error that the parser reports.
fn checked<T>(text: &str, parse: impl FnOnce(&mut Option<ParseError>) -> T) -> Result<T, Fault> {
    let mut error = None;
    let parsed = parse(&mut error);
    let Some(error) = error else { return Ok(parsed) };
    let at = error.unexpected().and_then(|span| text.get(span.start()..)).unwrap_or(text);
    let hint = match error.expected() {
        Some([Expected::Literal(symbol), ..]) => format!(", expected {symbol:?}"),
        Some([Expected::Description(words), ..]) => format!(", expected {words}"),
        _ => String::new(),
    };
    let found: String = at.chars().take_while(|&symbol| symbol != '\n').take(20).collect();
    Err(Fault::at(at, format!("this is not TOML: {}{hint}, at {found:?}", error.description())))
}

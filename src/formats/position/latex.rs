//! The matrices, arrays and tabulars of LaTeX, within their documents.

use std::mem;

use lazy_regex::{regex, regex_find, regex_is_match};

use super::cell::characters;
use super::fields::unmarked;
use super::reader::{Read, Reader, require, split_lines};
use super::reading::{Found, Row};
use super::sites::{Fields, Style};
use super::{remarks, table};

pub(super) fn read(reader: Reader, text: &str) -> Option<Read<Found>> {
    let tables = regex!(
        r"(?xmR) \\begin\{ (?: [A-Za-z]*[Mm]atrix\*?\} (?:\[[a-z]\])?
                             | (?:array|tabular)\} (?:\[[a-z]\])? \s* \{ (?:[^{}] | \{[^{}]*\})* \} )
                 ( (?s: %[^\r\n]* | \\% | . )*? ) \\end\{ [^}]* \}
               | ^\ *%.*"
    );
    let mut bodies =
        tables.captures_iter(text).filter_map(|it| Some(it.get(1)?.as_str())).peekable();
    bodies.peek().is_some().then(|| {
        let found =
            Found::of(text, bodies.map(|it| table::read(reader, &rows(it), Style::Framed, false)))?;
        // The document may neither change a matrix, as `^T` does, nor hold a position in another notation.
        for outside in tables.split(text) {
            let change = regex_find!(r"^[\s}]*(\\right\S)?[\s}]*[\^']", outside).unwrap_or("");
            require!(change.is_empty(), change, "this changes the matrix: write out the result");
            for line in split_lines(outside).filter(|line| !regex_is_match!("^---+$", line)) {
                let is_row = reader.is_plain(line) && characters(line).count() > 1;
                let is_entries = regex_is_match!(r"^\s*\||&.*\\\\|\\begin\{\w*matrix", line);
                require!(!is_row && !is_entries, line, "this row stands outside any whole table");
                remarks::check_prose(reader, line)?;
            }
        }
        Ok(found)
    })
}

fn rows(body: &str) -> Vec<Fields<'_>> {
    let signs = regex!(r"(?R)%.*|\\[^\\]|&|\\\\(\[[^\]]*\])?").find_iter(body);
    let (mut rows, mut items, mut start) = (Vec::new(), Vec::new(), 0);
    for end in signs.filter(|sign| sign.as_str() == "&" || sign.as_str().starts_with(r"\\")) {
        items.push(unmarked(&body[mem::replace(&mut start, end.end())..end.start()]));
        if end.as_str() != "&" {
            rows.push(Row { at: items[0], items: mem::take(&mut items) });
        }
    }
    items.push(unmarked(&body[start..]));
    // The last row may end with `\\`.
    rows.extend((items != [""] || rows.is_empty()).then(|| Row { at: items[0], items }));
    rows
}

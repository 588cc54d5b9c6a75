//! A line with a code word, such as `#positions`, is followed by lines of names. `%` starts a comment.

use std::collections::HashMap;

use crate::formats::game::sets::{Fault, Names};

/// The last two only tell an encoder what follows from the graph, and are not read.
const CODE_WORDS: &str = "#version #times #blackturns #positions #blackwins #whitewins #blackinitials \
    #whiteinitials #firstmoves #neighbours #startboarder #endboarder #edges #source #target #blackgoal \
    #distances #unreachablepairs";

pub(super) struct File<'a> {
    text: &'a str,
    /// For each code word, all the text after it.
    fields: HashMap<&'static str, &'a str>,
    pub names: Names,
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines()
        .filter_map(|line| line.split('%').next())
        .map(str::trim)
        .filter(|it| !it.is_empty())
}

impl<'a> File<'a> {
    pub(super) fn new(text: &'a str) -> Result<Self, Fault> {
        let mut file = Self { text, fields: HashMap::new(), names: Names::default() };
        for word in lines(text).filter_map(|line| line.split_whitespace().next()) {
            if word.starts_with('#') {
                let spelt =
                    word.to_lowercase().replace("bors", "bours").replace("border", "boarder");
                let Some(code) = CODE_WORDS.split(' ').find(|code| *code == spelt) else {
                    return Err(Fault::at(
                        word,
                        format!("the field {word} is unknown, so it cannot be honoured"),
                    ));
                };
                let end = word.as_ptr().addr() - text.as_ptr().addr() + word.len();
                if file.fields.insert(code, &text[end..]).is_some() {
                    return Err(Fault::at(word, format!("{code} stands twice")));
                }
            } else if file.fields.is_empty() {
                return Err(Fault::at(word, "expected a code word, such as #positions"));
            }
        }
        if let Some(version) = file.words("#version").find(|it| !["1.0", "1"].contains(it)) {
            return Err(Fault::at(version, format!("unknown #version {version:?}: expected 1.0")));
        }
        for word in file.required("#positions")? {
            file.names.add(word, word)?;
        }
        Ok(file)
    }

    pub(super) fn has(&self, code: &str) -> bool {
        self.fields.contains_key(code)
    }

    /// Where a field begins, or else the file.
    pub(super) fn place(&self, code: &str) -> &'a str {
        self.fields.get(code).unwrap_or(&self.text)
    }

    pub(super) fn lines(&self, code: &str) -> impl Iterator<Item = &'a str> + use<'a> {
        let rest = self.fields.get(code).copied().unwrap_or_default();
        // What follows the code word on its own line begins no other field.
        let (first, others) = rest.split_once('\n').unwrap_or((rest, ""));
        lines(first).chain(lines(others).take_while(|line| !line.starts_with('#')))
    }

    pub(super) fn words(&self, code: &str) -> impl Iterator<Item = &'a str> + use<'a> {
        self.lines(code).flat_map(str::split_whitespace)
    }

    pub(super) fn required(
        &self,
        code: &str,
    ) -> Result<impl Iterator<Item = &'a str> + use<'a>, Fault> {
        let absent = || Fault::at(self.place(code), format!("the file lists no {code}"));
        self.words(code).next().map(|_| self.words(code)).ok_or_else(absent)
    }

    pub(super) fn site(&self, word: &str) -> Result<usize, Fault> {
        let absent = || Fault::at(word, format!("{word:?} is not among the #positions"));
        self.names.number(word).ok_or_else(absent)
    }
}

//! The numbers of penults, as a table and as JSON.

use std::fmt;

use num_bigint::BigUint;
use serde::ser::Error;
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

use crate::count::Census;
use crate::kernel::{Setting, Span};

impl Census {
    /// The penults and the classes of all token counts together.
    fn totals(&self) -> (BigUint, BigUint) {
        (self.rows.iter().map(|row| &row.1).sum(), self.rows.iter().map(|row| &row.2).sum())
    }
}

impl fmt::Display for Census {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (penults, classes) = self.totals();
        let width = penults.to_string().len().max("penults".len());
        let tokens = self.tokens.map(|span| format!(" with {span} tokens")).unwrap_or_default();
        writeln!(
            f,
            "The penults of {}{tokens}, by dynamic programming. There is no certificate for these numbers.",
            self.setting
        )?;
        writeln!(f, "The classes are taken under {}.\n", self.setting.group_in_words())?;
        writeln!(f, "  tokens  {:>width$}  {:>width$}", "penults", "classes")?;
        for (tokens, penults, classes) in &self.rows {
            writeln!(f, "  {tokens:>6}  {penults:>width$}  {classes:>width$}")?;
        }
        writeln!(f, "  {:>6}  {penults:>width$}  {classes:>width$}", "all")
    }
}

impl Serialize for Census {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Object<'a> {
            #[serde(flatten)]
            setting: &'a Setting,
            #[serde(skip_serializing_if = "Option::is_none")]
            tokens: Option<Span>,
            symmetry_group: Vec<String>,
            counts: Vec<Row>,
        }

        /// Raw digits, because JSON numbers have no limit but Serde's do.
        #[derive(Serialize)]
        struct Row {
            tokens: usize,
            penults: Box<RawValue>,
            classes: Box<RawValue>,
        }

        let digits =
            |number: &BigUint| RawValue::from_string(number.to_string()).map_err(S::Error::custom);
        let rows = self.rows.iter().map(|(tokens, penults, classes)| {
            Ok(Row { tokens: *tokens, penults: digits(penults)?, classes: digits(classes)? })
        });
        Object {
            setting: &self.setting,
            tokens: self.tokens,
            symmetry_group: self.symmetry_group(),
            counts: rows.collect::<Result<_, S::Error>>()?,
        }
        .serialize(serializer)
    }
}

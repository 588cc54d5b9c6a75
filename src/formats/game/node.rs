//! TOML and JSON as the same values. Each is a slice of the text until it is asked for, so no tree is built.

use std::borrow::Cow;
use std::fmt::Display;

use itertools::{Either, Itertools};
use serde_json::value::RawValue;

use super::sets::{Fault, too_many};
use super::toml;
use crate::kernel::game::definition::MAX_SETS;
use crate::kernel::json;

/// More than a game has, so that one of them is refused.
const MAX_FIELDS: usize = 64;

/// No list in a game is longer than that of its winning sets.
const MAX_ITEMS: usize = MAX_SETS;

/// The text of a value, whose brackets and commas are in order.
#[derive(Clone, Copy)]
pub(super) enum Node<'a> {
    Toml(&'a str),
    Json(&'a str),
}

/// In the order of the text, and with a key that stands twice.
pub(super) type Fields<'a> = Vec<(Cow<'a, str>, Node<'a>)>;

pub(super) fn of_toml(text: &str) -> Result<Fields<'_>, Fault> {
    toml::fields(text)?.take(MAX_FIELDS).map_ok(|(key, value)| (key, Node::Toml(value))).collect()
}

pub(super) fn of_json(text: &str) -> Result<Fields<'_>, Fault> {
    let fault =
        |at, reason: &dyn Display| Fault::at(at, format!("this is not a game in JSON: {reason}"));
    let whole = serde_json::from_str::<&RawValue>(text).map_err(|error| {
        fault(text.split('\n').nth(error.line().saturating_sub(1)).unwrap_or(text), &error)
    })?;
    if !whole.get().starts_with('{') {
        return Err(fault(whole.get(), &"expected an object"));
    }
    let members = json::members(whole.get(), 2 * MAX_FIELDS).into_iter().map(Node::Json).tuples();
    members.map(|(key, value)| Ok((key.text()?, value))).collect()
}

impl<'a> Node<'a> {
    pub(super) fn source(self) -> &'a str {
        let (Self::Toml(source) | Self::Json(source)) = self;
        source
    }

    pub(super) fn fault(self, reason: impl Display) -> Fault {
        Fault::at(self.source(), reason)
    }

    /// A string, or a whole number in decimal.
    pub(super) fn text(self) -> Result<Cow<'a, str>, Fault> {
        let text = match self {
            Self::Toml(source) => toml::text(source)?,
            Self::Json(source) => serde_json::from_str(source).ok(),
        };
        let (whole, fraction) = self.source().split_once('.').unwrap_or((self.source(), ""));
        let number = whole.parse::<i128>().ok().filter(|_| fraction.bytes().all(|it| it == b'0'));
        (text.or_else(|| Some(number?.to_string().into())))
            .ok_or_else(|| self.fault("expected text in quotes, or a whole number"))
    }

    pub(super) fn flag(self) -> Result<bool, Fault> {
        self.source().parse().map_err(|_| self.fault("expected true or false"))
    }

    pub(super) fn list(self) -> Result<impl Iterator<Item = Self>, Fault> {
        match self {
            _ if !self.source().starts_with('[') => Err(self.fault("expected a list in [ ]")),
            Self::Toml(source) => Ok(Either::Left(toml::items(source).map(Self::Toml))),
            Self::Json(source) => {
                let items = json::members(source, MAX_ITEMS + 1);
                if items.len() > MAX_ITEMS {
                    return Err(self.fault(too_many()));
                }
                Ok(Either::Right(items.into_iter().map(Self::Json)))
            }
        }
    }

    /// A list that must not be empty.
    pub(super) fn items(self, one: &str) -> Result<impl Iterator<Item = Self>, Fault> {
        let mut items = self.list()?.peekable();
        let empty = || self.fault(format!("this list is empty: expected at least {one}"));
        items.peek().is_some().then_some(items).ok_or_else(empty)
    }
}

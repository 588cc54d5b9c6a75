//! Reads our JSON files strictly, so that no other reader can take one to say something else.
//!
//! A value is a slice of the file until someone asks for it, and a trial run that keeps no long list
//! comes first. So refusing a file takes little more memory than its text.

use std::fmt::{self, Display};
use std::fs;
use std::path::Path;

use itertools::Itertools;
use serde::de::{DeserializeOwned, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::Value;
use serde_json::value::RawValue;

use crate::kernel::error::{Error, Result};

pub(crate) const MAX_BYTES: usize = 64 << 20;

/// A name and a version.
pub(crate) type Format = (&'static str, u64);

/// The longest position just fits.
const MAX_SCALAR_BYTES: usize = 2 << 20;
const MAX_FIELDS: usize = 64;

pub(crate) fn read_file<T>(path: &Path, read: impl Fn(Json<'_>) -> Result<T>) -> Result<T> {
    let metadata = fs::metadata(path).map_err(Error::io("read", path))?;
    if !metadata.is_file() || metadata.len() > MAX_BYTES as u64 {
        let reason = format!("expected a plain file of at most {} MiB", MAX_BYTES >> 20);
        return Err(Error::corrupt(path, reason));
    }
    parse(&fs::read(path).map_err(Error::io("read", path))?, path, read)
}

/// `path` is for messages.
pub(crate) fn parse<T>(
    file: &[u8],
    path: &Path,
    read: impl Fn(Json<'_>) -> Result<T>,
) -> Result<T> {
    // Windows editors put a byte-order mark in front.
    let file = file.strip_prefix("\u{feff}".as_bytes()).unwrap_or(file);
    let whole: &RawValue =
        serde_json::from_slice(file).map_err(|error| Error::corrupt(path, error.to_string()))?;
    let json = Json { text: whole.get(), file, path, is_trial: true };
    read(json)?;
    read(Json { is_trial: false, ..json })
}

/// One value. It is well-formed JSON, and is otherwise unread.
#[derive(Clone, Copy)]
pub(crate) struct Json<'a> {
    text: &'a str,
    file: &'a [u8],
    path: &'a Path,
    is_trial: bool,
}

impl<'a> Json<'a> {
    /// A string, a number, a boolean or null.
    pub(crate) fn scalar<T: DeserializeOwned>(self) -> Result<T> {
        if self.text.starts_with(['[', '{']) || self.text.len() > MAX_SCALAR_BYTES {
            return Err(self.fault("expected a number or a short string"));
        }
        let value: Value = serde_json::from_str(self.text).map_err(|error| self.fault(error))?;
        T::deserialize(value).map_err(|error| self.fault(error))
    }

    /// `read` must take every field.
    pub(crate) fn object<T>(self, read: impl FnOnce(&mut Fields<'a>) -> Result<T>) -> Result<T> {
        let mut fields = Fields { object: self, left: Vec::new() };
        for (key, value) in self.entries()? {
            let name: String = key.scalar()?;
            if fields.left.iter().any(|(earlier, _)| *earlier == name) {
                return Err(key.fault(format!("duplicate field `{name}`")));
            } else if fields.left.len() == MAX_FIELDS {
                return Err(self.fault(format!("an object has more than {MAX_FIELDS} fields")));
            }
            fields.left.push((name, value));
        }
        let result = read(&mut fields)?;
        match fields.left.first() {
            Some((name, value)) => Err(value.fault(format!("unknown field `{name}`"))),
            None => Ok(result),
        }
    }

    /// A whole file. Its format and version come first, since a later version may have other fields.
    pub(crate) fn file<T>(
        self,
        (format, version): Format,
        read: impl FnOnce(&mut Fields<'a>) -> Result<T>,
    ) -> Result<T> {
        if self.format().as_deref() != Some(format) {
            return Err(self.fault(format!("expected the format {format:?}")));
        }
        self.object(|fields| match (fields.take("format")?, fields.scalar::<u64>("version")?) {
            (_, found) if found == version => read(fields),
            (_, found) => Err(self.unknown(&format!(
                "unknown format version {found} (this release reads version {version})"
            ))),
        })
    }

    /// What a file says that its format is.
    pub(crate) fn format(self) -> Option<String> {
        let mut fields = self.entries().ok()?;
        let is_format = |key: &Self| key.scalar::<String>().is_ok_and(|key| key == "format");
        fields.find(|(key, _)| is_format(key))?.1.scalar().ok()
    }

    /// A list of at most `limit` of `what`.
    pub(crate) fn list<T>(
        self,
        (limit, what): (usize, &str),
        mut read: impl FnMut(Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut list = Vec::new();
        self.for_each_item(|item| {
            if list.len() == limit {
                return Err(item.fault(format!("there are more than {limit} {what}")));
            }
            read(item).map(|item| list.push(item))
        })?;
        Ok(list)
    }

    /// A list of any length. The trial run reads each item, and gives an empty list.
    pub(crate) fn long_list<T>(self, mut read: impl FnMut(Self) -> Result<T>) -> Result<Vec<T>> {
        let mut list = Vec::new();
        self.for_each_item(|json| {
            read(json).map(|item| list.extend((!self.is_trial).then_some(item)))
        })?;
        Ok(list)
    }

    fn for_each_item(self, mut read: impl FnMut(Self) -> Result<()>) -> Result<()> {
        let mut result = self.expect('[', "a list");
        if result.is_ok() {
            visit_members(self.text, |text| {
                result = read(Self { text, ..self });
                result.is_ok()
            });
        }
        result
    }

    /// Its keys and values, up to one more than an object may have.
    fn entries(self) -> Result<impl Iterator<Item = (Self, Self)>> {
        self.expect('{', "an object")?;
        let members = members(self.text, 2 * (MAX_FIELDS + 1)).into_iter();
        Ok(members.map(move |text| Self { text, ..self }).tuples())
    }

    fn expect(self, bracket: char, what: &str) -> Result<()> {
        let found = if self.text.starts_with('[') { "a list" } else { "another value" };
        let fault = || self.fault(format!("{found} stands where {what} should"));
        self.text.starts_with(bracket).then_some(()).ok_or_else(fault)
    }

    pub(crate) fn fault(self, reason: impl Display) -> Error {
        let before = &self.file[..self.text.as_ptr().addr() - self.file.as_ptr().addr()];
        let lines = || before.rsplit(|&byte| byte == b'\n');
        let (line, column) = (lines().count(), lines().next().map_or(0, <[u8]>::len) + 1);
        let reason = reason.to_string();
        Error::corrupt(self.path, format!("{reason:.300} at line {line} column {column}"))
    }

    /// For a file that a later release may have written.
    pub(crate) fn unknown(self, reason: &str) -> Error {
        Error::UnknownVersion { path: self.path.to_owned(), reason: format!("{reason:.300}") }
    }
}

/// The first items of a well-formed list, or the first keys and values of such an object in turn.
pub(crate) fn members(text: &str, limit: usize) -> Vec<&str> {
    let mut members = Vec::new();
    visit_members(text, |member| {
        members.push(member);
        members.len() < limit
    });
    members
}

/// Calls `visit` with each of those, for as long as it returns true.
fn visit_members<'a>(text: &'a str, mut visit: impl FnMut(&'a str) -> bool) {
    let mut wants_more = true;
    let read = serde_json::Deserializer::from_str(text).deserialize_any(Members(|member| {
        wants_more = visit(member);
        wants_more
    }));
    assert!(read.is_ok() || !wants_more, "it was parsed before");
}

struct Members<F>(F);

impl<'a, F: FnMut(&'a str) -> bool> Visitor<'a> for Members<F> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list or an object")
    }

    fn visit_seq<A: SeqAccess<'a>>(mut self, mut list: A) -> Result<(), A::Error> {
        while list.next_element::<&RawValue>()?.is_some_and(|item| self.0(item.get())) {}
        Ok(())
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut object: A) -> Result<(), A::Error> {
        let mut visit = |member: &'a RawValue| self.0(member.get());
        while object.next_entry()?.is_some_and(|(key, value)| visit(key) && visit(value)) {}
        Ok(())
    }
}

/// The fields of an object that have not been taken yet.
pub(crate) struct Fields<'a> {
    object: Json<'a>,
    left: Vec<(String, Json<'a>)>,
}

impl<'a> Fields<'a> {
    /// A fault of the whole object.
    pub(crate) fn fault(&self, reason: impl Display) -> Error {
        self.object.fault(reason)
    }

    pub(crate) fn optional(&mut self, name: &str) -> Option<Json<'a>> {
        Some(self.left.remove(self.left.iter().position(|(key, _)| key == name)?).1)
    }

    pub(crate) fn take(&mut self, name: &str) -> Result<Json<'a>> {
        self.optional(name).ok_or_else(|| self.fault(format!("missing field `{name}`")))
    }

    pub(crate) fn scalar<T: DeserializeOwned>(&mut self, name: &str) -> Result<T> {
        self.take(name)?.scalar()
    }

    pub(crate) fn scalar_or<T: DeserializeOwned>(&mut self, name: &str, default: T) -> Result<T> {
        self.optional(name).map_or(Ok(default), Json::scalar)
    }
}

//! Reads our JSON files strictly, so that no other reader can take one to say something else.
//!
//! A value is a slice of the file until someone asks for it, and a trial run that keeps no long list
//! comes first. So refusing a file takes little more memory than its text.

use std::fmt::Display;
use std::path::Path;
use std::{fs, iter};

use itertools::Itertools;
use serde::de::DeserializeOwned;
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
        for (key, value) in self.members('{', "an object")?.tuples() {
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
        let mut fields = self.members('{', "").ok()?.tuples().take(MAX_FIELDS);
        let is_format = |key: &Self| key.scalar::<String>().is_ok_and(|key| key == "format");
        fields.find(|(key, _)| is_format(key))?.1.scalar().ok()
    }

    /// A list of at most `limit` of `what`.
    pub(crate) fn list<T>(
        self,
        (limit, what): (usize, &str),
        read: impl FnMut(Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut items = self.members('[', "a list")?;
        let list = items.by_ref().take(limit).map(read).try_collect()?;
        let excess = |item: Self| Err(item.fault(format!("there are more than {limit} {what}")));
        items.next().map_or(Ok(list), excess)
    }

    /// A list of any length. The trial run reads each item, and gives an empty list.
    pub(crate) fn long_list<T>(self, read: impl FnMut(Self) -> Result<T>) -> Result<Vec<T>> {
        self.members('[', "a list")?.map(read).filter_ok(|_| !self.is_trial).collect()
    }

    fn members(self, bracket: char, what: &str) -> Result<impl Iterator<Item = Self>> {
        let found = if self.text.starts_with('[') { "a list" } else { "another value" };
        if !self.text.starts_with(bracket) {
            return Err(self.fault(format!("{found} stands where {what} should")));
        }
        Ok(members(self.text).map(move |text| Self { text, ..self }))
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

/// The items of a well-formed list, or the keys and values of such an object in turn.
pub(crate) fn members(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = &text[1..];
    iter::from_fn(move || {
        rest = rest.trim_start_matches([',', ':', ' ', '\t', '\r', '\n']);
        let mut values = serde_json::Deserializer::from_str(rest).into_iter::<&RawValue>();
        // Only the closing bracket is not a value.
        let text = (rest.len() > 1).then(|| values.next())??.expect("it was parsed before").get();
        rest = &rest[text.len()..];
        Some(text)
    })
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

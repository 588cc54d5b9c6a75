//! Reads game files. `docs/games.md` is their manual.

mod fields;
mod node;
mod pg;
mod sets;
mod shape;
mod toml;

use std::ffi::OsStr;
use std::io;
use std::path::Path;

use bytesize::ByteSize;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::value::RawValue;

use super::source;
use crate::kernel::certificate::read;
use crate::kernel::game::definition::{MAX_NAME_LENGTH, Sites, is_title};
use crate::kernel::game::grammar;
use crate::kernel::json;
use crate::kernel::{Error, Play, Result, Rules};
use crate::runtime::stop::Stop;

const MAX_SIZE: ByteSize = ByteSize::mib(16);

impl Rules {
    /// Whether [`Self::load`] knows the ending of the path: `.toml`, `.json` or `.pg`.
    #[must_use]
    pub fn is_file_name(path: &Path) -> bool {
        ["toml", "json", "pg"].contains(&&*ending(path))
    }

    /// Reads a game file in TOML or JSON, or a positional game in `.pg`. From a `certificate.json` it
    /// takes the game of that certificate.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, is malformed or is beyond a limit. The message gives the line.
    pub fn load(path: &Path) -> Result<Self> {
        if json::read_file(path, |json| Ok(json.format()))
            .is_ok_and(|it| it.as_deref() == Some(read::FORMAT.0))
        {
            return Ok(json::read_file(path, read::certificate)?.claim.setting().board().rules());
        }
        let text = source::open(path, MAX_SIZE, &Stop::new()).and_then(io::read_to_string);
        let name = path.file_stem().map(OsStr::to_string_lossy).unwrap_or_default();
        parse(&text.map_err(Error::io("read a game from", path))?, &ending(path), &name).map_err(
            |error| Error::Input(format!("cannot read a game from {}: {error}", path.display())),
        )
    }

    /// Reads the text of a game file in JSON.
    ///
    /// # Errors
    ///
    /// If it is malformed or beyond a limit.
    pub fn from_json(text: &str) -> Result<Self> {
        parse(text, "json", "game")
    }

    /// The names that its file gives to the sites, in the order of a position. Cells and edges have none.
    #[must_use]
    pub fn site_names(self) -> &'static [String] {
        if let Sites::Named(names) = &self.definition().sites { names } else { &[] }
    }
}

/// In the form that a certificate has, which holds the whole of a game from a file.
impl Serialize for Rules {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        super::json::rules(*self).serialize(serializer)
    }
}

/// Only from JSON, which the kernel reads as it does a certificate.
impl<'de> Deserialize<'de> for Rules {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = Box::<RawValue>::deserialize(deserializer)?;
        let read = json::parse(text.get().as_bytes(), Path::new("the game"), |it| {
            it.object(grammar::rules)
        });
        read.map_err(serde::de::Error::custom)
    }
}

fn ending(path: &Path) -> String {
    path.extension().map(OsStr::to_string_lossy).unwrap_or_default().to_lowercase()
}

/// `name` is for a game that does not give its own.
pub(crate) fn parse(text: &str, ending: &str, name: &str) -> Result<Rules> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let name: String = name.chars().take(MAX_NAME_LENGTH).collect();
    let name = if is_title(&name) { &name } else { "game" };
    let read = match ending {
        "toml" => node::of_toml(&text).and_then(|fields| fields::read(&text, fields, name)),
        "json" => node::of_json(&text).and_then(|fields| fields::read(&text, fields, name)),
        "pg" => pg::read(&text, name).map(|definition| (definition, Play::Partisan)),
        _ => return Err(Error::Input("its name must end in .toml, .json or .pg".into())),
    };
    let (definition, play) = read.map_err(|fault| fault.within(&text))?;
    let rules = Rules::new(&definition, play)?;
    definition.size().map(|_| rules.usual_board()).transpose().map(|_| rules)
}

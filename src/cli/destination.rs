//! `-o FILE` and `--force`.

use std::ffi::OsStr;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use itertools::Itertools;
use penult::{Destination, Error, Options, Rules};
use serde_json::{Value, json};

use super::game::GameArgs;
use super::input::PositionArgs;
use super::output::{quoted, to_stdout};
use super::progress::inform;

#[derive(clap::Args)]
pub struct ForceArgs {
    /// Also replace a file that penult did not write, or that was changed since. An input or a file of a
    /// certificate is never replaced
    #[arg(long)]
    force: bool,
}

impl ForceArgs {
    /// `inputs` are the arguments that may name a file or a folder which the command reads.
    pub fn apply<'a>(&self, options: &mut Options, inputs: impl IntoIterator<Item = &'a Path>) {
        options.force = self.force;
        options.inputs = inputs.into_iter().map(Path::to_owned).collect();
    }
}

pub fn game_file(game: &GameArgs) -> Option<&Path> {
    Some(game.game.as_path()).filter(|name| Rules::is_file_name(name))
}

pub fn position_inputs(position: &PositionArgs) -> impl Iterator<Item = &Path> {
    game_file(&position.game).into_iter().chain([position.argument()])
}

#[derive(clap::Args)]
pub struct DestinationArgs {
    /// Write to this file. Its ending chooses the format, unless --format does
    #[arg(short, long, visible_alias = "out", value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    force: ForceArgs,
}

impl DestinationArgs {
    /// Fails unless the file may be written. It comes before the work.
    pub fn open<'a>(&self, inputs: impl IntoIterator<Item = &'a Path>) -> Result<Output<'_>> {
        let mut options = Options::default();
        self.force.apply(&mut options, inputs);
        Ok(match self.output.as_deref().filter(|path| *path != "-") {
            Some(path) => Output::Named(path, Destination::new(path, &options)?),
            None => Output::Standard,
        })
    }
}

pub enum Output<'a> {
    Standard,
    Named(&'a Path, Destination),
}

impl Output<'_> {
    /// The format that was given, or else that of the file's ending. Nothing for a stream without either.
    pub fn format<F: Copy>(&self, given: Option<F>, endings: &[(&str, F)]) -> Result<Option<F>> {
        let (None, Self::Named(path, destination)) = (given, self) else { return Ok(given) };
        let ending = path.extension().map(OsStr::to_ascii_lowercase).unwrap_or_default();
        let format = endings.iter().find(|(known, _)| ending == *known).map(|&(_, format)| format);
        if format.is_none() && !destination.is_stream() {
            let known = endings.iter().map(|(known, _)| format!(".{known}")).join(", ");
            bail!(
                "the ending of {} names no format: use one of {known}, or give --format",
                quoted(path)
            );
        }
        Ok(format)
    }

    /// Writes to the file, or else to standard output unless that is for JSON. It gives the field `file`.
    pub fn write(
        &self,
        contents: impl FnOnce(&mut dyn Write) -> io::Result<()>,
        json: bool,
    ) -> Result<Value> {
        let Self::Named(path, destination) = self else {
            return if json { Ok(()) } else { to_stdout(contents) }.map(|()| Value::Null);
        };
        unless_reader_left(destination.write(contents))?;
        if !destination.is_stream() {
            inform(format_args!("Wrote {}.", quoted(path)));
        }
        Ok(json!(path.to_string_lossy()))
    }
}

/// As on standard output, a reader that has gone away is no error.
pub fn unless_reader_left(written: Result<(), Error>) -> Result<(), Error> {
    match written {
        Err(Error::Io { cause, .. }) if cause.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written,
    }
}

//! The one way to write a file that the user names.
//!
//! A file appears whole or not at all. It takes the place of another only if that has the contents
//! which we last gave it (`record`), or by force. Some files are beyond force (`protected`). All of this
//! holds for the file that a path leads to, whatever links lie on the way (`place`).

mod place;
mod protected;
mod record;

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use crate::kernel::{Error, Result};
use crate::runtime::options::Options;
use crate::runtime::scratch;
pub(crate) use place::Place;
use place::Stream;
pub(crate) use protected::{JOB_LIST, PLAN_FILE, SLURM_SCRIPT, check_not_in_certificate};
use record::{Records, State};

/// A file, a pipe or a device that may be written. Make it before the work, so that a refusal costs nothing.
///
/// ```
/// use penult::{Destination, Options};
///
/// let (folder, mut options) = (tempfile::tempdir()?, Options::default());
/// let path = folder.path().join("results.txt");
/// Destination::new(&path, &options)?.write(|out| writeln!(out, "first"))?;
/// Destination::new(&path, &options)?.write(|out| writeln!(out, "second"))?;
///
/// std::fs::write(&path, "my own notes")?;
/// assert!(Destination::new(&path, &options).is_err());
/// options.force = true;
/// Destination::new(&path, &options)?.write(|out| writeln!(out, "third"))?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Destination {
    /// As it was given, for messages.
    path: PathBuf,
    place: Place,
    force: bool,
}

impl Destination {
    /// Finds out whether `path` may be written, and leaves no trace. Of the options, this uses `force`
    /// and `inputs`.
    ///
    /// # Errors
    ///
    /// [`Error::Occupied`] if it is one of the inputs or a file of a certificate; or, without `force`, if
    /// it has contents that penult did not write. Another error if it is empty or cannot be written.
    pub fn new(path: &Path, options: &Options) -> Result<Self> {
        protected::check_not_result(path)?;
        let destination = Self::for_adding(path, options)?;
        if let Place::File(file) = &destination.place {
            destination.check_replaceable(file)?;
            scratch::named_file(folder_of(file)).map_err(Error::io("write", path))?;
        }
        Ok(destination)
    }

    /// For a file that only grows, so that it does not matter who wrote it.
    pub(crate) fn for_adding(path: &Path, options: &Options) -> Result<Self> {
        protected::check_not_script(path)?;
        Self::for_script(path, options)
    }

    /// The same for a script of a job folder, which nothing else may write.
    pub(crate) fn for_script(path: &Path, options: &Options) -> Result<Self> {
        scratch::check_named(path)?;
        let place = Place::of(path).map_err(Error::io("write", path))?;
        protected::check(path, &options.inputs)?;
        Ok(Self { path: path.to_owned(), place, force: options.force })
    }

    /// Whether it is a pipe, a device or an open stream such as `/dev/stdout`, and so not a file to replace.
    #[must_use]
    pub fn is_stream(&self) -> bool {
        matches!(self.place, Place::Stream(_))
    }

    /// Whether it is this process's standard output.
    #[must_use]
    pub fn is_standard_output(&self) -> bool {
        matches!(self.place, Place::Stream(Stream::Output))
    }

    pub(crate) fn place(&self) -> &Place {
        &self.place
    }

    /// Whether [`Self::write`] would take the place of what is there now.
    pub(crate) fn is_replaceable(&self) -> bool {
        match &self.place {
            Place::File(file) => self.check_replaceable(file).is_ok(),
            Place::Stream(_) => true,
        }
    }

    /// Writes all that `contents` writes. A file that is replaced keeps its permissions.
    ///
    /// # Errors
    ///
    /// If writing fails, or someone else has written the file since [`Self::new`]. The old file is
    /// then as it was.
    pub fn write(&self, contents: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let failure = || Error::io("write", &self.path);
        match &self.place {
            Place::Stream(stream) => {
                let mut out = BufWriter::new(stream.open().map_err(failure())?);
                contents(&mut out).and_then(|()| out.flush()).map_err(failure())
            }
            Place::File(file) => {
                let new = scratch::filled(folder_of(file), contents).map_err(failure())?;
                self.check_replaceable(file)?;
                Records::of_user().add(&new, file);
                scratch::publish_in_place_of(new, file)
            }
        }
    }

    /// Adds lines to a file, all or none. That does not make the file ours.
    pub(crate) fn add_lines(&self, lines: &str) -> Result<()> {
        let Place::File(file) = &self.place else {
            return self.write(|out| out.write_all(lines.as_bytes()));
        };
        let old = fs::read(file).map_err(Error::io("read", &self.path))?;
        let new = scratch::filled(folder_of(file), |out| {
            out.write_all(&old)?;
            write!(out, "{}{lines}", if old.ends_with(b"\n") { "" } else { "\n" })
        });
        scratch::publish_in_place_of(new.map_err(Error::io("write", &self.path))?, file)
    }

    fn check_replaceable(&self, file: &Path) -> Result<()> {
        let reason = match fs::metadata(file) {
            _ if self.force => return Ok(()),
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(()),
            Err(error) => return Err(Error::io("write", &self.path)(error)),
            Ok(old) if old.permissions().readonly() => "it is read-only",
            // `mktemp` makes these, and they have nothing to lose.
            Ok(old) if old.len() == 0 => return Ok(()),
            Ok(_) => match Records::of_user().state(file) {
                State::Unchanged => return Ok(()),
                State::Changed => "it was changed since penult wrote it",
                State::Unknown => "penult did not write it, or has no record of that",
            },
        };
        let remedy = "choose another name, or replace it with --force (force=True in Python)";
        Err(Error::occupied(&self.path, format!("{reason}; {remedy}")))
    }
}

fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(file)
}

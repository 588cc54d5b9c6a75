//! Where a path leads.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{self, Path, PathBuf};

/// More than any system follows.
const MAX_LINKS: usize = 256;

#[derive(Clone, Debug)]
pub(crate) enum Place {
    /// A plain file, or the name for a new one. It is absolute, and is no symbolic link.
    File(PathBuf),
    Stream(Stream),
}

/// Something that is written as it is, and never replaced.
#[derive(Clone, Debug)]
pub(crate) enum Stream {
    Output,
    Error,
    /// A pipe, a device, or another descriptor that the process was given.
    Other(PathBuf),
}

impl Place {
    pub(super) fn of(path: &Path) -> io::Result<Self> {
        let found = match fs::metadata(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            found => Some(found?.file_type()),
        };
        let last = path::absolute(links(path).last().unwrap_or_else(|| path.into()))?;
        if found.is_some_and(|kind| kind.is_dir())
            || last.to_string_lossy().ends_with(path::is_separator)
        {
            return Err(io::Error::new(ErrorKind::IsADirectory, "it names a directory"));
        }
        if is_descriptor(&last) {
            return Stream::of_descriptor(last).map(Self::Stream);
        }
        Ok(match found {
            Some(kind) if !kind.is_file() => Self::Stream(Stream::Other(path::absolute(path)?)),
            _ => Self::File(last),
        })
    }
}

impl Stream {
    /// Opened anew, a file that the shell has opened would get a second offset, or lose what `>>` keeps.
    fn of_descriptor(name: PathBuf) -> io::Result<Self> {
        if name.symlink_metadata()?.permissions().readonly() {
            return Err(io::Error::new(ErrorKind::PermissionDenied, "it is open only for reading"));
        }
        Ok(match name.file_name().and_then(|number| number.to_str()) {
            Some("1") => Self::Output,
            Some("2") => Self::Error,
            _ => Self::Other(name),
        })
    }

    pub(crate) fn open(&self) -> io::Result<Box<dyn Write + Send>> {
        Ok(match self {
            Self::Output => Box::new(io::stdout()),
            Self::Error => Box::new(io::stderr()),
            Self::Other(path) => Box::new(File::options().append(true).open(path)?),
        })
    }
}

/// The path, and then the target of each symbolic link in turn, up to a file or a descriptor.
pub(super) fn links(path: &Path) -> impl Iterator<Item = PathBuf> {
    let target = |link: &PathBuf| {
        let target = link.read_link().ok().filter(|_| !is_descriptor(link))?;
        Some(link.parent()?.join(target))
    };
    std::iter::successors(Some(path.to_owned()), target).take(MAX_LINKS)
}

/// As `/dev/fd/1` is, to which `/dev/stdout` leads.
fn is_descriptor(name: &Path) -> bool {
    let folder = name.parent().and_then(|folder| folder.canonicalize().ok());
    folder.is_some() && folder == Path::new("/dev/fd").canonicalize().ok()
}

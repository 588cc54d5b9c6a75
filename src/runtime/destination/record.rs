//! Which files we wrote, and with what contents.
//!
//! The record of a file is its SHA-256. It lies beside the contents and not among them, since CSV and
//! JSON have no comments: in an extended attribute, which moves and vanishes with the file. Where a file
//! system has none, it lies in the user's folder for the state of programs, under the file's path.
//!
//! A record that is lost, or was never made, only costs a refusal.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

use itertools::Itertools;
use sha2::{Digest, Sha256};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum State {
    Unchanged,
    Changed,
    Unknown,
}

pub(super) struct Records {
    /// For the files that cannot hold an attribute.
    folder: Option<PathBuf>,
}

impl Records {
    pub(super) fn of_user() -> Self {
        let state = dirs::state_dir().or_else(dirs::data_local_dir);
        Self { folder: state.map(|state| state.join("penult").join("written")) }
    }

    /// Notes that the scratch file `new` is about to become `file`.
    pub(super) fn add(&self, new: &Path, file: &Path) {
        let Ok(digest) = digest_of(new) else { return };
        if attribute::set(new, digest.as_bytes()).is_err() {
            let _ = self.add_entry(file, &digest);
        }
    }

    pub(super) fn state(&self, file: &Path) -> State {
        match attribute::get(file).or_else(|| fs::read(self.entry(file).ok()?).ok()) {
            None => State::Unknown,
            Some(noted) => match digest_of(file) {
                Ok(digest) if digest.as_bytes() == noted => State::Unchanged,
                Ok(_) => State::Changed,
                Err(_) => State::Unknown,
            },
        }
    }

    fn add_entry(&self, file: &Path, digest: &str) -> io::Result<()> {
        let entry = self.entry(file)?;
        self.folder.iter().try_for_each(fs::create_dir_all)?;
        fs::write(entry, digest)
    }

    /// Its name is the digest of the file's real path.
    fn entry(&self, file: &Path) -> io::Result<PathBuf> {
        let (Some(folder), Some(parent), Some(name)) =
            (&self.folder, file.parent(), file.file_name())
        else {
            return Err(io::ErrorKind::NotFound.into());
        };
        let real = parent.canonicalize()?.join(name);
        Ok(folder.join(digest(real.as_os_str().as_encoded_bytes())?))
    }
}

fn digest_of(file: &Path) -> io::Result<String> {
    digest(BufReader::new(File::open(file)?))
}

fn digest(mut bytes: impl BufRead) -> io::Result<String> {
    let mut hash = Sha256::new();
    while let part @ [_, ..] = bytes.fill_buf()? {
        hash.update(part);
        let length = part.len();
        bytes.consume(length);
    }
    Ok(format!("{:02x}", hash.finalize().iter().format("")))
}

#[cfg(unix)]
mod attribute {
    use std::io;
    use std::path::Path;

    const NAME: &str = "user.penult.sha256";

    pub(super) fn get(file: &Path) -> Option<Vec<u8>> {
        xattr::get(file, NAME).ok()?
    }

    pub(super) fn set(file: &Path, value: &[u8]) -> io::Result<()> {
        xattr::set(file, NAME, value)
    }
}

#[cfg(not(unix))]
mod attribute {
    use std::io;
    use std::path::Path;

    pub(super) fn get(_: &Path) -> Option<Vec<u8>> {
        None
    }

    pub(super) fn set(_: &Path, _: &[u8]) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn without_an_attribute_the_record_is_found_by_the_real_path() {
        let (home, work) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        let records = Records { folder: Some(home.path().join("written")) };
        fs::create_dir(work.path().join("inner")).unwrap();
        let [file, alias, twin] =
            ["a.csv", "inner/../a.csv", "b.csv"].map(|it| work.path().join(it));
        fs::write(&file, "abc").unwrap();
        fs::write(&twin, "abc").unwrap();
        assert_eq!(records.state(&file), State::Unknown);

        // The example of FIPS 180.
        let abc = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";
        records.add_entry(&file, abc).unwrap();
        assert_eq!(records.state(&alias), State::Unchanged);
        assert_eq!(records.state(&twin), State::Unknown);
        assert_eq!(Records { folder: None }.state(&file), State::Unknown);

        fs::write(&file, "abd").unwrap();
        assert_eq!(records.state(&file), State::Changed);
    }
}

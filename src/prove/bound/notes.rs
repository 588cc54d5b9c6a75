//! The patterns that the solver has listed so far, kept in the folder until the certificate has them all.
//!
//! Each line has a window, a beginning, the patterns that begin so, and a digest. A line that was cut
//! short, or is from another release, is passed over.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use itertools::Itertools;

use crate::formats::question::digest;
use crate::kernel::{Error, Result};
use crate::store::NOTES_FILE;

/// The default keeps nothing.
#[derive(Default)]
pub(in crate::prove) struct Notes {
    file: Option<(PathBuf, Mutex<File>)>,
    /// What the file held when it was opened.
    known: HashMap<String, Vec<String>>,
}

impl Notes {
    /// The caller must hold the folder's lock.
    pub(in crate::prove) fn open(folder: &Path) -> Result<Self> {
        let (path, mut bytes) = (folder.join(NOTES_FILE), Vec::new());
        let opened = File::options().read(true).append(true).create(true).open(&path);
        let mut file = opened.map_err(Error::io("write", &path))?;
        file.read_to_end(&mut bytes).map_err(Error::io("read", &path))?;
        let known = String::from_utf8_lossy(&bytes).lines().filter_map(parse).collect();
        Ok(Self { file: Some((path, Mutex::new(file))), known })
    }

    /// The patterns that are noted under a key without spaces; or else those of `list`, which are then noted.
    pub(super) fn recall_or(
        &self,
        key: &str,
        list: impl FnOnce() -> Result<Vec<String>>,
    ) -> Result<Vec<String>> {
        if let Some(patterns) = self.known.get(key) {
            return Ok(patterns.clone());
        }
        let patterns = list()?;
        if let Some((path, file)) = &self.file {
            let text = format!("{key} {}", patterns.join(" "));
            // The break comes first, in case the last line was cut short.
            let line = format!("\n{text} {}", checksum(&text));
            let mut file = file.lock().unwrap_or_else(PoisonError::into_inner);
            file.write_all(line.as_bytes()).map_err(Error::io("write", path))?;
        }
        Ok(patterns)
    }

    /// Notes that stay do no harm.
    pub(in crate::prove) fn discard(folder: &Path) {
        let _ = fs::remove_file(folder.join(NOTES_FILE));
    }
}

fn parse(line: &str) -> Option<(String, Vec<String>)> {
    let (text, _) = line.rsplit_once(' ').filter(|(text, sum)| checksum(text) == *sum)?;
    let mut words = text.split_whitespace().map_into();
    Some((words.next()?, words.collect()))
}

fn checksum(text: &str) -> String {
    digest(&format!("{} {text}", env!("CARGO_PKG_VERSION")))
}

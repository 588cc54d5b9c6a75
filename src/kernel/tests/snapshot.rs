//! A folder in memory, so that tests can share it and no folder outlives its test.

use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

/// The name and the contents of each file.
pub(crate) struct Snapshot(pub Vec<(PathBuf, Vec<u8>)>);

impl Snapshot {
    pub(crate) fn of(folder: &Path) -> Self {
        let entries = folder.read_dir().unwrap().map(Result::unwrap);
        Self(
            entries
                .map(|entry| (entry.file_name().into(), fs::read(entry.path()).unwrap()))
                .collect(),
        )
    }

    pub(crate) fn copy(&self) -> TempDir {
        let folder = tempfile::tempdir().unwrap();
        for (name, bytes) in &self.0 {
            fs::write(folder.path().join(name), bytes).unwrap();
        }
        folder
    }
}

//! The files that a process would leave behind if it ended without dropping their owners.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{fs, io};

/// In the order in which they were made. Some are gone by now.
static PATHS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn paths() -> MutexGuard<'static, Vec<PathBuf>> {
    PATHS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Notes the file or folder that `make` creates. If its name is not unique, it must end by [`remove`].
pub(crate) fn track<T: AsRef<Path>>(make: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
    let mut paths = paths();
    // Doubling the room keeps the cost of this constant for each file.
    if paths.len() == paths.capacity() {
        paths.retain(|path| path.exists());
        let live = paths.len();
        paths.reserve(live);
    }
    make().inspect(|made| paths.push(made.as_ref().into()))
}

/// Removes a file, whose name another process may then take.
pub(crate) fn remove(path: &Path) {
    let mut paths = paths();
    paths.retain(|other| other != path);
    let _ = fs::remove_file(path);
}

/// Removes the scratch files and locks of all work that is still running, for a process that is about
/// to exit without waiting for it. Each certificate stays whole, and can be resumed.
///
/// From then on, any call into this crate that needs such a file blocks for ever.
pub fn abandon_work() {
    let paths = paths();
    // A folder's lock goes after the files that it guards.
    for path in paths.iter().rev() {
        let _ = fs::remove_file(path).or_else(|_| fs::remove_dir_all(path));
    }
    std::mem::forget(paths);
}

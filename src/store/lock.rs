//! One writer at a time for each folder, and for each journal.
//!
//! The system releases the lock when its holder dies, so a lock file that was left behind is harmless.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::Once;
use std::time::Duration;

use same_file::Handle;

use crate::kernel::{Error, Result};
use crate::runtime::cleanup;
use crate::runtime::options::Options;

pub(super) const FILE_NAME: &str = ".penult.lock";

const POLL_INTERVAL: Duration = Duration::from_millis(50);

pub(crate) struct Lock {
    path: PathBuf,
    _held: Handle,
}

impl Lock {
    /// Creates the folder and locks it. Nothing if another process holds the lock, and either `wait`
    /// is off or `options.stop` is raised.
    pub(crate) fn acquire(folder: &Path, wait: bool, options: &Options) -> Result<Option<Self>> {
        let path = folder.join(FILE_NAME);
        // The last holder may remove the file before we lock it, and the folder too if that is empty.
        loop {
            fs::create_dir_all(folder).map_err(Error::io("create", folder))?;
            let opened = File::options().read(true).append(true).create(true).open(&path);
            let file = opened.map_err(Error::io("write to", folder))?;
            if !lock_file(&file, folder, wait, options) {
                return Ok(None);
            }
            let held = Handle::from_file(file).map_err(Error::io("write to", folder))?;
            if Handle::from_path(&path).is_ok_and(|current| current == held) {
                cleanup::track(|| Ok(&path)).map_err(Error::io("write to", folder))?;
                return Ok(Some(Self { path, _held: held }));
            }
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        cleanup::remove(&self.path);
    }
}

/// Locks a file that stands for `path`, until it is closed. False where [`Lock::acquire`] gives nothing.
///
/// Windows cannot lock a file that was opened only to append.
pub(crate) fn lock_file(file: &File, path: &Path, wait: bool, options: &Options) -> bool {
    static NO_LOCKS: Once = Once::new();
    let (waiting, path) = (Once::new(), path.display());
    loop {
        match file.try_lock() {
            Ok(()) => return true,
            Err(TryLockError::WouldBlock) if !wait || options.stop.is_raised() => return false,
            Err(TryLockError::WouldBlock) => waiting.call_once(|| {
                options.notify(&format!("waiting for another process to finish with {path}"));
            }),
            // File systems without locks differ in how they say so. Writes are atomic even there.
            Err(TryLockError::Error(error)) => {
                let notice = format!("cannot lock {path}: {error}; going on without locks");
                NO_LOCKS.call_once(|| options.notify(&notice));
                return true;
            }
        }
        std::thread::sleep(POLL_INTERVAL);
    }
}

//! Writes the certificate of a lower bound for every Tak board. None of this is trusted.

mod families;
#[cfg(test)]
mod tests;

use std::path::Path;

use crate::kernel::{Claim, Family, Result};
use crate::prove::driver::Driver;
use crate::report::BoundReport;
use crate::runtime::options::Options;
use crate::store::Folder;

/// Proves a lower bound on the tokens of an n×n Tak penult for every n, and keeps the evidence as a
/// certificate in `folder`. A second call resumes the first.
///
/// # Errors
///
/// If the solver is not in this build, or the folder cannot be written or holds something else; or if
/// `options.stop` is raised before the patterns are listed.
pub fn bound(folder: &Path, options: &Options) -> Result<BoundReport> {
    let claim = Claim::Bound(None);
    let driver = Driver::new(&claim, options)?;
    let mut folder = Folder::open_checked(folder, &claim, options)?;
    let lists = driver.lists(&mut folder)?;
    driver.refute_all(&driver.open_obligations(folder.certificate(), []), &mut folder)?;
    driver.refute_families(Family::all(&lists).collect(), &mut folder)?;
    folder.save()?;
    Ok(BoundReport { judgement: folder.judge(Vec::new()) })
}

//! Settles whether a mirror strategy wins.

use std::path::PathBuf;

use super::conquer::conquer;
use super::driver::Driver;
use super::problem::Problem;
use crate::kernel::mirror::check::{Start, start};
use crate::kernel::{
    Certificate, Claim, Cube, Error, Exhibit, Goal, Judgement, Mirror, Result, Witness,
};
use crate::report::MirrorReport;
use crate::runtime::cleanup;
use crate::runtime::options::Options;
use crate::store::Folder;

/// What [`mirror`] does besides its verdict. Start from the default, and set the fields that matter to you.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct MirrorOptions {
    /// Keep the proof here as a certificate, unless the strategy is beaten. A second call resumes.
    pub folder: Option<PathBuf>,
    /// Split the formula into cubes at the outset. Otherwise that happens only if it proves hard.
    pub cubes: bool,
}

/// Proves that a mirror strategy wins every game, or finds a game that it loses.
///
/// # Errors
///
/// If the solver is not in this build, or the folder cannot be written or holds something else; or if
/// the game is over before the strategy's opening move. Running out of time only leaves it unknown.
pub fn mirror(
    strategy: &Mirror,
    settings: &MirrorOptions,
    options: &Options,
) -> Result<MirrorReport> {
    let claim = Claim::Mirror(strategy.clone());
    let driver = Driver::new(&claim, options)?;
    let report = |judgement| MirrorReport { judgement };
    if let Some(defeat) = early_defeat(strategy)? {
        let certificate = Certificate { witnesses: vec![defeat], ..Certificate::new(claim, []) };
        return Ok(report(Judgement::new(&certificate, Vec::new())));
    }
    let scratch;
    let path = if let Some(path) = &settings.folder {
        path
    } else {
        scratch = cleanup::track(tempfile::tempdir)
            .map_err(Error::io("write in", &std::env::temp_dir()))?;
        scratch.path()
    };
    let is_new = !path.exists();
    let mut folder = Folder::open_checked(path, &claim, options)?;
    let Some(obligation) = driver.open_obligations(folder.certificate(), []).pop() else {
        driver.note_start(strategy, &mut folder)?;
        return Ok(report(folder.judge(Vec::new())));
    };
    let problem = Problem::new(&obligation);
    if settings.cubes && !folder.certificate().cubes(&obligation).iter().any(Cube::is_accepted) {
        folder.set_open_cubes(&obligation, problem.splitter.split_to_depth(1))?;
    }
    conquer(&driver, &problem, &[], &mut folder)?;
    let report = report(folder.judge(Vec::new()));
    // Without a proof in it, the folder stays free for another strategy.
    if report.holds() != Some(true) {
        folder.discard()?;
        if is_new {
            // This fails, rightly, if someone has put a file there since.
            let _ = std::fs::remove_dir(path);
        }
    }
    Ok(report)
}

/// The game in which the opponent wins with their first move, if there is one.
pub(super) fn early_defeat(mirror: &Mirror) -> Result<Option<Witness>> {
    let check = || Witness::check(&Claim::Mirror(mirror.clone()), Exhibit::Defeat(Vec::new()), &());
    let defeat = (start(mirror) == Start::Lost).then(check).transpose();
    defeat.map_err(|_| Error::Input("the game is over already".into()))
}

impl Driver<'_> {
    /// Saves a certificate with what the start of the game shows, and with any evidence that it has.
    pub(super) fn note_start(&self, mirror: &Mirror, folder: &mut Folder) -> Result<()> {
        let is_bare = folder.certificate().refutations.is_empty();
        folder.add_witnesses(early_defeat(mirror)?)?;
        if is_bare {
            folder.set_open_cubes(&self.best(&Goal::Defeat(mirror.clone())), [])?;
        }
        Ok(())
    }
}

//! Writes the certificate of a lower bound for every Tak board. None of this is trusted.

#[cfg(test)]
mod tests;

use std::path::Path;
use std::sync::{Mutex, PoisonError};

use itertools::Itertools;

use crate::kernel::flows::catalogue::Catalogue;
use crate::kernel::flows::family::WIDEST_GAP;
use crate::kernel::{Claim, Family, Goal, Instance, Lists, Result};
use crate::prove::driver::Driver;
use crate::report::BoundReport;
use crate::runtime::options::Options;
use crate::runtime::progress::Meter;
use crate::store::{Folder, Proof};
use crate::tak::flows::Programme;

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
    driver.refute_families(&Family::all(&lists).collect_vec(), &lists, &mut folder)?;
    folder.save()?;
    Ok(BoundReport { judgement: folder.judge(Vec::new()) })
}

impl Driver<'_> {
    /// Each thread takes one family at a time. Those that have flows already are passed over.
    fn refute_families(
        &self,
        families: &[Family],
        lists: &Lists,
        folder: &mut Folder,
    ) -> Result<()> {
        let is_open = |family: &&Family| {
            let mut proved = folder.certificate().refutations.iter().filter(|it| it.is_proved());
            !proved.any(
                |it| matches!(it.obligation.goal(), Goal::Family(own) if own.first == family.first),
            )
        };
        let (open, options, listed) =
            (families.iter().filter(is_open).collect_vec(), self.options, lists.clone());
        let catalogue =
            open.first().and_then(|_| options.stop.race(move || Catalogue::of(&listed)));
        let Some(programme) = catalogue.map(Programme::new) else { return Ok(()) };

        let done = families.len() - open.len();
        let meter = Meter::start(options, "finding flows".into(), "families", done, families.len());
        let (path, shared) = (folder.path().to_owned(), Mutex::new((open.into_iter(), folder)));
        let lock = || shared.lock().unwrap_or_else(PoisonError::into_inner);
        let work = || -> Result<()> {
            let next = || lock().0.next().filter(|_| !options.stop.is_raised());
            while let Some(family) = next() {
                if let Some((instance, proof)) = self.flows_for(family, &programme, &path)? {
                    lock().1.add_proofs(instance.obligation(), vec![proof])?;
                    meter.advance();
                }
            }
            Ok(())
        };
        options.on_threads(|| {
            programme.prepare(&families[0].first);
            rayon::broadcast(|_| work()).into_iter().collect()
        })?
    }

    /// For the least gap that they give.
    fn flows_for(
        &self,
        family: &Family,
        programme: &Programme,
        folder: &Path,
    ) -> Result<Option<(Instance, Proof)>> {
        let stop = &self.options.stop;
        let Some((flows, gap @ ..=WIDEST_GAP)) = programme.solve_family(family, stop) else {
            if !stop.is_raised() {
                self.report_failure(&Goal::Family(family.clone()), "its flows did not settle");
            }
            return Ok(None);
        };
        let instance = Instance::new(&self.best(&Goal::Family(Family { gap, ..family.clone() })));
        let proof = Proof::write_flows(flows, (&instance, &[]), folder, stop)?;
        Ok(proof.map(|proof| (instance, proof)))
    }
}

//! Finds the flows of each family. Where they leave a gap, it splits the family into rows and columns.

use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use itertools::Itertools;

use crate::kernel::flows::bands::Bands;
use crate::kernel::flows::catalogue::Catalogue;
use crate::kernel::flows::family::WIDEST_GAP;
use crate::kernel::flows::tables::Flows;
use crate::kernel::{Certificate, Family, Goal, Instance, Lit, Result, Var};
use crate::prove::driver::Driver;
use crate::runtime::progress::Meter;
use crate::store::{Folder, Proof};
use crate::tak::flows::Programme;

/// What all threads share.
struct Work<'a> {
    driver: &'a Driver<'a>,
    programme: Programme,
    path: &'a Path,
    folder: Mutex<&'a mut Folder>,
}

impl Driver<'_> {
    /// Each thread takes one family at a time. Those that are refuted with no gap are passed over.
    pub(super) fn refute_families(
        &self,
        mut families: Vec<Family>,
        folder: &mut Folder,
    ) -> Result<()> {
        let (total, options) = (families.len(), self.options);
        families.retain(|family| least_gap(folder.certificate(), family) != Some(0));
        // The cases are named from the hardest on, and a long one should not come last.
        let names = families.iter().map(|family| family.first.name()).unique().collect_vec();
        families.sort_by_key(|family| names.iter().position(|&name| name == family.first.name()));
        let Some(first) = families.first().map(|family| family.first.clone()) else {
            return Ok(());
        };
        let lists = first.lists.clone();
        let Some(catalogue) = options.stop.race(move || Catalogue::of(&lists)) else {
            return Ok(());
        };

        let meter = Meter::start(
            options,
            "finding flows".into(),
            "families",
            total - families.len(),
            total,
        );
        let (path, queue) = (folder.path().to_owned(), Mutex::new(families.iter()));
        let work = Work {
            driver: self,
            programme: Programme::new(catalogue),
            path: &path,
            folder: folder.into(),
        };
        let take_turns = || {
            let next = || lock(&queue).next().filter(|_| !options.stop.is_raised());
            while let Some(family) = next() {
                // After an error, the other threads take no more.
                work.refute(family).inspect_err(|_| lock(&queue).by_ref().for_each(drop))?;
                meter.advance_by((!options.stop.is_raised()).into());
            }
            Ok(())
        };
        options.on_threads(|| {
            work.programme.prepare(&first);
            rayon::broadcast(|_| take_turns()).into_iter().collect()
        })?
    }
}

impl Work<'_> {
    fn refute(&self, family: &Family) -> Result<()> {
        let (stop, exact) = (&self.driver.options.stop, self.instance(family, 0));
        let rows = Var::from_index(0).positive();
        let mut halves = vec![([rows], Bands::Rows), ([!rows], Bands::Columns)];
        let gap = || least_gap(lock(&self.folder).certificate(), family);
        let stored = lock(&self.folder).certificate().cubes(exact.obligation()).to_vec();
        halves.retain(|(cube, _)| !stored.iter().any(|it| it.is_accepted() && it.literals == cube));

        if gap().is_none()
            && halves.len() == 2
            && let Some((flows, gap @ ..=WIDEST_GAP)) =
                self.programme.solve_family(family, None, stop)
        {
            self.store(flows, &self.instance(family, gap), &[])?;
        }
        for (cube, bands) in halves.into_iter().filter(|_| gap() != Some(0)) {
            let Some((flows, 0)) = self.programme.solve_family(family, Some(bands), stop) else {
                break;
            };
            self.store(flows, &exact, &cube)?;
        }

        let goal = exact.obligation().goal();
        match gap() {
            Some(0) => {
                let is_weaker = |own: &Family| own.first == family.first && own.gap > 0;
                return lock(&self.folder)
                    .drop_refutations(|goal| matches!(goal, Goal::Family(own) if is_weaker(own)));
            }
            _ if stop.is_raised() => {}
            Some(gap) => {
                self.driver.options.notify(&format!("{} keeps a gap of {gap}", goal.subject()));
            }
            None => self.driver.report_failure(goal, "its flows did not settle"),
        }
        Ok(())
    }

    fn instance(&self, family: &Family, gap: usize) -> Instance {
        Instance::new(&self.driver.best(&Goal::Family(Family { gap, ..family.clone() })))
    }

    fn store(&self, flows: Flows, instance: &Instance, cube: &[Lit]) -> Result<()> {
        let proof =
            Proof::write_flows(flows, (instance, cube), self.path, &self.driver.options.stop)?;
        proof.map_or(Ok(()), |proof| {
            lock(&self.folder).add_proofs(instance.obligation(), vec![proof])
        })
    }
}

/// Among its finished refutations.
fn least_gap(certificate: &Certificate, family: &Family) -> Option<usize> {
    let finished = certificate.refutations.iter().filter(|refutation| refutation.is_proved());
    let gaps = finished.filter_map(|refutation| match refutation.obligation.goal() {
        Goal::Family(own) if own.first == family.first => Some(own.gap),
        _ => None,
    });
    gaps.min()
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

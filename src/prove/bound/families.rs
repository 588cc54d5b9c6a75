//! Finds the flows of each family. Where they leave a gap, it splits the family into rows and columns.

use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use itertools::Itertools;

use crate::kernel::flows::bands::Bands;
use crate::kernel::flows::catalogue::Catalogue;
use crate::kernel::flows::family::WIDEST_GAP;
use crate::kernel::{Certificate, Family, Goal, Instance, Lit, Result, Var};
use crate::prove::driver::Driver;
use crate::runtime::progress::Meter;
use crate::store::{Folder, Proof};
use crate::tak::flows::Programme;

/// A cube, and the bands that it stands for.
type Part = (Vec<Lit>, Option<Bands>);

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
                work.refute(family)?;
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
        let gap = || least_gap(lock(&self.folder).certificate(), family);
        if gap().is_none() {
            self.improve(family, WIDEST_GAP, &[(Vec::new(), None)])?;
        }
        if gap() != Some(0) {
            let rows = Var::from_index(0).positive();
            let halves = [(vec![rows], Some(Bands::Rows)), (vec![!rows], Some(Bands::Columns))];
            self.improve(family, gap().map_or(WIDEST_GAP, |gap| gap - 1), &halves)?;
        }
        if gap().is_none() && !self.driver.options.stop.is_raised() {
            self.driver.report_failure(&Goal::Family(family.clone()), "its flows did not settle");
        }
        Ok(())
    }

    /// If no part leaves a gap above `widest`, their flows replace those that the family has.
    fn improve(&self, family: &Family, widest: usize, parts: &[Part]) -> Result<()> {
        let stop = &self.driver.options.stop;
        let solve = |(_, bands): &Part| {
            self.programme.solve_family(family, *bands, stop).filter(|it| it.1 <= widest)
        };
        let Some(found) = parts.iter().map(solve).collect::<Option<Vec<_>>>() else {
            return Ok(());
        };
        let gap = found.iter().map(|&(_, gap)| gap).fold(0, usize::max);
        let instance =
            Instance::new(&self.driver.best(&Goal::Family(Family { gap, ..family.clone() })));
        let write = |((flows, _), (cube, _)): (_, &Part)| {
            Proof::write_flows(flows, (&instance, cube), self.path, stop)
        };
        let Some(proofs) = found.into_iter().zip(parts).map(write).collect::<Result<_>>()? else {
            return Ok(());
        };

        let mut folder = lock(&self.folder);
        folder.add_proofs(instance.obligation(), proofs)?;
        folder.drop_refutations(
            |goal| matches!(goal, Goal::Family(own) if own.first == family.first && own.gap != gap),
        )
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

//! Cheap lower bounds on L, so that a run which ends early has one to report.
//!
//! The full refutation replaces them, which is why they may depend on the clock. One stays only if
//! it turns out to be the bound L − 1 itself.

use super::driver::Driver;
use super::problem::{Outcome, Problem};
use crate::kernel::{Result, Span};
use crate::runtime::progress::Meter;
use crate::store::Folder;

/// Refutes "at most k" for rising k below the top of `gap`, until that is no longer cheap.
pub(super) fn climb(driver: &Driver<'_>, gap: Span, folder: &mut Folder) -> Result<()> {
    let options = driver.options;
    let stop = options.stop.child_with_share_of_time(3);
    let known = driver.refuted(folder.certificate());
    let mut lowest_open = gap.counts().find(|count| !known.contains(count)).unwrap_or(gap.max);
    let meter =
        Meter::start(options, "bounding L from below".into(), "counts", lowest_open, gap.max + 1);
    while lowest_open < gap.max && !stop.is_raised() {
        // Each token multiplies the cost, so the steps shrink towards the top.
        let rise = (gap.max - lowest_open) / if lowest_open == 0 { 2 } else { 5 };
        let obligation = driver.best(&driver.penult_in(Span { min: 0, max: lowest_open + rise }));
        let (problem, budget) =
            (Problem::new(&obligation), Some(driver.effort.budgets(&obligation).rung));
        let Outcome::Refuted(proof) =
            problem.attempt(&[], driver.backend, budget, Some(folder.path()), &stop)?
        else {
            break;
        };
        folder.add_proofs(&obligation, vec![proof])?;
        lowest_open += rise + 1;
        meter.advance_by(rise + 1);
    }
    Ok(())
}

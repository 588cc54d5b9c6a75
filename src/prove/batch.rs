//! Many small obligations at once, each solved whole on one thread.

use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::driver::Driver;
use super::problem::{Outcome, Problem};
use crate::kernel::{Obligation, Result};
use crate::runtime::progress::Meter;
use crate::store::Folder;

impl Driver<'_> {
    /// It stores each proof as it comes.
    pub(crate) fn refute_all(&self, open: &[Obligation], folder: &mut Folder) -> Result<()> {
        let path = folder.path().to_owned();
        let meter = Meter::start(self.options, "refuting".into(), "formulas", 0, open.len());
        let folder = Mutex::new(folder);
        let refute = |obligation: &Obligation| {
            if self.options.stop.is_raised() {
                return Ok(());
            }
            match Problem::new(obligation).attempt(
                &[],
                self.backend,
                None,
                Some(&path),
                &self.options.stop,
            )? {
                Outcome::Refuted(proof) => {
                    folder
                        .lock()
                        .unwrap_or_else(PoisonError::into_inner)
                        .add_proofs(obligation, vec![proof])?;
                    meter.advance();
                }
                Outcome::Found(_) => {
                    self.report_failure(obligation.goal(), "it found a counterexample");
                }
                Outcome::Failed(reason) => self.report_failure(obligation.goal(), &reason),
                Outcome::OverBudget | Outcome::Stopped => {}
            }
            Ok(())
        };
        self.options.on_threads(|| open.par_iter().with_max_len(1).try_for_each(refute))?
    }
}

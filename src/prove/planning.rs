//! What `split`, `merge` and `export` need in order to hand work out.

use std::num::NonZeroUsize;

use super::driver::Driver;
use super::effort::HASTY;
use super::list::add_classes;
use super::problem::Problem;
use super::sweep::{Aim, sweep};
use super::topic::Topic;
use crate::kernel::{Certificate, Cube, Goal, Lit, Obligation, Result};
use crate::store::{Folder, Tree};

/// Fewer jobs would not be worth a scheduler.
const FEWEST_JOBS: usize = 8;

/// More classes than this are for the jobs to find.
pub(super) const EASY_CLASSES: usize = 10_000;

impl Driver<'_> {
    /// Makes the folder a certificate for the topic, and adds the witnesses that are easy to find:
    /// a job that finds one ends its whole formula.
    pub(crate) fn prepare(&self, topic: &Topic, folder: &mut Folder) -> Result<()> {
        let hasty = Driver { effort: self.effort.hasty(), ..*self };
        match topic {
            Topic::Spectrum(question) => {
                let span = question.span();
                folder.ask(span.counts())?;
                // A single count cannot be narrowed, and is left to the jobs.
                if span.min < span.max {
                    hasty.find_easy_witnesses(span, Aim::Witnesses, folder, &mut Vec::new())?;
                    sweep(&hasty, &hasty.untried_gaps(folder, span, &[]), Aim::Witnesses, folder)?;
                }
            }
            Topic::List(_) => {
                let mut found = 1..EASY_CLASSES;
                folder.save()?;
                add_classes(self, folder, &[], Some(HASTY), |_| found.next().is_some())?;
            }
            Topic::Mirror(mirror) => self.note_start(mirror, folder)?,
            Topic::Winner(_) => {}
        }
        Ok(())
    }

    /// Cubes, at least `count` unless there are none, for all that is neither refuted nor `planned`.
    pub(crate) fn unplanned_cubes<'a>(
        &self,
        certificate: &'a Certificate,
        obligation: &Obligation,
        planned: impl Iterator<Item = &'a [Lit]>,
        count: Option<NonZeroUsize>,
    ) -> Vec<Vec<Lit>> {
        let listed = certificate.cubes(obligation);
        let accepted = listed.iter().filter(|cube| cube.is_accepted());
        let literals = |cube: &'a Cube| cube.literals.as_slice();
        let open = Tree::new(accepted.map(literals).chain(planned), listed.iter().map(literals))
            .uncovered(&[]);
        if open.is_empty() {
            return open;
        }
        let splitter = Problem::new(obligation).splitter;
        // Among spectra only a bound from below is hard; the others follow from counting.
        let is_easy = matches!(obligation.goal(), Goal::Penult(question) if question.span().max == question.board().site_count());
        let by_board = || {
            if is_easy {
                0
            } else {
                splitter.split_to_depth(self.effort.budgets(obligation).depth).len()
            }
        };
        splitter
            .split_into(open, count.map_or_else(|| by_board().max(FEWEST_JOBS), NonZeroUsize::get))
    }
}

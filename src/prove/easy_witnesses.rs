//! The cheap work that comes before any cube: the families, annealing for small penults, and sweeps.

use itertools::Itertools;
use rayon::prelude::*;

use super::driver::Driver;
use super::sweep::{Aim, sweep};
use crate::kernel::{Error, Position, Result, Span, Witness};
use crate::runtime::progress::Meter;
use crate::store::Folder;
use crate::tak::{Range, anneal};

const WALKS_PER_ROUND: u32 = 8;
/// In the first round.
const STEPS_PER_SITE: usize = 400;

/// A count that these do not reach is left to the solver.
const TUNING_ROUNDS: u32 = 30;

impl Driver<'_> {
    /// The gaps in `span` whose refutation has not been begun, ascending.
    pub(super) fn untried_gaps(&self, folder: &Folder, span: Span, given_up: &[Span]) -> Vec<Span> {
        let mut gaps = self.gaps(folder.certificate(), span.counts());
        let is_begun = |gap| self.begun(folder.certificate(), &self.penult_in(gap)).is_some();
        gaps.retain(|gap| !is_begun(*gap) && !given_up.contains(gap));
        gaps
    }

    /// Brings the smallest witness as low as the families and annealing can, since each token too many would cost a
    /// whole search by cubes. Between rounds it sweeps the gaps above, in case time runs out.
    pub(super) fn find_easy_witnesses(
        &self,
        span: Span,
        aim: Aim,
        folder: &mut Folder,
        given_up: &mut Vec<Span>,
    ) -> Result<()> {
        if self.effort.rounds == 0
            || self.options.stop.is_raised()
            || self.construct(span, folder)?
        {
            return Ok(());
        }
        for round in 0..self.effort.rounds {
            let gaps = self.untried_gaps(folder, span, given_up);
            let Some((lowest, others)) = gaps.split_first() else { break };
            if 2 * lowest.min > self.claim.setting().board().site_count()
                || self.options.stop.is_raised()
            {
                break;
            }
            if round == 1 {
                given_up.extend(sweep(self, others, aim, folder)?);
            }
            self.anneal(round, span, folder)?;
        }
        Ok(())
    }

    fn anneal(&self, round: u32, span: Span, folder: &mut Folder) -> Result<()> {
        let (options, setting) = (self.options, self.claim.setting());
        let steps = u32::try_from((STEPS_PER_SITE * setting.board().site_count()) << (2 * round))
            .unwrap_or(u32::MAX);
        let meter = Meter::start(
            options,
            format!("looking for small penults, round {}", round + 1),
            "walks",
            0,
            WALKS_PER_ROUND as usize,
        );
        let walk = |seed: u32| {
            let penults = anneal(&setting, seed.into(), steps, &options.stop);
            meter.advance();
            penults
        };
        let seeds = round * WALKS_PER_ROUND..(round + 1) * WALKS_PER_ROUND;
        let walks: Vec<_> = options.on_threads(|| seeds.into_par_iter().map(walk).collect())?;
        let is_wanted = |(count, _): &(usize, Position)| {
            span.counts().contains(count) && folder.certificate().penult_with(*count).is_none()
        };
        let wanted = walks.into_iter().flatten().unique_by(|(count, _)| *count).filter(is_wanted);
        self.add_penults(wanted.map(|(_, penult)| penult).collect(), folder)
    }

    /// Adds the penults that the families have for the counts that lack one. True if those families
    /// are the smallest that are known, so that annealing would be a waste.
    fn construct(&self, span: Span, folder: &mut Folder) -> Result<bool> {
        let (setting, stop) = (self.claim.setting(), &self.options.stop);
        let Some(range) = Range::of(setting.board()).filter(|_| !setting.is_constrained()) else {
            return Ok(false);
        };
        let is_wanted = |count: &usize| {
            span.counts().contains(count) && folder.certificate().penult_with(*count).is_none()
        };
        let counts = range.tokens().counts().filter(is_wanted).collect_vec();
        let build = |&count: &usize| range.with_tokens(count, TUNING_ROUNDS, stop);
        let penults: Vec<_> =
            self.options.on_threads(|| counts.par_iter().filter_map(build).collect())?;
        self.add_penults(penults, folder)?;
        Ok(range.starts_at_formula())
    }

    fn add_penults(&self, penults: Vec<Position>, folder: &mut Folder) -> Result<()> {
        let checked = penults.into_iter().map(|penult| Witness::of(self.claim, penult));
        folder.add_witnesses(checked.collect::<Result<Vec<_>, _>>().map_err(Error::Input)?)
    }
}

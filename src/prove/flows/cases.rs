//! Takes the lowest gap of a spectrum through the lists, their refutations and each case.

use std::cmp::Reverse;

use itertools::Itertools;

use super::cubes::{End, Work};
use super::method::wants_flows;
use crate::kernel::flows::catalogue::Catalogue;
use crate::kernel::{Case, Checked, Error, Goal, Instance, Position, Result, Span};
use crate::prove::driver::Driver;
use crate::prove::effort::Effort;
use crate::prove::sweep::{Aim, sweep};
use crate::store::{Folder, Proof, Tree};
use crate::tak::Range;
use crate::tak::flows::Programme;

/// The splits of the flows lead to small penults too, so longer annealing waits until they have fallen short.
const ANNEALING_ROUNDS: u32 = 3;

impl Driver<'_> {
    /// Settles what is easy, and then refutes as much of the lowest gap as flows can.
    pub(in crate::prove) fn discharge(
        &self,
        span: Span,
        folder: &mut Folder,
        given_up: &mut Vec<Span>,
    ) -> Result<()> {
        let suits = |&gap: &Span| {
            let has_begun = self.begun(folder.certificate(), &self.penult_in(gap)).is_some();
            wants_flows(&self.claim.setting(), has_begun, self.options)
        };
        if !self.gaps(folder.certificate(), span.counts()).first().is_some_and(suits) {
            return Ok(());
        }
        let effort = Effort { rounds: self.effort.rounds.min(ANNEALING_ROUNDS), ..self.effort };
        Driver { effort, ..*self }.find_easy_witnesses(span, Aim::Evidence, folder, given_up)?;
        let Some(lowest) = self.gap_below_all_penults(span, folder) else { return Ok(()) };
        let mut others = self.untried_gaps(folder, span, given_up);
        others.retain(|&gap| gap != lowest);
        given_up.extend(sweep(self, &others, Aim::Evidence, folder)?);
        match self.refute_up_to(lowest.max, folder) {
            Err(Error::Stopped(_)) => Ok(()),
            result => result,
        }
    }

    /// The families count too, since the folder has only those of their penults that were asked about.
    fn gap_below_all_penults(&self, span: Span, folder: &Folder) -> Option<Span> {
        let of_families = Range::of(self.claim.setting().board()).map(|range| range.tokens().min);
        let smallest =
            folder.certificate().penults().map(Position::token_count).chain(of_families).min()?;
        self.gaps(folder.certificate(), span.counts())
            .first()
            .copied()
            .filter(|gap| gap.max < smallest)
    }

    pub(super) fn refute_up_to(&self, mut most: usize, folder: &mut Folder) -> Result<()> {
        let (board, options) = (self.claim.setting().board(), self.options);
        let lists = self.lists(folder)?;
        let premises = Case::premises(&lists).map(Goal::Local).collect_vec();
        self.refute_all(&self.unrefuted(folder.certificate(), premises.clone()), folder)?;
        if !self.unrefuted(folder.certificate(), premises).is_empty() {
            return Ok(());
        }
        let listed = lists.clone();
        let Some(catalogue) = options.stop.race(move || Catalogue::of(&listed)) else {
            return Ok(());
        };
        let programme = Programme::new(catalogue);

        let wanted = most;
        while folder.certificate().refuted_by_flows().is_none_or(|span| span.max < most) {
            let cases = Case::all(board, most, &lists);
            match options.on_threads(|| self.refute_cases(&programme, &cases, folder))?? {
                End::Refuted => break,
                End::Below(count @ 1..) => most = count - 1,
                End::Below(0) | End::Stopped => return Ok(()),
            }
        }
        if most < wanted && folder.certificate().penult_with(most + 1).is_none() {
            options.notify(&format!(
                "flows rule out only up to {most} tokens, so the solver takes over"
            ));
        }
        // The cases for a higher count stay for another try, unless a penult rules that out.
        let certificate = folder.certificate();
        let refuted = certificate.refuted_by_flows().map_or(0, |span| span.max);
        let useful =
            refuted..certificate.penults().map(Position::token_count).min().unwrap_or(usize::MAX);
        folder.drop_refutations(
            |goal| matches!(goal, Goal::Case(case) if !useful.contains(&case.most_tokens)),
        )
    }

    fn refute_cases(
        &self,
        programme: &Programme,
        cases: &[Case],
        folder: &mut Folder,
    ) -> Result<End> {
        for (number, case) in cases.iter().enumerate() {
            let instance = Instance::new(&self.best(&Goal::Case(case.clone())));
            self.reuse_flows(case, &instance, folder)?;
            let work = Work {
                driver: self,
                programme,
                case,
                instance: &instance,
                rank: (number + 1, cases.len()),
            };
            for cube in Tree::of(folder.certificate().cubes(instance.obligation())).uncovered(&[]) {
                match work.refute(&cube, None, folder)? {
                    End::Refuted => {}
                    end => return Ok(end),
                }
            }
        }
        Ok(End::Refuted)
    }

    /// Flows that were found for another count may rule out this one too.
    fn reuse_flows(&self, case: &Case, instance: &Instance, folder: &mut Folder) -> Result<()> {
        let others = folder.certificate().refutations.iter().filter_map(|other| {
            match other.obligation.goal() {
                Goal::Case(like) if like.name() == case.name() && like != case => {
                    Some((like.most_tokens, &other.cubes))
                }
                _ => None,
            }
        });
        let strongest_first = others.sorted_by_key(|&(most_tokens, _)| Reverse(most_tokens));
        let cubes = strongest_first
            .flat_map(|(_, cubes)| cubes)
            .filter(|cube| cube.is_accepted())
            .cloned()
            .collect_vec();
        for cube in cubes {
            let open = Tree::of(folder.certificate().cubes(instance.obligation()))
                .uncovered(&cube.literals);
            let Some(name) = cube.proof.filter(|_| !open.is_empty()) else { continue };
            let (path, stop) = (folder.path(), &self.options.stop);
            if let Checked::Accepted(proof) =
                Proof::adopt(&path.join(name), (instance, &cube.literals), path, stop)?
            {
                folder.add_proofs(instance.obligation(), vec![proof])?;
            }
        }
        Ok(())
    }
}

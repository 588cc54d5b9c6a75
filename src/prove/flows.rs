//! Refutes the counts below the smallest penult of a large Tak board by flows, one case and one cube at a time.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;
use serde::Serialize;

use super::bound::lists;
use super::bound::notes::Notes;
use super::driver::Driver;
use super::sweep::{Aim, sweep};
use crate::formats::names::by_name;
use crate::kernel::flows::catalogue::{Catalogue, frames};
use crate::kernel::flows::check::assumptions;
use crate::kernel::{
    Case, Checked, Error, Exhibit, Goal, Instance, Lists, Lit, Position, Result, Setting, Site,
    Span, Var, Witness,
};
use crate::runtime::options::Options;
use crate::runtime::solver_choice::Method;
use crate::store::{Folder, Proof, Tree};
use crate::tak::flows::{Attempt, Outcome, Programme, Progress};

/// From this many cells on, flows are faster than SAT. `docs/benchmarks.md` has the comparison.
const FASTER_FROM: usize = 13 * 13;

/// A cube with this many cells is not split again.
const DEEPEST: usize = 6;

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl FromStr for Method {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        by_name(text, "method", &[Self::Sat, Self::Flows])
    }
}

pub(super) fn check_method(setting: &Setting, options: &Options) -> Result<()> {
    let fault = match options.method {
        Some(Method::Flows) if !Case::is_for(setting.board()) => {
            format!(
                "flows are for Tak boards whose sides are 10 or more, and not for {}",
                setting.board()
            )
        }
        Some(Method::Flows) if !options.symmetry_breaking => {
            "flows take a penult up to symmetry, so they cannot do without symmetry breaking".into()
        }
        _ => return Ok(()),
    };
    Err(Error::Input(fault))
}

/// How work on some cases has ended.
enum End {
    Refuted,
    /// A smaller penult was found, or flows can rule out only the counts below this.
    Below(usize),
    Stopped,
}

impl Driver<'_> {
    /// Flows know nothing of constraints, and an outside solver is given in order to be used.
    fn wants_flows(&self) -> bool {
        let (setting, options) = (self.claim.setting(), self.options);
        let is_faster = setting.board().site_count() >= FASTER_FROM && !setting.is_constrained();
        let is_default = is_faster && options.symmetry_breaking && options.solver_command.is_none();
        Case::is_for(setting.board())
            && options.method.map_or(is_default, |method| method == Method::Flows)
    }

    /// Settles what is easy, and then refutes as much of the lowest gap as flows can.
    pub(super) fn discharge(
        &self,
        span: Span,
        folder: &mut Folder,
        given_up: &mut Vec<Span>,
    ) -> Result<()> {
        let gaps = self.gaps(folder.certificate(), span.counts());
        let half = self.claim.setting().board().site_count() / 2;
        let Some(&lowest) = gaps.first().filter(|gap| gap.max < half && self.wants_flows()) else {
            return Ok(());
        };
        let mut others = self.untried_gaps(folder, span, given_up);
        others.retain(|&gap| gap != lowest);
        given_up.extend(sweep(self, &others, Aim::Evidence, folder)?);
        let smallest = folder.certificate().penults().map(Position::token_count).min();
        if smallest.is_some_and(|smallest| smallest <= lowest.max) {
            return Ok(());
        }
        match self.refute_up_to(lowest.max, folder) {
            Err(Error::Stopped(_)) => Ok(()),
            result => result,
        }
    }

    fn refute_up_to(&self, mut most: usize, folder: &mut Folder) -> Result<()> {
        let (board, options) = (self.claim.setting().board(), self.options);
        let lists = self.lists(folder)?;
        let premises = Case::premises(&lists).map(Goal::Local).collect();
        self.refute_all(&self.unrefuted(folder.certificate(), premises), folder)?;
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
        let kept = folder.certificate().refuted_by_flows().map(|span| span.max);
        folder.drop_refutations(
            |goal| matches!(goal, Goal::Case(case) if Some(case.most_tokens) != kept),
        )
    }

    /// The lists of the 3×3 windows. They are found and stored if the folder lacks them.
    fn lists(&self, folder: &mut Folder) -> Result<Lists> {
        if let Some(lists) = folder.certificate().accepted().find_map(Exhibit::lists) {
            return Ok(lists.clone());
        }
        let windows = frames(3).map(|frame| frame.window()).collect_vec();
        let lists =
            lists::all(|window| windows.contains(&window), &Notes::default(), self.options)?;
        let witness = Witness::check(self.claim, Exhibit::Patterns(lists.clone()), &());
        folder.add_witnesses([witness.map_err(Error::Input)?]).map(|()| lists)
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
        let is_like = |goal: &Goal| matches!(goal, Goal::Case(other) if other.name() == case.name() && other.most_tokens != case.most_tokens);
        let others = folder
            .certificate()
            .refutations
            .iter()
            .filter(|other| is_like(other.obligation.goal()));
        let cubes = others
            .flat_map(|other| &other.cubes)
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

/// On one case.
struct Work<'a> {
    driver: &'a Driver<'a>,
    programme: &'a Programme,
    case: &'a Case,
    instance: &'a Instance,
    /// Which case it is, of how many.
    rank: (usize, usize),
}

impl Work<'_> {
    fn refute(&self, cube: &[Lit], start: Option<Progress>, folder: &mut Folder) -> Result<End> {
        let (options, board, obligation) =
            (self.driver.options, self.case.board(), self.instance.obligation());
        let assumptions = assumptions(board, cube)
            .ok_or(Error::Input("a cube of flows has a variable that is no cell".into()))?;
        let split = cube.iter().map(|lit| {
            format!(
                ", {}{}",
                if lit.is_positive() { "" } else { "not " },
                board.site_name(Site::from_index(lit.var().index()))
            )
        });
        let activity = format!(
            "finding flows for case {} of {}{}",
            self.rank.0,
            self.rank.1,
            split.format("")
        );
        let attempt = Attempt { case: self.case, assumptions: &assumptions, activity, options };
        let stall = match self.programme.solve(&attempt, start) {
            Outcome::Stopped => return Ok(End::Stopped),
            Outcome::Stalled(stall) => stall,
            Outcome::Refuted(flows) => {
                return match Proof::write_flows(
                    flows,
                    (self.instance, cube),
                    folder.path(),
                    &options.stop,
                )? {
                    Checked::Accepted(proof) => {
                        folder.add_proofs(obligation, vec![proof]).map(|()| End::Refuted)
                    }
                    Checked::Rejected(reason) => Err(Error::Input(format!(
                        "the kernel refuses new flows, which is a bug in penult: {reason}"
                    ))),
                    Checked::NotYet | Checked::Absent => Ok(End::Stopped),
                };
            }
        };
        let tokens = stall.likeliest.token_count();
        if let (true, Ok(witness)) =
            (tokens <= self.case.most_tokens, Witness::of(self.driver.claim, stall.likeliest))
        {
            return folder.add_witnesses([witness]).map(|()| End::Below(tokens));
        }
        let Some(site) = stall.undecided.filter(|_| cube.len() < DEEPEST) else {
            return Ok(End::Below(stall.fewest_tokens.min(self.case.most_tokens)));
        };
        let lit = Var::from_index(site.index()).positive();
        let [first, second] = [lit, !lit].map(|lit| [cube, &[lit]].concat());
        let halves = [first.clone(), second.clone()];
        let open =
            Tree::of(folder.certificate().cubes(obligation)).with_open(&halves).uncovered(&[]);
        folder.set_open_cubes(obligation, open)?;
        match self.refute(&first, Some(stall.progress.clone()), folder)? {
            End::Refuted => self.refute(&second, Some(stall.progress), folder),
            end => Ok(end),
        }
    }
}

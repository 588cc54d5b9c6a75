//! Finds the flows for one case. Where they fall short, it splits on a cell.

use itertools::Itertools;

use crate::kernel::flows::check::assumptions;
use crate::kernel::{Case, Error, Instance, Lit, Result, Site, Var, Witness};
use crate::prove::driver::Driver;
use crate::store::{Folder, Proof, Tree};
use crate::tak::flows::{Attempt, Outcome, Programme, Progress};

/// A cube with this many cells is not split again. Each split above it holds a copy of the messages.
const DEEPEST: usize = 10;

/// How work on some cases has ended.
pub(super) enum End {
    Refuted,
    /// A smaller penult was found, or flows can rule out only the counts below this.
    Below(usize),
    Stopped,
}

/// On one case.
pub(super) struct Work<'a> {
    pub driver: &'a Driver<'a>,
    pub programme: &'a Programme,
    pub case: &'a Case,
    pub instance: &'a Instance,
    /// Which case it is, of how many.
    pub rank: (usize, usize),
}

impl Work<'_> {
    pub(super) fn refute(
        &self,
        cube: &[Lit],
        start: Option<Progress>,
        folder: &mut Folder,
    ) -> Result<End> {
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
                let proof =
                    Proof::write_flows(flows, (self.instance, cube), folder.path(), &options.stop)?;
                let Some(proof) = proof else { return Ok(End::Stopped) };
                return folder.add_proofs(obligation, vec![proof]).map(|()| End::Refuted);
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

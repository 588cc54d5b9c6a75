//! One run of a solver, with its answer turned into evidence.

use std::path::Path;

use itertools::Itertools;

use super::cubes::Splitter;
use crate::formats::model::Model;
use crate::kernel::mirror::check::beat;
use crate::kernel::{
    Board, Checked, Content, Error, Exhibit, Goal, Instance, Lit, Mirror, Obligation, Position,
    Question, Result, Site, Span, Witness, holds, token,
};
use crate::runtime::stop::Stop;
use crate::solver::{Answer, Backend, Task};
use crate::store::Proof;

/// An obligation with its formula, and the places at which that splits.
pub(crate) struct Problem {
    pub instance: Instance,
    pub(super) splitter: Splitter,
}

pub(super) enum Outcome {
    Found(Witness),
    Refuted(Proof),
    OverBudget,
    Stopped,
    /// The solver crashed, or a checker refused its answer.
    Failed(String),
}

impl Problem {
    pub(crate) fn new(obligation: &Obligation) -> Self {
        let instance = Instance::new(obligation);
        Self { splitter: Splitter::new(&instance), instance }
    }

    pub(super) fn obligation(&self) -> &Obligation {
        self.instance.obligation()
    }

    /// Solves one cube. A proof is left in `proof_in` under a scratch name; without that, none is kept.
    pub(super) fn attempt(
        &self,
        cube: &[Lit],
        backend: &dyn Backend,
        budget: Option<u32>,
        proof_in: Option<&Path>,
        stop: &Stop,
    ) -> Result<Outcome> {
        let formula = self.instance.encoded().formula.with_cube(cube).map_err(Error::Input)?;
        let answer = Task { formula: &formula.into(), budget, proof_in, stop }.run(backend, None);
        let folder = proof_in.map_or_else(std::env::temp_dir, Path::to_owned);
        Ok(match answer.map_err(Error::io("write a proof in", &folder))? {
            Answer::Satisfiable(model) => {
                new_witness_in(&model, &self.instance).map_or_else(Outcome::Failed, Outcome::Found)
            }
            Answer::Unsatisfiable(Some(log)) => {
                match Proof::write(*log, (&self.instance, cube), &folder, stop)? {
                    Checked::Accepted(proof) => Outcome::Refuted(proof),
                    Checked::Rejected(reason) => {
                        Outcome::Failed(format!("its proof fails: {reason}"))
                    }
                    Checked::NotYet => Outcome::Stopped,
                    Checked::Absent => {
                        Outcome::Failed("its proof vanished before it was checked".into())
                    }
                }
            }
            Answer::Unsatisfiable(None) => Outcome::Failed("it gave no proof".into()),
            Answer::OverBudget if budget.is_none() => Outcome::Failed("it gave up".into()),
            Answer::OverBudget => Outcome::OverBudget,
            Answer::Stopped => Outcome::Stopped,
            Answer::Failed(reason) => Outcome::Failed(reason),
        })
    }

    /// Looks for a witness in one cube, and for nothing else.
    pub(super) fn look(
        &self,
        cube: &[Lit],
        backend: &dyn Backend,
        budget: u32,
        stop: &Stop,
    ) -> Option<Witness> {
        let outcome = self.attempt(cube, backend, Some(budget), None, stop);
        if let Ok(Outcome::Found(witness)) = outcome { Some(witness) } else { None }
    }
}

/// What the obligation looks for, if a model has it and the kernel accepts it.
pub(super) fn new_witness_in(model: &Model, instance: &Instance) -> Result<Witness, String> {
    let (witness, goal) = (witness_in(model, instance)?, instance.obligation().goal());
    match witness.penult_for(&goal.claim()) {
        Some(penult) if goal.listed().contains(penult) => Err("it repeated a class".into()),
        _ => Ok(witness),
    }
}

/// The same, whether or not it is listed.
pub(super) fn witness_in(model: &Model, instance: &Instance) -> Result<Witness, String> {
    let goal = instance.obligation().goal();
    let penult = |question: &Question, position: Position| {
        let Span { min, max } = question.span();
        Exhibit::Penult(position.token_count().clamp(min, max), position)
    };
    let position = |board: Board| {
        let stones = || board.rules().play().stones().iter().copied();
        let content = |site| stones().find(|&stone| model.holds(holds(board, site, stone)));
        Position::from_contents(board, |site| content(site).unwrap_or(Content::Empty))
    };
    let exhibit = match goal {
        Goal::Penult(question) => penult(question, position(question.board())),
        Goal::Unlisted(question, _) => penult(
            question,
            question.setting().class_of(&position(question.board())).swap_remove(0),
        ),
        Goal::Defeat(mirror) => Exhibit::Defeat(moves_in(model, mirror, &instance.encoded().moves)),
        Goal::Local(_) | Goal::Case(_) | Goal::Family(_) => {
            return Err("it found a model, where the bound needs there to be none".into());
        }
    };
    Witness::check(&goal.claim(), exhibit, &())
        .map_err(|reason| format!("its model fails: {reason}"))
}

/// The opponent's moves in a model, without those that the game can do without.
fn moves_in(model: &Model, mirror: &Mirror, last_move: &[Lit]) -> Vec<Site> {
    let start = mirror.start();
    let is_pair = |&site: &Site| model.holds(token(site)) && site < mirror.image(site);
    let last = start.empty_sites().find(|site| model.holds(last_move[site.index()]));
    let mut moves = start.empty_sites().filter(is_pair).chain(last).collect_vec();
    for index in (0..moves.len().saturating_sub(1)).rev() {
        let fewer = [&moves[..index], &moves[index + 1..]].concat();
        if beat(mirror, &fewer).is_some() {
            moves = fewer;
        }
    }
    moves
}

/// The penults that a goal excludes, as witnesses for its list.
pub(crate) fn check_listed(goal: &Goal) -> Result<Vec<Witness>, String> {
    let claim = goal.claim();
    if !goal.listed().iter().all_unique() {
        return Err("a penult is listed twice".into());
    }
    let exhibit = |penult: &Position| Exhibit::Penult(penult.token_count(), penult.clone());
    let checked = goal.listed().iter().map(|penult| Witness::check(&claim, exhibit(penult), &()));
    checked.try_collect().map_err(|reason| format!("a listed penult fails: {reason}"))
}

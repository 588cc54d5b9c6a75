//! The identity of a formula, and the formula that it determines.

use std::sync::Arc;

use crate::kernel::bound::window::{Lists, Local};
use crate::kernel::claims::{Encoding, Function, Goal};
use crate::kernel::encode::{Encoded, Parameters, SymmetryBreaking};
use crate::kernel::flows::Family;
use crate::kernel::game::{Permutation, Position};

/// A goal, and an encoding that is sound for it. It is met by a witness, or by refuting its formula.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Obligation {
    goal: Arc<Goal>,
    encoding: &'static Encoding,
    parameters: Option<Parameters>,
    /// Symmetries to be broken besides the rotations and reflections.
    permutations: Arc<[Permutation]>,
}

impl Obligation {
    /// Fails unless the encoding is one for the goal, and breaks only symmetries that the goal has.
    pub(crate) fn new(
        goal: Goal,
        encoding: &'static Encoding,
        parameters: Option<Parameters>,
    ) -> Result<Self, &'static str> {
        let sorts_lines = parameters.is_some_and(|p| p.symmetry == SymmetryBreaking::SortedLines);
        if sorts_lines && matches!(goal, Goal::Unlisted(..)) {
            return Err("a list needs an encoding that keeps every class");
        }
        let is_sound = match (&goal, encoding.function, goal.question().zip(parameters)) {
            (_, Function::Penults(encoder), Some((question, own))) => {
                encoder.is_sound(question, own)
            }
            (Goal::Defeat(_), Function::Defeats(_), _)
            | (Goal::Local(_), Function::Local(_), _)
            | (Goal::Case(_), Function::Flows, _)
            | (Goal::Family(_), Function::SharedFlows, _) => parameters.is_none(),
            _ => false,
        };
        let obligation = is_sound.then(|| Self {
            goal: goal.into(),
            encoding,
            parameters,
            permutations: [].into(),
        });
        obligation.ok_or("this encoding is not sound for the claim")
    }

    /// Also breaks these symmetries. Each must preserve the question, and for a list each of its classes.
    pub(crate) fn with_permutations(
        self,
        permutations: Vec<Permutation>,
    ) -> Result<Self, &'static str> {
        let can_break = matches!((self.encoding.function, self.parameters),
            (Function::Penults(encoder), Some(own)) if encoder.takes_permutations(own));
        let are_sound = match self.goal() {
            _ if permutations.is_empty() => true,
            _ if !can_break => false,
            Goal::Penult(question) => {
                permutations.iter().all(|g| question.setting().is_preserved_by(g))
            }
            Goal::Unlisted(question, _) => {
                let group = question.setting().permutations();
                permutations.iter().all(|g| group.contains(g))
            }
            Goal::Defeat(_) | Goal::Local(_) | Goal::Case(_) | Goal::Family(_) => false,
        };
        let obligation = are_sound.then(|| Self { permutations: permutations.into(), ..self });
        obligation
            .ok_or("a symmetry does not preserve the question, or this encoding cannot break it")
    }

    pub(crate) fn permutations(&self) -> &[Permutation] {
        &self.permutations
    }

    /// For a list, the same with these penults in place of the listed ones.
    pub(crate) fn excluding(&self, listed: &Arc<[Position]>) -> Self {
        let Goal::Unlisted(question, _) = self.goal() else { return self.clone() };
        Self { goal: Goal::Unlisted(question.clone(), listed.clone()).into(), ..self.clone() }
    }

    /// For a window, a case or a family, the same with these lists in place of its own.
    pub(crate) fn with_lists(&self, lists: &Lists) -> Self {
        let mut goal = self.goal().clone();
        match &mut goal {
            Goal::Local(Local::Unlisted(window, own)) => {
                *own = lists.get(window).cloned().unwrap_or_default();
            }
            Goal::Case(case) | Goal::Family(Family { first: case, .. }) => {
                case.lists.clone_from(lists);
            }
            _ => {}
        }
        Self { goal: goal.into(), ..self.clone() }
    }

    pub(crate) fn goal(&self) -> &Goal {
        &self.goal
    }

    pub(crate) fn encoding(&self) -> (&'static Encoding, Option<Parameters>) {
        (self.encoding, self.parameters)
    }

    pub(crate) fn breaks_symmetry(&self) -> bool {
        self.parameters.is_some_and(|parameters| parameters.symmetry != SymmetryBreaking::None)
    }

    /// A formula that is satisfiable if what the goal looks for exists, and on a whole board only then.
    ///
    /// That holds if what is listed are penults, and if the start of a mirror strategy is safe. Flows have none.
    pub(crate) fn encode(&self) -> Encoded {
        let goal = self.goal();
        match (goal, self.encoding.function, goal.question().zip(self.parameters)) {
            (_, Function::Penults(encoder), Some((question, parameters))) => {
                encoder.encode(question, parameters, &self.permutations, goal.listed())
            }
            (Goal::Defeat(mirror), Function::Defeats(encode), _) => encode(mirror),
            (Goal::Local(local), Function::Local(encode), _) => encode(local),
            _ => unreachable!("`new` has matched the encoding to the goal"),
        }
    }
}

//! Builds a formula from gates, each with a full Tseitin definition.
//!
//! Invariant: a literal that a gate returns has, in every model, the gate's value. No clause that
//! is emitted is empty, repeats a literal or is a tautology, since solvers mishandle all three.

use rustc_hash::FxHashMap;

use crate::kernel::game::{Board, Content, Site};
use crate::kernel::logic::cnf::{Formula, Lit, Var};

/// The literal that says that a site holds a token. It is the same in every encoding.
pub(crate) fn token(site: Site) -> Lit {
    Var::from_index(site.index()).positive()
}

/// The literal that says that a site has this content. With two colours, the variables for X and then
/// for O follow the constant.
pub(crate) fn holds(board: Board, site: Site, content: Content) -> Lit {
    let variable =
        |layer| Var::from_index(layer * board.site_count() + 1 + site.index()).positive();
    match content {
        Content::Token => token(site),
        Content::Empty => !token(site),
        Content::X => variable(1),
        Content::O => variable(2),
    }
}

pub(crate) struct Circuit {
    formula: Formula,
    truth: Lit,
    /// The OR gates so far, by their sorted inputs. It is never iterated, so its order is of no account.
    gates: FxHashMap<Vec<Lit>, Lit>,
}

impl Circuit {
    /// Starts with one variable for each site, and then one that is always true.
    pub(crate) fn new(board: Board) -> Self {
        let mut formula = Formula::default();
        for site in board.sites() {
            assert_eq!(formula.new_var().positive(), token(site));
        }
        let truth = formula.new_var().positive();
        formula.push(&[truth]);
        Self { formula, truth, gates: FxHashMap::default() }
    }

    pub(crate) fn constant(&self, value: bool) -> Lit {
        if value { self.truth } else { !self.truth }
    }

    /// A new variable. On a whole board, the caller's clauses must determine it.
    pub(crate) fn fresh(&mut self) -> Lit {
        self.formula.new_var().positive()
    }

    /// Requires one of the literals to be true.
    pub(crate) fn require(&mut self, literals: impl IntoIterator<Item = Lit>) {
        match self.simplify(literals) {
            None => {}
            Some(clause) if clause.is_empty() => self.formula.push(&[!self.truth]),
            Some(clause) => self.formula.push(&clause),
        }
    }

    pub(crate) fn and(&mut self, inputs: impl IntoIterator<Item = Lit>) -> Lit {
        !self.or(inputs.into_iter().map(|input| !input))
    }

    pub(crate) fn or(&mut self, inputs: impl IntoIterator<Item = Lit>) -> Lit {
        let Some(inputs) = self.simplify(inputs) else { return self.truth };
        match *inputs {
            [] => return !self.truth,
            [only] => return only,
            _ => {}
        }
        if let Some(&gate) = self.gates.get(&inputs) {
            return gate;
        }
        let gate = !self.fresh();
        for &input in &inputs {
            self.formula.push(&[gate, !input]);
        }
        self.formula.push(&[&[!gate], inputs.as_slice()].concat());
        self.gates.insert(inputs, gate);
        gate
    }

    /// A disjunction, sorted, without repeats and without the constant. Nothing if it is always true.
    fn simplify(&self, literals: impl IntoIterator<Item = Lit>) -> Option<Vec<Lit>> {
        let mut clause: Vec<Lit> = literals.into_iter().filter(|&lit| lit != !self.truth).collect();
        clause.sort_unstable();
        clause.dedup();
        let tautology =
            clause.contains(&self.truth) || clause.windows(2).any(|pair| pair[0] == !pair[1]);
        (!tautology).then_some(clause)
    }

    pub(crate) fn finish(self) -> Formula {
        self.formula
    }
}

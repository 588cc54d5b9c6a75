//! What the tests of every encoding do with a formula: list its models, and pin it.

use itertools::Itertools;
use sha2::{Digest, Sha256};
use varisat::ExtendFormula;

use crate::kernel::certificate::Obligation;
use crate::kernel::claims::ENCODINGS;
use crate::kernel::claims::Goal;
use crate::kernel::encode::{Encoded, Parameters};
use crate::kernel::logic::cnf::{Formula, Lit};

pub(in crate::kernel) fn to_varisat(lit: Lit) -> varisat::Lit {
    varisat::Lit::from_index(lit.var().index(), lit.is_positive())
}

pub(in crate::kernel) fn solver_for(formula: &Formula) -> varisat::Solver<'static> {
    let mut solver = varisat::Solver::new();
    for clause in formula.clauses() {
        solver.add_clause(&clause.iter().copied().map(to_varisat).collect_vec());
    }
    solver
}

/// Each choice of `shown` that is true in some model.
pub(in crate::kernel) fn projections(mut solver: varisat::Solver, shown: &[Lit]) -> Vec<Vec<Lit>> {
    let mut found = Vec::new();
    while solver.solve().unwrap() {
        let model = solver.model().unwrap();
        let holds = |lit: &Lit| model.contains(&to_varisat(*lit));
        let excluded = shown.iter().map(|lit| to_varisat(if holds(lit) { !*lit } else { *lit }));
        solver.add_clause(&excluded.collect_vec());
        found.push(shown.iter().copied().filter(holds).collect());
    }
    found
}

/// Changes with any clause of any of the formulas.
pub(in crate::kernel) fn digest(formulas: impl IntoIterator<Item = Formula>) -> String {
    let mut hasher = Sha256::new();
    for formula in formulas {
        hasher.update(formula.var_count().to_string());
        for clause in formula.clauses() {
            assert!(!clause.is_empty() && clause.iter().map(|lit| lit.var()).all_unique());
            hasher.update(format!("\n{}", clause.iter().format(" ")));
        }
    }
    format!("{:02x}", hasher.finalize().iter().take(12).format(""))
}

pub(in crate::kernel) fn released(
    name: &str,
    version: u64,
    goal: Goal,
    parameters: Option<Parameters>,
) -> Encoded {
    let encoding = ENCODINGS.iter().find(|known| (known.name, known.version) == (name, version));
    Obligation::new(goal, encoding.unwrap(), parameters).unwrap().encode()
}

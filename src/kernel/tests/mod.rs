//! What the tests of all modules share.

pub(crate) mod brute_force;
pub(crate) mod definitions;
pub(crate) mod samples;
pub(crate) mod snapshot;

use std::io::Read;

use super::game::{Board, Game};
use super::logic::cnf::{Formula, Lit};
use super::logic::lrat;

impl Board {
    pub(crate) fn tak(rows: usize, cols: usize) -> Self {
        Self::new(Game::Tak, rows, cols).unwrap()
    }
}

impl Formula {
    pub(crate) fn from_dimacs(clauses: &[impl AsRef<[i32]>]) -> Self {
        let mut formula = Self::default();
        for clause in clauses {
            let clause: Vec<Lit> =
                clause.as_ref().iter().map(|&n| Lit::from_dimacs(n.into()).unwrap()).collect();
            while !clause.iter().all(|&lit| formula.has_var_of(lit)) {
                formula.new_var();
            }
            formula.push(&clause);
        }
        formula
    }
}

/// The LRAT checker, which nothing stops.
pub(crate) fn check_lrat(formula: &Formula, proof: impl Read) -> Result<(), lrat::Rejection> {
    lrat::check_until(formula, proof, || false)
}

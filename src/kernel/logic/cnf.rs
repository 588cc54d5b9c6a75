//! Formulas in conjunctive normal form: all that encoders, solvers and checkers have in common.

use std::fmt;
use std::ops::Not;

/// A Boolean variable. DIMACS numbers them from 1; as an index they count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Var(u32);

impl Var {
    pub(crate) fn from_index(index: usize) -> Self {
        Self(
            u32::try_from(index)
                .ok()
                .filter(|&index| index < Lit::MAX)
                .expect("too many variables"),
        )
    }

    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }

    pub(crate) fn positive(self) -> Lit {
        Lit(2 * self.0)
    }
}

/// A variable or its negation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Lit(u32);

impl Lit {
    /// The largest DIMACS number.
    const MAX: u32 = i32::MAX.unsigned_abs();

    /// Nothing for 0, or for a number that does not fit in 32 bits with its sign.
    pub(crate) fn from_dimacs(number: i64) -> Option<Self> {
        let size = u32::try_from(number.unsigned_abs())
            .ok()
            .filter(|size| (1..=Self::MAX).contains(size))?;
        Some(Self(2 * (size - 1) + u32::from(number < 0)))
    }

    pub(crate) fn to_dimacs(self) -> i32 {
        let size = (self.var().0 + 1).cast_signed();
        if self.is_positive() { size } else { -size }
    }

    pub(crate) fn var(self) -> Var {
        Var(self.0 / 2)
    }

    pub(crate) fn is_positive(self) -> bool {
        self.0 & 1 == 0
    }

    /// For tables with an entry for each literal: below twice the number of variables.
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

impl Not for Lit {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

impl fmt::Display for Lit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_dimacs().fmt(f)
    }
}

/// A list of clauses. Proofs refer to them by number, from 1, so their order matters.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Formula {
    var_count: usize,
    literals: Vec<Lit>,
    /// Where each clause ends in `literals`.
    ends: Vec<usize>,
}

impl Formula {
    pub(crate) fn new_var(&mut self) -> Var {
        self.var_count += 1;
        Var::from_index(self.var_count - 1)
    }

    /// Appends a clause over variables that exist.
    pub(crate) fn push(&mut self, clause: &[Lit]) {
        assert!(clause.iter().all(|&lit| self.has_var_of(lit)), "undeclared variable");
        self.literals.extend(clause);
        self.ends.push(self.literals.len());
    }

    /// This formula followed by a unit clause for each literal of a cube.
    pub(crate) fn with_cube(&self, cube: &[Lit]) -> Result<Self, String> {
        let mut formula = self.clone();
        for &lit in cube {
            if !self.has_var_of(lit) {
                return Err(format!("its cube has the literal {lit}, which the formula lacks"));
            }
            formula.push(&[lit]);
        }
        Ok(formula)
    }

    pub(crate) fn has_var_of(&self, lit: Lit) -> bool {
        lit.var().index() < self.var_count
    }

    pub(crate) fn var_count(&self) -> usize {
        self.var_count
    }

    pub(crate) fn clause_count(&self) -> usize {
        self.ends.len()
    }

    pub(crate) fn clauses(&self) -> impl Iterator<Item = &[Lit]> {
        let starts = std::iter::once(&0).chain(&self.ends);
        starts.zip(&self.ends).map(|(&start, &end)| &self.literals[start..end])
    }
}

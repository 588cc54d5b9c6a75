//! The literals that the LRAT checker currently takes to be true.

use crate::kernel::logic::cnf::Lit;

pub(crate) struct Assignment {
    /// For each literal, whether it is on the trail.
    is_true: Vec<bool>,
    trail: Vec<Lit>,
}

impl Assignment {
    pub(crate) fn new(var_count: usize) -> Self {
        Self { is_true: vec![false; 2 * var_count], trail: Vec::new() }
    }

    pub(crate) fn is_true(&self, lit: Lit) -> bool {
        self.is_true[lit.index()]
    }

    pub(crate) fn make_true(&mut self, lit: Lit) {
        if !self.is_true(lit) {
            self.is_true[lit.index()] = true;
            self.trail.push(lit);
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.trail.len()
    }

    /// Forgets all but the first `len` literals.
    pub(crate) fn undo_to(&mut self, len: usize) {
        for lit in self.trail.drain(len..) {
            self.is_true[lit.index()] = false;
        }
    }
}

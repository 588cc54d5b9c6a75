//! The sites that symmetries make agree, which counting and annealing take together.

use std::collections::BTreeSet;

use itertools::Itertools;

use crate::kernel::{Permutation, Setting, Site};

impl Setting {
    /// The sets of sites that must agree, by the invariants and by a `further` symmetry.
    pub(crate) fn orbits(&self, further: Option<&Permutation>) -> Vec<Vec<Site>> {
        let invariants =
            self.invariants().iter().map(|symmetry| symmetry.permutation(self.board()));
        let generators = invariants.chain(further.cloned()).collect_vec();
        self.board().sites().map(|site| orbit(site, &generators)).unique().collect()
    }
}

/// Ascending.
pub(crate) fn orbit(site: Site, generators: &[Permutation]) -> Vec<Site> {
    let (mut orbit, mut pending) = (BTreeSet::new(), vec![site]);
    while let Some(site) = pending.pop() {
        if orbit.insert(site) {
            pending.extend(generators.iter().map(|g| g.image(site)));
        }
    }
    orbit.into_iter().collect()
}

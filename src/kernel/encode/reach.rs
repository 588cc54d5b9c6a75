//! Reachability through tokens, by Gaussian elimination over the Boolean semiring.
//!
//! Local clauses alone would let a ring of tokens vouch for itself. Here each group of tokens has a
//! last cell in the order of elimination, and gates tell that cell whether the group holds a seed.
//! `encodings/tak-elimination-1.md`, section 3, has the proof and the labels.

use std::collections::BTreeMap;
use std::ops::Index;

use itertools::Itertools;

use super::circuit::{Circuit, token};
use super::elimination::minimum_fill;
use crate::kernel::game::{Board, Side, Site};
use crate::kernel::logic::cnf::Lit;

/// A literal for each site.
#[derive(Clone)]
pub(crate) struct Layer(Vec<Lit>);

impl Layer {
    pub(crate) fn from_fn(board: Board, literal: impl FnMut(Site) -> Lit) -> Self {
        Self(board.sites().map(literal).collect())
    }

    pub(crate) fn tokens(board: Board) -> Self {
        Self::from_fn(board, token)
    }
}

impl Index<Site> for Layer {
    type Output = Lit;

    fn index(&self, site: Site) -> &Lit {
        &self.0[site.index()]
    }
}

/// What a set of seeds reaches.
pub(crate) struct Reach {
    pub seed: Layer,
    /// The cell is a token, and its group holds a seed.
    pub joined: Layer,
    /// The cell is a seed, or is next to a joined token.
    pub near: Layer,
}

impl Reach {
    pub(crate) fn variables(
        circuit: &mut Circuit,
        board: Board,
        tokens: &Layer,
        seed: &Layer,
    ) -> Layer {
        Layer::from_fn(board, |site| {
            if seed[site] == circuit.constant(true) { tokens[site] } else { circuit.fresh() }
        })
    }

    /// Makes `joined` the same throughout each group, and true on those with a seed. Further clauses
    /// must make it false on the others.
    pub(crate) fn spread(
        circuit: &mut Circuit,
        board: Board,
        tokens: &Layer,
        seed: &Layer,
        joined: Layer,
    ) -> Self {
        let near = Layer::from_fn(board, |site| {
            circuit.or(board.neighbours(site).map(|other| joined[other]).chain([seed[site]]))
        });
        for site in board.sites() {
            // R1
            circuit.require([!joined[site], tokens[site]]);
            circuit.require([!joined[site], near[site]]);
            circuit.require([joined[site], !tokens[site], !near[site]]);
        }
        Self { seed: seed.clone(), joined, near }
    }
}

/// The gates that all sets of seeds share.
pub(crate) struct Links {
    board: Board,
    /// With two colours, the stones of one.
    tokens: Layer,
    steps: Vec<Step>,
}

/// The elimination of one cell.
struct Step {
    site: Site,
    /// For each later neighbour: both are tokens, joined by tokens that were eliminated earlier.
    links: Vec<(Site, Lit)>,
    /// Some link holds, so that the cell is not the last of its group.
    has_link: Lit,
}

impl Links {
    pub(crate) fn new(circuit: &mut Circuit, board: Board) -> Self {
        Self::through(circuit, board, Layer::tokens(board))
    }

    pub(crate) fn through(circuit: &mut Circuit, board: Board, tokens: Layer) -> Self {
        // For two cells that are not adjacent: the ways to join them through an eliminated cell.
        let mut detours: BTreeMap<(Site, Site), Vec<Lit>> = BTreeMap::new();
        let mut steps = Vec::new();
        for (site, later) in minimum_fill(board) {
            let mut link_to = |other: Site| {
                if adjacent(board, site, other) {
                    circuit.and([tokens[site], tokens[other]])
                } else {
                    circuit
                        .or(detours.remove(&(site.min(other), site.max(other))).unwrap_or_default())
                }
            };
            let links = later.into_iter().map(|other| (other, link_to(other))).collect_vec();
            for [&(a, to_a), &(b, to_b)] in links.iter().array_combinations() {
                if !adjacent(board, a, b) {
                    detours
                        .entry((a.min(b), a.max(b)))
                        .or_default()
                        .push(circuit.and([to_a, to_b]));
                }
            }
            let has_link = circuit.or(links.iter().map(|&(_, link)| link));
            steps.push(Step { site, links, has_link });
        }
        Self { board, tokens, steps }
    }

    pub(crate) fn reach(&self, circuit: &mut Circuit, seed: &Layer) -> Reach {
        let board = self.board;
        let found = self.find_seeds(circuit, seed);
        let joined = Reach::variables(circuit, board, &self.tokens, seed);
        for &Step { site, ref links, has_link } in self.steps.iter().rev() {
            circuit.require([!found[site], joined[site]]); // R3
            circuit.require([!joined[site], found[site], has_link]); // R2
            // R4. For adjacent cells, R1 says the same.
            for &(other, link) in links.iter().filter(|&&(other, _)| !adjacent(board, site, other))
            {
                circuit.require([!link, !joined[other], joined[site]]);
                circuit.require([!link, joined[other], !joined[site]]);
            }
        }
        Reach::spread(circuit, board, &self.tokens, seed, joined)
    }

    /// What the cells of a side reach.
    pub(crate) fn reach_from(&self, circuit: &mut Circuit, side: Side) -> Reach {
        let seed = Layer::from_fn(self.board, |site| circuit.constant(side.has(self.board, site)));
        self.reach(circuit, &seed)
    }

    /// For each cell: it is a token, and is a seed or is joined to one by tokens eliminated earlier.
    fn find_seeds(&self, circuit: &mut Circuit, seed: &Layer) -> Layer {
        let mut found =
            Layer::from_fn(self.board, |site| circuit.and([seed[site], self.tokens[site]]));
        let mut arrivals = vec![Vec::new(); self.board.site_count()];
        for &Step { site, ref links, .. } in &self.steps {
            let here = circuit.or(arrivals[site.index()].drain(..).chain([found[site]]));
            found.0[site.index()] = here;
            for &(other, link) in links {
                arrivals[other.index()].push(circuit.and([here, link]));
            }
        }
        found
    }
}

fn adjacent(board: Board, a: Site, b: Site) -> bool {
    board.neighbours(a).contains(&b)
}

//! Maps between labelled hypergraphs, by singling out a site and refining colours (McKay and Piperno,
//! *Practical Graph Isomorphism, II*, 2014). A colour is a hash, so two graphs can be compared by theirs.

use std::hash::{BuildHasher, Hash};

use itertools::Itertools;
use rustc_hash::FxBuildHasher;

use crate::analysis::bits::mix;
use crate::kernel::{Board, Permutation, Site};

/// Visits to the members of sets: about half a second. Without the rest of a group, a proof is only slower.
const BUDGET: usize = 100_000_000;

/// Sets of sites, each with a label.
#[derive(Default)]
pub(super) struct Graph(Vec<(u64, Vec<Site>)>);

impl Graph {
    pub(super) fn add(&mut self, label: &impl Hash, sites: &[Site]) {
        self.0.push((FxBuildHasher.hash_one(label), sites.to_vec()));
    }

    fn size(&self) -> usize {
        self.0.iter().map(|(_, sites)| sites.len()).sum()
    }
}

/// One for each site.
type Colours = Vec<u64>;

pub(super) struct Search<'a> {
    board: Board,
    accepts: &'a dyn Fn(&Permutation) -> bool,
    work: usize,
}

impl<'a> Search<'a> {
    pub(super) fn new(board: Board, accepts: &'a dyn Fn(&Permutation) -> bool) -> Self {
        Self { board, accepts, work: 0 }
    }

    /// It singles out sites until all differ. Then, from the last to the first, it maps each to every
    /// site of its colour that the generators so far do not reach.
    pub(super) fn generators(&mut self, graph: &Graph) -> Vec<Permutation> {
        let (mut colours, mut levels) =
            (self.refined(graph, vec![0; self.board.site_count()]), Vec::new());
        while let Some(site) = shared(&colours).filter(|_| self.work < BUDGET / 2) {
            let next = self.singled_out(graph, &colours, site);
            levels.push((std::mem::replace(&mut colours, next.clone()), site, next));
        }
        let mut generators: Vec<Permutation> = Vec::new();
        let mut orbits = (0..colours.len()).collect_vec();
        for (colours, site, from) in levels.into_iter().rev() {
            for target in colours.iter().positions(|&colour| colour == colours[site]) {
                if orbits[target] != orbits[site] && self.work < BUDGET {
                    let to = self.singled_out(graph, &colours, target);
                    let found = self.extend((graph, &from), (graph, &to));
                    generators.extend(found.inspect(|found| join(&mut orbits, found)));
                }
            }
        }
        generators
    }

    pub(super) fn map_between(&mut self, from: &Graph, to: &Graph) -> Option<Permutation> {
        let [left, right] =
            [from, to].map(|graph| self.refined(graph, vec![0; self.board.site_count()]));
        self.extend((from, &left), (to, &right))
    }

    /// A map that keeps the colours, and that is accepted.
    fn extend(
        &mut self,
        (from, left): (&Graph, &Colours),
        (to, right): (&Graph, &Colours),
    ) -> Option<Permutation> {
        if self.work > BUDGET || left.iter().sorted().ne(right.iter().sorted()) {
            return None;
        }
        // Often it is enough to leave alone each site that keeps its colour.
        let order = |own: &Colours| {
            (0..own.len())
                .sorted_by_key(|&site| (own[site], left[site] != right[site]))
                .collect_vec()
        };
        let images = order(left)
            .into_iter()
            .zip(order(right))
            .sorted()
            .map(|(_, image)| Site::from_index(image));
        self.work += 8 * from.size();
        if let Some(map) = Permutation::new(self.board, images).filter(self.accepts) {
            return Some(map);
        }
        let site = shared(left)?;
        let next = self.singled_out(from, left, site);
        let targets = right.iter().positions(|&colour| colour == left[site]);
        targets.sorted_by_key(|&target| target != site).find_map(|target| {
            let other = (self.work < BUDGET).then(|| self.singled_out(to, right, target))?;
            self.extend((from, &next), (to, &other))
        })
    }

    fn singled_out(&mut self, graph: &Graph, colours: &Colours, site: usize) -> Colours {
        let mut colours = colours.clone();
        colours[site] = mix(!colours[site]);
        self.refined(graph, colours)
    }

    /// Each site takes on the colours in its sets, until that tells no more sites apart.
    fn refined(&mut self, graph: &Graph, mut colours: Colours) -> Colours {
        loop {
            let mut next = colours.iter().map(|&colour| mix(colour)).collect_vec();
            for (label, sites) in &graph.0 {
                let sum = sites
                    .iter()
                    .fold(*label, |sum, site| sum.wrapping_add(mix(colours[site.index()] ^ 1)));
                for site in sites {
                    next[site.index()] = next[site.index()].wrapping_add(mix(sum));
                }
            }
            self.work += graph.size() + 16 * colours.len();
            if next.iter().unique().count() <= colours.iter().unique().count() {
                return next;
            }
            colours = next;
        }
    }
}

/// The first site whose colour another has too.
fn shared(colours: &Colours) -> Option<usize> {
    let counts = colours.iter().counts();
    colours.iter().position(|colour| counts[colour] > 1)
}

/// `orbits` has a number for each site, which those of one orbit share. This adds a generator.
fn join(orbits: &mut [usize], generator: &Permutation) {
    for (site, image) in generator.images().iter().enumerate() {
        let (kept, lost) = (orbits[site], orbits[image.index()]);
        if kept != lost {
            orbits.iter_mut().filter(|orbit| **orbit == lost).for_each(|orbit| *orbit = kept);
        }
    }
}

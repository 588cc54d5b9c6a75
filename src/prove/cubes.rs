//! Where to split a formula. Any choice is sound, because `verify` checks the cover.
//!
//! Cubes share nothing that they learn, so splitting adds work. It adds least when the cubes differ
//! in the token counts of large regions, so those come first and single cells last.

use std::collections::VecDeque;

use itertools::Itertools;

use crate::Board;
use crate::certificate::Cube;
use crate::check::cover::MAX_CUBE_LENGTH;
use crate::claim::Span;
use crate::cnf::Lit;
use crate::encode::{Region, Tally, from_centre, token};

pub(crate) struct Splitter {
    /// Each is a list of literals of which each implies the one before, such as "more than 5
    /// tokens" and "more than 6 tokens". A cube splits by the first of them that is false.
    scales: Vec<Vec<Lit>>,
}

impl Splitter {
    pub(crate) fn new(board: Board, span: Span, tally: &Tally) -> Self {
        let whole = Region::whole(board);
        let [tl, tr, bl, br] = whole.corners();
        let [top, mid, bot] = whole.halve();
        let spec = std::env::var("SPLIT").unwrap_or("top:-1,0 tl:-1,0 bl:0 tr:-1 a:-1 b:-1".into());
        let mut scales: Vec<Vec<Lit>> = vec![];
        for w in spec.split(' ') {
            let (name, offs) = w.split_once(':').unwrap();
            let region = match name { "tl" => tl, "tr" => tr, "bl" => bl, "br" => br, "top" => top, "mid" => mid, "bot" => bot, "u" => top.halve()[1],
              "a" => tl.halve()[0], "b" => tl.halve()[2], "c" => tr.halve()[0], "d" => tr.halve()[2], _ => panic!() };
            let mean = span.max * region.area() / board.site_count();
            let Some(count) = tally.counted(region) else { continue };
            scales.push(offs.split(',').filter_map(|o| count.exceeds(mean.checked_add_signed(o.parse().unwrap())?)).collect());
        }
        scales.retain(|scale| !scale.is_empty());
        scales.extend(from_centre(board).into_iter().map(|site| vec![token(site)]));
        Self { scales }
    }

    /// The parts of a cube; none if it cannot be split.
    pub(crate) fn split(&self, cube: &[Lit]) -> Vec<Vec<Lit>> {
        let unused = |scale: &&Vec<Lit>| scale.iter().all(|lit| cube.iter().all(|fixed| fixed.var() != lit.var()));
        let Some(scale) = self.scales.iter().find(unused).filter(|scale| cube.len() + scale.len() <= MAX_CUBE_LENGTH) else {
            return Vec::new();
        };
        let part = |held: usize| cube.iter().chain(&scale[..held]).copied().chain(scale.get(held).map(|&lit| !lit)).collect();
        (0..=scale.len()).map(part).sorted().collect()
    }

    /// The parts after splitting `depth` times over.
    pub(crate) fn split_to_depth(&self, depth: usize) -> Vec<Vec<Lit>> {
        let parts = |cube: Vec<Lit>| Some(self.split(&cube)).filter(|parts| !parts.is_empty()).unwrap_or(vec![cube]);
        (0..depth).fold(vec![Vec::new()], |cubes, _| cubes.into_iter().flat_map(parts).collect())
    }

    /// At least `count` cubes if there can be so many, and as few more as the last split allows.
    pub(crate) fn split_into(&self, count: usize) -> Vec<Vec<Lit>> {
        let (mut queue, mut unsplittable) = (VecDeque::from([Vec::new()]), Vec::new());
        while queue.len() + unsplittable.len() < count
            && let Some(cube) = queue.pop_front()
        {
            match self.split(&cube) {
                parts if parts.is_empty() => unsplittable.push(cube),
                parts => queue.extend(parts),
            }
        }
        queue.into_iter().chain(unsplittable).sorted().collect()
    }
}

/// The cubes under `root` that must still be refuted, whether or not `known` lists them.
pub(crate) fn open_cubes(root: &[Lit], known: &[&Cube]) -> Vec<Vec<Lit>> {
    if known.iter().any(|cube| cube.is_accepted() && root.starts_with(&cube.literals)) {
        return Vec::new();
    }
    let below = known.iter().copied().filter(|cube| cube.literals.len() > root.len() && cube.literals.starts_with(root)).collect_vec();
    let Some(first) = below.first() else { return vec![root.to_vec()] };
    let lit = first.literals[root.len()].var().positive();
    [lit, !lit].into_iter().flat_map(|lit| open_cubes(&[root, &[lit]].concat(), &below)).collect()
}

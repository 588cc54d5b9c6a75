//! Where to split a formula. Any choice is sound, because `verify` checks the cover.
//!
//! Cubes share nothing that they learn, so splitting adds work. It adds least when the cubes differ
//! in the classes of the sides or the token counts of large regions, so those come first and single cells last.

use std::collections::VecDeque;

use itertools::Itertools;

use crate::kernel::logic::cover::MAX_CUBE_LENGTH;
use crate::kernel::{
    Board, Goal, Instance, Lit, Question, Region, Span, Tally, from_centre, token,
};

pub(super) struct Splitter {
    /// Each is a list of literals, such as "more than 5 tokens" and "more than 6 tokens".
    /// A cube splits by the first of them that is false.
    scales: Vec<Vec<Lit>>,
}

impl Splitter {
    pub(super) fn new(instance: &Instance) -> Self {
        let (goal, encoded) = (instance.obligation().goal(), instance.encoded());
        if let Goal::Local(_) = goal {
            return Self { scales: Vec::new() };
        }
        let mut sites = from_centre(goal.claim().setting().board());
        let mut scales = match goal.question().zip(encoded.tally.as_ref()) {
            Some((question, tally)) if encoded.classes.is_empty() => {
                Self::counts(question.board(), question.span(), tally)
            }
            Some((question, tally)) => Self::classes_and_weights(question, tally, &encoded.classes),
            None => {
                // The opponent's last move lies in the first row; or in the second but not the first; and so on.
                let rows = encoded.rows.iter().unique().collect_vec();
                vec![rows.into_iter().dropping_back(1).map(|&row| !row).collect()]
            }
        };
        if let Goal::Defeat(mirror) = goal {
            let start = mirror.start();
            sites.retain(|&site| !start.has_token(site) && site < mirror.image(site));
        }
        scales.retain(|scale| !scale.is_empty());
        scales.extend(sites.into_iter().map(|site| vec![token(site)]));
        Self { scales }
    }

    fn counts(board: Board, span: Span, tally: &Tally) -> Vec<Vec<Lit>> {
        let [half, _, _] = Region::whole(board).halve();
        let [first, second, _] = half.halve();
        let ([first_outer, first_inner, _], [second_outer, second_inner, _]) =
            (first.halve(), second.halve());
        // Each region is cut this far below its share of the tokens. Symmetry breaking makes the
        // first quarter the lighter one, so that most of the work lies below its share.
        let cuts: [(Region, &[usize]); 6] = [
            (first, &[2, 1]),
            (second, &[1, 0]),
            (first_inner, &[1]),
            (second_inner, &[1]),
            (first_outer, &[1]),
            (second_outer, &[1]),
        ];
        let scale = |(region, shortfalls): (Region, &[usize])| {
            let share = (2 * span.max * region.area() / Region::whole(board).area()).div_ceil(2);
            let cut =
                |shortfall: &usize| tally.counted(region)?.exceeds(share.checked_sub(*shortfall)?);
            shortfalls.iter().filter_map(cut).collect_vec()
        };
        cuts.map(scale).into()
    }

    /// Which sides have class 2; then whether each quarter has more than its share; then which sides have class 0.
    fn classes_and_weights(
        question: &Question,
        tally: &Tally,
        classes: &[[Lit; 2]],
    ) -> Vec<Vec<Lit>> {
        let (board, [upper, lower, _]) = (question.board(), Region::whole(tally.board).halve());
        let quarters = [upper, lower].into_iter().flat_map(|half| half.halve().into_iter().take(2));
        // A corner weighs one more than its tokens. Symmetry breaking makes the first quarter the lightest.
        let share = (question.span().max + 4) * (board.rows() / 2) * (board.cols() / 2)
            / board.site_count();
        let heavy = quarters.enumerate().filter_map(|(index, quarter)| {
            tally.counted(quarter)?.exceeds(share.saturating_sub(usize::from(index == 0)))
        });
        let [leaky, good] = [0, 1].map(|level| [0, 2, 1, 3].map(|side| classes[side][level]));
        good.into_iter().chain(heavy).chain(leaky).map(|lit| vec![lit]).collect()
    }

    /// The parts of a cube; none if it cannot be split.
    pub(super) fn split(&self, cube: &[Lit]) -> Vec<Vec<Lit>> {
        let unused = |scale: &&Vec<Lit>| {
            scale.iter().all(|lit| cube.iter().all(|fixed| fixed.var() != lit.var()))
        };
        let Some(scale) = self
            .scales
            .iter()
            .find(unused)
            .filter(|scale| cube.len() + scale.len() <= MAX_CUBE_LENGTH)
        else {
            return Vec::new();
        };
        let part = |held: usize| {
            cube.iter()
                .chain(&scale[..held])
                .copied()
                .chain(scale.get(held).map(|&lit| !lit))
                .collect()
        };
        (0..=scale.len()).map(part).sorted().collect()
    }

    /// The parts after splitting `depth` times over.
    pub(super) fn split_to_depth(&self, depth: usize) -> Vec<Vec<Lit>> {
        let parts = |cube: Vec<Lit>| {
            Some(self.split(&cube)).filter(|parts| !parts.is_empty()).unwrap_or(vec![cube])
        };
        (0..depth).fold(vec![Vec::new()], |cubes, _| cubes.into_iter().flat_map(parts).collect())
    }

    /// Splits the cubes, the shallowest first, until there are at least `count` or none can be split.
    pub(super) fn split_into(&self, cubes: Vec<Vec<Lit>>, count: usize) -> Vec<Vec<Lit>> {
        let (mut queue, mut unsplittable) = (VecDeque::from(cubes), Vec::new());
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

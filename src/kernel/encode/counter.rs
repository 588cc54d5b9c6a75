//! Counting in unary, with totalizers (Bailleux and Boufkhad, *Efficient CNF Encoding of Boolean
//! Cardinality Constraints*, 2003).
//!
//! The shape of the tree matters more than its size: a solver learns facts about the regions that
//! the tree counts. `encodings/tak-elimination-1.md`, section 6, has the proof.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::circuit::{Circuit, token};
use super::region::Region;
use crate::kernel::game::Board;
use crate::kernel::logic::cnf::Lit;
use crate::kernel::penult::Span;

/// How the number of tokens is kept within its range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Counter {
    /// Counts tokens, halving the longer side of each region. Best against an upper limit.
    Halving,
    /// Counts empty cells, adding one short line after another. Best against a lower limit.
    Lines,
    /// Counts the [`Weights`] of `tak-euler`, each quarter from its corner inwards.
    Shells,
}

/// A number for each place. Their sum is the number of tokens, plus `offset`.
pub(super) struct Weights {
    pub places: Board,
    pub numbers: Vec<Unary>,
    pub offset: usize,
}

impl Counter {
    pub(super) fn limit(self, circuit: &mut Circuit, tokens: &mut Tally) {
        let (board, span, sites) = (tokens.board, tokens.span, tokens.board.site_count());
        match self {
            Self::Halving | Self::Shells => {
                tokens.count(circuit, Region::whole(board)).keep_within(circuit, span);
            }
            Self::Lines => {
                let span = Span { min: sites - span.max, max: sites - span.min };
                let mut empties = Tally::new(board, false, span);
                let mut total = Unary::default();
                for line in Region::whole(board).short_lines() {
                    let in_line = empties.count(circuit, line);
                    total = total.plus(circuit, &in_line, span.max + 1);
                }
                total.keep_within(circuit, span);
            }
        }
    }
}

/// A number up to a cap: the literal at index i is true exactly when the number exceeds i.
#[derive(Clone, Default)]
pub(crate) struct Unary(pub(super) Vec<Lit>);

impl Unary {
    /// Counts the true literals, by halving their list.
    pub(crate) fn count(circuit: &mut Circuit, literals: &[Lit], cap: usize) -> Self {
        if literals.len() <= 1 {
            return Self(literals.to_vec());
        }
        let (first, last) = literals.split_at(literals.len() / 2);
        let (first, last) = (Self::count(circuit, first, cap), Self::count(circuit, last, cap));
        first.plus(circuit, &last, cap)
    }

    /// True exactly when the number exceeds `count`, if the formula has a literal for that.
    pub(crate) fn exceeds(&self, count: usize) -> Option<Lit> {
        self.0.get(count).copied()
    }

    /// Exact for every `count` up to the cap.
    pub(crate) fn at_least(&self, circuit: &Circuit, count: usize) -> Lit {
        match count.checked_sub(1) {
            None => circuit.constant(true),
            Some(below) => self.exceeds(below).unwrap_or(circuit.constant(false)),
        }
    }

    /// Both numbers must have this same cap.
    fn plus(&self, circuit: &mut Circuit, other: &Self, cap: usize) -> Self {
        if self.0.is_empty() || other.0.is_empty() {
            return Self([self.0.as_slice(), &other.0].concat());
        }
        let sum =
            Self((0..cap.min(self.0.len() + other.0.len())).map(|_| circuit.fresh()).collect());
        for i in 0..=self.0.len() {
            for j in 0..=other.0.len().min(sum.0.len() - i) {
                let ends = |more| [(self, i + more), (other, j + more), (&sum, i + j + more)];
                let [[a, b, total], [more_a, more_b, more_total]] =
                    [0, 1].map(|more| ends(more).map(|(number, n)| number.at_least(circuit, n)));
                circuit.require([!a, !b, total]); // Up
                if i + j < sum.0.len() {
                    circuit.require([more_a, more_b, !more_total]); // Down
                }
            }
        }
        sum
    }

    /// The cap must exceed the span.
    pub(crate) fn keep_within(&self, circuit: &mut Circuit, span: Span) {
        circuit.require([self.at_least(circuit, span.min)]);
        circuit.require([!self.at_least(circuit, span.max + 1)]);
    }

    /// One place of a lexicographic comparison. If all earlier places are `tied`, this number must
    /// not exceed the other. Returns whether they are tied still. Both must count equally many cells.
    pub(super) fn compare(&self, circuit: &mut Circuit, other: &Self, tied: Lit) -> Lit {
        let mut still_tied = vec![tied];
        for (&mine, &theirs) in self.0.iter().zip_eq(&other.0) {
            circuit.require([!tied, !mine, theirs]);
            still_tied.push(circuit.or([mine, !theirs]));
        }
        circuit.and(still_tied)
    }
}

/// The counts of tokens, of empty cells or of weights, in regions. Each region is counted once.
pub(crate) struct Tally {
    /// For weights, the places.
    pub board: Board,
    /// It counts just far enough to tell whether the total lies in this.
    pub span: Span,
    /// One for each site.
    numbers: Vec<Unary>,
    in_shells: bool,
    counts: BTreeMap<Region, Unary>,
}

impl Tally {
    pub(super) fn new(board: Board, of_tokens: bool, span: Span) -> Self {
        let number = |site| Unary(vec![if of_tokens { token(site) } else { !token(site) }]);
        let numbers = board.sites().map(number).collect();
        Self { board, span, numbers, in_shells: false, counts: BTreeMap::new() }
    }

    /// `tokens` is the range of the tokens.
    pub(super) fn of_weights(
        Weights { places, mut numbers, offset }: Weights,
        tokens: Span,
    ) -> Self {
        let span = Span { min: tokens.min + offset, max: tokens.max + offset };
        for number in &mut numbers {
            number.0.truncate(span.max + 1);
        }
        Self { board: places, span, numbers, in_shells: true, counts: BTreeMap::new() }
    }

    pub(crate) fn counted(&self, region: Region) -> Option<&Unary> {
        self.counts.get(&region)
    }

    pub(super) fn count(&mut self, circuit: &mut Circuit, region: Region) -> Unary {
        if let Some(count) = self.counted(region) {
            return count.clone();
        }
        let cap = self.span.max + 1;
        let count = match (region.area(), region.peel(self.board).filter(|_| self.in_shells)) {
            (0, _) => Unary::default(),
            (1, _) => {
                let site = region.corner_site(self.board);
                site.map(|site| self.numbers[site.index()].clone()).unwrap_or_default()
            }
            (_, Some(parts)) => {
                let [rest, row, tip, column] = parts.map(|part| self.count(circuit, part));
                let shell = row.plus(circuit, &tip, cap).plus(circuit, &column, cap);
                rest.plus(circuit, &shell, cap)
            }
            (_, None) => {
                let [first, last, middle] = region.halve().map(|part| self.count(circuit, part));
                first.plus(circuit, &last, cap).plus(circuit, &middle, cap)
            }
        };
        self.counts.insert(region, count.clone());
        count
    }
}

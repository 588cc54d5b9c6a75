//! The result for a spectrum.

use std::fmt;
use std::ops::RangeInclusive;

use serde_json::Value;

use super::wrapper::wraps_judgement;
use crate::formats::results;
use crate::kernel::logic::Summary;
use crate::kernel::spectrum::End;
use crate::kernel::{Board, Judgement, Position, Setting, Span, Verdict, counted, spectrum};

/// What is proved about a board's spectrum.
///
/// It displays as text for a reader, and serialises as the object that `--json` prints.
#[derive(Clone, Debug)]
pub struct Report {
    pub(crate) judgement: Judgement,
}

wraps_judgement!(Report, Spectrum, spectrum::Facts);

impl Report {
    /// Whether the work is finished: no count is unknown, nothing was rejected, and nothing that
    /// was asked for is missing or unchecked.
    #[must_use]
    pub fn is_complete(&self) -> bool {
        self.verdict() == Verdict::Proved
    }

    /// The board that it speaks of.
    #[must_use]
    pub fn board(&self) -> Board {
        self.setting().board()
    }

    /// The board with its constraints. Everything in the report is about the penults that meet them.
    #[must_use]
    pub fn setting(&self) -> &Setting {
        &self.facts().setting
    }

    /// The counts asked about that have a checked witness, ascending.
    #[must_use]
    pub fn feasible(&self) -> Vec<usize> {
        self.facts().feasible()
    }

    /// The counts asked about that have a checked refutation, ascending.
    #[must_use]
    pub fn infeasible(&self) -> Vec<usize> {
        self.facts().infeasible()
    }

    /// The counts asked about that have neither, ascending.
    #[must_use]
    pub fn unknown(&self) -> Vec<usize> {
        self.facts().unknown()
    }

    /// A checked penult with this many tokens.
    #[must_use]
    pub fn witness(&self, tokens: usize) -> Option<&Position> {
        self.facts().witnesses.get(&tokens)
    }

    /// Whether the certificate names a proof that its folder lacks.
    #[must_use]
    pub fn lacks_proofs(&self) -> bool {
        self.facts().refutations.iter().any(|(_, summary)| summary.proofs_absent > 0)
    }

    /// Where the fewest tokens in a penult are proved to lie. Nothing while no penult is known.
    #[must_use]
    pub fn min_bounds(&self) -> Option<RangeInclusive<usize>> {
        self.facts().bounds(End::Least).map(Span::counts)
    }

    /// The same for the most tokens.
    #[must_use]
    pub fn max_bounds(&self) -> Option<RangeInclusive<usize>> {
        self.facts().bounds(End::Most).map(Span::counts)
    }

    /// The fewest tokens in a penult, if that count has a witness and every smaller one is refuted.
    /// Without constraints, this is L.
    #[must_use]
    pub fn min(&self) -> Option<usize> {
        self.facts().exact(End::Least)
    }

    /// The most tokens in a penult, if that count has a witness and every larger one is refuted.
    /// Without constraints, this is U.
    #[must_use]
    pub fn max(&self) -> Option<usize> {
        self.facts().exact(End::Most)
    }

    /// Whether the spectrum is the interval from L to U. Nothing if the evidence does not say, or
    /// if there is no penult.
    #[must_use]
    pub fn is_interval(&self) -> Option<bool> {
        self.facts().is_interval()
    }

    fn json(&self) -> Value {
        results::judgement(&self.judgement)
    }

    fn why_unknown(&self, span: Span) -> (Span, String) {
        let attempts = self.facts().refutations.iter().filter(|(tokens, attempt)| {
            !attempt.proved && tokens.min <= span.max && span.min <= tokens.max
        });
        let attempts = attempts.map(|(_, attempt)| attempt);
        let attempt = attempts.max_by_key(|attempt| (attempt.proofs_absent, attempt.cubes_checked));
        (span, attempt.map_or("no evidence".into(), unfinished))
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let unknown = Span::runs(self.unknown()).into_iter().map(|span| self.why_unknown(span));
        self.judgement.write(f, unknown.collect())?;
        // A large drawing would bury the theorem. `draw` has it.
        let Some(&count) = self.feasible().first().filter(|_| self.board().is_small()) else {
            return Ok(());
        };
        let title = match (self.min() == Some(count), self.setting().is_constrained()) {
            (true, true) => "A smallest such penult",
            (true, false) => "A smallest penult",
            (false, true) => "One such penult",
            (false, false) => "A penult",
        };
        writeln!(f, "\n{title}, with {}:\n", counted(count, self.board().rules().token()))?;
        write!(f, "{}", self.facts().witnesses[&count].drawing())
    }
}

fn unfinished(refutation: &Summary) -> String {
    let Summary { cubes, cubes_checked: accepted, proofs_absent: absent, .. } = *refutation;
    if absent > 0 {
        let files = counted(cubes, "proof file");
        format!("the evidence is absent: the folder lacks {absent} of {files}")
    } else if accepted == cubes {
        "the refuted cubes do not cover every case".into()
    } else {
        format!("{accepted} of {} refuted and checked", counted(cubes, "cube"))
    }
}

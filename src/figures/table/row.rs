//! One certificate as a row. The kernel says what is settled, and this tells apart the ways of being open.

use crate::kernel::spectrum::{End, Facts, Settled};
use crate::kernel::{Setting, Span};
use crate::report::Report;

/// What a table says if a row uses the bound.
pub(super) const WRITTEN_PROOF: &str = "The bound for all n is a checked certificate together with a written proof, which penult verify names.";

/// How well a value, or a whole spectrum, is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Standing {
    Proved,
    /// Every count is refuted, so there is no value.
    NoPenult,
    Bounded,
    /// The certificate names a proof that would narrow it, but the folder lacks that file.
    Absent,
    Unknown,
    Rejected,
}

impl Standing {
    fn of(settled: Settled) -> Self {
        match settled {
            Settled::Proved => Self::Proved,
            Settled::NoPenult => Self::NoPenult,
        }
    }

    /// For scripts.
    pub(super) fn name(self) -> &'static str {
        ["proved", "no-penult", "bounded", "absent", "unknown", "rejected"][self as usize]
    }

    pub(super) fn words(self) -> &'static str {
        match self {
            Self::NoPenult => "proved: no penult",
            Self::Bounded => "only bounded",
            Self::Absent => "no proof on disk",
            Self::Proved | Self::Unknown | Self::Rejected => self.name(),
        }
    }
}

/// The number of tokens at one end. A bound that says nothing, such as 0 from below, is left out.
#[derive(Clone, Copy, Debug)]
pub(super) struct Figure {
    pub standing: Standing,
    pub exact: Option<usize>,
    pub at_least: Option<usize>,
    pub at_most: Option<usize>,
}

impl Figure {
    fn without_value(standing: Standing) -> Self {
        Self { standing, exact: None, at_least: None, at_most: None }
    }

    fn new(facts: &Facts, end: End) -> Self {
        let (exact, room) = (facts.exact(end), facts.room(end));
        let sites = facts.setting.board().site_count();
        let at_least = exact.or(room.map(|room| room.min).filter(|&min| min > 0));
        let at_most = exact.or(room.map(|room| room.max).filter(|&max| max < sites));
        let standing = match facts.settled(Some(end)) {
            Some(settled) => Standing::of(settled),
            None if room.is_some_and(|room| lacks_proof_in(facts, room)) => Standing::Absent,
            None if at_least.or(at_most).is_some() => Standing::Bounded,
            None => Standing::Unknown,
        };
        Self { standing, exact, at_least, at_most }
    }
}

/// Whether a proof file is missing for some count in the span that is still open.
fn lacks_proof_in(facts: &Facts, span: Span) -> bool {
    let lacking = facts.refutations.iter().filter(|(_, summary)| summary.proofs_absent > 0);
    let mut counts = lacking.flat_map(|(tokens, _)| tokens.counts());
    counts.any(|count| span.counts().contains(&count) && facts.is_open(count))
}

#[derive(Clone, Debug)]
pub(super) struct Row {
    pub name: String,
    pub setting: Setting,
    /// Of the whole spectrum.
    pub standing: Standing,
    pub least: Figure,
    pub most: Figure,
    pub witnessed: Vec<usize>,
    /// The counts that have neither a witness nor a refutation.
    pub open: Vec<usize>,
    /// Nothing if the evidence does not say, or there is no penult.
    pub is_interval: Option<bool>,
    pub rejected: Vec<String>,
    /// The name of the bound for every board, if the row uses one.
    pub bound: Option<String>,
}

impl Row {
    pub(super) fn new(name: &str, report: &Report) -> Self {
        let (name, setting) = (name.to_owned(), report.setting().clone());
        let rejected = report.rejected().to_vec();
        if !rejected.is_empty() {
            let standing = Standing::Rejected;
            let (none, witnessed) = (Figure::without_value(standing), Vec::new());
            return Self {
                name,
                setting,
                standing,
                least: none,
                most: none,
                witnessed,
                open: (0..=report.board().site_count()).collect(),
                is_interval: None,
                rejected,
                bound: None,
            };
        }
        let facts = report.facts();
        let (least, most) = (Figure::new(facts, End::Least), Figure::new(facts, End::Most));
        let standing = if let Some(settled) = facts.settled(None) {
            Standing::of(settled)
        } else if lacks_proof_in(facts, Span { min: 0, max: report.board().site_count() }) {
            Standing::Absent
        } else if [least.standing, most.standing] == [Standing::Unknown; 2] {
            Standing::Unknown
        } else {
            Standing::Bounded
        };
        let witnessed = facts.witnesses.keys().copied().collect();
        Self {
            name,
            setting,
            standing,
            least,
            most,
            witnessed,
            open: (0..=report.board().site_count()).filter(|&count| facts.is_open(count)).collect(),
            is_interval: facts.is_interval(),
            rejected,
            bound: None,
        }
    }

    pub(super) fn figure(&self, end: End) -> Figure {
        match end {
            End::Least => self.least,
            End::Most => self.most,
        }
    }

    /// The certificates on which it rests.
    pub(super) fn sources(&self) -> String {
        self.bound
            .as_ref()
            .map_or_else(|| self.name.clone(), |bound| format!("{} + {bound}", self.name))
    }
}

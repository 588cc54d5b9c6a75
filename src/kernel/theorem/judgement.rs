//! From a certificate to a theorem, in words and in JSON.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use serde_json::{Value, json};

use super::facts::Facts;
use super::spectrum_text::Rows;
use super::verdict::Verdict;
use super::{bound, list, winner};
use crate::kernel::certificate::{Certificate, audit, read};
use crate::kernel::claim::{Claim, Setting};
use crate::kernel::error::Result;
use crate::kernel::watch::Watch;

/// Reads a certificate, checks all its evidence, and says what follows. It uses rayon's threads.
pub(crate) fn verify(folder: &Path, watch: &dyn Watch) -> Result<(Certificate, Judgement)> {
    let mut certificate = read::from_folder(folder)?;
    let rejected = audit(&mut certificate, folder, watch)?;
    let judgement = Judgement::new(&certificate, rejected);
    Ok((certificate, judgement))
}

/// What a certificate proves. Only this says "Theorem.", or gives the verdict [`Verdict::Proved`].
#[derive(Clone, Debug)]
pub(crate) struct Judgement {
    facts: Arc<Facts>,
    /// Something is unfinished, even if the claim is settled.
    has_loose_ends: bool,
}

impl Judgement {
    /// `rejected` has a sentence for each item of evidence that failed its check.
    pub(crate) fn new(certificate: &Certificate, rejected: Vec<String>) -> Self {
        Self { facts: Facts::new(certificate, rejected).into(), has_loose_ends: false }
    }

    /// Withholds the verdict "proved" unless `is_finished`.
    pub(crate) fn only_if(self, is_finished: bool) -> Self {
        Self { has_loose_ends: self.has_loose_ends || !is_finished, ..self }
    }

    /// For a spectrum, with the counts that a bound refutes as well. Nothing if that adds none.
    pub(crate) fn with_bound(&self, bound: &Self) -> Option<Self> {
        Some(Self { facts: self.facts.with_bound(&bound.facts)?.into(), ..*self })
    }

    pub(crate) fn facts(&self) -> &Facts {
        &self.facts
    }

    pub(crate) fn verdict(&self) -> Verdict {
        match self.facts.holds() {
            _ if !self.facts.rejected.is_empty() => Verdict::Negative,
            Some(true) if self.facts.is_whole && !self.has_loose_ends => Verdict::Proved,
            Some(false) => Verdict::Negative,
            _ => Verdict::Incomplete,
        }
    }

    /// As `--json` prints it. Fields may be added, but none may change or go.
    pub(crate) fn json(&self) -> Value {
        let facts = &self.facts;
        let mut fields = match &facts.claim {
            Claim::Spectrum(_) => facts.spectrum_fields(),
            Claim::List(question) => list::fields(facts, question),
            Claim::Mirror(mirror) => winner::mirror_fields(facts, mirror),
            Claim::Strategy(position, outcome) => {
                winner::strategy_fields(facts, position, *outcome)
            }
            &Claim::Bound(gap) => return bound::json(facts, gap),
        };
        fields["rejected"] = json!(facts.rejected);
        about(facts.claim.kind(), &facts.setting, &fields)
    }

    /// In words. A spectrum's table of evidence also gets the rows that say why counts are `unknown`.
    pub(crate) fn write(&self, f: &mut fmt::Formatter<'_>, unknown: Rows) -> fmt::Result {
        let facts = &self.facts;
        match &facts.claim {
            _ if !facts.rejected.is_empty() => {
                writeln!(f, "Rejected. Some of the evidence fails its check, and proves nothing:")?;
                facts.rejected.iter().try_for_each(|reason| writeln!(f, "  - {reason}"))
            }
            Claim::Spectrum(_) => facts.write_spectrum(f),
            Claim::List(question) => list::write(f, facts, question),
            Claim::Mirror(mirror) => winner::write_mirror(f, facts, mirror),
            Claim::Strategy(start, outcome) => winner::write_strategy(f, facts, start, *outcome),
            &Claim::Bound(gap) => bound::write(f, facts, gap),
        }?;
        if facts.setting.board().rules().is_from_file() {
            writeln!(
                f,
                "The rules came from a file, and its name for them is not checked. A certificate has them in full."
            )?;
        }
        let Claim::Spectrum(_) = facts.claim else { return Ok(()) };
        facts.write_evidence(f, unknown)
    }
}

/// A JSON object that says what it is about, followed by `fields`.
pub(crate) fn about(kind: &str, setting: &Setting, fields: &Value) -> Value {
    let parts = [&json!({"claim": kind}), &json!(setting), fields];
    parts.into_iter().filter_map(Value::as_object).flat_map(Clone::clone).collect()
}

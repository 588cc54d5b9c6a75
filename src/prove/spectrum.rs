//! Settles a spectrum: first all that is easy, and then each range that is left.

use std::path::Path;

use itertools::Itertools;

use super::conquer::conquer;
use super::driver::Driver;
use super::flows::check_method;
use super::ladder;
use super::problem::Problem;
use super::sweep::{Aim, sweep};
use crate::kernel::{Certificate, Claim, Cube, Judgement, Obligation, Question, Result, Span};
use crate::report::Report;
use crate::runtime::options::Options;
use crate::store::Folder;

/// Settles every token count of the question, and keeps the evidence as a certificate in `folder`.
///
/// Evidence that the folder already holds for the same setting is checked and kept, so a second call
/// resumes the first. The report holds only what the checkers have accepted.
///
/// # Errors
///
/// If the solver is not in this build, the method is not for the question, or the folder cannot be written or holds
/// something else.
/// Running out of time is not an error: the report lists the counts that are unknown.
pub fn prove(question: &Question, folder: &Path, options: &Options) -> Result<Report> {
    let claim = Claim::Spectrum(question.setting().clone());
    check_method(question.setting(), options)?;
    Driver::new(&claim, options)?.prove(question.span(), folder)
}

impl Driver<'_> {
    pub(super) fn prove(&self, span: Span, path: &Path) -> Result<Report> {
        let mut certificate = Certificate::new(self.claim.clone(), []);
        if let Some(mut folder) = Folder::open(path, self.claim, true, self.options)? {
            folder.ask(span.counts())?;
            self.settle(span, &mut folder)?;
            self.report_other_gaps(span, &folder);
            certificate = folder.certificate().clone();
        }
        certificate.asked = span.counts().collect();
        let is_done = self.gaps(&certificate, span.counts()).is_empty();
        Ok(Report { judgement: Judgement::new(&certificate, Vec::new()).only_if(is_done) })
    }

    /// An earlier question may have left counts open, and `verify` judges the whole claim.
    fn report_other_gaps(&self, span: Span, folder: &Folder) {
        let unknown = Report { judgement: folder.judge(Vec::new()) }.unknown();
        let others = Span::runs(unknown.into_iter().filter(|count| !span.counts().contains(count)));
        if !others.is_empty() && !self.options.stop.is_raised() {
            self.options.notify(&format!(
                "the certificate in {} also asks about {} tokens, for which it lacks evidence",
                folder.path().display(),
                others.iter().join(", ")
            ));
        }
    }

    fn settle(&self, span: Span, folder: &mut Folder) -> Result<()> {
        let mut given_up = Vec::new();
        self.discharge(span, folder, &mut given_up)?;
        self.find_easy_witnesses(span, Aim::Evidence, folder, &mut given_up)?;
        while !self.options.stop.is_raised() {
            let untried = self.untried_gaps(folder, span, &given_up);
            if !untried.is_empty() {
                given_up.extend(sweep(self, &untried, Aim::Evidence, folder)?);
                continue;
            }
            // The highest gap goes first, because the lowest is the hardest.
            let certificate = folder.certificate();
            let gap = self
                .gaps(certificate, span.counts())
                .into_iter()
                .rfind(|gap| !given_up.contains(gap));
            let begun = gap.and_then(|gap| self.begun(certificate, &self.penult_in(gap)));
            let Some((gap, obligation)) = gap.zip(begun) else { break };
            if self.wants_ladder(certificate, gap, &obligation) {
                ladder::climb(self, gap, folder)?;
            }
            if !conquer(self, &Problem::new(&obligation), &[], folder)? {
                given_up.push(gap);
            }
        }
        Ok(())
    }

    /// A lower bound is worth its cost if it would bracket L, or if time may well run out.
    fn wants_ladder(&self, certificate: &Certificate, gap: Span, obligation: &Obligation) -> bool {
        let is_fresh = !certificate.cubes(obligation).iter().any(Cube::is_accepted);
        let is_wanted = certificate.penult_with(gap.max + 1).is_some()
            || self.options.stop.time_left().is_some();
        gap.min == 0 && is_fresh && is_wanted && self.backend.keeps_budgets()
    }
}

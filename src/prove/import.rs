//! Takes an outside solver's answer to an exported formula.
//!
//! The formula is built anew from the question in its comments, and the answer goes before the same
//! checkers as our own solvers' do. Until one accepts it, the certificate's claim does not grow.

use std::collections::HashSet;
use std::io;
use std::path::Path;

use super::problem::{check_listed, new_witness_in};
use crate::formats::dimacs::{self, Exported};
use crate::formats::model::{self, Said};
use crate::formats::source;
use crate::formats::steps::ProofFormat;
use crate::kernel::{
    Certificate, Checked, Claim, Error, Formula, Goal, Judgement, Position, Result, Witness,
};
use crate::report::Verified;
use crate::runtime::destination::check_not_in_certificate;
use crate::runtime::options::Options;
use crate::runtime::progress::Meter;
use crate::solver::proof::{Failure, ProofLog, convert_file};
use crate::store::{Folder, Proof, check_writable};

/// A file that a solver wrote. It may be compressed.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum SolverAnswer<'a> {
    /// The competition's `s` and `v` lines, or minisat's result.
    Model(&'a Path),
    /// A refutation. Without a format, its start decides.
    Proof(&'a Path, Option<ProofFormat>),
}

/// Checks a solver's answer to the exported formula `cnf`, and adds it to the certificate in
/// `folder`: a model as a witness, and a refutation as trimmed LRAT.
///
/// # Errors
///
/// If a file cannot be read or understood, the formula's clauses were changed, or the folder cannot be
/// written or holds something else. An answer that fails its check is not an error: the result names it.
pub fn import(
    cnf: &Path,
    answer: SolverAnswer<'_>,
    folder: &Path,
    options: &Options,
) -> Result<Verified> {
    Import::begin(cnf, folder, options)?.run(answer).map(Verified::new)
}

struct Import<'a> {
    exported: Exported,
    claim: Claim,
    folder: &'a Path,
    options: &'a Options,
}

impl<'a> Import<'a> {
    fn begin(cnf: &Path, folder: &'a Path, options: &'a Options) -> Result<Self> {
        check_writable(folder)?;
        check_not_in_certificate(cnf, folder)?;
        let exported = source::open(cnf, dimacs::MAX_SIZE, &options.stop)
            .and_then(dimacs::Reader::new)
            .and_then(dimacs::Reader::rebuild)
            .map_err(unreadable(cnf, options))?;
        let claim = exported.instance.obligation().goal().claim();
        Folder::check_usable(folder, &claim)?;
        Ok(Self { exported, claim, folder, options })
    }

    fn goal(&self) -> &Goal {
        self.exported.instance.obligation().goal()
    }

    fn run(&self, answer: SolverAnswer<'_>) -> Result<Judgement> {
        let (SolverAnswer::Model(path) | SolverAnswer::Proof(path, _)) = answer;
        check_not_in_certificate(path, self.folder)?;
        let Exported { instance, cube } = &self.exported;
        let formula = instance.encoded().formula.with_cube(cube).map_err(Error::Input)?;
        match (check_listed(self.goal()), answer) {
            (Err(reason), _) => Ok(self.unsettled(vec![format!("the formula: {reason}")])),
            (Ok(listed), SolverAnswer::Model(path)) => self.model(path, &formula, listed),
            (Ok(listed), SolverAnswer::Proof(path, format)) => {
                Meter::start(self.options, "converting the proof".into(), "proofs", 0, 1);
                // The log's file has no name. It belongs on the disk that is meant for large proofs.
                let nearby = check_writable(self.folder)?;
                let log = convert_file(&formula, (path, format), nearby, &self.options.stop);
                match log.map_err(Error::io("write a proof in", nearby))? {
                    Ok(log) => self.proof(log, listed),
                    Err(Failure::Invalid(reason)) => {
                        Ok(self.rejected(&format!("its proof fails: {reason}")))
                    }
                    Err(Failure::Unreadable(error)) => Err(unreadable(path, self.options)(error)),
                }
            }
        }
    }

    fn model(&self, path: &Path, formula: &Formula, listed: Vec<Witness>) -> Result<Judgement> {
        let said = source::open(path, model::MAX_SIZE, &self.options.stop)
            .and_then(|text| model::read(text, formula))
            .map_err(unreadable(path, self.options))?;
        let absent = |notice: &str| {
            self.options.notify(&format!("{} {notice}; nothing was added", path.display()));
            Ok(self.unsettled(Vec::new()))
        };
        let values = match said {
            Said::Satisfiable(values) => values,
            Said::Unsatisfiable => {
                return absent("says unsatisfiable, which only a proof can show");
            }
            Said::Nothing => return absent("has no verdict: the solver gave up or was stopped"),
        };
        let witness = new_witness_in(&values.to_model(formula), &self.exported.instance);
        match (witness, values.falsified_clause(formula)) {
            (Err(reason), _) => Ok(self.rejected(&reason)),
            (Ok(_), Some(clause)) => {
                Ok(self.rejected(&format!("its model falsifies clause {clause}")))
            }
            (Ok(witness), None) => {
                let mut folder = Folder::open_checked(self.folder, &self.claim, self.options)?;
                folder.ask(witness.penult_for(&self.claim).map(Position::token_count))?;
                folder.add_witnesses(listed.into_iter().chain([witness]))?;
                Ok(folder.judge(Vec::new()))
            }
        }
    }

    fn proof(&self, log: ProofLog, listed: Vec<Witness>) -> Result<Judgement> {
        let Exported { instance, cube } = &self.exported;
        let mut folder = Folder::open_checked(self.folder, &self.claim, self.options)?;
        self.check_same_list(folder.certificate())?;
        let proof = match Proof::write(log, (instance, cube), folder.path(), &self.options.stop)? {
            Checked::Accepted(proof) => proof,
            Checked::Rejected(reason) => {
                return Ok(self.rejected(&format!("its proof fails, once it is trimmed: {reason}")));
            }
            _ => return Err(Error::Stopped("the proof was checked")),
        };
        folder.ask(self.counts())?;
        if !listed.is_empty() {
            folder.start_with(listed)?;
        }
        folder.add_proofs(instance.obligation(), vec![proof])?;
        if !cube.is_empty() {
            self.options.notify("the cube's proof was accepted and added");
        }
        Ok(folder.judge(Vec::new()))
    }

    /// The formula's list will take the place of the folder's, which must lose nothing by that.
    fn check_same_list(&self, held: &Certificate) -> Result<()> {
        let Goal::Unlisted(_, listed) = self.goal() else { return Ok(()) };
        let excluded: HashSet<_> = listed.iter().collect();
        let is_reordered =
            held.witnesses.len() == listed.len() && self.goal().is_met_by(held.accepted());
        let has_proofs =
            held.refutations.iter().any(|refutation| refutation.proofs().next().is_some());
        if held.penults().all(|penult| excluded.contains(penult)) && !(is_reordered && has_proofs) {
            return Ok(());
        }
        Err(Error::occupied(
            self.folder,
            "its list is not the formula's; export that list with --listed",
        ))
    }

    fn counts(&self) -> impl Iterator<Item = usize> + use<> {
        self.goal().question().map(|question| question.span().counts()).into_iter().flatten()
    }

    fn rejected(&self, reason: &str) -> Judgement {
        self.unsettled(vec![format!("the solver's answer: {reason}")])
    }

    fn unsettled(&self, rejected: Vec<String>) -> Judgement {
        Judgement::new(&Certificate::new(self.claim.clone(), self.counts()), rejected)
            .only_if(false)
    }
}

/// For `map_err`: tells a failure of the system from a fault in the file.
fn unreadable(path: &Path, options: &Options) -> impl FnOnce(io::Error) -> Error {
    move |error| match error.kind() {
        _ if options.stop.is_raised() => Error::Stopped("the answer was checked"),
        _ if error.raw_os_error().is_some() => Error::io("read", path)(error),
        io::ErrorKind::Unsupported => {
            Error::UnknownVersion { path: path.to_owned(), reason: error.to_string() }
        }
        _ => Error::Input(format!("cannot use {}: {error}", path.display())),
    }
}

//! From an outside solver's proof to our log, in one pass. Memory holds the live clauses.

use std::io::{self, BufRead};
use std::path::Path;

use super::converter::{Converter, MAX_EXTRA_VARS, Variables};
use super::drat::Drat;
use super::log::ProofLog;
use super::lrat::Lrat;
use crate::formats::source;
use crate::formats::steps::{self, ProofFormat, Step, Steps};
use crate::kernel::Formula;
use crate::runtime::stop::Stop;

/// What the live clauses may take beyond the formula's, in words of four bytes: a gibibyte.
const MAX_LIVE_WORDS: usize = if cfg!(test) { 1 << 22 } else { 1 << 28 };

/// A proof may have steps that are wrong but not needed. Each is slow to rule out.
const MAX_WRONG_STEPS: usize = 1000;

/// Why a proof did not become a refutation.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Failure {
    /// It is not in its format, or exceeds a limit; or the work was stopped.
    #[error(transparent)]
    Unreadable(#[from] io::Error),
    #[error("{0}")]
    Invalid(String),
}

/// Does what [`convert`] does, for a file. The log's own scratch file goes into `folder`.
///
/// The outer error is a failure to write that.
pub(crate) fn convert_file(
    formula: &Formula,
    (path, format): (&Path, Option<ProofFormat>),
    folder: &Path,
    stop: &Stop,
) -> io::Result<Result<ProofLog, Failure>> {
    let mut log = ProofLog::new(formula, folder);
    let converted = source::open(path, steps::MAX_SIZE, stop)
        .and_then(|input| Steps::open(input, format, formula.clause_count()))
        .map_err(Failure::from)
        .and_then(|mut steps| convert(formula, &mut steps, &mut log, stop));
    let log = log.finish()?;
    Ok(converted.map(|()| log))
}

/// Logs the steps up to the empty clause, or up to where propagation finds it. What follows is not read.
pub(crate) fn convert(
    formula: &Formula,
    steps: &mut Steps<impl BufRead>,
    log: &mut ProofLog,
    stop: &Stop,
) -> Result<(), Failure> {
    if steps.format().has_hints() {
        run(Lrat::new(formula), formula, steps, log, stop)
    } else {
        run(
            Drat::new(formula.clauses().zip(1..), formula.var_count(), log),
            formula,
            steps,
            log,
            stop,
        )
    }
}

fn run(
    mut converter: impl Converter,
    formula: &Formula,
    steps: &mut Steps<impl BufRead>,
    log: &mut ProofLog,
    stop: &Stop,
) -> Result<(), Failure> {
    let mut variables = Variables::after(formula.var_count());
    let word_limit = converter.words() + MAX_LIVE_WORDS;
    let (mut clause, mut faults) = (Vec::new(), Vec::new());
    let ending = loop {
        if stop.is_raised() || log.has_failed() {
            return Err(io::Error::other("stopped").into());
        } else if log.is_complete() {
            return Ok(());
        }
        let (id, literals, hints) = match steps.next() {
            Ok(Some(Step::Add { id, literals, hints })) => (id, literals, hints),
            Ok(Some(Step::Delete(numbers))) => {
                converter.delete(numbers, &variables);
                continue;
            }
            Ok(None) => break "it ends without the empty clause",
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => break "it is cut short",
            Err(error) => return Err(error.into()),
        };
        clause.clear();
        clause.extend(literals.iter().map_while(|&number| variables.get_or_add(number)));
        if clause.len() < literals.len() || converter.words() + 2 * clause.len() > word_limit {
            let (place, mib) = (steps.place(), MAX_LIVE_WORDS >> 18);
            let limits = format!("{MAX_EXTRA_VARS} new variables, or {mib} MiB of live clauses");
            return Err(
                io::Error::other(format!("{place}: it exceeds the limit of {limits}")).into()
            );
        }
        converter.grow_to(variables.count());
        match converter.add(id, &clause, hints, log) {
            Ok(()) if clause.is_empty() => return Ok(()),
            Ok(()) => {}
            Err(fault) => faults.push(format!("at {}, {fault}", steps.place())),
        }
        if clause.is_empty() || faults.len() > MAX_WRONG_STEPS {
            break "";
        }
    };
    converter.finish(variables.count(), log);
    let fault = faults.into_iter().next().unwrap_or_else(|| ending.into());
    if log.is_complete() { Ok(()) } else { Err(Failure::Invalid(fault)) }
}

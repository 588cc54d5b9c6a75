//! Any program that reads DIMACS, as a back end.
//!
//! Its output goes to files, not pipes, so that however much it prints it never waits for us.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use itertools::Itertools;

use super::backend::{Answer, Backend, Task};
use super::process::Process;
use crate::formats::model::{self, Said};
use crate::formats::{dimacs, source};
use crate::kernel::Error;
use crate::runtime::scratch;
use crate::runtime::solver_choice::SolverCommand;

const CNF: &str = "{cnf}";
const PROOF: &str = "{proof}";
const MODEL: &str = "{model}";

const POLL_INTERVAL: Duration = Duration::from_millis(5);

/// The exit codes with which solvers say "satisfiable" and "unsatisfiable".
const VERDICT_CODES: [i32; 2] = [10, 20];

/// Fails unless the program can be found.
impl FromStr for SolverCommand {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let refuse = |reason: &str| Error::Input(format!("the solver command {text:?} {reason}"));
        let mut arguments = shlex::split(text).ok_or_else(|| refuse("has an unmatched quote"))?;
        if arguments.is_empty() {
            return Err(refuse("is empty"));
        }
        let program = which::which(arguments.remove(0))
            .map_err(|_| refuse("does not start with a program that can be found and run"))?;
        let mut command = Self { program, arguments };
        if ![CNF, PROOF, MODEL].into_iter().any(|file| command.names(file)) {
            command.arguments.extend([CNF.into(), PROOF.into()]);
        }
        if command.names(CNF) { Ok(command) } else { Err(refuse("lacks {cnf}, for the formula")) }
    }
}

impl SolverCommand {
    fn names(&self, placeholder: &str) -> bool {
        self.arguments.iter().any(|argument| argument.contains(placeholder))
    }

    /// Runs the program to its end. Its output goes to `out` and `errors`.
    fn run(
        &self,
        files: &[(&str, &Path)],
        [out, errors]: [&File; 2],
        task: &Task<'_>,
    ) -> io::Result<Result<ExitStatus, Answer>> {
        let mut command = Command::new(&self.program);
        command.args(self.arguments.iter().map(|argument| filled_in(argument, files)));
        command.stdin(Stdio::null()).stdout(out.try_clone()?).stderr(errors.try_clone()?);
        let failed = |reason| Ok(Err(Answer::Failed(reason)));
        let mut process = match Process::start(&mut command) {
            Ok(process) => process,
            Err(error) => return failed(format!("it cannot be started: {error}")),
        };
        while !task.stop.is_raised() {
            if let Some(status) = process.status()? {
                return Ok(Ok(status));
            }
            if out.metadata()?.len().max(errors.metadata()?.len()) > model::MAX_SIZE.as_u64() {
                return failed(format!("it printed more than the limit of {:.0}", model::MAX_SIZE));
            }
            std::thread::sleep(POLL_INTERVAL);
        }
        Ok(Err(Answer::Stopped))
    }
}

impl Backend for SolverCommand {
    fn solve(&self, task: &Task<'_>) -> io::Result<Answer> {
        let folder = std::path::absolute(task.proof_in.unwrap_or(&std::env::temp_dir()))?;
        let named = || scratch::named_file(&folder);
        let (cnf, proof, result) = (named()?, named()?, named()?);
        let (mut out, mut errors) =
            (tempfile::tempfile_in(&folder)?, tempfile::tempfile_in(&folder)?);
        let (formula, mut writer) = (Arc::clone(task.formula), BufWriter::new(cnf.reopen()?));
        let write = move || dimacs::write_clauses(&formula, &[], &mut writer).and(writer.flush());
        let Some(written) = task.stop.race(write) else { return Ok(Answer::Stopped) };
        written?;

        let files = [(CNF, cnf.path()), (PROOF, proof.path()), (MODEL, result.path())];
        let status = match self.run(&files, [&out, &errors], task)? {
            Ok(status) => status,
            Err(answer) => return Ok(answer),
        };
        out.rewind()?;
        let verdict = if self.names(MODEL) { File::open(result.path()) } else { Ok(out) };
        let said = verdict
            .and_then(|file| source::decode(file, model::MAX_SIZE, task.stop))
            .and_then(|text| model::read(text, task.formula));
        let has_crashed =
            !status.success() && !status.code().is_some_and(|code| VERDICT_CODES.contains(&code));
        let reason = match said {
            _ if task.stop.is_raised() => return Ok(Answer::Stopped),
            _ if has_crashed => format!("it ended with {status}"),
            Ok(Said::Satisfiable(values)) => {
                return Ok(Answer::Satisfiable(values.to_model(task.formula)));
            }
            Ok(Said::Unsatisfiable) if self.names(PROOF) => {
                return task.refuted_by(proof.path(), None);
            }
            Ok(Said::Unsatisfiable) => return Ok(Answer::Unsatisfiable(None)),
            Ok(Said::Nothing) => "it ended without a verdict".into(),
            Err(error) => format!("its output is not understood: {error}"),
        };
        Ok(Answer::Failed(match last_line(&mut errors)? {
            Some(line) => format!("{reason}, after printing {line:?}"),
            None => reason,
        }))
    }

    fn keeps_budgets(&self) -> bool {
        false
    }
}

/// An argument with a path in place of each placeholder. What a path itself contains is left alone.
fn filled_in(argument: &str, files: &[(&str, &Path)]) -> OsString {
    let Some(((placeholder, path), others)) = files.split_first() else { return argument.into() };
    let parts = argument.split(placeholder).map(|part| filled_in(part, others));
    parts.collect_vec().join(path.as_os_str())
}

fn last_line(file: &mut File) -> io::Result<Option<String>> {
    const TAIL_BYTES: u64 = 200;
    file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(TAIL_BYTES)))?;
    let mut tail = Vec::new();
    file.take(TAIL_BYTES).read_to_end(&mut tail)?;
    Ok(String::from_utf8_lossy(&tail).trim().lines().next_back().map(Into::into))
}

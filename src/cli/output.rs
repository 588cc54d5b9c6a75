//! Results go to standard output, diagnostics to standard error, and the verdict into the exit code.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result};
use penult::{Found, Position, Setting, Stop, Verdict, visible};
use serde::Serialize;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Exit(pub u8);

impl Exit {
    pub const DONE: Self = Self(0);
    pub const NEGATIVE: Self = Self(1);
    pub const ERROR: Self = Self(2);
    pub const INTERRUPTED: Self = Self(130);

    /// For a claim, the kernel gives the code.
    pub fn of_verdict(verdict: Verdict, stop: &Stop) -> Self {
        let is_interrupted = verdict == Verdict::Incomplete && stop.was_requested();
        if is_interrupted { Self::INTERRUPTED } else { Self(verdict.exit_code()) }
    }

    /// For work that claims no proof.
    pub fn of_work(is_complete: bool, stop: &Stop) -> Self {
        if is_complete { Self::DONE } else { Self::of_verdict(Verdict::Incomplete, stop) }
    }

    /// The same, for work that rests on certificates.
    pub fn unless_rejected(self, rejected: &[String]) -> Self {
        if rejected.is_empty() { self } else { Self::NEGATIVE }
    }
}

/// Whether there is a result to hand over, so that only Ctrl-C may still cut the command short.
pub fn has_result() -> MutexGuard<'static, bool> {
    static HAS_RESULT: Mutex<bool> = Mutex::new(false);
    HAS_RESULT.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Whether standard output has some or all of a result.
static HAS_PRINTED: AtomicBool = AtomicBool::new(false);

/// An error as JSON. Standard output never holds more than one object.
pub fn print_error(message: &str, kind: &str, exit: Exit) {
    if !HAS_PRINTED.load(Ordering::Relaxed) {
        let object =
            serde_json::json!({"error": visible(message), "kind": kind, "exit_code": exit.0});
        let _ = writeln!(io::stdout(), "{object}");
    }
}

/// Prints a result as text followed by a closing remark, or as JSON with further fields.
pub fn print(
    result: &(impl Display + Serialize),
    remark: &str,
    fields: &[(&str, serde_json::Value)],
    json: bool,
) -> Result<()> {
    if json {
        let object = object(result, fields)?;
        to_stdout(|out| writeln!(out, "{object}"))
    } else if remark.is_empty() {
        to_stdout(|out| write!(out, "{result}"))
    } else {
        to_stdout(|out| writeln!(out, "{result}\n{remark}"))
    }
}

/// A penult that was built or searched for, and the certificate to which it was added.
pub fn print_found(
    setting: Setting,
    penult: Option<Position>,
    folder: Option<&Path>,
    json: bool,
) -> Result<()> {
    let folder = folder.filter(|_| penult.is_some());
    let remark = folder.map(|folder| {
        format!("The certificate in {} has a witness with that many tokens.", quoted(folder))
    });
    let fields = [("certificate", folder.map(Path::to_string_lossy).into())];
    print(&Found::new(setting, penult), &remark.unwrap_or_default(), &fields, json)
}

/// A result in JSON, with further fields.
pub fn object(result: &impl Serialize, fields: &[(&str, serde_json::Value)]) -> Result<String> {
    if fields.is_empty() {
        // A `Value` would round numbers that are too large for it.
        return Ok(serde_json::to_string(result)?);
    }
    let mut object = serde_json::to_value(result)?;
    for (name, value) in fields {
        object[name] = value.clone();
    }
    Ok(object.to_string())
}

/// For a result that is not one of the library's.
pub fn print_either(text: &str, object: &serde_json::Value, json: bool) -> Result<()> {
    to_stdout(|out| if json { writeln!(out, "{object}") } else { write!(out, "{text}") })
}

/// A reader that has gone away is no error: the exit code still gives the verdict.
pub fn to_stdout(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    *has_result() = true;
    HAS_PRINTED.store(true, Ordering::Relaxed);
    let mut out = io::BufWriter::new(io::stdout().lock());
    unless_pipe_closed(write(&mut out).and_then(|()| out.flush()))
}

pub fn unless_pipe_closed(written: io::Result<()>) -> Result<()> {
    match written {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write to standard output"),
    }
}

/// One line, whatever it quotes. Unlike `eprintln!`, this does not panic when standard error is closed.
pub fn complain(message: impl Display) {
    let _ = writeln!(io::stderr(), "{}", visible(&message.to_string()));
}

pub fn certificate_remark(folder: &Path) -> String {
    let shown = quoted(folder);
    format!("The certificate is in {shown}. Check it with: penult verify {shown}")
}

pub const RESUME: &str = "Run the same command again to resume.";

pub fn resuming_remark(folder: &Path) -> String {
    format!("What is settled is kept in {}. {RESUME}", quoted(folder))
}

/// A path as it must be typed into a shell, but with any control characters spelt out.
pub fn quoted(path: &Path) -> String {
    let path = visible(&path.to_string_lossy());
    shlex::try_quote(&path).map_or_else(|_| path.clone(), Into::into)
}

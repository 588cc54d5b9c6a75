//! Runs the library's work without the GIL, and turns its errors into exceptions.

use std::num::NonZeroUsize;
use std::panic::resume_unwind;
use std::str::FromStr;
use std::sync::Arc;
use std::sync::mpsc::{self, TryRecvError};
use std::thread;
use std::time::{Duration, Instant};

use penult::{Error, Event, Options, Stop};
use pyo3::import_exception;
use pyo3::prelude::*;

import_exception!(penult.errors, InputError);
import_exception!(penult.errors, CorruptError);
import_exception!(penult.errors, UnknownVersionError);
import_exception!(penult.errors, OccupiedError);
import_exception!(penult.errors, StoppedError);
import_exception!(penult.errors, FileError);

const POLL_INTERVAL: Duration = Duration::from_millis(20);

const CUT_SHORT: &str =
    "stopped before there was a report; what was saved is kept (see PENULT_GRACE)";

pub fn raise(error: Error) -> PyErr {
    let message = error.to_string();
    match error {
        Error::Corrupt { .. } => CorruptError::new_err(message),
        Error::UnknownVersion { .. } => UnknownVersionError::new_err(message),
        Error::Occupied { .. } => OccupiedError::new_err(message),
        Error::Stopped(_) => StoppedError::new_err(message),
        Error::Io { .. } => FileError::new_err(message),
        _ => InputError::new_err(message),
    }
}

pub fn parse<T: FromStr<Err = Error>>(text: Option<String>) -> PyResult<Option<T>> {
    text.map(|text| text.parse().map_err(raise)).transpose()
}

pub fn seconds(seconds: f64) -> PyResult<Duration> {
    let fault = |_| InputError::new_err(format!("{seconds} is not a number of seconds"));
    Duration::try_from_secs_f64(seconds).map_err(fault)
}

/// How long work that is stopped has for its report, as in the command.
fn grace() -> PyResult<Duration> {
    let Ok(text) = std::env::var("PENULT_GRACE") else { return Ok(Duration::from_millis(700)) };
    let fault = |error| InputError::new_err(format!("PENULT_GRACE is no duration: {error}"));
    text.parse().map_or_else(|_| humantime::parse_duration(&text).map_err(fault), seconds)
}

fn seconds_ago(elapsed: &Bound<'_, PyAny>) -> PyResult<Instant> {
    let now = Instant::now();
    Ok(now.checked_sub(seconds(elapsed.extract()?)?).unwrap_or(now))
}

/// The attributes of `penult._running.Run`.
#[derive(FromPyObject)]
pub struct Run<'py> {
    timeout: Option<f64>,
    #[pyo3(attribute("elapsed"), from_py_with = seconds_ago)]
    start: Instant,
    jobs: Option<NonZeroUsize>,
    pub solver: Option<String>,
    solver_command: Option<String>,
    symmetry_breaking: bool,
    method: Option<String>,
    /// Is called with a message, and whether that is a notice.
    report: Bound<'py, PyAny>,
}

impl Run<'_> {
    /// The work gets a thread of its own. This one waits, reports progress, and lets Python handle signals.
    /// After an exception, such as that of Ctrl-C, the work is stopped and saves what it has. If it is still
    /// busy when the time of grace is over, it is left to end by itself.
    pub fn call<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Options) -> Result<T, Error> + Send + 'static,
    ) -> PyResult<T> {
        let (py, (post, events)) = (self.report.py(), mpsc::channel());
        let (mut options, grace, began) = (self.options()?, grace()?, Instant::now());
        options.observer = Some(Arc::new(move |event: &Event| _ = post.send(event.clone())));
        let pass_on = || events.try_iter().try_for_each(|event| self.show(event));
        let (stop, waiting, (sender, receiver)) =
            (options.stop.clone(), thread::current(), mpsc::channel());
        let worker = thread::Builder::new().stack_size(8 << 20).spawn(move || {
            let _ = sender.send(work(&options));
            waiting.unpark();
        })?;
        let (mut outcome, mut due) = (Ok(()), self.time_left(grace)?);
        loop {
            py.detach(|| thread::park_timeout(POLL_INTERVAL));
            match receiver.try_recv() {
                Ok(result) => return outcome.and_then(|()| pass_on()).and(result.map_err(raise)),
                Err(TryRecvError::Disconnected) => {
                    resume_unwind(worker.join().expect_err("only a panic sends no result"));
                }
                Err(TryRecvError::Empty) if began.elapsed() >= due => {
                    return outcome.and(Err(StoppedError::new_err(CUT_SHORT)));
                }
                Err(TryRecvError::Empty) => {}
            }
            outcome = outcome.and_then(|()| py.check_signals()).and_then(|()| pass_on());
            if outcome.is_err() {
                stop.request();
                due = due.min(began.elapsed().saturating_add(grace));
            }
        }
    }

    /// The same for a step that cannot be stopped, such as checking the symmetries of a large game.
    pub fn build<T: Send + 'static>(
        &self,
        step: impl FnOnce() -> PyResult<T> + Send + 'static,
    ) -> PyResult<T> {
        self.call(|_| Ok(step()))?
    }

    /// Until this long after the timeout.
    fn time_left(&self, extra: Duration) -> PyResult<Duration> {
        let timeout = self.timeout.map_or(Ok(Duration::MAX), seconds)?;
        Ok(timeout.saturating_add(extra).saturating_sub(self.start.elapsed()))
    }

    fn options(&self) -> PyResult<Options> {
        let mut options = Options::default();
        options.stop = Stop::after(self.time_left(Duration::ZERO)?);
        options.jobs = self.jobs.unwrap_or(options.jobs);
        options.solver = parse(self.solver.clone())?.unwrap_or_default();
        options.solver_command = parse(self.solver_command.clone())?;
        options.symmetry_breaking = self.symmetry_breaking;
        options.method = parse(self.method.clone())?;
        Ok(options)
    }

    fn show(&self, event: Event) -> PyResult<()> {
        let arguments = match event {
            Event::Progress { activity, unit, done, total, .. } => {
                (format!("{activity}: {done} of {total} {unit}"), false)
            }
            Event::Notice(message) => (message, true),
            _ => return Ok(()),
        };
        self.report.call1(arguments).map(drop)
    }
}

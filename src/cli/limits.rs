//! The clock and Ctrl-C, for every command.
//!
//! Either raises one signal, at which the work winds up and reports. Whatever cannot do so in time, be
//! it a read from a silent pipe or a phase that never looks at the signal, is ended from here. That is
//! safe because every file is whole at every moment.

use std::io::{self, IsTerminal, Write};
use std::sync::OnceLock;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use penult::Stop;

use super::output::{Exit, complain, has_result, print_error};

const POLL_INTERVAL: Duration = Duration::from_millis(20);

const CUT_SHORT: &str = "stopped before there was a report; what was saved is kept (see --grace)";

static STOP: OnceLock<Stop> = OnceLock::new();

/// The signal that `--timeout` and Ctrl-C raise.
pub fn stop() -> &'static Stop {
    STOP.get_or_init(Stop::new)
}

#[derive(clap::Args)]
pub struct Limits {
    /// Stop after this long, such as 90s or 2h, and report what is settled
    #[arg(long, global = true, display_order = 98, value_name = "DURATION", value_parser = parse_duration)]
    timeout: Option<Duration>,

    /// After --timeout or Ctrl-C, wait this long for a report before ending without one
    #[arg(long, global = true, display_order = 99, value_name = "DURATION", value_parser = parse_duration)]
    #[arg(env = "PENULT_GRACE", default_value = "0.7s")]
    grace: Duration,
}

impl Limits {
    /// Starts the clock, and makes Ctrl-C stop the work.
    pub fn enforce(self, default_timeout: Option<Duration>, json: bool) -> Result<()> {
        let timeout = self.timeout.or(default_timeout);
        let stop = STOP.get_or_init(|| timeout.map_or_else(Stop::new, Stop::after));
        // A signal that is ignored, as SIGHUP is under nohup, must stay ignored: so only these two.
        for signal in [signal_hook::consts::SIGINT, signal_hook::consts::SIGTERM] {
            signal_hook::flag::register(signal, stop.flag()).context("cannot catch signals")?;
        }
        // Beyond `ulimit -f`, a write must fail as on a full disk, so that its scratch file is removed.
        #[cfg(unix)]
        signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default())
            .context("cannot catch signals")?;
        thread::Builder::new().spawn(move || watch(stop, self.grace, json))?;
        Ok(())
    }
}

fn watch(stop: &Stop, grace: Duration, json: bool) -> ! {
    let mut due_since = None;
    loop {
        thread::sleep(POLL_INTERVAL);
        // While this is held, no result can begin to print.
        let has_result = has_result();
        let is_due = if *has_result { stop.was_requested() } else { stop.is_raised() };
        due_since = is_due.then(|| due_since.unwrap_or_else(Instant::now));
        if due_since.is_some_and(|time| time.elapsed() >= grace) {
            let exit = Exit::of_work(false, stop);
            // Either stream may be the very pipe that is blocked, so nothing waits for these.
            let _ = thread::Builder::new().spawn(announce_end);
            if json {
                let _ =
                    thread::Builder::new().spawn(move || print_error(CUT_SHORT, "stopped", exit));
            }
            thread::sleep(POLL_INTERVAL);
            penult::abandon_work();
            signal_hook::low_level::exit(exit.0.into());
        }
    }
}

fn announce_end() {
    if io::stderr().is_terminal() {
        // This clears the progress bar.
        let _ = write!(io::stderr(), "\r\x1b[K");
    }
    complain(format_args!("error: {CUT_SHORT}"));
}

/// A bare number counts seconds.
pub fn parse_duration(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds
        .map_or_else(|| humantime::parse_duration(text), Ok)
        .map_err(|error| format!("{error}; expected a duration such as 90s, 10m or 2h"))
}

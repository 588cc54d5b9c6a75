//! `penult search`

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;
use penult::SearchOptions;

use super::args::{RunArgs, SettingArgs};
use super::output::{Exit, has_result, print_found};
use super::progress::inform;

pub const DEFAULT_TIMEOUT: Duration = Duration::from_mins(1);

/// Look for a small Tak penult, for a minute or until --timeout. It proves no minimum
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  penult search tak 16 --timeout 20s
  penult search tak 12 --invariant half-turn --seed 7 --out symmetric")]
pub struct Args {
    #[command(flatten)]
    setting: SettingArgs,

    /// Another seed gives another search
    #[arg(long, default_value_t = 0, value_name = "N")]
    seed: u64,

    /// Add the result, as a witness, to the certificate in this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    #[command(flatten)]
    run: RunArgs,
}

pub fn run(args: &Args, json: bool) -> Result<Exit> {
    let setting = args.setting.setting()?;
    let mut search = SearchOptions::default();
    (search.seed, search.folder) = (args.seed, args.out.clone());
    let (options, display) = args.run.start();
    let started = Instant::now();
    let best = penult::search(&setting, &search, &options, |position| {
        // Its time always runs out, and a slow disk must not cost it the result.
        *has_result() = true;
        let (seconds, tokens) = (started.elapsed().as_secs_f64(), position.token_count());
        display.suspend(|| inform(format_args!("{seconds:6.1} s  {tokens} tokens  {position}")));
    })?;
    drop(display);

    let exit = Exit::of_work(best.is_some() && !options.stop.was_requested(), &options.stop);
    print_found(setting, best, args.out.as_deref(), json).map(|()| exit)
}

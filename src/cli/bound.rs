//! `penult bound`

use std::path::PathBuf;

use anyhow::{Result, ensure};
use penult::{Error, Game, Rules, Solver};

use super::args::RunArgs;
use super::output::{Exit, certificate_remark, print, resuming_remark};
use super::progress::inform;

/// Prove a lower bound on the tokens of a Tak penult for every square board. Run again, it resumes
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  penult bound tak --out tak-bound
  penult table tak-bound tak-100x100")]
pub struct Args {
    /// The game: tak
    game: Rules,

    /// The certificate's folder
    #[arg(long, value_name = "DIR", default_value = "tak-bound")]
    out: PathBuf,

    /// The SAT solver: cadical, varisat or splr
    #[arg(long, default_value_t)]
    solver: Solver,

    #[command(flatten)]
    run: RunArgs,
}

pub fn run(args: &Args, json: bool) -> Result<Exit> {
    ensure!(
        args.game.game() == Game::Tak,
        "bound knows only Tak; for {}, prove settles one board at a time",
        args.game
    );
    let (mut options, display) = args.run.start();
    options.solver = args.solver;
    let report = penult::bound(&args.out, &options);
    drop(display);
    if let Err(Error::Stopped(_)) = report {
        inform(resuming_remark(&args.out));
    }
    let report = report?;

    let exit = Exit::of_verdict(report.verdict(), &options.stop);
    let remark =
        if exit == Exit::DONE { certificate_remark(&args.out) } else { resuming_remark(&args.out) };
    print(&report, &remark, &[("certificate", args.out.to_string_lossy().into())], json)?;
    Ok(exit)
}

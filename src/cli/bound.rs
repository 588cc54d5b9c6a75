//! `penult bound`

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use penult::{BoundOptions, Destination, Error, Game, Rules, Solver};
use serde_json::json;

use super::args::RunArgs;
use super::destination::{ForceArgs, unless_reader_left};
use super::output::{Exit, certificate_remark, print, print_either, quoted, resuming_remark};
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

    /// Only write the linear programme for the flows, for the script `find_flows.py`
    #[arg(long, value_name = "FILE", conflicts_with_all = ["out", "flows"])]
    programme: Option<PathBuf>,

    #[command(flatten)]
    force: ForceArgs,

    /// Use the flows that the script has written, and not the built-in ones
    #[arg(long, value_name = "FILE")]
    flows: Option<PathBuf>,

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
    args.force.apply(&mut options, []);
    if let Some(path) = &args.programme {
        let path = if path == "-" { Path::new("/dev/stdout") } else { path };
        let is_the_result = Destination::new(path, &options)?.is_standard_output();
        unless_reader_left(penult::bound_programme(path, &options))?;
        drop(display);
        if !is_the_result {
            let text = format!("The programme is in {}.\n", quoted(path));
            print_either(&text, &json!({"programme": path.to_string_lossy()}), json)?;
        }
        return Ok(Exit::DONE);
    }
    let mut settings = BoundOptions::default();
    settings.flows.clone_from(&args.flows);
    let report = penult::bound(&args.out, &settings, &options);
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

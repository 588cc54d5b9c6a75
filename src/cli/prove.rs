//! `penult prove`

use std::path::PathBuf;

use anyhow::Result;
use penult::Solver;

use super::args::{QuestionArgs, RunArgs};
use super::output::{Exit, print, quoted};

/// Settle each token count, and write a certificate. Run again, it resumes
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  penult prove tak 8
  penult prove tak 5x7 --tokens ..14 --out lower-bound
  penult prove tak 11 --timeout 10m")]
pub struct Args {
    #[command(flatten)]
    question: QuestionArgs,

    /// The certificate's folder [default: named after the question, such as tak-8x8]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    /// The SAT solver: cadical, varisat or splr
    #[arg(long, default_value_t)]
    solver: Solver,

    #[command(flatten)]
    run: RunArgs,
}

pub fn run(args: Args, json: bool) -> Result<Exit> {
    let question = args.question.question()?;
    let folder = args.out.unwrap_or_else(|| question.file_stem().into());
    let (mut options, display) = args.run.start()?;
    options.solver = args.solver;
    options.symmetry_breaking = !args.question.no_symmetry_breaking;
    let report = penult::prove(&question, &folder, &options)?;
    drop(display);

    let exit = Exit::of_verdict(report.rejected(), report.is_complete(), &options.stop);
    let shown = quoted(&folder);
    let remark = if exit == Exit::Done {
        format!("The certificate is in {shown}. Check it with: penult verify {shown}")
    } else {
        format!("What is settled is kept in {shown}. Run the same command again to resume.")
    };
    print(&report, &remark, &[("certificate", folder.to_string_lossy().into())], json)?;
    Ok(exit)
}

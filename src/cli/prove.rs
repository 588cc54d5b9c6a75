//! `penult prove`

use std::path::PathBuf;

use anyhow::Result;
use itertools::Itertools;
use penult::{Method, Question};

use super::args::{OutsideArgs, SolvingArgs};
use super::output::{Exit, certificate_remark, quoted, resuming_remark};
use super::sizes::{self, Printed};

/// Settle each token count, and write a certificate. Run again, it resumes
#[derive(clap::Args)]
#[command(mut_arg("size", |arg| arg.help(sizes::HELP)), after_help = "\
Examples:
  penult prove tak 8
  penult prove tak 5x7 --tokens ..14 --out lower-bound
  penult prove tak 4..9 --out squares
  penult prove hex 6 --play misere
  penult prove my-game.toml 5
  penult prove tak 20 --timeout 10m
  penult prove tak 8 --solver-command kissat")]
pub struct Args {
    #[command(flatten)]
    solving: SolvingArgs,

    #[command(flatten)]
    outside: OutsideArgs,

    /// How to rule out few tokens on a Tak board: sat or flows [default: the faster]
    #[arg(long)]
    method: Option<Method>,

    /// The certificate's folder; for a range, the folder that holds theirs [default: named after the
    /// question, such as tak-8x8]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

pub fn run(args: &Args, json: bool) -> Result<Exit> {
    let (asked, is_range) = (&args.solving.question, args.solving.question.setting.is_range());
    let settings = asked.setting.settings()?.into_iter();
    let questions: Vec<_> = settings.map(|setting| asked.about(setting)).try_collect()?;
    sizes::for_each(&questions.iter().map(Question::board).collect_vec(), is_range, json, |index| {
        let question = &questions[index];
        let folder = match &args.out {
            Some(parent) if is_range => parent.join(question.file_stem()),
            out => out.clone().unwrap_or_else(|| question.file_stem().into()),
        };
        let (mut options, _display) = args.solving.options();
        options.method = args.method;
        options.solver_command.clone_from(&args.outside.solver_command);
        let result = penult::prove(question, &folder, &options)?;

        let exit = Exit::of_verdict(result.verdict(), &options.stop);
        let remark = if exit == Exit::DONE {
            certificate_remark(&folder)
        } else if result.lacks_proofs() && result.unknown().is_empty() {
            format!(
                "The folder lacks proofs for other counts. See: penult verify {}",
                quoted(&folder)
            )
        } else {
            resuming_remark(&folder)
        };
        let fields = vec![("certificate", folder.to_string_lossy().into())];
        Ok(Printed { result, remark, fields, exit })
    })
}

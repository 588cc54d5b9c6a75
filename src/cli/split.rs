//! `penult split`

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::Result;
use penult::{Jobs, SplitOptions, WinnerJobs};
use serde_json::json;

use super::args::SolvingArgs;
use super::destination::ForceArgs;
use super::output::{Exit, print_either, quoted};
use super::topic::TopicArgs;

/// Write a question as independent jobs, for Slurm or GNU parallel
#[derive(clap::Args)]
#[command(mut_arg("force", |arg| arg.help("Write slurm.sh and jobs.txt anew, even if they were changed")), after_help = "\
Examples:
  penult split tak 12 --tokens ..61 --out big
  sbatch --wait big/slurm.sh      # or: parallel < big/jobs.txt
  penult merge big

  penult split tak 9 --tokens 35 --list --out smallest
  penult split tak 16 --mirror axis --out mirror
  penult split tak 5x9 --winner-only --out 5x9")]
pub struct Args {
    #[command(flatten)]
    solving: SolvingArgs,

    #[command(flatten)]
    topic: TopicArgs,

    /// The folder for the jobs and their certificate [default: named after the question]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    /// The least number of jobs for each formula to be refuted [default: grows with the board]
    #[arg(long, value_name = "N")]
    cubes: Option<NonZeroUsize>,

    /// Ask who wins, as `solve --winner-only` does, instead of a question about penults
    #[arg(long, group = "game_from_a_position", conflicts_with_all = ["list", "tokens", "fix", "invariant", "no_symmetry_breaking", "solver"])]
    winner_only: bool,

    #[command(flatten)]
    force: ForceArgs,
}

pub fn split_options(cubes: Option<NonZeroUsize>) -> SplitOptions {
    let mut split = SplitOptions::default();
    split.cubes = cubes;
    split.program = std::env::current_exe().ok();
    split
}

pub fn run(args: Args, json: bool) -> Result<Exit> {
    let (question, mut options, display) = args.solving.start()?;
    let inputs = args.solving.question.setting.inputs().chain(args.topic.input());
    args.force.apply(&mut options, inputs);
    let topic = args.topic.topic(question.clone())?;
    let suffix = if args.winner_only { "-winner" } else { "" };
    let folder = args.out.unwrap_or_else(|| (topic.file_stem() + suffix).into());
    let split = split_options(args.cubes);
    let count = if args.winner_only {
        WinnerJobs::split(&args.topic.start(question.board())?, &folder, &split, &options)?.count()
    } else {
        Jobs::split(&topic, &folder, &split, &options)?.count()
    };
    drop(display);

    let paths = [folder.join("slurm.sh"), folder.join("jobs.txt"), folder];
    let [slurm, list, folder] = paths.each_ref().map(|path| path.to_string_lossy());
    let object = json!({"folder": folder, "jobs": count, "slurm_script": slurm, "job_list": list});
    let [slurm, list, folder] = paths.each_ref().map(|path| quoted(path));
    let text = match count.checked_sub(1) {
        None if args.winner_only => format!("No job is needed. See: penult merge {folder}\n"),
        None => format!("No job is needed: it is all settled. See: penult verify {folder}\n"),
        Some(highest) => format!(
            "Wrote jobs 0 to {highest} in {folder}. Run them in any of these ways:\n\n  \
             sbatch {slurm}\n  parallel < {list}\n  penult work {folder}\n\n\
             Then {}: penult merge {folder}\n",
            merging(args.winner_only)
        ),
    };
    print_either(&text, &object, json)?;
    Ok(if options.stop.was_requested() { Exit::INTERRUPTED } else { Exit::DONE })
}

/// What `merge` does, after "then".
pub fn merging(is_for_winner: bool) -> &'static str {
    if is_for_winner { "add up the results" } else { "build the certificate" }
}

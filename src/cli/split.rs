//! `penult split`

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::Result;
use penult::{Jobs, SplitOptions};
use serde_json::json;

use super::args::SolvingArgs;
use super::output::{Exit, quoted, to_stdout};

/// Write a question as independent jobs, for Slurm or GNU parallel
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  penult split tak 12 --tokens ..61 --out big
  sbatch --wait big/slurm.sh      # or: parallel < big/jobs.txt
  penult merge big")]
pub struct Args {
    #[command(flatten)]
    solving: SolvingArgs,

    /// The folder for the jobs and their certificate [default: named after the question]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    /// The least number of jobs for each range to be refuted [default: grows with the board]
    #[arg(long, value_name = "N")]
    cubes: Option<NonZeroUsize>,
}

pub fn split_options(cubes: Option<NonZeroUsize>) -> SplitOptions {
    let mut split = SplitOptions::default();
    split.cubes = cubes;
    split.program = std::env::current_exe().ok();
    split
}

pub fn run(args: Args, json: bool) -> Result<Exit> {
    let (question, options, display) = args.solving.start()?;
    let folder = args.out.unwrap_or_else(|| question.file_stem().into());
    let count = Jobs::split(&question, &folder, &split_options(args.cubes), &options)?.count();
    drop(display);

    let (slurm, list) = (folder.join("slurm.sh"), folder.join("jobs.txt"));
    to_stdout(|out| {
        if json {
            let [folder, slurm, list] = [&folder, &slurm, &list].map(|path| path.to_string_lossy());
            return writeln!(
                out,
                "{}",
                json!({"folder": folder, "jobs": count, "slurm_script": slurm, "job_list": list})
            );
        }
        let folder = quoted(&folder);
        if count == 0 {
            return writeln!(
                out,
                "No job is needed: every count is settled. See: penult verify {folder}"
            );
        }
        writeln!(
            out,
            "Wrote jobs 0 to {} in {folder}. Run them in any of these ways:\n",
            count - 1
        )?;
        writeln!(
            out,
            "  sbatch {}\n  parallel < {}\n  penult work {folder}\n",
            quoted(&slurm),
            quoted(&list)
        )?;
        writeln!(out, "Then build the certificate: penult merge {folder}")
    })?;
    Ok(if options.stop.was_requested() { Exit::Interrupted } else { Exit::Done })
}

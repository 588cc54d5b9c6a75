//! `penult work`

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::Result;
use penult::{Jobs, Solver};

use super::args::{MemoryArgs, OutsideArgs, RunArgs};
use super::output::{Exit, RESUME, print, quoted};

/// Run one job of a split question, or all that remain. Safe to repeat
#[derive(clap::Args)]
#[command(mut_arg("memory", |arg| arg.help("The most memory that the search for a winner may take")), mut_arg("solver_command", |arg| arg.env("PENULT_SOLVER_COMMAND")), after_help = "\
Examples:
  penult work big --job 7
  penult work big --timeout 2h
  PENULT_SOLVER_COMMAND=kissat sbatch big/slurm.sh")]
pub struct Args {
    /// The folder that `split` wrote
    #[arg(value_name = "DIR")]
    folder: PathBuf,

    /// Run only this job; the first is 0 [default: all]
    #[arg(long, value_name = "I")]
    job: Option<usize>,

    /// With --job I, also run the jobs I + N, I + 2N, and so on
    #[arg(long, value_name = "N", requires = "job")]
    stride: Option<NonZeroUsize>,

    /// The SAT solver: cadical, varisat or splr [default: the one given to `split`]
    #[arg(long)]
    solver: Option<Solver>,

    #[command(flatten)]
    outside: OutsideArgs,

    #[command(flatten)]
    memory: MemoryArgs,

    #[command(flatten)]
    run: RunArgs,
}

impl Args {
    fn numbers(&self, count: usize) -> Vec<usize> {
        match (self.job, self.stride) {
            (None, _) => (0..count).collect(),
            (Some(job), None) => vec![job],
            (Some(first), Some(stride)) => (first..count).step_by(stride.get()).collect(),
        }
    }
}

pub fn run(args: &Args, json: bool) -> Result<Exit> {
    let (mut options, display) = args.run.start();
    let jobs = Jobs::open(&args.folder)?;
    options.solver = args.solver.or(jobs.solver()).unwrap_or_default();
    options.solver_command.clone_from(&args.outside.solver_command);
    let worked = jobs.work(args.numbers(jobs.count()), args.memory.bytes(), &options)?;
    drop(display);

    let remark = match args.job {
        _ if !worked.unfinished.is_empty() => RESUME.into(),
        Some(_) => String::new(),
        None => format!("Now gather the results: penult merge {}", quoted(&args.folder)),
    };
    print(&worked, &remark, &[], json)?;
    Ok(Exit::of_work(worked.unfinished.is_empty(), &options.stop))
}

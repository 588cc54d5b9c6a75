//! `penult merge`

use std::path::PathBuf;

use anyhow::Result;
use penult::{Jobs, WinnerJobs};

use super::args::RunArgs;
use super::output::{Exit, certificate_remark, number_list, print, quoted};
use super::split::split_options;

/// Check the results of a split question, build its certificate, and name the jobs still to run
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  penult merge big")]
pub struct Args {
    /// The folder that `split` wrote
    #[arg(value_name = "DIR")]
    folder: PathBuf,

    #[command(flatten)]
    run: RunArgs,
}

pub fn run(args: &Args, json: bool) -> Result<Exit> {
    if WinnerJobs::are_in(&args.folder) {
        return merge_winner(args, json);
    }
    let mut jobs = Jobs::open(&args.folder)?;
    let (options, display) = args.run.start();
    let merged = jobs.merge(&split_options(None), &options)?;
    drop(display);

    let remark = if options.stop.is_raised() && !merged.report.is_complete() {
        "The merge was stopped. Run the same command again to resume.".into()
    } else if merged.jobs_to_run.is_empty() {
        certificate_remark(&args.folder)
    } else {
        to_run(&merged.jobs_to_run, " again", args)
    };
    let fields = [
        ("certificate", args.folder.to_string_lossy().into()),
        ("jobs_to_run", merged.jobs_to_run.clone().into()),
    ];
    print(&merged.report, &remark, &fields, json)?;
    Ok(Exit::of_verdict(merged.report.verdict(), &options.stop))
}

fn merge_winner(args: &Args, json: bool) -> Result<Exit> {
    let mut jobs = WinnerJobs::open(&args.folder)?;
    let (options, display) = args.run.start();
    let merged = jobs.merge(&split_options(None), &options)?;
    drop(display);

    let is_settled = merged.solution.outcome().is_some();
    let remark =
        if is_settled { String::new() } else { to_run(&merged.jobs_to_run, " next", args) };
    print(&merged.solution, &remark, &[("jobs_to_run", merged.jobs_to_run.into())], json)?;
    Ok(Exit::of_work(is_settled, &options.stop))
}

fn to_run(numbers: &[usize], when: &str, args: &Args) -> String {
    let (numbers, folder) = (number_list(numbers), quoted(&args.folder));
    format!("Jobs to run{when}: {numbers}.\nSubmit them as before, or run: penult work {folder}")
}

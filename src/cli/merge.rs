//! `penult merge`

use std::path::PathBuf;

use anyhow::Result;
use penult::Jobs;

use super::args::RunArgs;
use super::output::{Exit, number_list, print, quoted};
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
    let mut jobs = Jobs::open(&args.folder)?;
    let (options, display) = args.run.start()?;
    let merged = jobs.merge(&split_options(None), &options)?;
    drop(display);

    let folder = quoted(&args.folder);
    let remark = if options.stop.is_raised() && !merged.report.is_complete() {
        "The merge was stopped. Run the same command again to resume.".into()
    } else if merged.jobs_to_run.is_empty() {
        format!("The certificate is in {folder}. Check it with: penult verify {folder}")
    } else {
        let numbers = number_list(&merged.jobs_to_run);
        format!(
            "Jobs to run again: {numbers}.\nSubmit them as before, or run: penult work {folder}"
        )
    };
    let fields = [
        ("certificate", args.folder.to_string_lossy().into()),
        ("jobs_to_run", merged.jobs_to_run.clone().into()),
    ];
    print(&merged.report, &remark, &fields, json)?;
    Ok(Exit::of_verdict(merged.report.rejected(), merged.report.is_complete(), &options.stop))
}

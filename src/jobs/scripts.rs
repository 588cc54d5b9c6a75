//! What Slurm and GNU parallel need in order to run the jobs.
//!
//! A folder may be moved or copied, so each command has to find it. It tries the folder of the file
//! that GNU parallel or the shell is reading, then the current one, and then the one that `split`
//! wrote. It takes the first whose scripts have its own random mark, which no other `split` repeats.
//! The login shell may be tcsh, so all of this is left to `sh`.

use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use crate::kernel::{Error, Result};
use crate::runtime::destination::{Destination, JOB_LIST, PLAN_FILE, SLURM_SCRIPT};
use crate::runtime::options::Options;
use crate::runtime::scratch;

pub(super) const RESULTS: &str = "results";
const MARK_PREFIX: &str = "folder-";

/// Slurm's default `MaxArraySize` allows the indices 0 to 1000.
const MAX_ARRAY_TASKS: usize = 1000;

pub(super) struct Scripts<'a> {
    folder: &'a Path,
    options: &'a Options,
    /// Nothing if the folder has a script for Slurm that is to stay.
    slurm_script: Option<PathBuf>,
    /// A command has these words before and after the name of its own file, and then its options.
    enter: String,
    work: String,
}

impl<'a> Scripts<'a> {
    /// Fails if the scripts cannot name their folder, or would replace files that are not ours.
    pub(super) fn new(
        folder: &'a Path,
        program: Option<&Path>,
        options: &'a Options,
    ) -> Result<Self> {
        scratch::check_named(folder)?;
        let is_there = |name: &&str| folder.join(name).symlink_metadata().is_ok();
        let unforced = [SLURM_SCRIPT, JOB_LIST].into_iter().filter(|_| !options.force);
        let in_the_way = unforced.chain([RESULTS]).find(is_there);
        if let Some(name) = in_the_way.filter(|_| !folder.join(PLAN_FILE).exists()) {
            return Err(Error::occupied(folder, format!("it holds {name:?} but no jobs")));
        }
        // People edit it, so it is written once. It also covers jobs that are added later.
        let slurm_script =
            (options.force || !is_there(&SLURM_SCRIPT)).then(|| folder.join(SLURM_SCRIPT));
        for script in slurm_script.iter().chain([&folder.join(JOB_LIST)]) {
            if script.symlink_metadata().is_ok() {
                Destination::for_script(script, options)?;
            }
        }
        let program = match program.and_then(|program| program.parent().zip(program.file_name())) {
            Some((home, name)) => {
                format!("env PATH={}:\"$PATH\" {}", quote(home)?, quote(name.as_ref())?)
            }
            None => "penult".into(),
        };
        let absolute = std::path::absolute(folder).map_err(Error::io("use the folder", folder))?;
        // The mark must stay, for the commands that a scheduler has read but not yet run.
        let list = fs::read_to_string(folder.join(JOB_LIST)).unwrap_or_default();
        let mark = list.split(' ').find_map(|word| word.strip_prefix(MARK_PREFIX)?.parse().ok());
        let mark = format!("{MARK_PREFIX}{}", mark.unwrap_or_else(|| fastrand::u64(..)));
        let enter = format!(include_str!("enter.sh.template"), mark = mark);
        let enter = format!("sh -c '{}'", enter.split_whitespace().join(" "));
        let work = format!("{} {program} work .", quote(&absolute)?);
        Ok(Self { folder, options, slurm_script, enter, work })
    }

    /// Tells the user if [`Self::write`] will only add to the list.
    pub(super) fn report_kept_list(&self) {
        let path = self.folder.join(JOB_LIST);
        if Destination::for_script(&path, self.options).is_ok_and(|list| !list.is_replaceable()) {
            self.options.notify(&format!(
                "{} was changed or copied, so it keeps its lines and gains any for new jobs; --force writes it anew",
                path.display()
            ));
        }
    }

    /// A list that was edited, or has come from another machine, only gains the `new_jobs`, which are the last.
    pub(super) fn write(
        &self,
        new_jobs: Range<usize>,
        megabytes: impl FnOnce() -> usize,
    ) -> Result<()> {
        let (Self { folder, options, slurm_script, enter, work }, job_count) = (self, new_jobs.end);
        if let Some(path) = slurm_script {
            let script = format!(
                include_str!("slurm.sh.template"),
                last_task = job_count.clamp(1, MAX_ARRAY_TASKS) - 1,
                max_tasks = MAX_ARRAY_TASKS,
                megabytes = megabytes(),
                enter = enter,
                work = work,
            );
            Destination::for_script(path, options)?.write(|out| write!(out, "{script}"))?;
        }
        let line = |job| format!("{enter} \"$0\" {work} --job {job} --jobs 1\n");
        let list = Destination::for_script(&folder.join(JOB_LIST), options)?;
        if list.is_replaceable() {
            list.write(|out| (0..job_count).try_for_each(|job| write!(out, "{}", line(job))))
        } else if new_jobs.is_empty() {
            Ok(())
        } else {
            list.add_lines(&new_jobs.map(line).join(""))
        }
    }
}

/// With backslashes, because tcsh expands `!` even between single quotes.
fn quote(path: &Path) -> Result<String> {
    let Some(text) = path.to_str().filter(|text| !text.contains(char::is_control)) else {
        let reason = "it is not text on one line";
        return Err(Error::Input(format!(
            "a job script cannot name {:?}: {reason}",
            path.display()
        )));
    };
    let is_special = |c: char| c == ' ' || c.is_ascii_punctuation() && !"/._-".contains(c);
    Ok(text.chars().flat_map(|c| is_special(c).then_some('\\').into_iter().chain([c])).collect())
}

//! The jobs under real schedulers. `.ci/schedulers` installs and starts them, and runs these tests.

use std::fs;

use crate::support::{Run, Sandbox, wait_for};

/// Each job takes seconds, which leaves time to kill one.
const SPLIT: &str = "split tak 8 --tokens ..27 --no-symmetry-breaking --cubes 3 --out c";

/// The process that is working on job 1 of the sandbox.
fn worker(sandbox: &Sandbox) -> Option<String> {
    let lock = fs::canonicalize(sandbox.path("c/results/1/.penult.lock")).ok()?;
    let holds_lock = |process: &fs::DirEntry| {
        let files = fs::read_dir(process.path().join("fd")).into_iter().flatten().flatten();
        files.filter_map(|file| fs::read_link(file.path()).ok()).any(|target| target == lock)
    };
    fs::read_dir("/proc").ok()?.flatten().find(holds_lock)?.file_name().into_string().ok()
}

fn survives_a_killed_job(submit: &str) {
    let sandbox = Sandbox::new();
    sandbox.run(SPLIT).exits(0);
    let mut scheduler = sandbox.shell(submit).spawn().unwrap();
    let process = wait_for(|| {
        assert!(scheduler.try_wait().unwrap().is_none(), "`{submit}` ended before job 1 was seen");
        worker(&sandbox)
    });
    Run::of(&mut sandbox.shell(&format!("kill -KILL {process}"))).exits(0);
    Run::finish(scheduler);

    let merged = sandbox.run("merge c --json").exits(3);
    assert_eq!((merged.numbers("jobs_to_run"), merged.numbers("infeasible")), (vec![1], vec![]));
    Run::of(&mut sandbox.shell(submit)).exits(0);
    sandbox.run("merge c").exits(0);
    assert_eq!(
        sandbox.run("verify c --json").exits(0).numbers("infeasible"),
        Vec::from_iter(0..=27)
    );
}

#[test]
#[ignore = "needs a running Slurm"]
fn slurm_finishes_after_a_job_is_killed() {
    survives_a_killed_job("sbatch --wait c/slurm.sh");
}

#[test]
#[ignore = "needs GNU parallel"]
fn gnu_parallel_finishes_after_a_job_is_killed() {
    survives_a_killed_job("parallel < c/jobs.txt");
}

#[test]
#[ignore = "needs a running Slurm"]
fn slurm_accepts_the_largest_array_and_finds_a_copied_folder() {
    let sandbox = Sandbox::new();
    sandbox.run("split tak 5 --tokens ..9 --cubes 2100 --out original").exits(0);
    Run::of(&mut sandbox.shell("sbatch --test-only original/slurm.sh")).exits(0);
    Run::of(
        &mut sandbox
            .shell("cp -r original 'a copy' && sbatch --wait --array=999 'a copy/slurm.sh'"),
    )
    .exits(0);
    assert!(
        sandbox.path("a copy/results/1999").exists() && !sandbox.path("original/results").exists()
    );
}

#[test]
#[ignore = "needs ShellCheck"]
fn the_scripts_pass_shellcheck() {
    let sandbox = Sandbox::new();
    sandbox.run("split tak 4 --tokens ..5 --out c").exits(0);
    Run::of(&mut sandbox.shell("shellcheck --shell=sh c/slurm.sh c/jobs.txt")).exits(0);
}

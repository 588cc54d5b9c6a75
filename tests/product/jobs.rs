//! `split`, `work` and `merge`, without a scheduler.

use std::fs;

use serde_json::json;

use crate::support::{Run, Sandbox, copy_folder};

/// Jobs in `c` that refute 0..9 on 5×5, and their number.
fn split() -> (Sandbox, usize) {
    let sandbox = Sandbox::new();
    let count = sandbox.run("split tak 5 --tokens ..9 --out c --json").exits(0).json()["jobs"]
        .as_u64()
        .unwrap();
    (sandbox, count.try_into().unwrap())
}

#[test]
fn merge_names_the_jobs_that_are_still_to_run() {
    let (sandbox, count) = split();
    assert_eq!(
        sandbox.run("merge c --json").exits(3).numbers("jobs_to_run"),
        Vec::from_iter(0..count)
    );
    sandbox.run("work c --job 0 --stride 2").exits(0);
    sandbox.run("work c --job 1").exits(0);
    let merged = sandbox.run("merge c --json").exits(3);
    assert_eq!(
        (merged.numbers("jobs_to_run"), merged.numbers("infeasible")),
        ((3..count).step_by(2).collect(), vec![])
    );
    sandbox.run("verify c").exits(3);

    sandbox.run("work c").exits(0);
    sandbox.run("merge c").exits(0).prints("there is no 5×5 Tak penult");
    sandbox.run(&format!("work c --job {count}")).is_refused("there is no job");

    // Once they are merged, results can go; and every step can be repeated.
    fs::remove_dir_all(sandbox.path("c/results")).unwrap();
    let finished = sandbox.contents("c");
    for command in ["split tak 5 --tokens ..9 --out c", "work c", "merge c", "verify c"] {
        sandbox.run(command).exits(0);
    }
    assert!(sandbox.contents("c") == finished && !sandbox.path("c/results").exists());
}

#[test]
fn bad_results_are_rejected_and_their_jobs_run_again() {
    let (sandbox, _) = split();
    sandbox.run("work c").exits(0);
    sandbox.run("split tak 5 --tokens ..8 --out other").exits(0);
    sandbox.run("work other").exits(0);
    let replace = |job: usize, source: &str| {
        fs::remove_dir_all(sandbox.path(&format!("c/results/{job}"))).unwrap();
        copy_folder(&sandbox.path(source), &sandbox.path(&format!("c/results/{job}")));
    };
    fs::write(&sandbox.proofs("c/results/1")[0], "damaged").unwrap();
    replace(2, "c/results/0");
    replace(3, "other/results/3");
    fs::write(sandbox.path("c/results/4/certificate.json"), "{\"format\"").unwrap();
    fs::copy(&sandbox.proofs("c/results/0")[0], &sandbox.proofs("c/results/5")[0]).unwrap();
    sandbox.edit_json("c/results/6/certificate.json", |json| {
        json["evidence"] = json!([{"kind": "witness", "tokens": 0, "position": "...../...../...../...../....."}]);
    });
    fs::remove_file(&sandbox.proofs("c/results/7")[0]).unwrap();

    let merged = sandbox.run("merge c --json").exits(1);
    assert_eq!(
        (merged.numbers("jobs_to_run"), merged.numbers("unknown").len()),
        (Vec::from_iter(1..=7), 10)
    );
    assert_eq!(merged.json()["rejected"].as_array().unwrap().len(), 6);
    sandbox.run("work c").exits(0);
    sandbox.run("merge c").exits(0);
    sandbox.run("verify c").exits(0);
}

#[test]
fn a_plan_that_leaves_a_cube_out_proves_nothing() {
    let (sandbox, count) = split();
    sandbox.edit_json("c/jobs.json", |json| {
        drop(json["formulas"][0]["cubes"].as_array_mut().unwrap().remove(2));
    });
    sandbox.run("work c").exits(0);
    let merged = sandbox.run("merge c --json").exits(3);
    assert!(
        merged.numbers("infeasible").is_empty() && merged.numbers("jobs_to_run")[0] == count - 1
    );

    sandbox.edit_json("c/jobs.json", |json| json["formulas"][1]["cubes"][0] = json!([9_999_999]));
    sandbox.run("work c").is_refused("which its formula lacks");
    sandbox.edit_json("c/jobs.json", |json| json["formulas"][0]["encoding"]["version"] = json!(99));
    sandbox.run("work c").is_refused("unknown encoding version");
}

#[test]
fn a_job_can_find_a_witness() {
    let sandbox = Sandbox::new();
    sandbox.run("split tak 5 --tokens 10 --out c").exits(0);
    sandbox.run("work c").exits(0);
    let merged = sandbox.run("merge c --json").exits(0);
    assert_eq!((merged.numbers("feasible"), merged.numbers("jobs_to_run")), (vec![10], vec![]));
}

#[test]
fn a_witness_that_divides_a_range_leads_to_new_jobs() {
    let sandbox = Sandbox::new();
    // With no time to look for witnesses, `split` leaves them all to the jobs.
    sandbox.run("split tak 4 --out c --cubes 2 --timeout 0s").exits(0);
    sandbox.run("work c").exits(0);
    assert!(!sandbox.run("merge c --json").exits(3).numbers("jobs_to_run").is_empty());
    for _ in 0..3 {
        Run::of(&mut sandbox.shell("sh -e c/jobs.txt")).exits(0);
        sandbox.run("merge c");
    }
    sandbox.run("verify c").exits(0).prints("if and only if 6 ≤ k ≤ 8.");
}

#[test]
fn a_whole_spectrum_takes_one_round_with_any_solver() {
    for solver in crate::support::SOLVERS {
        let sandbox = Sandbox::new();
        sandbox.run(&format!("split tak 5 --solver {solver} --out c")).exits(0);
        for child in [(); 3].map(|()| sandbox.spawn("work c")) {
            Run::finish(child).exits(0);
        }
        sandbox.run("merge c").exits(0).prints("if and only if 10 ≤ k ≤ 15.");
    }
}

#[cfg(unix)]
#[test]
fn the_scripts_work_on_a_copy_and_whatever_the_folder_is_called() {
    let sandbox = Sandbox::new();
    let odd = "it's $(touch oops) `x` \"{}\" ;";
    Run::of(sandbox.command("split tak 4 --tokens ..5 --out").arg(odd)).exits(0);
    copy_folder(&sandbox.path(odd), &sandbox.path("copy"));

    Run::of(&mut sandbox.shell("cd copy && head -n 2 jobs.txt | sh -e")).exits(0);
    Run::of(&mut sandbox.shell("SLURM_ARRAY_TASK_ID=2 sh copy/slurm.sh")).exits(0);
    assert!(!sandbox.path(odd).join("results").exists());
    Run::of(sandbox.shell("tail -n +4 \"$1\"/jobs.txt | sh -e").arg(odd)).exits(0);

    copy_folder(&sandbox.path("copy/results"), &sandbox.path(odd).join("results"));
    Run::of(sandbox.command("merge").arg(odd)).exits(0);
    assert!(sandbox.contents(".").is_empty());
    Run::of(sandbox.command("split tak 4 --out").arg("two\nlines"))
        .is_refused("not text on one line");
}

#[cfg(unix)]
#[test]
fn an_array_stays_within_slurms_default_limit() {
    let sandbox = Sandbox::new();
    sandbox.run("split tak 5 --tokens ..9 --cubes 2100 --out c").exits(0);
    assert!(
        fs::read_to_string(sandbox.path("c/slurm.sh")).unwrap().contains("#SBATCH --array=0-999\n")
    );
    Run::of(&mut sandbox.shell("SLURM_ARRAY_TASK_ID=7 sh c/slurm.sh"))
        .exits(0)
        .prints("7,1007,2007.");
}

#[test]
fn results_for_a_wider_range_are_replaced() {
    let (sandbox, _) = split();
    sandbox.run("split tak 5 --tokens ..9 --cubes 1 --out wide").exits(0);
    sandbox.run("work wide").exits(0);
    sandbox.run("split tak 5 --tokens ..8 --cubes 1 --out narrow").exits(0);
    copy_folder(&sandbox.path("wide/results"), &sandbox.path("narrow/results"));
    sandbox.run("merge narrow").exits(1);
    sandbox.run("work narrow").exits(0);
    sandbox.run("merge narrow").exits(0);
}

#[test]
fn nothing_is_planned_or_called_done_too_early() {
    let sandbox = Sandbox::with_certificate("tests/frozen/certificate-1");
    let before = sandbox.contents("c");
    sandbox.run("split tak 4 --out c --timeout 0s").exits(3);
    sandbox.run("verify c --unpack plain --timeout 0s").exits(3);
    assert!(sandbox.contents("c") == before);

    sandbox.run("split tak 4 --out c --no-symmetry-breaking").exits(0);
    sandbox.run("merge c").exits(3).prints("Jobs to run again");
    sandbox.run("work c").exits(0);
    sandbox.run("merge c").exits(0).prints("without symmetry breaking");
}

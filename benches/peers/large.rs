//! The boards that the peers cannot reach: against `tak-elimination`, and on one core against two.

use std::path::Path;
use std::process::Command;

use anyhow::Result;

use crate::measure::{Expect, Samples};

pub fn run(earlier: &Path, rounds: usize, up_to: usize) -> Result<()> {
    let own = Path::new(env!("CARGO_BIN_EXE_penult"));
    // Each ratio is of two runs: of their CPU times, or of their wall times if they differ in their cores.
    let pairs = [
        (11, [("8c13f84", earlier, 2), ("2 cores", own, 2)], 10.0),
        (12, [("8c13f84", earlier, 2), ("2 cores", own, 2)], 20.0),
        (13, [("1 core", own, 1), ("2 cores", own, 2)], 1.7),
    ];
    let pairs = pairs.iter().filter(|&&(n, ..)| n <= up_to);
    let mut samples = Samples::default();
    for &(n, runs, _) in std::iter::repeat_n(pairs.clone(), rounds).flatten() {
        for (name, program, jobs) in runs {
            let (scratch, most) = (tempfile::tempdir()?, (n - 2) * (n + 6) / 3 - 1);
            let mut command = Command::new(program);
            command.args(format!("prove tak {n} --tokens ..{most} --jobs {jobs}").split(' '));
            command.args(["--method", "sat"].into_iter().filter(|_| program == own));
            let proved = Expect { finished: "Theorem.", stopped: None };
            samples.measure(
                &format!("{n}×{n} {name}"),
                command.current_dir(scratch.path()),
                proved,
            )?;
        }
    }
    samples.print();
    println!("\n| Ratio | Measured | Target |\n|---|--:|---|");
    for (n, [first, second], target) in pairs {
        let time = |name| {
            let sample = samples.summary(&format!("{n}×{n} {name}"))?;
            Some(if first.2 == second.2 { sample.cpu } else { sample.wall })
        };
        if let Some((above, below)) = time(first.0).zip(time(second.0)) {
            println!(
                "| {n}×{n} {} / {} | {:.2} | at least {target} |",
                first.0,
                second.0,
                above / below
            );
        }
    }
    Ok(())
}

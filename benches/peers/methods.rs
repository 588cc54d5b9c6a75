//! Flows beside SAT, on the boards that both reach, and flows alone on larger ones.

use std::process::Command;

use anyhow::Result;

use crate::measure::{Expect, Samples};

/// SAT takes more than a quarter of an hour on any larger board.
const SAT_UP_TO: usize = 13;

pub fn run(sides: &[usize], rounds: usize) -> Result<()> {
    let mut samples = Samples::default();
    for &n in std::iter::repeat_n(sides, rounds).flatten() {
        let (scratch, most) = (tempfile::tempdir()?, (n - 2) * (n + 6) / 3 - 1);
        let prove =
            |method| format!("prove tak {n} --tokens ..{most} --method {method} --out {method}");
        let runs =
            [("flows", prove("flows")), ("verify", "verify flows".into()), ("sat", prove("sat"))];
        for (name, arguments) in runs.into_iter().filter(|run| run.0 != "sat" || n <= SAT_UP_TO) {
            let mut command = Command::new(env!("CARGO_BIN_EXE_penult"));
            command.args(arguments.split(' ')).current_dir(scratch.path());
            let proved = Expect { finished: "Theorem.", stopped: None };
            samples.measure(&format!("{n}×{n} {name}"), &mut command, proved)?;
        }
    }
    samples.print();
    println!("\n| CPU time | SAT / flows | `verify` / flows, target at most 0.2 |\n|---|--:|--:|");
    for n in sides {
        let cpu = |name| Some(samples.summary(&format!("{n}×{n} {name}"))?.cpu);
        let ratio = |name| Some(format!("{:.2}", cpu(name)? / cpu("flows")?));
        let [sat, verify] = ["sat", "verify"].map(|name| ratio(name).unwrap_or_default());
        println!("| {n}×{n} | {sat} | {verify} |");
    }
    Ok(())
}

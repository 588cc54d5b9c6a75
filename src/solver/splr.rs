//! Splr, which writes text DRAT to a named file. We convert that to LRAT.
//!
//! Only its own timeout stops it, and it looks at that rarely. It is built without variable
//! elimination, which would add RAT steps and make the search depend on the clock.

use std::convert::identity;
use std::io;
use std::sync::Arc;
use std::time::Duration;

use itertools::Itertools;
use splr::{Certificate, Config, SatSolverIF, SolveIF, SolverError};

use super::backend::{Answer, Backend, Task};
use crate::formats::model::Model;
use crate::formats::steps::ProofFormat;
use crate::kernel::Lit;
use crate::runtime::scratch;

/// Splr cannot do without a timeout; this one is thirty years.
const FOREVER: Duration = Duration::from_secs(1 << 30);

pub(super) struct Splr;

impl Backend for Splr {
    fn solve(&self, task: &Task<'_>) -> io::Result<Answer> {
        let drat = task.proof_in.map(scratch::named_file).transpose()?;
        let mut config = Config {
            quiet_mode: true,
            // It rounds down to whole seconds, and must not give up before we do.
            c_timeout: task.stop.time_left().unwrap_or(FOREVER).min(FOREVER).as_secs_f64() + 2.0,
            ..Config::default()
        };
        if let Some(drat) = &drat {
            config.use_certification = true;
            config.io_pfile = drat.path().into();
        }
        let (formula, stop) = (Arc::clone(task.formula), task.stop.clone());
        let solve = move || {
            let dimacs = |clause: &[Lit]| clause.iter().map(|lit| lit.to_dimacs()).collect_vec();
            let drat = config.use_certification.then(|| config.io_pfile.clone());
            let loaded =
                splr::Solver::try_from((config, &formula.clauses().map(dimacs).collect_vec()[..]));
            // Loading creates the DRAT file anew, perhaps after the caller has given up and removed it.
            if let Some(drat) = drat.filter(|_| stop.is_raised()) {
                let _ = std::fs::remove_file(drat);
            }
            loaded.map_or_else(identity, |mut solver| {
                let verdict = solver.solve();
                solver.save_certification();
                verdict
            })
        };
        let Some(verdict) = task.stop.race(solve) else { return Ok(Answer::Stopped) };
        match verdict {
            Ok(Certificate::SAT(literals)) => {
                Ok(Answer::Satisfiable(Model::from_dimacs(task.formula, literals)))
            }
            // A refutation found while loading leaves no DRAT, and needs none: propagation finds it.
            Ok(Certificate::UNSAT) | Err(SolverError::EmptyClause) => match drat {
                Some(drat) => task.refuted_by(drat.path(), Some(ProofFormat::Drat)),
                None => Ok(Answer::Unsatisfiable(None)),
            },
            Err(error) => Ok(Answer::Failed(format!("{error:?}"))),
        }
    }

    fn keeps_budgets(&self) -> bool {
        false
    }
}

//! SAT solvers, one file for each, behind one trait. Their answers are never believed unchecked.

mod backend;
#[cfg(feature = "cadical")]
mod cadical;
mod outside;
mod process;
pub(crate) mod proof;
mod renumbering;
mod splr;
#[cfg(test)]
pub(crate) mod tests;
mod varisat;

use std::fmt;
use std::str::FromStr;

use serde::Serialize;

use backend::Incremental;
pub(crate) use backend::{Answer, Backend, Task};

use crate::formats::names::by_name;
use crate::kernel::Error;
use crate::runtime::options::Options;
use crate::runtime::solver_choice::Solver;

impl Options {
    pub(crate) fn backend(&self) -> Result<&dyn Backend, Error> {
        self.solver_command.as_ref().map_or_else(|| self.solver.backend(), |command| Ok(command))
    }
}

impl Solver {
    #[cfg_attr(
        feature = "cadical",
        expect(clippy::unnecessary_wraps, reason = "other builds can fail")
    )]
    pub(crate) fn backend(self) -> Result<&'static dyn Backend, Error> {
        match self {
            #[cfg(feature = "cadical")]
            Self::Cadical => Ok(&Incremental(cadical::solve)),
            #[cfg(not(feature = "cadical"))]
            Self::Cadical => Err(Error::Input(
                "this build has no cadical: choose varisat or splr, or rebuild with the default features".into(),
            )),
            Self::Varisat => Ok(&Incremental(varisat::solve)),
            Self::Splr => Ok(&splr::Splr),
        }
    }
}

impl fmt::Display for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl FromStr for Solver {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        by_name(text, "solver", &[Self::Cadical, Self::Varisat, Self::Splr])
            .map_err(|error| Error::Input(format!("{error}; any other runs as a solver command")))
    }
}

//! Which solver the options name. `solver` runs it.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

/// A built-in SAT solver.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Solver {
    /// CaDiCaL, the fastest. It needs the `cadical` feature, and is the default when that is on.
    Cadical,
    /// Varisat, in pure Rust. It is the default without the `cadical` feature.
    Varisat,
    /// Splr, in pure Rust. It cannot be interrupted: after [`Stop::request`](crate::Stop::request) its thread runs on in
    /// the background until it finishes or the deadline passes.
    Splr,
}

impl Default for Solver {
    fn default() -> Self {
        if cfg!(feature = "cadical") { Self::Cadical } else { Self::Varisat }
    }
}

/// How [`prove`](crate::prove()) shows that no Tak penult has fewer tokens than the smallest that it knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Method {
    /// One formula, which a SAT solver refutes.
    Sat,
    /// Flows of charge between windows. Both sides of the board must be 10 or more.
    Flows,
}

/// An outside solver: a program and its arguments, such as `kissat --unsat {cnf} {proof}`.
///
/// The text is split into words at spaces, with quotes as in a shell, but no shell ever runs it.
/// In the arguments, `{cnf}` stands for the formula's file and `{proof}` for the file to which the
/// solver writes DRAT or LRAT. `{model}` is for a solver that writes its verdict to a file instead
/// of standard output. If none of them appears, `{cnf} {proof}` is added.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SolverCommand {
    pub(crate) program: PathBuf,
    pub(crate) arguments: Vec<String>,
}

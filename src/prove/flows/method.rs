//! Whether a question goes to flows or to SAT.

use std::fmt;
use std::str::FromStr;

use serde::Serialize;

use crate::formats::names::by_name;
use crate::kernel::{Case, Error, Result, Setting};
use crate::runtime::options::Options;
use crate::runtime::solver_choice::Method;

/// From this many cells on, flows are faster than SAT. `docs/benchmarks.md` has the comparison.
const FASTER_FROM: usize = 11 * 11;

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl FromStr for Method {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        by_name(text, "method", &[Self::Sat, Self::Flows])
    }
}

pub(in crate::prove) fn check_method(setting: &Setting, options: &Options) -> Result<()> {
    let fault = match options.method {
        Some(Method::Flows) if !Case::is_for(setting.board()) => {
            format!(
                "flows are for Tak boards whose sides are 10 or more, and not for {}",
                setting.board()
            )
        }
        Some(Method::Flows) if !options.symmetry_breaking => {
            "flows take a penult up to symmetry, so they cannot do without symmetry breaking".into()
        }
        _ => return Ok(()),
    };
    Err(Error::Input(fault))
}

/// Flows know nothing of constraints, and an outside solver is given in order to be used. A refutation that SAT
/// `has_begun` is resumed.
pub(super) fn wants_flows(setting: &Setting, has_begun: bool, options: &Options) -> bool {
    let is_faster = setting.board().site_count() >= FASTER_FROM && !setting.is_constrained();
    let is_default =
        is_faster && !has_begun && options.symmetry_breaking && options.solver_command.is_none();
    Case::is_for(setting.board())
        && options.method.map_or(is_default, |method| method == Method::Flows)
}

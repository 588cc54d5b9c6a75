//! From a file of binary LRAT, or of flows, to a checked proof.

use std::io;
use std::path::Path;
use std::sync::OnceLock;

use super::obligation::Obligation;
use crate::kernel::claims::Goal;
use crate::kernel::encode::Encoded;
use crate::kernel::error::Result;
use crate::kernel::file::{self, Checked};
use crate::kernel::flows;
use crate::kernel::logic::cnf::Lit;
use crate::kernel::logic::lrat::{self, Fault, Rejection};
use crate::kernel::mirror::check::{Start, start};
use crate::kernel::watch::Watch;

/// A checker has accepted that what an obligation looks for does not exist within this cube.
#[derive(Clone, Debug)]
pub(crate) struct CheckedProof {
    obligation: Obligation,
    cube: Vec<Lit>,
    bytes: u64,
}

impl CheckedProof {
    pub(crate) fn obligation(&self) -> &Obligation {
        &self.obligation
    }

    pub(crate) fn cube(&self) -> &[Lit] {
        &self.cube
    }

    /// The size of its file.
    pub(crate) fn bytes(&self) -> u64 {
        self.bytes
    }
}

/// An obligation with its formula, which is built when it is first needed.
pub(crate) struct Instance {
    obligation: Obligation,
    encoded: OnceLock<Encoded>,
}

impl Instance {
    pub(crate) fn new(obligation: &Obligation) -> Self {
        Self { obligation: obligation.clone(), encoded: OnceLock::new() }
    }

    pub(crate) fn obligation(&self) -> &Obligation {
        &self.obligation
    }

    pub(crate) fn encoded(&self) -> &Encoded {
        self.encoded.get_or_init(|| self.obligation.encode())
    }

    /// Does the file refute the goal together with the cube? This is the only source of a checked proof.
    pub(crate) fn check(
        &self,
        path: &Path,
        cube: &[Lit],
        watch: &dyn Watch,
    ) -> Result<Checked<CheckedProof>> {
        let fault = |rejection| match rejection {
            Rejection { fault: Fault::Unreadable(cause), .. } if cause.raw_os_error().is_some() => {
                cause
            }
            rejection => io::Error::other(rejection),
        };
        file::check(path, watch, |bytes| {
            match self.obligation.goal() {
                Goal::Case(case) => {
                    flows::check::refute(case, cube, file::open(path, watch)?, watch)?;
                }
                Goal::Family(family) => family.refute(cube, file::open(path, watch)?, watch)?,
                Goal::Defeat(mirror) if start(mirror) != Start::Safe => {
                    return Err(io::Error::other(
                        "the start decides the game, so it has no formula",
                    ));
                }
                _ => {
                    if self.encoded.get().is_none() {
                        lrat::skim(file::open(path, watch)?).map_err(fault)?;
                    }
                    let formula =
                        self.encoded().formula.with_cube(cube).map_err(io::Error::other)?;
                    lrat::check_until(&formula, file::open(path, watch)?, || watch.is_stopped())
                        .map_err(fault)?;
                }
            }
            Ok(CheckedProof { obligation: self.obligation.clone(), cube: cube.to_vec(), bytes })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kernel::{Board, Question};
    use crate::prove::best_obligation;

    #[test]
    fn a_proof_that_is_plainly_none_costs_no_formula() {
        let goal = Goal::Penult(Question::spectrum(Board::tak(4, 4)));
        let (instance, file) =
            (Instance::new(&best_obligation(&goal, true)), tempfile::NamedTempFile::new().unwrap());
        let steps: [&[u8]; 5] = [b"", b"1 0 0\n", b"a\x7e", b"a\x7e\x02\0\x02\0", b"a\x7e\0\0"];
        let packed = steps.map(|steps| zstd::encode_all(steps, 1).unwrap());
        for bytes in packed.into_iter().chain([Vec::new(), b"not zstd".into()]) {
            std::fs::write(&file, bytes).unwrap();
            assert!(matches!(instance.check(file.path(), &[], &()), Ok(Checked::Rejected(_))));
            assert!(instance.encoded.get().is_none());
        }
    }
}

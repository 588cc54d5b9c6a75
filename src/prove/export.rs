//! Hands an obligation to an outside solver. `import` takes its answer back.

use std::io::{self, Write};

use super::driver::{Driver, best_obligation};
use super::effort::HASTY;
use super::list::enumerate;
use super::planning::EASY_CLASSES;
use super::problem::check_listed;
use super::topic::Topic;
use crate::formats::dimacs;
use crate::kernel::mirror::check::{Start, start};
use crate::kernel::{Error, Instance, Obligation, Position, Result};
use crate::runtime::options::Options;

/// A formula for another solver. Its models are a topic's penults, the classes that a list lacks, or
/// the games that beat a mirror strategy.
#[derive(Clone, Debug)]
pub struct Export(Obligation);

impl Export {
    /// For a list, it excludes the classes of `listed`, and those that a short run of the default
    /// solver adds. Of the options, this uses `symmetry_breaking` and `stop`.
    ///
    /// # Errors
    ///
    /// If the board is too large, `listed` is not part of the topic's list, or the start of a mirror
    /// strategy decides its game; or if the topic is who wins.
    pub fn new(topic: &Topic, listed: &[Position], options: &Options) -> Result<Self> {
        let goal = topic.goal()?;
        goal.claim().setting().board().check_penults()?;
        let mut obligation =
            best_obligation(&goal, options.symmetry_breaking).excluding(&listed.into());
        let (claim, options) = (goal.claim(), options.with_default_solver());
        match topic {
            Topic::List(_) => {
                check_listed(obligation.goal()).map_err(Error::Input)?;
                let (driver, mut all) = (Driver::new(&claim, &options)?, listed.to_vec());
                let budget = Some(HASTY);
                enumerate(&driver, &Instance::new(&obligation), &[], budget, |witness| {
                    all.extend(witness.penult_for(&claim).cloned());
                    Ok(all.len() < listed.len() + EASY_CLASSES)
                })?;
                obligation = obligation.excluding(&all.into());
            }
            _ if !listed.is_empty() => {
                return Err(Error::Input("only a list can exclude classes".into()));
            }
            Topic::Mirror(mirror) if start(mirror) != Start::Safe => {
                return Err(Error::Input(
                    "the start decides this game, so it has no formula: `penult mirror` says how"
                        .into(),
                ));
            }
            _ => {}
        }
        Ok(Self(obligation))
    }

    /// Writes it in DIMACS, with comments that state its question.
    ///
    /// # Errors
    ///
    /// If writing to `out` fails.
    pub fn write(&self, out: impl Write) -> io::Result<()> {
        let mut out = io::BufWriter::new(out);
        dimacs::write(&Instance::new(&self.0), &[], &mut out)?;
        out.flush()
    }
}

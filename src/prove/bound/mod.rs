//! Writes the certificate of a lower bound for every Tak board. None of this is trusted.
//!
//! A solver lists what each window can show (`lists`). The flows between windows come from a linear
//! programme (`programme`), which a script has solved: `flows.txt.gz` has a number for each of its `unknowns`.

mod image;
pub(super) mod lists;
pub(super) mod notes;
mod programme;
#[cfg(test)]
mod tests;
mod unknowns;

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use flate2::read::GzDecoder;

use crate::kernel::bound::flows::Flows;
use crate::kernel::{Claim, Error, Exhibit, Lists, Result, Watch, Witness};
use crate::prove::Driver;
use crate::report::BoundReport;
use crate::runtime::destination::Destination;
use crate::runtime::options::Options;
use crate::runtime::progress::Meter;
use crate::store::{Folder, Lock, held};
use notes::Notes;
use unknowns::Unknowns;

const BUILT_IN: &[u8] = include_bytes!("flows.txt.gz");

/// Of a solution's text. The built-in one has less than a hundredth of this.
const MAX_BYTES: u64 = 64 << 20;

/// How [`bound`] works. Start from the default, and set the fields that matter to you.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct BoundOptions {
    /// Take the flows from this file, which `scripts/find_flows.py` wrote, and not the built-in ones.
    pub flows: Option<PathBuf>,
}

/// Proves a lower bound on the tokens of an n×n Tak penult for every n, and keeps the evidence as a
/// certificate in `folder`. A second call resumes the first.
///
/// # Errors
///
/// If the solver is not in this build, the flows cannot be read or give no bound, or the folder cannot be
/// written or holds something else; or if `options.stop` is raised before the flows are checked.
pub fn bound(folder: &Path, settings: &BoundOptions, options: &Options) -> Result<BoundReport> {
    options.backend()?;
    held_bound(folder)?;
    let solution = solution(settings.flows.as_deref())?;
    let lock =
        Lock::acquire(folder, true, options)?.ok_or(Error::Stopped("the folder was free"))?;
    let mut folder = if let Some(claim) = held_bound(folder)? {
        let mut folder = Folder::locked(folder, &claim, lock, options)?.if_checked()?;
        resume(&mut folder, &solution, settings, options)?;
        folder
    } else {
        let lists = lists::all(|_| true, &Notes::open(folder)?, options)?;
        let (claim, witness) = checked_flows(lists, &solution, options)?;
        let mut folder = Folder::locked(folder, &claim, lock, options)?;
        folder.add_witnesses([witness])?;
        folder
    };
    Notes::discard(folder.path());
    let claim = folder.certificate().claim.clone();
    let driver = Driver::new(&claim, options)?;
    driver.refute_all(&driver.open_obligations(folder.certificate(), []), &mut folder)?;
    Ok(BoundReport { judgement: folder.judge(Vec::new()) })
}

/// Writes the linear programme whose solutions are the flows of [`bound`], for `scripts/find_flows.py`.
///
/// # Errors
///
/// If the solver is not in this build, the file cannot be written or [`Destination::new`] refuses it, or
/// `options.stop` is raised first.
pub fn bound_programme(path: &Path, options: &Options) -> Result<()> {
    let destination = Destination::new(path, options)?;
    let lists = lists::all(|_| true, &Notes::default(), options)?;
    let programme = programme::json(&lists, &Unknowns::new(&lists));
    destination.write(|out| write!(out, "{programme}"))
}

/// The claim in a folder, which must be a bound. Nothing if the folder is unused.
fn held_bound(folder: &Path) -> Result<Option<Claim>> {
    match held(folder)?.map(|certificate| certificate.claim) {
        Some(other) if !matches!(other, Claim::Bound(_)) => Err(other.is_in_the_way(folder)),
        claim => Ok(claim),
    }
}

/// Gives a certificate new flows if it has none, or if others are asked for. Its lists stay.
fn resume(
    folder: &mut Folder,
    solution: &[i32],
    settings: &BoundOptions,
    options: &Options,
) -> Result<()> {
    let flows = folder.certificate().accepted().find_map(Exhibit::flows);
    let lists = match flows {
        Some(_) if settings.flows.is_none() => return folder.save(),
        Some(flows) => flows.lists.clone(),
        None => lists::all(|_| true, &Notes::open(folder.path())?, options)?,
    };
    let (claim, witness) = checked_flows(lists, solution, options)?;
    if claim != folder.certificate().claim {
        return Err(folder.certificate().claim.is_in_the_way(folder.path()));
    }
    folder.replace_witness(witness)
}

/// Flows that the kernel has accepted, for the least gap that they give.
fn checked_flows(lists: Lists, solution: &[i32], options: &Options) -> Result<(Claim, Witness)> {
    Meter::start(options, "checking the flows".into(), "certificates", 0, 1);
    let flows = Flows { tables: Unknowns::new(&lists).tables(solution)?, lists };
    let failure = |reason| {
        if options.stop.is_raised() {
            Error::Stopped("the flows were checked")
        } else {
            Error::Input(format!("the flows give no bound: {reason}"))
        }
    };
    let gap = options.on_threads(|| flows.gap(|| options.is_stopped()))?.map_err(failure)?;
    let claim = Claim::Bound(
        u16::try_from(gap).map_err(|_| failure("their gap is too wide".into()))?.into(),
    );
    let witness =
        options.on_threads(|| Witness::check(&claim, Exhibit::Flows(flows.into()), options))?;
    Ok((claim, witness.map_err(failure)?))
}

/// Whole numbers, in a text that gzip has compressed.
fn solution(path: Option<&Path>) -> Result<Vec<i32>> {
    let numbers = |packed: &mut dyn Read| -> io::Result<Vec<i32>> {
        let text = io::read_to_string(GzDecoder::new(packed).take(MAX_BYTES))?;
        text.split_whitespace().map(|word| word.parse().map_err(io::Error::other)).collect()
    };
    let read = match path {
        Some(path) => File::open(path).and_then(|mut file| numbers(&mut file)),
        None => numbers(&mut { BUILT_IN }),
    };
    read.map_err(Error::io("read flows from", path.unwrap_or(Path::new("the program itself"))))
}

//! Finds small Tak penults by simulated annealing, far sooner than a SAT solver does.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Mutex;
use std::time::Duration;

use fastrand::Rng;

use super::bitboard::sized_for;
use super::range::Range;
use super::threats::can_anneal;
use super::walk::{HOT, Schedule, WARM, Walker};
use super::{episodes, snake};
use crate::kernel::{Claim, Error, Position, Result, Setting, Symmetry, Witness};
use crate::runtime::options::Options;
use crate::runtime::stop::Stop;
use crate::store::{Folder, Lock};

/// How long to wait for the folder once the search is over. Another search holds it only for a moment.
const PATIENCE: Duration = Duration::from_millis(500);

/// From this many cells on, a single walk from the empty board seldom comes near the minimum.
const SNAKES_FROM: usize = 144;

/// What [`search`] does besides searching. Start from the default, and set the fields that matter to you.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SearchOptions {
    /// With one thread, the same seed gives the same improvements in the same order.
    pub seed: u64,
    /// Add the result, as a witness, to the certificate in this folder.
    pub folder: Option<PathBuf>,
}

/// Looks for a Tak penult with few tokens until `options.stop` is raised, and returns the smallest
/// that it found. It starts from the smallest that [`construct`](crate::construct()) has. `improved` is told of each that is smaller than all before. Each has been checked,
/// but nothing shows that there is no smaller one.
///
/// It returns nothing if it found none, and at once if the constraints leave no safe position.
///
/// # Errors
///
/// If the game is not Tak, a side is above 32, or the folder cannot be written or holds something else.
pub fn search(
    setting: &Setting,
    search: &SearchOptions,
    options: &Options,
    improved: impl Fn(&Position) + Sync,
) -> Result<Option<Position>> {
    let board = setting.board();
    board.check_small()?;
    if !can_anneal(board) {
        return Err(Error::Input(format!(
            "search knows only Tak; for {}, prove finds the smallest penults",
            board.rules()
        )));
    }
    let claim = Claim::Spectrum(setting.clone());
    if let Some(path) = &search.folder {
        Folder::check_usable(path, &claim)?;
        // The lock is not kept, so that several searches can share a folder.
        if path.exists() && Lock::acquire(path, true, options)?.is_none() {
            return Err(Error::Stopped("the folder was free"));
        }
    }

    let (best, stop) = (Mutex::new(None::<(Position, Witness)>), options.stop.child());
    let improve = |position: Position| {
        let (Ok(mut best), tokens) = (best.lock(), position.token_count()) else { return };
        if best.as_ref().is_none_or(|(best, _)| tokens < best.token_count())
            && let Ok(witness) = Witness::of(&claim, position.clone())
        {
            improved(&best.insert((position, witness)).0);
            if tokens == 0 {
                stop.request();
            }
        }
    };
    let known = Range::of(board).map(|range| range.smallest());
    let known = known
        .and_then(|known| known.images(Symmetry::of(board)).find(|image| setting.admits(image)));
    known.iter().cloned().for_each(improve);
    let run = sized_for!(board, episodes::run);
    let anneal = |thread: rayon::BroadcastContext<'_>| {
        let mut seeds = Rng::with_seed(search.seed);
        let seed = std::iter::repeat_with(|| seeds.u64(..)).nth(thread.index());
        run(setting, known.as_ref(), seed.unwrap_or_default(), &stop, &improve);
    };
    options.on_threads(|| rayon::broadcast(anneal))?;
    let best = best.into_inner().unwrap_or_default();

    let Some((position, witness)) = best else { return Ok(None) };
    if let Some(path) = &search.folder {
        // With the stop raised, no time goes into checking the proofs that are there.
        let lock =
            Lock::acquire(path, true, &Options { stop: Stop::after(PATIENCE), ..options.clone() })?;
        let busy = || {
            Error::occupied(path, format!("another process has it, so {position} is not stored"))
        };
        Folder::locked(path, &claim, lock.ok_or_else(busy)?, options)?
            .add_penult(position.token_count(), witness)?;
    }
    Ok(Some(position))
}

/// The first penult of each size that one walk meets. The result depends on the arguments alone.
pub(crate) fn anneal(
    setting: &Setting,
    seed: u64,
    steps: u32,
    stop: &Stop,
) -> BTreeMap<usize, Position> {
    sized_for!(setting.board(), anneal_once)(setting, seed, steps, stop)
}

fn anneal_once<const WORDS: usize>(
    setting: &Setting,
    seed: u64,
    steps: u32,
    stop: &Stop,
) -> BTreeMap<usize, Position> {
    let mut penults = BTreeMap::new();
    if let Some(walker) = Walker::<WORDS>::new(setting) {
        let rng = &mut Rng::with_seed(seed);
        let (start, heat) = if walker.board.site_count() >= SNAKES_FROM && seed.is_multiple_of(2) {
            (snake::good_start(&walker, rng, stop), WARM)
        } else {
            (walker.start, HOT)
        };
        walker.walk(start, &Schedule::whole(walker.board, steps, heat), rng, stop, &mut |tokens| {
            penults.entry(tokens.count()).or_insert_with(|| walker.position(tokens));
        });
    }
    penults
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kernel::Board;
    use crate::kernel::game::status::{Status, status};

    #[test]
    fn all_that_it_finds_are_penults_at_every_width_of_bitboard() {
        for (rows, cols) in [(2, 2), (8, 8), (3, 32), (12, 13), (32, 7), (17, 18), (32, 32)] {
            let penults = anneal(&Board::tak(rows, cols).into(), 1, 3000, &Stop::new());
            assert!(!penults.is_empty());
            for (count, position) in penults {
                assert_eq!(
                    (position.token_count(), status(&position)),
                    (count, Status::Penult),
                    "{position}"
                );
            }
        }
        assert!(anneal(&Board::tak(1, 5).into(), 1, 3000, &Stop::new()).is_empty());
    }

    #[test]
    fn a_few_seeded_walks_reach_the_minimum_on_10x10() {
        assert!((0..12).any(|seed| {
            anneal(&Board::tak(10, 10).into(), seed, 500_000, &Stop::new()).contains_key(&42)
        }));
    }
}

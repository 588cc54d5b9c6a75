//! Chooses the method that finds who wins, and puts the strategy before the kernel.

use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::finder::Finder;
use super::journal::{self, Journal};
use super::solution::{Finding, Solution};
use super::{induction, partisan, strategy};
use crate::kernel::game::status::result;
use crate::kernel::strategy::check::Answers;
use crate::kernel::{
    Certificate, Claim, Error, Exhibit, Judgement, Mirror, Outcome, Play, Position, Result, Status,
    Symmetry, Watch, Witness, status, winning_move,
};
use crate::prove::{MirrorOptions, mirror};
use crate::report::Verified;
use crate::runtime::options::Options;
use crate::store::{Folder, held};

/// With no more empty sites than this, search is instant, and a strategy that is written out is small.
/// It also asks less trust than a mirror strategy's formula.
const FEW_SITES: usize = 25;

/// What [`solve`] finds out. Start from the default, and set the fields that matter to you.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SolveOptions {
    /// Find only the winner and one winning move, which reaches much further.
    pub winner_only: bool,
    /// The most bytes that the tables of positions, and a strategy, may take. By default, 2 GB.
    pub memory: usize,
    /// Write the winner's strategy here, as a certificate.
    pub folder: Option<PathBuf>,
    /// Keep what a search finds in this file, so that a second call resumes it.
    pub journal: Option<PathBuf>,
}

impl Default for SolveOptions {
    fn default() -> Self {
        Self { winner_only: false, memory: 2_000_000_000, folder: None, journal: None }
    }
}

/// Finds who wins a position. By default it also finds, in impartial play, the Grundy value of every move
/// and the nimber; in misère play, the nimber and every winning move; and with two colours, a strategy that
/// the kernel replays.
///
/// ```
/// use penult::{Board, Game, Options, Player, Position, SolveOptions};
///
/// let empty = Position::empty(Board::new(Game::Tak, 3, 3)?);
/// let solution = penult::solve(&empty, &SolveOptions::default(), &Options::default())?;
/// assert_eq!((solution.winner(), solution.grundy()), (Some(Player::First), Some(1)));
/// # Ok::<(), penult::Error>(())
/// ```
///
/// # Errors
///
/// If the values of all moves do not fit in memory, or the folder or the journal cannot be written or
/// holds something else, or both colours have a complete set. Only for the games of [`Game`](crate::Game) is memory a
/// reason: the others then get their nimber without the values. Running out of time is not an error: the winner is then unknown.
///
/// # Panics
///
/// If the values contradict a checked strategy, which would be a bug.
pub fn solve(position: &Position, settings: &SolveOptions, options: &Options) -> Result<Solution> {
    position.board().check_small()?;
    check_has_result(position)?;
    let (folder, rules) = (settings.folder.as_deref(), position.board().rules());
    let held = folder.map_or(Ok(None), |folder| held_claim(folder, position))?;
    let beside = settings.journal.as_deref().and_then(|path| path.parent()?.canonicalize().ok());
    if let Some(folder) =
        folder.filter(|it| held.is_none() && beside.is_some() && it.canonicalize().ok() == beside)
    {
        return Err(Error::occupied(
            folder,
            "a new certificate cannot share its folder with the journal",
        ));
    }
    let journal =
        match settings.journal.as_deref().map(|path| Journal::open(path, rules, true, options)) {
            Some(Ok(None)) => return Ok(Solution::unknown(position)),
            journal => journal.transpose()?.flatten(),
        };
    let status = status(position);
    let is_open = status == Status::Open;

    let mut solution = Solution::unknown(position);
    if rules.is_partisan() && is_open {
        return solve_partisan(solution, settings, journal.as_ref(), options);
    }
    let has_values = rules.is_of_paper()
        || induction::table_size(position.empty_sites().count(), settings.memory).is_ok();
    if !settings.winner_only && rules.play() == Play::Impartial && has_values {
        let values = match status {
            Status::Terminal => Some(Vec::new()),
            _ => induction::move_values(position, settings.memory, options)?,
        };
        solution.finding = values.map(Finding::Values);
    }
    if !settings.winner_only
        && !rules.is_partisan()
        && matches!(status, Status::Open | Status::Penult)
    {
        let finder = Finder::new(settings.memory, options);
        solution.nimber = finder.nimber(position)?;
        if solution.finding.is_none() && solution.nimber.is_some() {
            let moves = finder.winning_moves(position, usize::MAX, None)?;
            solution.finding =
                moves.map(|moves| Finding::Moves(moves.into_iter().sorted().collect()));
        }
        if solution.finding.is_none() {
            return Ok(solution);
        }
    }
    let mirrors = match held {
        Some(Claim::Mirror(mirror)) => vec![mirror],
        None if is_open && settings.winner_only && position.empty_sites().count() > FEW_SITES => {
            let symmetries = Symmetry::of(position.board()).iter();
            symmetries
                .filter_map(|&symmetry| Mirror::new(position.clone(), symmetry).ok())
                .collect()
        }
        _ => Vec::new(),
    };
    let mirroring = MirrorOptions { folder: settings.folder.clone(), cubes: false };
    for strategy in mirrors {
        let report = match mirror(&strategy, &mirroring, options) {
            // The process that we waited for has stored another strategy.
            Err(Error::Occupied { .. }) => {
                drop(journal);
                return solve(position, settings, options);
            }
            report => report?,
        };
        match report.holds() {
            Some(true) => {
                let finding =
                    strategy.opening().map_or(Finding::Only(Outcome::Second), Finding::Wins);
                solution.finding.get_or_insert(finding);
                solution.strategy = Some(Verified::Mirror(report));
                assert!(solution.is_proved(), "the values contradict a checked mirror strategy");
                return Ok(solution);
            }
            Some(false) => {}
            // The folder may hold some of its cubes by now, so it cannot take another strategy.
            None if folder.is_some() => return Ok(solution),
            None => break,
        }
    }
    if options.stop.is_raised() || (solution.finding.is_some() && folder.is_none()) {
        return Ok(solution);
    }

    let finder = Finder::with_shares(settings.memory, folder.is_some(), options);
    finder.recall(journal.as_ref().map_or(&[], |journal| &journal.entries));
    if solution.finding.is_none() {
        solution.finding = find(position, &finder, journal.as_ref())?;
    }
    let is_wanted = folder.is_some() || rules.is_partisan() && !settings.winner_only;
    let answers = match solution.winner() {
        _ if !is_wanted || solution.outcome().is_none() => None,
        Some(winner) if is_open => {
            finder.arena(position).and_then(|arena| strategy::answers(&finder, &arena, winner))
        }
        _ => Some(Answers::new()),
    };
    drop(finder);
    answers.map_or(Ok(()), |answers| certify(&mut solution, answers, folder, options))?;
    Ok(solution)
}

fn solve_partisan(
    mut solution: Solution,
    settings: &SolveOptions,
    journal: Option<&Journal>,
    options: &Options,
) -> Result<Solution> {
    let wants_proof = settings.folder.is_some() || !settings.winner_only;
    let Some(found) = partisan::solve(solution.position(), settings.memory, wants_proof, options)?
    else {
        return Ok(solution);
    };
    if let Some(journal) = journal {
        journal.add(&journal::Entry::Winner(solution.position().clone(), found.outcome))?;
    }
    solution.finding = Some(found.first.map_or(Finding::Only(found.outcome), Finding::Wins));
    solution.method = found.method;
    if let Some(answers) = found.answers {
        certify(&mut solution, answers, settings.folder.as_deref(), options)?;
    }
    Ok(solution)
}

pub(crate) fn check_has_result(position: &Position) -> Result<()> {
    let fault = || {
        Error::Input(format!("both colours have a complete set in {position}, so it has no result"))
    };
    result(position).map(drop).ok_or_else(fault)
}

/// What a folder claims about who wins the position. It fails if the folder holds anything else.
fn held_claim(folder: &Path, position: &Position) -> Result<Option<Claim>> {
    match held(folder)?.map(|certificate| certificate.claim) {
        Some(Claim::Mirror(mirror)) if mirror.position() == position => {
            Ok(Some(Claim::Mirror(mirror)))
        }
        Some(Claim::Strategy(start, winner)) if start == *position => {
            Ok(Some(Claim::Strategy(start, winner)))
        }
        Some(other) => Err(other.is_in_the_way(folder)),
        None => Ok(None),
    }
}

fn find(
    position: &Position,
    finder: &Finder<'_>,
    journal: Option<&Journal>,
) -> Result<Option<Finding>> {
    if status(position) == Status::Ult {
        return Ok(winning_move(position).map(Finding::Wins));
    }
    Ok(match finder.winner(position, journal)? {
        Some(Outcome::First) if status(position) == Status::Open => finder
            .winning_moves(position, 1, journal)?
            .and_then(|mut moves| moves.pop())
            .map(Finding::Wins),
        outcome => outcome.map(Finding::Only),
    })
}

/// Puts a strategy before the kernel, and keeps it if there is a folder.
fn certify(
    solution: &mut Solution,
    answers: Answers,
    folder: Option<&Path>,
    options: &Options,
) -> Result<()> {
    let (position, Some(outcome)) = (solution.position().clone(), solution.outcome()) else {
        return Ok(());
    };
    // The move that is shown beside a theorem must be the one that was replayed.
    if let (Some(Finding::Wins(shown)), Some(first)) =
        (&mut solution.finding, answers.get(&position))
    {
        *shown = first.site;
    }
    let claim = Claim::Strategy(position, outcome);
    let judgement = if let Some(folder) = folder {
        let folder = Folder::open(folder, &claim, true, options)?;
        folder.map(|mut folder| folder.add_answers(answers, options)).transpose()?
    } else {
        let checked = options
            .on_threads(|| Witness::check(&claim, Exhibit::Answers(answers.into()), options))?;
        let (witnesses, faults): (Vec<_>, Vec<_>) = [checked].into_iter().partition_result();
        let rejected =
            faults.iter().map(|reason| format!("the strategy fails: {reason}")).collect();
        (!options.is_stopped()).then(|| {
            Judgement::new(&Certificate { witnesses, ..Certificate::new(claim, []) }, rejected)
        })
    };
    solution.strategy = judgement.map(Verified::new);
    Ok(())
}

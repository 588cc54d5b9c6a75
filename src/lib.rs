//! Proves how many tokens a *penult* can have, with evidence that independent checkers accept.
//!
//! In impartial Tak, two players colour squares blue until one of them connects opposite sides of
//! the board. A penult is a position in which every move lets the opponent win at once.
//!
//! ```
//! use penult::{Board, Game, Options, Question, Status};
//!
//! let folder = tempfile::tempdir()?;
//! let question = Question::spectrum(Board::new(Game::Tak, 4, 4)?);
//! penult::prove(&question, folder.path(), &Options::default())?;
//!
//! // Anyone can confirm the result from the folder alone.
//! let verified = penult::verify(folder.path(), &Options::default())?;
//! assert!(verified.is_complete());
//! let report = verified.spectrum().unwrap();
//! assert_eq!(report.feasible(), [6, 7, 8]);
//! assert_eq!((report.min(), report.max()), (Some(6), Some(8)));
//!
//! let smallest = report.witness(6).unwrap();
//! assert_eq!(penult::check(smallest).status(), Status::Penult);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`prove`] settles a [`Question`] and writes a certificate. [`verify`] checks one, and [`unpack`]
//! prepares it for other checkers. [`check`] explains a single [`Position`]. An [`Export`] is a
//! formula for another solver, whose answer [`import`] takes back. [`Jobs`] spreads a [`Topic`] over
//! a cluster.
//!
//! For all boards at once, [`construct()`] builds penults by a rule, and [`bound()`] proves that none is
//! much smaller.
//!
//! [`list`] and [`count`] give all penults up to symmetry, and their number. [`search`] finds small
//! ones where refutation is out of reach. A [`Setting`] constrains which penults count, and [`Rules`]
//! describes every other game: Hex, Gomoku, one from a file, and any of them in misère or with two colours.
//!
//! [`solve`] says who wins, and [`mirror`] whether a [`Mirror`] strategy does. In a [`Duel`] you play against them.
//! A [`Picture`] or a
//! [`Table`] puts results into a paper, and a [`Destination`] writes them to a file without the loss of another.

mod bits;
mod bound;
mod construct;
mod count;
mod destination;
#[cfg(any(test, feature = "fuzzing"))]
#[doc(hidden)]
pub mod fuzzing;
mod jobs;
mod kernel;
mod leftovers;
mod memory;
mod notation;
mod options;
mod orbits;
mod paths;
mod play;
mod progress;
mod prove;
mod render;
mod report;
mod scratch;
mod solver;
mod stop;
mod store;
mod symmetries;
mod turns;
mod ways;

pub use bound::{BoundOptions, bound, bound_programme};
pub use construct::{ConstructOptions, Family, SearchOptions, construct, search};
pub use count::{Census, CountOptions, count};
pub use destination::Destination;
pub use jobs::{Jobs, Merged, MergedWinner, SplitOptions, WinnerJobs, Worked};
// Their first names. Everywhere else, `search` is the annealing.
pub use jobs::{MergedWinner as MergedSearch, WinnerJobs as SearchJobs};
pub use kernel::check::penult::Status;
pub use kernel::claim::{Question, Setting};
pub use kernel::error::Error;
pub use kernel::game::{
    Board, Game, Mirror, Outcome, Play, Player, Position, Rules, Side, Symmetry,
};
pub use kernel::theorem::Verdict;
pub use kernel::words::visible;
pub use leftovers::abandon_work;
pub use notation::position::{Notation, ReadOptions};
pub use notation::question::TokenRange;
pub use notation::source::read_text;
pub use notation::steps::ProofFormat;
pub use options::{Event, Observer, Options};
pub use play::{Advice, Basis, Duel, Solution, SolveOptions, solve};
pub use prove::{Export, ListOptions, MirrorOptions, SolverAnswer, Topic};
pub use prove::{export, import, import_model, import_proof, list, mirror, prove};
pub use render::{Explanation, Forks, Picture, PictureFormat, Reply, check};
pub use render::{Table, TableFormat, TableLayout};
pub use report::{BoundReport, Group, Listing, MirrorReport, ProofSummary, Report};
pub use report::{StrategyReport, Verified, verify};
pub use solver::{Solver, SolverCommand};
pub use stop::Stop;
pub use store::{unpack, unpack_files};

//! `penult check`

use std::path::PathBuf;

use anyhow::Result;
use penult::{Game, Position, Status};

use super::input::text_or_file;
use super::output::{Exit, print};

/// Say whether a position is terminal, an ult, a penult or open, and why
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  penult check tak '..../.#.#/#.#./#.#.'
  penult check dnb '##/#.#/../#.#/##'
  penult check tak position.txt")]
pub struct Args {
    /// The game: tak, tic or dnb
    game: Game,

    /// Rows of # and . from the top, joined by /; or a file; or - for standard input
    position: PathBuf,

    /// Take POSITION as a file, even if it looks like a position
    #[arg(long)]
    file: bool,
}

pub fn run(args: &Args, json: bool) -> Result<Exit> {
    let position = text_or_file(&args.position, args.file, "position", |text| {
        Position::parse(args.game, text)
    })?;
    let explanation = penult::check(&position);
    print(&explanation, "", &[], json)?;
    Ok(if explanation.status() == Status::Penult { Exit::Done } else { Exit::Negative })
}

//! `penult construct`

use std::path::PathBuf;

use anyhow::Result;
use penult::{Board, ConstructOptions, Family, Rules};

use super::args::RunArgs;
use super::output::{Exit, print_found};

/// Build a checked Tak penult by a rule, on boards up to 1000×1000. It proves no minimum
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  penult construct tak 13
  penult construct tak 20 --family snake
  penult construct tak 9x40 --tokens 200
  penult construct tak 100 --out tak-100x100")]
pub struct Args {
    /// The game: tak
    game: Rules,

    /// The board: 7, or 5x7 for 5 rows and 7 columns
    size: String,

    /// Exactly this many tokens, from the spiral's up to the most that a penult has [default: the fewest]
    #[arg(long, value_name = "K")]
    tokens: Option<usize>,

    /// The penult of one family: spiral, snake or dense
    #[arg(long, value_name = "NAME")]
    family: Option<Family>,

    /// Add the result, as a witness, to the certificate in this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    #[command(flatten)]
    run: RunArgs,
}

pub fn run(args: &Args, json: bool) -> Result<Exit> {
    let board = Board::parse(args.game, &args.size)?;
    let mut wanted = ConstructOptions::default();
    (wanted.tokens, wanted.family, wanted.folder) = (args.tokens, args.family, args.out.clone());
    let (options, display) = args.run.start();
    let position = penult::construct(board, &wanted, &options)?;
    drop(display);

    print_found(board.into(), Some(position), args.out.as_deref(), json)?;
    Ok(Exit::DONE)
}

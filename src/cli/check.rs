//! `penult check`

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use penult::{Game, Position, Status};

use super::output::{Exit, print};

const MAX_FILE_BYTES: usize = 1 << 20;

/// Say whether a position is terminal, an ult, a penult or open, and why
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  penult check tak '..../.#.#/#.#./#.#.'
  penult check tak position.txt")]
pub struct Args {
    /// The game: tak
    game: Game,

    /// Rows of # and . from the top, joined by /; or a file; or - for standard input
    position: PathBuf,

    /// Take POSITION as a file, even if it looks like a position
    #[arg(long)]
    file: bool,
}

pub fn run(args: &Args, json: bool) -> Result<Exit> {
    let explanation = penult::check(&args.read_position()?);
    print(&explanation, "", &[], json)?;
    Ok(if explanation.status() == Status::Penult { Exit::Done } else { Exit::Negative })
}

impl Args {
    fn read_position(&self) -> Result<Position> {
        let (path, text) = (&self.position, self.position.to_string_lossy());
        let from = |source: &mut dyn Read| -> Result<Position> {
            Ok(Position::parse(self.game, &read_text(source)?)?)
        };
        let from_file = || from(&mut File::open(path)?);
        if !self.file && path == Path::new("-") {
            return from(&mut io::stdin()).context("cannot read a position from standard input");
        }
        let is_canonical = text.chars().all(|symbol| "#./".contains(symbol));
        if self.file || (!is_canonical && path.exists()) {
            return from_file()
                .with_context(|| format!("cannot read a position from {}", path.display()));
        }
        match Position::parse(self.game, &text) {
            Err(error) if !is_canonical => {
                bail!("{text:?} is neither a file nor a position: {error}")
            }
            parsed => Ok(parsed?),
        }
    }
}

/// UTF-8, or the UTF-16 that Windows marks with a byte-order mark.
fn read_text(source: &mut dyn Read) -> Result<String> {
    let mut bytes = Vec::new();
    source.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() <= MAX_FILE_BYTES, "it is larger than the limit of 1 MiB");
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
    ensure!(!is_malformed, "it is not text in UTF-8 or UTF-16");
    Ok(text.into_owned())
}

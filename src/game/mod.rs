//! Boards, positions and their symmetries. Nothing here knows of SAT.

mod board;
mod position;
mod symmetry;

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

pub use board::Board;
pub(crate) use board::Site;
pub use position::Position;
pub(crate) use symmetry::Symmetry;

use crate::Error;

/// A game in which two players place identical tokens until one completes a winning set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Game {
    /// Impartial Tak. A winning set is a *road*: an orthogonal path that joins opposite sides.
    Tak,
}

impl Game {
    /// The name that commands and certificates use.
    #[must_use]
    pub fn name(self) -> &'static str {
        match self {
            Self::Tak => "tak",
        }
    }
}

/// The name that prose uses.
impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Tak => "Tak",
        })
    }
}

impl FromStr for Game {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match text.to_lowercase().as_str() {
            "tak" => Ok(Self::Tak),
            _ => Err(Error::Input(format!("unknown game {text:?}: expected tak"))),
        }
    }
}

//! What a solver can be asked to settle.

use crate::kernel::{Error, Goal, Mirror, Position, Question, Result};

/// Something to settle, for [`Jobs`](crate::Jobs) or an [`Export`](crate::Export).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Topic {
    /// Which of the question's token counts have a penult, as for [`prove`](crate::prove()).
    Spectrum(Question),
    /// One penult of each class, as for [`list`](crate::list()).
    List(Question),
    /// Whether the strategy wins, as for [`mirror`](crate::mirror()).
    Mirror(Mirror),
    /// Who wins the position, as for [`solve`](crate::solve()) with `winner_only`. That has no certificate.
    Winner(Position),
}

impl Topic {
    /// A name for a file or folder, such as `tak-7x7-exactly-21-list` or `tak-8x8-mirror-axis`.
    #[must_use]
    pub fn file_stem(&self) -> String {
        match self {
            Self::Spectrum(question) => question.file_stem(),
            Self::List(question) => format!("{}-list", question.file_stem()),
            Self::Mirror(mirror) => {
                let board = Question::spectrum(mirror.position().board());
                format!("{}-mirror-{}", board.file_stem(), mirror.symmetry())
            }
            Self::Winner(start) => {
                format!("{}-winner", Question::spectrum(start.board()).file_stem())
            }
        }
    }

    /// What is looked for before anything is known.
    pub(crate) fn goal(&self) -> Result<Goal> {
        match self {
            Self::Spectrum(question) => Ok(Goal::Penult(question.clone())),
            Self::List(question) => Ok(Goal::Unlisted(question.for_classes(), [].into())),
            Self::Mirror(mirror) => Ok(Goal::Defeat(mirror.clone())),
            Self::Winner(_) => {
                Err(Error::Input("who wins is found by search, and has no formula".into()))
            }
        }
    }
}

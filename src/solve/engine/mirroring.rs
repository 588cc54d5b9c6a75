//! Symmetry as the search uses it: to try the mirror move first, and to see when mirroring wins.

use crate::analysis::bits::{Sites, members};

/// A rotation or reflection of the board, as far as it concerns the sites in play.
#[derive(Clone)]
pub(in crate::solve) struct Permutation {
    /// For each site, its image as a set. That is empty if the image is not in play.
    pub images: [Sites; 64],
    /// The images of the tokens at the start that are still empty.
    pub debt: Sites,
}

impl Permutation {
    pub(in crate::solve) fn image(&self, set: Sites) -> Sites {
        members(set).fold(0, |image, site| image | self.images[site])
    }

    /// The moves that would make the position symmetric, unless one of them was never safe.
    /// The permutation must be its own inverse.
    pub(super) fn owed(&self, played: Sites) -> Option<Sites> {
        let with_image =
            |owed, site: usize| (self.images[site] != 0).then(|| owed | self.images[site]);
        Some(members(played & !self.debt).try_fold(self.debt, with_image)? & !played)
    }

    /// Whether answering each move with its image wins a game whose forbidden sets this preserves.
    /// It must fix none of the game's sites.
    ///
    /// An answer can complete only a set that holds the move too. Then that set and its image are on
    /// the board but for the answer, and this is a safe position only if the answer lies in every
    /// forbidden set among their sites.
    pub(super) fn wins(&self, sets: &[Sites]) -> bool {
        sets.iter().all(|&set| {
            let image = self.image(set);
            let mut within = sets.iter().filter(|&&other| other & !(set | image) == 0);
            let mut answers = set & image;
            answers == 0
                || within.any(|other| {
                    answers &= other;
                    answers == 0
                })
        })
    }
}

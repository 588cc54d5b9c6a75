//! Between positions and the search, which sees only bits.

use itertools::Itertools;

use super::engine::{Permutation, Puzzle, minimal};
use crate::analysis::bits::{Sites, members};
use crate::analysis::open_sets::{OpenSet, open_sets};
use crate::kernel::{Content, Play, Position, Site, Symmetry, safe_moves};

/// A symmetry that is further off than this many moves is unlikely to come about.
const MAX_DEBT: u32 = 8;

/// A safe position with its safe moves, which are the only sites that its game will ever use.
pub(super) struct Arena {
    pub position: Position,
    pub sites: Vec<Site>,
    pub puzzle: Puzzle,
}

impl Arena {
    /// Fails with the reason why the position is beyond the search.
    pub(super) fn new(position: &Position) -> Result<Self, &'static str> {
        let sites = safe_moves(position);
        if sites.len() > 64 {
            return Err("it has more than 64 safe moves");
        }
        let ways =
            open_sets(position, Content::Token, &sites).ok_or("it has too many possible roads")?;
        let all = (0..sites.len()).fold(0, |all, index| all | 1 << index);
        let forbidden = minimal(if position.board().rules().play() == Play::Misere {
            ways.into_iter().filter(|way| !way.has_outsider).map(|way| way.sites).collect()
        } else {
            ways.into_iter().flat_map(OpenSet::threats).collect()
        });
        let puzzle = Puzzle { sites: all, forbidden, mirrors: Vec::new() };
        let mut arena = Self { position: position.clone(), sites, puzzle };
        let involutions =
            Symmetry::of(position.board()).iter().filter(|symmetry| symmetry.is_own_inverse());
        arena.puzzle.mirrors = involutions.filter_map(|&symmetry| arena.mirror(symmetry)).collect();
        Ok(arena)
    }

    /// The empty set if the site is not in play.
    pub(super) fn bit(&self, site: Site) -> Sites {
        self.sites.binary_search(&site).map_or(0, |index| 1 << index)
    }

    pub(super) fn after(&self, played: Sites) -> Position {
        self.position.after(&members(played).map(|index| self.sites[index]).collect_vec())
    }

    /// The symmetries that preserve the position.
    pub(super) fn symmetries(&self) -> Vec<Permutation> {
        let symmetries = Symmetry::of(self.position.board()).iter();
        let preserving =
            symmetries.filter(|&&symmetry| self.position.image(symmetry) == self.position);
        preserving.filter_map(|&symmetry| self.permutation(symmetry)).collect()
    }

    /// Nothing if the image of a token can never be played.
    fn permutation(&self, symmetry: Symmetry) -> Option<Permutation> {
        let image = |site| symmetry.image(self.position.board(), site);
        let mirrored = self.position.image(symmetry);
        let owed = self.position.empty_sites().filter(|&site| mirrored.has_token(site));
        let debt =
            owed.map(|site| Some(self.bit(site)).filter(|&bit| bit != 0)).sum::<Option<Sites>>()?;
        let images = std::array::from_fn(|index| {
            self.sites.get(index).map_or(0, |&site| self.bit(image(site)))
        });
        Some(Permutation { images, debt })
    }

    /// Mirroring can start only once the sites that are their own images are taken.
    fn mirror(&self, symmetry: Symmetry) -> Option<Permutation> {
        let mut mirror = self.permutation(symmetry)?;
        let fixed: Sites = (0..64).map(|index| mirror.images[index] & 1 << index).sum();
        mirror.debt |= fixed;
        (fixed.count_ones() <= 1 && mirror.debt.count_ones() <= MAX_DEBT).then_some(mirror)
    }
}

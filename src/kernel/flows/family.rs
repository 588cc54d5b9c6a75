//! One case on infinitely many square boards, and the check that one file of flows serves them all.

use std::io::{self, Read};
use std::ops::Range;

use super::bands::Bands;
use super::case::Case;
use super::census::{Census, STEP};
use super::check::least_charges;
use crate::kernel::bound::window::{Lists, MIN_SIDE};
use crate::kernel::game::{Board, Game};
use crate::kernel::logic::cnf::Lit;
use crate::kernel::watch::Watch;

/// Every larger side is one of these, plus a multiple of the step.
pub(super) const FIRST_SIDES: Range<usize> = MIN_SIDE..MIN_SIDE + STEP;

pub(crate) const WIDEST_GAP: usize = 40;

/// A penult with fewer than ⌊(n − 2)(n + 6)/3⌋ − `gap` tokens. It is in the case of `first`, on the board of that or on
/// one whose side is greater by a multiple of 6.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Family {
    pub gap: usize,
    /// Its count of tokens is not used.
    pub first: Case,
}

impl Family {
    /// They leave out no penult on a square board from 10×10 on, if the lists are complete. Their gaps are 0.
    pub(crate) fn all(lists: &Lists) -> impl Iterator<Item = Self> {
        let board = |side| Board::new(Game::Tak, side, side).expect("it is small");
        let cases = FIRST_SIDES.flat_map(move |side| Case::all(board(side), 0, lists));
        cases.map(|first| Self { gap: 0, first })
    }

    pub(crate) fn side(&self) -> usize {
        self.first.board().rows()
    }

    /// Otherwise it says why the flows do not refute it. The variable 1 says that each row of grid windows has a level one.
    pub(crate) fn refute(
        &self,
        cube: &[Lit],
        file: impl Read,
        watch: &dyn Watch,
    ) -> io::Result<()> {
        let bands = match cube.iter().map(|lit| lit.to_dimacs()).collect::<Vec<_>>()[..] {
            [] => None,
            [1] => Some(Bands::Rows),
            [-1] => Some(Bands::Columns),
            _ => return Err(io::Error::other("a family can be split only on the variable 1")),
        };
        let census = Census::new(self.side(), bands);
        match census.gap(&least_charges(&self.first, &census.kinds, file, watch)?) {
            Some(gap) if i64::try_from(self.gap).is_ok_and(|claimed| gap <= claimed) => Ok(()),
            Some(gap) => Err(io::Error::other(format!("its flows leave a gap of {gap} tokens"))),
            None => Err(io::Error::other("its flows fall behind as the board grows")),
        }
    }
}

//! Sets of cells as bits, in a fixed number of words.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, BitXor, Not};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Bitboard<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Bitboard<WORDS> {
    pub(super) const EMPTY: Self = Self([0; WORDS]);

    pub(super) fn has(self, bit: usize) -> bool {
        self.0[bit / 64] >> (bit % 64) & 1 == 1
    }

    pub(super) fn flipped(mut self, bit: usize) -> Self {
        self.0[bit / 64] ^= 1 << (bit % 64);
        self
    }

    pub(super) fn count(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Moves each bit up by 1 to 63 places.
    #[inline]
    pub(super) fn up(self, places: usize) -> Self {
        Self(from_fn(|i| {
            self.0[i] << (places % 64)
                | if i > 0 { self.0[i - 1] >> (places.wrapping_neg() % 64) } else { 0 }
        }))
    }

    /// Moves each bit down by 1 to 63 places.
    #[inline]
    pub(super) fn down(self, places: usize) -> Self {
        Self(from_fn(|i| {
            self.0[i] >> (places % 64)
                | if i + 1 < WORDS { self.0[i + 1] << (places.wrapping_neg() % 64) } else { 0 }
        }))
    }
}

macro_rules! word_by_word {
    ($($operator:ident :: $method:ident),+) => {$(
        impl<const WORDS: usize> $operator for Bitboard<WORDS> {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                Self(from_fn(|i| self.0[i].$method(other.0[i])))
            }
        }
    )+};
}

word_by_word!(BitAnd::bitand, BitOr::bitor, BitXor::bitxor);

impl<const WORDS: usize> Not for Bitboard<WORDS> {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0.map(Not::not))
    }
}

/// The instance of a function whose bitboards are just wide enough for the board.
macro_rules! sized_for {
    ($board:expr, $($function:ident)::+) => {
        match $board.site_count().div_ceil(64) {
            1 => $($function)::+::<1>,
            2 => $($function)::+::<2>,
            3 => $($function)::+::<3>,
            4 => $($function)::+::<4>,
            5..=6 => $($function)::+::<6>,
            7..=8 => $($function)::+::<8>,
            _ => $($function)::+::<16>,
        }
    };
}

pub(super) use sized_for;

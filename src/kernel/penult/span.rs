//! Ranges of token counts.

use std::fmt;
use std::ops::RangeInclusive;

use itertools::Itertools;
use serde::Serialize;

use crate::kernel::game::Board;

/// The token counts from `min` to `max`, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub(crate) struct Span {
    pub min: usize,
    pub max: usize,
}

impl Span {
    pub(crate) fn exactly(count: usize) -> Self {
        Self { min: count, max: count }
    }

    /// The maximal runs of consecutive numbers among `counts`.
    pub(crate) fn runs(counts: impl IntoIterator<Item = usize>) -> Vec<Self> {
        Self::merged(counts.into_iter().map(Self::exactly)).collect()
    }

    /// The same counts in as few spans as possible, ascending.
    pub(crate) fn merged(spans: impl IntoIterator<Item = Self>) -> impl Iterator<Item = Self> {
        let join = |a: Self, b: Self| {
            if b.min <= a.max + 1 { Ok(Self { max: a.max.max(b.max), ..a }) } else { Err((a, b)) }
        };
        spans.into_iter().sorted().coalesce(join)
    }

    pub(crate) fn counts(self) -> RangeInclusive<usize> {
        self.min..=self.max
    }

    pub(crate) fn fits(self, board: Board) -> bool {
        self.min <= self.max && self.max <= board.site_count()
    }

    /// In words, such as `at most 27`; or nothing if it allows every count up to `sites`.
    pub(crate) fn limits(self, sites: usize) -> Option<String> {
        let Self { min, max } = self;
        match (min == 0, max >= sites) {
            (true, true) => None,
            _ if min == max => Some(format!("exactly {min}")),
            (true, false) => Some(format!("at most {max}")),
            (false, true) => Some(format!("at least {min}")),
            (false, false) => Some(format!("{min} to {max}")),
        }
    }
}

/// As `--tokens` takes it.
impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { min, max } = self;
        f.pad(&if min == max { min.to_string() } else { format!("{min}..{max}") })
    }
}

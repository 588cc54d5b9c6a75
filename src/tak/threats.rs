//! The safe moves of a Tak position, all at once, by flood fill.

use super::bitboard::Bitboard;
use crate::kernel::{Board, Game};

pub(crate) fn can_anneal(board: Board) -> bool {
    board.rules().is(Game::Tak)
}

pub(super) struct Geometry<const WORDS: usize> {
    cols: usize,
    all: Bitboard<WORDS>,
    top: Bitboard<WORDS>,
    bottom: Bitboard<WORDS>,
    left: Bitboard<WORDS>,
    right: Bitboard<WORDS>,
    /// Whether only the roads from left to right count.
    pub is_channel: bool,
}

impl<const WORDS: usize> Geometry<WORDS> {
    pub(super) fn new(board: Board) -> Self {
        let cells = |keep: &dyn Fn((usize, usize)) -> bool| {
            board
                .sites()
                .filter(|&site| keep(board.row_col(site)))
                .fold(Bitboard::EMPTY, |set, site| set.flipped(site.index()))
        };
        Self {
            cols: board.cols(),
            all: cells(&|_| true),
            top: cells(&|(row, _)| row == 0),
            bottom: cells(&|(row, _)| row + 1 == board.rows()),
            left: cells(&|(_, col)| col == 0),
            right: cells(&|(_, col)| col + 1 == board.cols()),
            is_channel: false,
        }
    }

    /// The moves after which no reply wins; nothing if the position is itself not safe.
    pub(super) fn safe_moves(&self, tokens: Bitboard<WORDS>) -> Option<Bitboard<WORDS>> {
        let mut moves = self.all & !tokens;
        let directions = [(self.top, self.bottom), (self.left, self.right)];
        for &(side, opposite) in &directions[usize::from(self.is_channel)..] {
            // The cells at which a path from each side arrives without a gap, then with one gap.
            let (near, far) = (self.flood(tokens, side), self.flood(tokens, opposite));
            if near & far != Bitboard::EMPTY {
                return None;
            }
            let one_gap = |reached| self.flood(tokens, reached | self.beside(reached));
            moves = moves & !(near & one_gap(far)) & !(far & one_gap(near));
        }
        Some(moves)
    }

    /// The seeds, and every cell next to a token that is joined to one.
    #[inline]
    fn flood(&self, tokens: Bitboard<WORDS>, seeds: Bitboard<WORDS>) -> Bitboard<WORDS> {
        let (mut reached, mut joined) = (seeds, Bitboard::EMPTY);
        while reached & tokens != joined {
            joined = reached & tokens;
            reached = reached | self.beside(joined);
        }
        reached
    }

    #[inline]
    fn beside(&self, cells: Bitboard<WORDS>) -> Bitboard<WORDS> {
        (cells.up(self.cols)
            | cells.down(self.cols)
            | (cells & !self.right).up(1)
            | (cells & !self.left).down(1))
            & self.all
    }
}

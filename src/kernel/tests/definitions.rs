//! The notions of `encodings/tak-lemmas.md`, computed from a position and not by a formula.

use std::collections::VecDeque;

use itertools::Itertools;

use crate::kernel::{Board, Position, Side, Site};

pub(crate) struct Survey<'a> {
    position: &'a Position,
    board: Board,
    /// For each side and each cell, the fewest gaps before the cell on a path from the side.
    before: [Vec<usize>; 4],
}

impl<'a> Survey<'a> {
    pub(crate) fn new(position: &'a Position) -> Self {
        let board = position.board();
        let before = Side::ALL.map(|side| {
            let mut before = vec![usize::MAX; board.site_count()];
            let mut queue: VecDeque<_> =
                board.sites().filter(|&site| side.has(board, site)).map(|site| (site, 0)).collect();
            while let Some((site, gaps)) = queue.pop_front() {
                if gaps < before[site.index()] {
                    before[site.index()] = gaps;
                    queue.extend(
                        board
                            .neighbours(site)
                            .map(|next| (next, gaps + usize::from(!position.has_token(site)))),
                    );
                }
            }
            before
        });
        Self { position, board, before }
    }

    pub(crate) fn gaps(&self, side: Side, site: Site) -> usize {
        self.before[side as usize][site.index()]
    }

    pub(crate) fn symbol(&self, site: Site) -> u8 {
        let is_along = |side: &Side| {
            side.has(self.board, site)
                && side.flanks().iter().map(|&flank| self.gaps(flank, site)).sum::<usize>() == 1
        };
        match self.position.has_token(site) {
            true if Side::ALL.iter().any(|&side| self.gaps(side, site) == 0) => b'#',
            true => b'+',
            false if Side::ALL.iter().any(is_along) => b'e',
            false => b'.',
        }
    }

    /// For a cell on a flank of `side`.
    pub(crate) fn mark(&self, site: Site, side: Side) -> u8 {
        let flank = side.flanks().into_iter().find(|flank| flank.has(self.board, site)).unwrap();
        let rank = |cell| match self.gaps(side, cell) {
            0 => 3 + u8::from(self.gaps(flank.opposite(), cell) > 1),
            1 => 1 + u8::from(self.gaps(flank.opposite(), cell) > 1),
            _ => 0,
        };
        b'0' + flank
            .cells_from(self.board, side)
            .into_iter()
            .skip_while(|&cell| cell != site)
            .map(rank)
            .max()
            .unwrap()
    }

    /// With the good crossings of the bound.
    pub(crate) fn class(&self, side: Side) -> u8 {
        let board = self.board;
        let class = |leak: Site| {
            let mut group =
                board.neighbours(leak).filter(|&cell| !side.has(board, cell)).collect_vec();
            if !self.position.has_token(group[0]) {
                return 2;
            }
            while let Some(more) = group
                .iter()
                .flat_map(|&cell| board.neighbours(cell))
                .find(|cell| self.position.has_token(*cell) && !group.contains(cell))
            {
                group.push(more);
            }
            let is_inside = |&cell: &Site| {
                (1..=2).contains(&side.distance(board, cell))
                    && side.flanks().iter().all(|flank| flank.distance(board, cell) >= 2)
            };
            let width =
                group.iter().map(|&cell| side.flanks()[0].distance(board, cell)).unique().count();
            1 + u8::from(group.iter().all(is_inside) && width <= 2)
        };
        let leaks =
            board.sites().filter(|&site| side.has(board, site) && self.symbol(site) == b'.');
        leaks.map(class).max().unwrap_or(0)
    }
}

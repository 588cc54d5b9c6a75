//! For tests: the games by exhaustion, on bitboards. It shares no logic with the checkers or the encoder.

use std::collections::BTreeSet;

use itertools::{Itertools, iproduct};

use crate::kernel::game::{Board, Content, Game, Position, Site, Symmetry, text};
use crate::kernel::penult::Setting;

/// Bit i stands for site i.
pub(crate) type Bits = u32;

pub(crate) const GAMES: [Game; 3] = [Game::Tak, Game::Tic, Game::Dnb];

/// The boards of every game that have at most this many sites.
pub(crate) fn boards_up_to(sites: usize) -> impl Iterator<Item = Board> {
    let boards = iproduct!(GAMES, 1..=sites, 1..=sites)
        .map(|(game, rows, cols)| Board::new(game, rows, cols).unwrap());
    boards.filter(move |board| board.site_count() <= sites)
}

pub(crate) fn position(board: Board, bits: Bits) -> Position {
    Position::from_fn(board, |site| bits >> site.index() & 1 == 1)
}

pub(crate) fn bits(board: Board, has_token: impl Fn(Site) -> bool) -> Bits {
    board.sites().filter(|&site| has_token(site)).map(|site| 1 << site.index()).sum()
}

pub(crate) fn image(board: Board, symmetry: Symmetry, set: Bits) -> Bits {
    bits(board, |site| set >> symmetry.image(board, site).index() & 1 == 1)
}

/// For each position, the least of its images under the setting's symmetries.
pub(crate) fn classes(setting: &Setting, positions: &BTreeSet<Bits>) -> BTreeSet<Bits> {
    let symmetries = setting.symmetries();
    let class = |&set: &Bits| {
        symmetries
            .iter()
            .map(|&symmetry| image(setting.board(), symmetry, set))
            .fold(set, Bits::min)
    };
    positions.iter().map(class).collect()
}

/// The positions that meet the setting's constraints.
pub(crate) fn admitted(
    setting: &Setting,
    positions: impl IntoIterator<Item = Bits>,
) -> BTreeSet<Bits> {
    let board = setting.board();
    let [empty, token] = [false, true]
        .map(|value| bits(board, |site| setting.fixed(site) == Some(Content::token_if(value))));
    let is_invariant =
        |set| setting.invariants().iter().all(|&symmetry| image(board, symmetry, set) == set);
    positions
        .into_iter()
        .filter(|&set| set & empty == 0 && set & token == token && is_invariant(set))
        .collect()
}

/// Seeded constraints. Most patterns are lopsided; some keep one symmetry, and some are absent.
pub(crate) fn random_setting(rng: &mut fastrand::Rng, board: Board) -> Setting {
    let mut symbols = vec!['?'; board.site_count()];
    let kept = rng.choice(Symmetry::of(board)).filter(|_| rng.u8(..3) == 0);
    let pinned = rng.usize(..4);
    for site in rng.choose_multiple(board.sites(), pinned) {
        let symbol = if rng.bool() { '#' } else { '.' };
        for site in kept.map(|symmetry| symmetry.image(board, site)).into_iter().chain([site]) {
            symbols[site.index()] = symbol;
        }
    }
    let setting = Setting::from(board)
        .with_canonical_pattern(&text::write(board, |site| symbols[site.index()]))
        .unwrap();
    let count = [0, 0, 0, 1, 1, 2, 3][rng.usize(..7)];
    setting
        .with_invariants(&rng.choose_multiple(Symmetry::of(board).iter().copied(), count))
        .unwrap()
}

/// For each position of a board, whether it is terminal and whether it is an ult.
pub(crate) struct Table {
    sites: usize,
    pub terminal: Vec<bool>,
    pub ult: Vec<bool>,
}

impl Table {
    pub(crate) fn new(board: Board) -> Self {
        let (sites, rows, cols) = (board.site_count(), board.rows(), board.cols());
        let line = |start: usize, step: usize, length: usize| -> Bits {
            (0..length).map(|i| 1 << (start + i * step)).sum()
        };
        let mut sets = match board.game() {
            Game::Other => panic!("`tests/product/games/` has the others"),
            Game::Tak => Vec::new(),
            Game::Tic => (0..rows)
                .map(|row| line(row * cols, 1, cols))
                .chain((0..cols).map(|col| line(col, cols, rows)))
                .collect(),
            // A box's top and bottom lie one row of each kind apart, and its sides follow each other.
            Game::Dnb => iproduct!(0..rows - 1, 0..cols - 1)
                .map(|(row, col)| row * (2 * cols - 1) + col)
                .map(|top| line(top, 2 * cols - 1, 2) | line(top + cols - 1, 1, 2))
                .collect_vec(),
        };
        sets.push(line(0, 1, sites));
        let mut terminal: Vec<bool> =
            (0..1 << sites).map(|set: Bits| sets.iter().any(|&won| won & !set == 0)).collect();
        if board.game() == Game::Tak {
            let (top, left) = (line(0, 1, cols), line(0, cols, rows));
            let (bottom, right) = (top << (sites - cols), left << (cols - 1));
            let flood = |set: Bits, side: Bits| {
                let grow = |wet: Bits| {
                    set & (wet
                        | wet << cols
                        | wet >> cols
                        | (wet & !right) << 1
                        | (wet & !left) >> 1)
                };
                std::iter::successors(Some(set & side), |&wet| {
                    Some(grow(wet)).filter(|&more| more != wet)
                })
                .last()
                .unwrap()
            };
            terminal = (0..1 << sites)
                .map(|set| flood(set, top) & bottom != 0 || flood(set, left) & right != 0)
                .collect();
        }
        let is_ult =
            |set: usize| !terminal[set] && (0..sites).any(|site| terminal[set | 1 << site]);
        let ult = (0..terminal.len()).map(is_ult).collect();
        Self { sites, terminal, ult }
    }

    pub(crate) fn penults(&self) -> BTreeSet<Bits> {
        let is_penult = |&set: &Bits| {
            let set = set as usize;
            !self.terminal[set]
                && (0..self.sites).all(|site| set >> site & 1 == 1 || self.ult[set | 1 << site])
        };
        (0..1 << self.sites).filter(is_penult).collect()
    }
}

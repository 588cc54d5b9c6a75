//! A penult for each token count from the double spiral up to the densest.
//!
//! The rules are for boards that are at least as tall as wide. Any other is transposed.

use super::channel::{Channels, EVERY_COUNT_FROM, OPEN_FROM, dense, frame, framing};
use super::grid::{Core, Grid};
use super::threats::can_anneal;
use super::tune::{Kind, Tuning};
use crate::kernel::{Board, Position, Span};
use crate::runtime::stop::Stop;

/// The smallest penults of the boards that are too narrow for a spiral, or where one has more tokens.
/// `docs/constructions.md` has the command that finds them.
pub(super) const NARROW: [Core; 6] = [
    ("../..", 0),
    ("#../..#/.#.", 0),
    ("##../..#./..#./##..", 0),
    ("##.#./.#.#./...#./#..../#.#.#", 0),
    ("#.##./.#.#./.#.#./.#.#./.##.#/#....", 2),
    ("####..#/...##../#.#.#../.#..#../.#..#../.#..#../.##...#/.###.##", 4),
];

/// The narrowest board that has a spiral.
const FRAMED_FROM: usize = 6;

/// Up to this width, the smallest penults have the counts that a formula gives for rectangles.
const FORMULA_UP_TO: usize = 8;

/// The token counts that the families give on a board.
pub(crate) struct Range {
    board: Board,
    smallest: Grid,
}

impl Range {
    /// Nothing unless the game is Tak, and has a penult: on a single line, every move wins.
    pub(crate) fn of(board: Board) -> Option<Self> {
        let (height, width) = (board.rows().max(board.cols()), board.rows().min(board.cols()));
        let narrow = NARROW.into_iter().filter_map(|core| Grid::of_core(core, height));
        let open = (width >= OPEN_FROM).then(|| Channels::new(height, width).sparsest());
        let framed =
            (width >= FRAMED_FROM).then(|| frame(Channels::new(height - 5, width - 4).sparsest()));
        let all = narrow.filter(|grid| grid.width() == width).chain(open).chain(framed);
        Some(Self { board, smallest: all.max_by_key(Grid::empties).filter(|_| can_anneal(board))? })
    }

    pub(crate) fn tokens(&self) -> Span {
        let sites = self.board.site_count();
        Span { min: sites - self.smallest.empties(), max: sites - 2 * self.smallest.height() }
    }

    /// Whether the smallest has the count of the formula for L.
    pub(crate) fn starts_at_formula(&self) -> bool {
        self.smallest.width() == self.smallest.height() || self.smallest.width() <= FORMULA_UP_TO
    }

    pub(crate) fn smallest(&self) -> Position {
        self.on_board(&self.smallest)
    }

    /// The count must lie in [`Self::tokens`]. Nothing if `rounds` of tuning fail, or are stopped.
    pub(crate) fn with_tokens(&self, tokens: usize, rounds: u32, stop: &Stop) -> Option<Position> {
        let (height, width) = (self.smallest.height(), self.smallest.width());
        let (empties, tuning) = (height * width - tokens, Tuning { rounds, stop });
        let open = (width >= EVERY_COUNT_FROM).then(|| Channels::new(height, width));
        let grid = match open {
            _ if tokens == self.tokens().min => self.smallest.clone(),
            _ if tokens == self.tokens().max => dense(height, width),
            Some(open) if empties <= open.most_empties() => open.with_empties(empties, tuning)?,
            _ if width >= EVERY_COUNT_FROM + 4 => {
                let inner = empties.checked_sub(framing(height, width))?;
                frame(Channels::new(height - 5, width - 4).with_empties(inner, tuning)?)
            }
            _ => tuning.reach(
                Kind::Penult,
                [self.smallest.clone(), dense(height, width)],
                empties,
            )?,
        };
        Some(self.on_board(&grid))
    }

    fn on_board(&self, grid: &Grid) -> Position {
        if grid.height() == self.board.rows() {
            grid.position()
        } else {
            grid.transposed().position()
        }
    }
}

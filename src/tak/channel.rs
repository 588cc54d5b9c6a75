//! Channels, from which the families are built. `docs/constructions.md` has the pictures and the proofs.
//!
//! A *channel* has the top row `#…#..` and the bottom row `..#…#`. Each path from left to right has two
//! gaps or more, and each empty cell lies on one with two. It is *open* if the cell below the top right
//! corner and the cell above the bottom left corner are empty. It is then a penult.

use super::grid::{Core, Grid, row};
use super::tune::{Kind, Tuning};

/// The centres of the spirals, for the widths from 2. Those from 5 on are open.
/// `docs/constructions.md` has the command that finds them.
pub(super) const CORES: [Core; 7] = [
    ("..", 0),
    ("#../..#", 0),
    ("##../#..#/..##", 1),
    ("###../#..#./.#..#/..###", 0),
    ("####../#..#../.#..#./..#..#/..####", 0),
    ("#####../#..##../.#..#../..#..#./..##..#/..#####", 0),
    ("######../#...##../.#.#.#../..#..#../..#.#.#./..##...#/..######", 3),
];

pub(super) const OPEN_FROM: usize = 5;

/// From this width on, an open channel can have any number of empty cells in its range.
pub(super) const EVERY_COUNT_FROM: usize = 9;

/// One more turn of the spiral: three more lines on every side. The result is open.
fn wrap(inner: Grid) -> Grid {
    let width = inner.width() + 6;
    let above = [
        row("", b'#', "..", width),
        row("#", b'.', "##..", width),
        row(".#", b'.', "#.#..", width),
    ];
    let below = above.iter().rev().map(|row| row.iter().rev().copied().collect()).collect();
    inner.within(above, [b"..#", b"#.."], below)
}

/// The empty cells that [`wrap`] adds, by the size of its result.
fn wrapping(height: usize, width: usize) -> usize {
    4 * (height + width) - 32
}

/// One more row and column of an open channel, with only two more empty cells.
fn extend(Grid(mut rows): Grid) -> Grid {
    let width = rows[0].len() + 1;
    rows[0] = row("", b'#', ".#.", width);
    rows[1..].iter_mut().for_each(|row| row.push(b'#'));
    rows.insert(0, row("", b'#', "..", width));
    Grid(rows)
}

/// The last turn of the spiral, which makes any channel a penult: five more rows and four more columns.
pub(super) fn frame(inner: Grid) -> Grid {
    let width = inner.width() + 4;
    let above =
        [row("", b'#', "..", width), row("", b'.', "##..", width), row("", b'.', "#.#..", width)];
    let below = vec![row("#.#", b'.', "#.", width), row("##", b'.', "#", width)];
    inner.within(above, [b"#", b"#.."], below)
}

/// The empty cells that [`frame`] adds, by the size of its result.
pub(super) fn framing(height: usize, width: usize) -> usize {
    2 * height + 4 * width - 18
}

/// The open channel with the fewest empty cells: two in each row, or in each column if those are more.
pub(super) fn dense(height: usize, width: usize) -> Grid {
    let side = height.min(width);
    let square = (2..side).fold(Grid(vec![b"..".into(); 2]), |grid, _| extend(grid));
    let middle = side / 2..side / 2 + 1;
    let wide = square.transposed().repeating(middle.clone(), width - side).transposed();
    wide.repeating(middle, height - side)
}

/// The channels of one size, which may have one row fewer than columns, but not two.
pub(super) struct Channels {
    /// The height, plus one, less the width. Neither [`wrap`] nor [`extend`] changes it.
    slack: usize,
    /// For each width up to their own, the most empty cells that the rules give.
    most: Vec<usize>,
}

impl Channels {
    pub(super) fn new(height: usize, width: usize) -> Self {
        let mut channels = Self { slack: height + 1 - width, most: vec![0; 2] };
        for width in 2..=width {
            let most = &channels.most;
            let built = match channels.core(width) {
                Some(core) => core.empties(),
                None => most[width - 6] + wrapping(channels.height(width), width),
            };
            let extended = if width > OPEN_FROM { most[width - 1] + 2 } else { 0 };
            channels.most.push(built.max(extended));
        }
        channels
    }

    fn height(&self, width: usize) -> usize {
        width + self.slack - 1
    }

    fn core(&self, width: usize) -> Option<Grid> {
        Grid::of_core(*CORES.get(width - 2)?, self.height(width))
    }

    pub(super) fn most_empties(&self) -> usize {
        self.most[self.most.len() - 1]
    }

    pub(super) fn sparsest(&self) -> Grid {
        self.sparsest_of(self.most.len() - 1)
    }

    fn sparsest_of(&self, width: usize) -> Grid {
        match self.core(width) {
            Some(core) if core.empties() == self.most[width] => core,
            None if self.most[width - 6] + wrapping(self.height(width), width)
                == self.most[width] =>
            {
                wrap(self.sparsest_of(width - 6))
            }
            _ => extend(self.sparsest_of(width - 1)),
        }
    }

    /// An open one. The width must be [`EVERY_COUNT_FROM`] or more. Nothing if the tuning fails.
    pub(super) fn with_empties(&self, mut empties: usize, tuning: Tuning<'_>) -> Option<Grid> {
        let mut width = self.most.len() - 1;
        let mut steps: Vec<fn(Grid) -> Grid> = Vec::new();
        loop {
            if width > EVERY_COUNT_FROM && empties <= self.most[width - 1] + 2 {
                (empties, width) = (empties.checked_sub(2)?, width - 1);
                steps.push(extend);
            } else if width >= EVERY_COUNT_FROM + 6 {
                (empties, width) =
                    (empties.checked_sub(wrapping(self.height(width), width))?, width - 6);
                steps.push(wrap);
            } else {
                let starts = [self.sparsest_of(width), dense(self.height(width), width)];
                let centre = tuning.reach(Kind::OpenChannel, starts, empties)?;
                return Some(steps.into_iter().rfold(centre, |grid, step| step(grid)));
            }
        }
    }
}

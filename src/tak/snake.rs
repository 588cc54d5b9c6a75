//! Snakes: a chain of tokens that winds to and fro in stripes.
//!
//! The stripes lie three lines apart and are joined to two opposite sides in turn, so they take a
//! third of the cells. How they best meet the border depends on the size.

use fastrand::Rng;
use itertools::{Itertools, iproduct};

use super::bitboard::Bitboard;
use super::grid::Grid;
use super::walk::{Walker, pick};
use crate::kernel::{Board, Position, Site, Status, from_centre, status};
use crate::runtime::stop::Stop;

/// Two stripes with their moats.
const PERIOD: usize = 6;

/// A board with this side has a whole period between its two margins.
const SMALL: usize = 12;

#[derive(Clone, Copy)]
struct Shape {
    upright: bool,
    offset: usize,
    /// At either end, whether the stripes hang from a spine along the border, and if so whether that
    /// grows backwards.
    spines: [Option<bool>; 2],
    /// The lines that stay empty beside the first and the last stripe.
    margins: [usize; 2],
}

/// The cheapest of some random snakes. Their number varies too, so that weaker ones get their turn.
pub(super) fn good_start<const WORDS: usize>(
    walker: &Walker<WORDS>,
    rng: &mut Rng,
    stop: &Stop,
) -> Bitboard<WORDS> {
    let tries = 4 << pick(rng, &(0..7));
    let snakes = (0..tries).take_while(|_| !stop.is_raised()).map(|_| random_snake(walker, rng));
    snakes.min_by_key(|&snake| walker.cost(snake, 1)).unwrap_or(walker.start)
}

fn random_snake<const WORDS: usize>(walker: &Walker<WORDS>, rng: &mut Rng) -> Bitboard<WORDS> {
    let (upright, offset) = (rng.bool(), pick(rng, &(0..PERIOD)));
    let has_spines = [(); 2].map(|()| pick(rng, &(0..2)) == 1);
    let margins = [(); 2].map(|()| 2 * pick(rng, &(0..2)));
    let spines = has_spines.map(|has_spine| has_spine.then(|| rng.bool()));
    chain(walker, Shape { upright, offset, spines, margins })
}

/// The smallest snake that is a penult. It tries each shape on a small board, whose middle is then repeated.
pub(super) fn smallest(board: Board) -> Option<Position> {
    let upright = |height, width| {
        let lines = if width < SMALL + PERIOD { width } else { SMALL + width % PERIOD };
        let small = Board::new(board.game(), SMALL.min(height), lines).ok()?;
        let walker = Walker::<4>::new(&small.into())?;
        let (spines, margins) = ([None, Some(false), Some(true)], [0, 2]);
        let shapes = iproduct!(0..PERIOD, spines, spines, margins, margins).map(
            |(offset, near, far, before, after)| Shape {
                upright: true,
                offset,
                spines: [near, far],
                margins: [before, after],
            },
        );
        // What the chain leaves safe is filled in reading order, or from the centre outwards.
        let orders = [small.sites().collect(), from_centre(small)];
        let filled = iproduct!(shapes.map(|shape| chain(&walker, shape)), &orders)
            .map(|(chain, order)| walker.fill(chain, order.iter().map(|site| site.index())));
        let middle =
            |lines: usize, period: usize| lines.saturating_sub(period) / 2..lines.midpoint(period);
        let grown = |grid: &Grid, rows: usize, periods: usize| {
            let tall = grid.clone().repeating(middle(small.rows(), 1), rows);
            tall.transposed().repeating(middle(lines, PERIOD), periods).transposed()
        };
        let (rows, periods) = (height - small.rows(), (width - lines) / PERIOD);
        // The count is linear in the rows and in the periods that are added.
        let empties = |grid: &Grid| {
            let [[a, b], [c, d]] =
                [0, 1].map(|rows| [0, 1].map(|periods| grown(grid, rows, periods).empties()));
            a + rows * (c - a) + periods * (b - a) + rows * periods * (d + a - b - c)
        };
        let is_penult = |grid: &Grid| {
            status(&grown(grid, rows.min(4), periods.min(2)).position()) == Status::Penult
        };
        let grids = filled.map(|tokens| Grid::of(&walker.position(tokens)));
        grids.filter(is_penult).max_by_key(empties).map(|grid| grown(&grid, rows, periods))
    };
    let (rows, cols) = (board.rows(), board.cols());
    let level = (rows != cols).then(|| upright(cols, rows)).flatten().map(|grid| grid.transposed());
    upright(rows, cols)
        .into_iter()
        .chain(level)
        .max_by_key(Grid::empties)
        .map(|grid| grid.position())
}

/// As much of the chain as is safe.
fn chain<const WORDS: usize>(walker: &Walker<WORDS>, shape: Shape) -> Bitboard<WORDS> {
    let (board, Shape { upright, offset, spines, margins: [before, after] }) =
        (walker.board, shape);
    let (lines, length) =
        if upright { (board.cols(), board.rows()) } else { (board.rows(), board.cols()) };
    let site =
        |line, along| if upright { board.site(along, line) } else { board.site(line, along) };
    let [near_spine, far_spine] = spines.map(|spine| usize::from(spine.is_some()));
    let on_chain = |&(line, along): &(usize, usize)| {
        // Phase 0 is a stripe that is joined to the nearer end. Diagonal steps lead to the next one.
        let (depth, phase) = if 2 * along < length {
            (along.checked_sub(near_spine), line + offset)
        } else {
            ((length - 1 - along).checked_sub(far_spine), line + offset + 3)
        };
        matches!(
            (depth, phase % PERIOD),
            (Some(0), 5 | 0 | 1) | (Some(1), 0 | 2 | 4) | (Some(2..), 0 | 3)
        )
    };
    let chain = (before..lines.saturating_sub(after)).cartesian_product(0..length).filter(on_chain);
    let mut sites = chain.map(|(line, along)| site(line, along)).collect_vec();
    // A spine grows from one corner for as long as that is safe.
    for (along, spine) in [0, length - 1].into_iter().zip(spines) {
        let Some(backwards) = spine else { continue };
        sites.extend(
            (0..lines).map(|line| site(if backwards { lines - 1 - line } else { line }, along)),
        );
    }
    walker.fill(walker.start, sites.into_iter().map(Site::index))
}

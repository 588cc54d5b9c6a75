//! Sets of cells in a window, as bits. The cell in row r and column c is bit 4r + c.

use std::iter;

use crate::kernel::game::Side;

pub(crate) type Cells = u16;

/// In this folder a side is its index here, so the one after `side` is `(side + 1) % 4`, and its opposite `side ^ 2`.
pub(crate) const CLOCKWISE: [Side; 4] = [Side::Top, Side::Right, Side::Bottom, Side::Left];

/// The outermost lines of a 4×4 window.
pub(super) const EDGES: [Cells; 4] = [0x000f, 0x8888, 0xf000, 0x1111];

/// A rectangle in the top left corner.
pub(super) fn rectangle(rows: usize, cols: usize) -> Cells {
    (0x1111 * (0xf >> (4 - cols))) & (0xffff >> (16 - 4 * rows))
}

/// The cells that have a neighbour in the set.
pub(super) fn beside(cells: Cells) -> Cells {
    cells >> 4 | cells << 4 | (cells & !EDGES[1]) << 1 | (cells & !EDGES[3]) >> 1
}

/// The set with its neighbours.
pub(super) fn grown(cells: Cells) -> Cells {
    cells | beside(cells)
}

/// The cells of `within` that a path within it joins to a seed.
pub(super) fn joined(seeds: Cells, within: Cells) -> Cells {
    let mut cells = seeds & within;
    while grown(cells) & within != cells {
        cells = grown(cells) & within;
    }
    cells
}

/// The connected parts of a set.
pub(super) fn parts(mut cells: Cells) -> impl Iterator<Item = Cells> {
    iter::from_fn(move || {
        let part = joined(cells & cells.wrapping_neg(), cells);
        cells &= !part;
        (part != 0).then_some(part)
    })
}

pub(super) fn subsets(cells: Cells) -> impl Iterator<Item = Cells> {
    iter::successors(Some(cells), move |subset| Some(subset.checked_sub(1)? & cells))
}

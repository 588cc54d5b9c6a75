//! What is counted at each place. Section 4 of the page shows that the total is the tokens plus a constant.
//!
//! The *places* are the cells, with one more line through the middle wherever a side is even. So every
//! rotation and reflection maps the weight of each place to that of its image.

use itertools::{Itertools, iproduct};

use super::truth_table::excess;
use crate::kernel::encode::circuit::{Circuit, token};
use crate::kernel::encode::counter::{Unary, Weights};
use crate::kernel::encode::reach::Layer;
use crate::kernel::encode::tak::Paths;
use crate::kernel::game::{Board, Side, Site};
use crate::kernel::logic::cnf::Lit;

/// The eight ends add this much: each corner weighs one less than it counts.
const ENDS_LESS_CORNERS: usize = 8 - 4;

pub(super) fn weigh(circuit: &mut Circuit, paths: &Paths, anchored: &Layer) -> Weights {
    let board = paths.board;
    let places = Board::new(board.game(), board.rows() | 1, board.cols() | 1).expect("it is small");
    let mut pieces = vec![Vec::new(); places.site_count()];
    for piece in Piece::all(board) {
        pieces[place_of(board, places, &piece.cells).index()].push(piece);
    }
    let (mut numbers, mut offset) = (Vec::new(), ENDS_LESS_CORNERS);
    for (place, pieces) in places.sites().zip(pieces) {
        let cell = board.sites().find(|&site| place_of(board, places, &[site]) == place);
        let (number, least) = match cell {
            Some(site) if board.is_border(site) => (Unary(vec![border(circuit, paths, site)]), 0),
            _ => interior(circuit, anchored, cell, &pieces),
        };
        numbers.push(number);
        offset += least.unsigned_abs();
    }
    Weights { places, numbers, offset }
}

/// Of the places that the cells cover or enclose, the one nearest the centre.
fn place_of(board: Board, places: Board, cells: &[Site]) -> Site {
    let (first, last) = (board.row_col(cells[0]), board.row_col(cells[cells.len() - 1]));
    let nearest = |lines: usize, first: usize, last: usize| {
        let place = |line: usize| line + usize::from(lines.is_multiple_of(2) && line >= lines / 2);
        (lines / 2).clamp(place(first), place(last))
    };
    places.site(nearest(board.rows(), first.0, last.0), nearest(board.cols(), first.1, last.1))
}

/// A corner weighs 1 if it is empty. Any other cell of a side does if it is a token, or the first
/// empty cell from either end.
fn border(circuit: &mut Circuit, paths: &Paths, site: Site) -> Lit {
    let board = paths.board;
    let Ok(side) = Side::ALL.into_iter().filter(|side| side.has(board, site)).exactly_one() else {
        return !token(site);
    };
    let [one, other] = side.flanks().map(|flank| {
        let before = board.neighbours(site).min_by_key(|&other| flank.distance(board, other));
        circuit.and(
            before.map(|before| paths.joined0(flank)[before]).into_iter().chain([!token(site)]),
        )
    });
    circuit.or([token(site), one, other])
}

/// The place's token, if it is a cell, and the signs of its pieces that are wholly anchored. With no
/// token that is 0, so the least value is not above 0.
fn interior(
    circuit: &mut Circuit,
    anchored: &Layer,
    cell: Option<Site>,
    pieces: &[Piece],
) -> (Unary, isize) {
    let cells =
        pieces.iter().flat_map(|piece| piece.cells.iter().copied()).sorted().dedup().collect_vec();
    let inputs = cells.iter().map(|&site| anchored[site]).chain(cell.map(token)).collect_vec();
    excess(circuit, &inputs, |values| {
        let is_anchored = |site: &Site| cells.binary_search(site).is_ok_and(|index| values[index]);
        let has_token = cell.is_some_and(|cell| values[cells.len()] || is_anchored(&cell));
        let whole = pieces.iter().filter(|piece| piece.cells.iter().all(is_anchored));
        isize::from(has_token) + whole.map(|piece| piece.sign).sum::<isize>()
    })
}

/// A term of Euler's formula: an interior cell, a pair of neighbours not both on the border, or a 2×2 block.
#[derive(Clone)]
struct Piece {
    /// In reading order.
    cells: Vec<Site>,
    sign: isize,
}

impl Piece {
    fn all(board: Board) -> impl Iterator<Item = Self> {
        let shapes = [(1, 1, 1), (1, 2, -1), (2, 1, -1), (2, 2, 1)];
        iproduct!(board.sites(), shapes).filter_map(move |(site, (height, width, sign))| {
            let (top, left) = board.row_col(site);
            let points = iproduct!(top..top + height, left..left + width);
            let cells: Vec<_> =
                points.map(|(row, col)| board.site_at(row, col)).collect::<Option<_>>()?;
            cells.iter().any(|&cell| !board.is_border(cell)).then_some(Self { cells, sign })
        })
    }
}

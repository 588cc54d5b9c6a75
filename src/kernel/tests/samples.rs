//! Seeded Tak penults of many kinds, on boards that are too large for brute force.

use fastrand::Rng;

use crate::kernel::game::status::safe_moves;
use crate::kernel::game::{Board, Position, Side, Site, Symmetry};
use crate::tak::Range;

pub(crate) fn spiral(board: Board) -> Position {
    Range::of(board).unwrap().smallest()
}

/// In turn: a spiral with a part filled anew; the one before with a part filled anew; and boards that are
/// filled at random, with some lines put first and others last.
pub(crate) fn penults(board: Board, count: usize) -> Vec<Position> {
    let (mut rng, spiral, mut all) = (Rng::with_seed(1), spiral(board), Vec::<Position>::new());
    for index in 0..count {
        let (centre, reach) =
            (board.row_col(rng.choice(Vec::from_iter(board.sites())).unwrap()), rng.usize(1..4));
        let is_kept = |site| {
            let (row, col) = board.row_col(site);
            row.abs_diff(centre.0).max(col.abs_diff(centre.1)) > reach
        };
        let start = match index % 4 {
            0 => spiral.image(*rng.choice(Symmetry::of(board)).unwrap()),
            1 => all[index - 1].clone(),
            _ => Position::empty(board),
        };
        let delays: [[u32; 4]; 4] = [(); 4].map(|()| [(); 4].map(|()| 60 * rng.u32(..4)));
        let delay = |site| {
            Side::ALL
                .iter()
                .filter_map(|&side| delays[side as usize].get(side.distance(board, site)))
                .sum::<u32>()
        };
        let times: Vec<u32> = board
            .sites()
            .map(|site| rng.u32(..100) + if index % 4 == 3 { 0 } else { delay(site) })
            .collect();
        let mut position = Position::from_fn(board, |site| is_kept(site) && start.has_token(site));
        while let Some(site) =
            safe_moves(&position).into_iter().min_by_key(|site: &Site| times[site.index()])
        {
            position = position.with(site);
        }
        all.push(position);
    }
    all
}

/// Each of these refutes a simpler argument.
const AWKWARD: [&str; 2] = [
    "##...###...##/#.#.#.#.#.#.#/#..#..#..#..#/#..#..#..#..#/#..#..#..#..#/#..#..#..#..#/#..#..#..#..#/#..#..#..#..#/#..#..#..#..#/#..#..#..#..#/#..#..#..#..#/.#.#.#.#.#.#./..###...###..",
    "#....###.##/.#......#.#/..###.###.#/.#..##.##.#/#....##.#.#/####..#..##/#....##..##/.#..##.#.#./..###.###../#..###....#/##..#######",
];

/// About 2,000 square ones, from 10×10 to 23×23.
pub(crate) fn large_penults() -> Vec<Position> {
    let awkward = AWKWARD.map(|text| {
        Position::from_canonical(crate::kernel::Game::Tak.rules().unwrap(), text).unwrap()
    });
    let sampled = [(10, 600), (11, 600), (12, 400), (13, 300), (16, 60), (23, 10)]
        .map(|(n, count)| penults(Board::tak(n, n), count));
    sampled.into_iter().flatten().chain(awkward).collect()
}

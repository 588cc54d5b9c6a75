//! The rotations and reflections of a board. Each maps roads to roads, and so penults to penults.

use super::{Board, Site};

/// A rotation or reflection other than the identity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Symmetry {
    /// Swaps left and right.
    Axis,
    TopBottom,
    HalfTurn,
    /// The transpose.
    Diagonal,
    AntiDiagonal,
    /// Clockwise.
    QuarterTurn,
    ThreeQuarterTurn,
}

impl Symmetry {
    /// Those that map the board to itself: seven for a square, otherwise three.
    ///
    /// Released encodings depend on the order.
    pub(crate) fn of(board: Board) -> &'static [Self] {
        const ALL: [Symmetry; 7] = [
            Symmetry::Axis,
            Symmetry::TopBottom,
            Symmetry::HalfTurn,
            Symmetry::Diagonal,
            Symmetry::AntiDiagonal,
            Symmetry::QuarterTurn,
            Symmetry::ThreeQuarterTurn,
        ];
        if board.rows() == board.cols() { &ALL } else { &ALL[..3] }
    }

    /// Where a site goes. The symmetry must be one of [`Self::of`] the board.
    pub(crate) fn image(self, board: Board, site: Site) -> Site {
        let (row, col) = board.row_col(site);
        let (far_row, far_col) = (board.rows() - 1 - row, board.cols() - 1 - col);
        match self {
            Self::Axis => board.site(row, far_col),
            Self::TopBottom => board.site(far_row, col),
            Self::HalfTurn => board.site(far_row, far_col),
            Self::Diagonal => board.site(col, row),
            Self::AntiDiagonal => board.site(far_col, far_row),
            Self::QuarterTurn => board.site(col, far_row),
            Self::ThreeQuarterTurn => board.site(far_col, row),
        }
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::check::penult::classify;
    use crate::game::Position;

    #[test]
    fn with_the_identity_they_form_a_group_of_permutations() {
        for (rows, cols, order) in [(2, 2, 8), (5, 5, 8), (6, 6, 8), (3, 4, 4), (7, 2, 4)] {
            let board = Board::tak(rows, cols);
            let mut group: Vec<Vec<Site>> = vec![board.sites().collect()];
            for symmetry in Symmetry::of(board) {
                group.push(board.sites().map(|site| symmetry.image(board, site)).collect());
            }
            assert_eq!(group.iter().unique().count(), order);
            for (first, second) in group.iter().cartesian_product(&group) {
                assert!(first.iter().all_unique());
                assert!(group.contains(&first.iter().map(|site| second[site.index()]).collect()));
            }
        }
    }

    #[test]
    fn they_preserve_the_status_of_seeded_positions() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..500 {
            let board = Board::tak(rng.usize(1..=5), rng.usize(1..=5));
            let position = Position::from_fn(board, |_| rng.u8(..5) < 2);
            for symmetry in Symmetry::of(board) {
                let image = Position::from_fn(board, |site| {
                    position.has_token(symmetry.image(board, site))
                });
                assert_eq!(classify(&image).status(), classify(&position).status(), "{position}");
            }
        }
    }
}

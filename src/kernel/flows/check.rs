//! That flows refute a case: the least charges of the windows add up to more than its tokens would give.

use std::io::{self, Read};

use itertools::Itertools;
use rayon::prelude::*;

use super::case::Case;
use super::catalogue::Catalogue;
use super::charge::UNIT;
use super::kind::Kind;
use super::layout::{Assumed, Assumption};
use super::tables::Flows;
use crate::kernel::game::{Board, Site};
use crate::kernel::logic::cnf::Lit;
use crate::kernel::watch::Watch;

/// The variable of a cube for a cell says that it is an anchored token. Nothing if a variable is no cell.
pub(crate) fn assumptions(board: Board, cube: &[Lit]) -> Option<Vec<Assumption>> {
    let assumption = |lit: &Lit| {
        let site = Some(lit.var().index()).filter(|&index| index < board.site_count())?;
        Some((board.row_col(Site::from_index(site)).into(), lit.is_positive()))
    };
    cube.iter().map(assumption).collect()
}

/// Otherwise it says why they do not.
pub(crate) fn refute(
    case: &Case,
    cube: &[Lit],
    file: impl Read,
    watch: &dyn Watch,
) -> io::Result<()> {
    let assumptions = assumptions(case.board(), cube)
        .ok_or_else(|| io::Error::other("its cube has a variable that is no cell"))?;
    let kind = |(place, ends)| Kind {
        frame: case.layout().frame(place),
        assumed: Assumed::at(place, &assumptions),
        is_level: None,
        ends,
    };
    let kinds = case.layout().windows().into_iter().map(kind).collect_vec();
    let total: i64 = least_charges(case, &kinds, file, watch)?.iter().sum();
    let ruled_out = usize::try_from((total + 3 * UNIT - 1) / (3 * UNIT)).unwrap_or(0);
    if ruled_out > case.most_tokens {
        return Ok(());
    }
    Err(io::Error::other(format!("its flows show only that there are at least {ruled_out} tokens")))
}

/// One for each kind. The file has the tables that they name.
pub(super) fn least_charges(
    case: &Case,
    kinds: &[Kind],
    file: impl Read,
    watch: &dyn Watch,
) -> io::Result<Vec<i64>> {
    let catalogue = Catalogue::of(&case.lists);
    let ends = kinds.iter().flat_map(|kind| &kind.ends);
    let seams = ends.map(|end| (end.table, end.seam)).sorted().dedup();
    let flows =
        Flows::read(file, &seams.map(|(_, seam)| catalogue.keys[&seam].len()).collect_vec())?;
    let least = |kind: &Kind| {
        if watch.is_stopped() {
            return Err(io::Error::other("stopped"));
        }
        let least = kind.least_charge(&catalogue, case.classes(), &flows);
        least.ok_or_else(|| io::Error::other("its cube leaves a window without a pattern"))
    };
    kinds.par_iter().map(least).collect()
}

//! The lemmas behind the cases and the marks, on penults.

use std::collections::HashSet;

use itertools::Itertools;

use crate::kernel::Side;
use crate::kernel::tests::definitions::Survey;
use crate::kernel::tests::samples;

#[test]
fn the_lemmas_hold() {
    let mut multisets = HashSet::new();
    for penult in samples::large_penults() {
        let (survey, board) = (Survey::new(&penult), penult.board());
        let classes = Side::ALL.map(|side| survey.class(side));
        assert!(classes.iter().sum::<u8>() <= 4, "{penult}");
        multisets.insert(classes.into_iter().sorted().collect_vec());
        for (side, flank) in
            Side::ALL.into_iter().flat_map(|side| side.flanks().map(|flank| (side, flank)))
        {
            let cells = flank.cells_from(board, side);
            for [&p, &q] in cells
                .iter()
                .array_combinations()
                .filter(|&[&p, _]| survey.gaps(flank.opposite(), p) <= 1)
            {
                let (to_p, to_q, is_cut_off) = (
                    survey.gaps(side, p),
                    survey.gaps(side, q),
                    survey.gaps(flank.opposite(), q) > 1,
                );
                assert!(to_q > 1 || to_p + usize::from(is_cut_off) <= to_q, "{penult}");
            }
        }
    }
    assert!(multisets.len() >= 8, "{multisets:?}");
}

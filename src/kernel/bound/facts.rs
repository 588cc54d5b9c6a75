//! A lower bound on the tokens of a Tak penult, for every square board.

use std::fmt;

use itertools::Itertools;

use crate::kernel::logic::Summary;
use crate::kernel::words::size;

#[derive(Debug)]
pub(crate) struct Facts {
    /// The gap that the claim names, if it does.
    pub(in crate::kernel) claimed: Option<usize>,
    /// The gaps for the sides that are 0, 1 and 2 modulo 3, and all the refutations on which they rest.
    pub(in crate::kernel) proved: Option<([usize; 3], Vec<Summary>)>,
}

impl Facts {
    /// Nothing unless it is proved.
    pub(crate) fn gaps(&self) -> Option<[usize; 3]> {
        self.proved.as_ref().map(|&(gaps, _)| gaps)
    }

    pub(in crate::kernel) fn write(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some((gaps, proofs)) = &self.proved else {
            return match self.claimed {
                Some(gap) => {
                    writeln!(f, "Incomplete. It is not shown that for {}.", bound([gap; 3]))
                }
                None => writeln!(f, "Incomplete. No lower bound for every Tak board is shown."),
            };
        };
        writeln!(f, "Theorem. For {}.\n", bound(*gaps))?;
        let total = |flows: bool| {
            let own = proofs.iter().filter(|it| it.flows == flows);
            (own.clone().count(), size(own.map(|it| it.bytes).sum()))
        };
        let (flows, page) = match total(true) {
            (0, _) => ("with the step from n to n + 2".into(), "tak-bound-1"),
            (count, size) => (format!("for {count} families of boards ({size})"), "tak-families-1"),
        };
        writeln!(f, "Checked: the flows of charge between windows, in exact integers, {flows};")?;
        let (count, size) = total(false);
        writeln!(
            f,
            "and {count} LRAT refutations ({size}), for the lists of patterns, the corner cases and the boards below 10×10."
        )?;
        writeln!(f, "That these give the theorem is a written proof: encodings/{page}.md.")
    }
}

fn bound(gaps: [usize; 3]) -> String {
    let start = "every n ≠ 5, an n×n Tak penult has at least ⌊(n − 2)(n + 6)/3⌋";
    match gaps.iter().all_equal_value() {
        Ok(0) => format!("{start} blue squares"),
        Ok(gap) => format!("{start} − {gap} blue squares"),
        Err(_) => {
            let each =
                gaps.iter().enumerate().map(|(rest, gap)| format!("c = {gap} if n ≡ {rest}"));
            format!("{start} − c blue squares,\nwhere {} (mod 3)", each.format(", "))
        }
    }
}

//! The clauses that make a Tak position a penult.
//!
//! `encodings/tak-elimination-1.md` proves each of them under the label that it has here.

use itertools::Itertools;

use super::circuit::{Circuit, token};
use super::reach::{Layer, Links, Reach};
use crate::kernel::game::{Board, Side, Site};
use crate::kernel::logic::cnf::Lit;

/// For each side, the cells at which a path arrives with no gap, or at most one, before them.
pub(crate) struct Paths {
    pub board: Board,
    no_gap: [Reach; 4],
    pub one_gap: [Reach; 4],
}

impl Paths {
    pub(crate) fn new(circuit: &mut Circuit, board: Board, links: &Links) -> Self {
        Self::from_sides(circuit, board, |circuit, seed| links.reach(circuit, seed))
    }

    pub(crate) fn from_sides(
        circuit: &mut Circuit,
        board: Board,
        reach: impl Fn(&mut Circuit, &Layer) -> Reach,
    ) -> Self {
        let is_on =
            |circuit: &mut Circuit, side: Side, site| circuit.constant(side.has(board, site));
        Self::from_starts(circuit, board, reach, is_on)
    }

    /// `starts` says whether a path from a side can start at a cell. It is asked for paths with no
    /// gap, and again for those with one.
    pub(crate) fn from_starts(
        circuit: &mut Circuit,
        board: Board,
        reach: impl Fn(&mut Circuit, &Layer) -> Reach,
        starts: impl Fn(&mut Circuit, Side, Site) -> Lit,
    ) -> Self {
        let no_gap = Side::ALL.map(|side| {
            let seed = Layer::from_fn(board, |site| starts(circuit, side, site));
            reach(circuit, &seed)
        });
        let one_gap = Side::ALL.map(|side| {
            let near0 = &no_gap[side as usize].near;
            let seed = Layer::from_fn(board, |site| {
                let start = starts(circuit, side, site);
                circuit.or(board.neighbours(site).map(|other| near0[other]).chain([start]))
            });
            reach(circuit, &seed)
        });
        Self { board, no_gap, one_gap }
    }

    pub(crate) fn joined0(&self, side: Side) -> &Layer {
        &self.no_gap[side as usize].joined
    }

    pub(crate) fn near0(&self, side: Side) -> &Layer {
        &self.no_gap[side as usize].near
    }

    pub(crate) fn near1(&self, side: Side) -> &Layer {
        &self.one_gap[side as usize].near
    }

    /// The cell is a token whose group touches the border.
    pub(crate) fn anchored(&self, circuit: &mut Circuit, site: Site) -> Lit {
        circuit.or(Side::ALL.map(|side| self.joined0(side)[site]))
    }

    /// In a safe position: the cell is the first gap of a crossing from `side` that has two.
    pub(crate) fn first_gap(&self, circuit: &mut Circuit, side: Side, site: Site) -> Lit {
        circuit.and([self.near0(side)[site], self.near1(side.opposite())[site]])
    }

    /// In a penult: this cell of `side` is empty, and lies on no crossing with two gaps along that side.
    pub(crate) fn leak(&self, circuit: &mut Circuit, side: Side, site: Site) -> Lit {
        let [one, other] = side.flanks().map(|flank| self.first_gap(circuit, flank, site));
        circuit.and([!token(site), !one, !other])
    }

    /// For all sites and sides together, these say that the position is safe.
    pub(crate) fn require_safe(&self, circuit: &mut Circuit, site: Site, side: Side) {
        let near0 = self.near0(side)[site];
        if matches!(side, Side::Top | Side::Left) {
            circuit.require([!near0, !self.near0(side.opposite())[site]]); // Safe
        }
        circuit.require([!near0, self.near1(side)[site]]); // I1
        circuit.require([!token(site), !near0, !self.near1(side.opposite())[site]]); // I2
    }

    /// `real` are the sides of [`Self::board`] at which the game's board ends. Beyond a window it goes on.
    pub(crate) fn require_penult(&self, circuit: &mut Circuit, real: &[Side]) {
        for site in self.board.sites() {
            let mut maximal = vec![token(site)];
            for side in Side::ALL {
                self.require_safe(circuit, site, side);
                maximal.push(self.first_gap(circuit, side, site));
            }
            circuit.require(maximal); // Maximal
        }
        for side in Side::ALL {
            for flank in side.flanks().into_iter().filter(|flank| real.contains(flank)) {
                self.require_crossings(circuit, side, flank);
            }
        }
    }

    /// Facts that hold because paths in the plane must cross. A solver is very slow to find them.
    fn require_crossings(&self, circuit: &mut Circuit, side: Side, flank: Side) {
        let across = self.near1(flank.opposite());
        // A path from `side` to `outer` cuts `inner` off from the two other sides.
        for [&inner, &outer] in flank.cells_from(self.board, side).iter().array_combinations() {
            let cut_off = self.near0(side)[outer];
            circuit.require([!cut_off, !self.near1(side.opposite())[inner]]); // C1
            circuit.require([!cut_off, !across[inner], across[outer]]); // C2
            circuit.require([!self.joined0(side)[outer], token(inner)]); // C3
        }
    }
}

pub(crate) fn require_penult(circuit: &mut Circuit, board: Board) {
    let links = Links::new(circuit, board);
    Paths::new(circuit, board, &links).require_penult(circuit, &Side::ALL);
}

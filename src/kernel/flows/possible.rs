//! Every pattern that a penult can show in a 4×4 window, and some that none can.
//!
//! `encodings/tak-flows-1.md`, section 3, proves each rule under the label that it has here.

use std::array;

use itertools::Itertools;

use super::cells::{Cells, EDGES, beside, grown, joined, parts, subsets};
use super::pattern::{Detail, Frame, Pattern, Symbols, pair};

/// In place of a colour.
const LOOSE: usize = 4;

/// They are in no order.
pub(super) fn patterns(touches: [bool; 4]) -> Vec<Pattern> {
    let sides = Frame { size: 4, touches }.sides();
    let exits = array::from_fn(|side| EDGES[side] ^ sides[side]);
    let open = exits[0] | exits[1] | exits[2] | exits[3];
    let mut patterns = Vec::new();
    for tokens in 0..=Cells::MAX {
        let mut view =
            View { sides, exits, open, tokens, parts: parts(tokens).collect(), may_reach: [0; 4] };
        view.may_reach = array::from_fn(|side| view.parts_that(|part| view.may_reach(part, side)));
        let choices = view.parts.iter().map(|&part| view.colours_of(part)).collect_vec();
        for mut number in 0..choices.iter().map(Vec::len).product() {
            let mut coloured = [0; 5];
            for (part, choices) in view.parts.iter().zip(&choices) {
                coloured[choices[number % choices.len()]] |= part;
                number /= choices.len();
            }
            view.add_patterns(coloured, &mut patterns);
        }
    }
    patterns
}

/// The tokens in a window.
struct View {
    /// The cells on each side of the board.
    sides: [Cells; 4],
    /// The cells with a neighbour beyond the window: in each direction, and in any.
    exits: [Cells; 4],
    open: Cells,
    tokens: Cells,
    /// The connected parts of the tokens, and those whose group may touch each side.
    parts: Vec<Cells>,
    may_reach: [Cells; 4],
}

impl View {
    fn parts_that(&self, holds: impl Fn(Cells) -> bool) -> Cells {
        self.parts.iter().filter(|&&part| holds(part)).fold(0, |all, part| all | part)
    }

    /// P1
    fn may_reach(&self, part: Cells, side: usize) -> bool {
        let flanks = self.flanks(side);
        part & self.sides[side ^ 2] == 0
            && part & (self.sides[side] | self.open) != 0
            && part & flanks & !joined(EDGES[side], flanks & self.tokens) == 0
    }

    fn flanks(&self, side: usize) -> Cells {
        self.sides[(side + 1) % 4] | self.sides[(side + 3) % 4]
    }

    /// P2: what a part can be, of a colour or loose.
    fn colours_of(&self, part: Cells) -> Vec<usize> {
        let is_possible = |&colour: &usize| match colour {
            LOOSE => part & (self.flanks(0) | self.flanks(1)) == 0,
            _ => part & self.may_reach[colour] != 0 && part & self.sides[(colour + 1) % 4] == 0,
        };
        (0..=LOOSE).filter(is_possible).collect()
    }

    /// Adds a pattern for each possible choice of the leaks.
    fn add_patterns(&self, coloured: [Cells; 5], patterns: &mut Vec<Pattern>) {
        let (empty, sides) = (!self.tokens, self.sides);
        let near: [Cells; 4] = array::from_fn(|side| {
            sides[side] | grown(coloured[side] | joined(sides[side], self.tokens))
        });
        if near[0] & near[2] | near[1] & near[3] != 0 {
            return; // P3
        }
        let may_touch = array::from_fn(|side| {
            let of_colour = (coloured[side] | coloured[(side + 1) % 4]) & self.may_reach[side];
            of_colour & !joined(grown(near[side ^ 2]), of_colour) // P4
        });
        let gaps: [Cells; 4] = array::from_fn(|side| self.first_gaps(side, near, may_touch));
        if gaps[0] | gaps[1] | gaps[2] | gaps[3] != empty {
            return; // P6
        }
        let sure_gaps = |side: usize| {
            let next = grown(near[side ^ 2]);
            near[side] & (next | grown(joined(next, self.tokens)))
        };
        // P7
        let (mut ends, mut leaks) = (0, 0);
        for (side, [one, other]) in (0..4).map(|side| (side, [(side + 1) % 4, (side + 3) % 4])) {
            ends |= sides[side] & (gaps[one] | gaps[other]);
            leaks |=
                sides[side] & gaps[side] & !(self.flanks(side) | sure_gaps(one) | sure_gaps(other));
        }
        let border = empty & (self.flanks(0) | self.flanks(1));
        let colours = Detail(pair(coloured[1] | coloured[3], coloured[2] | coloured[3]));
        for leaks in subsets(leaks).filter(|leaks| border & !leaks & !ends == 0) {
            let symbols = pair(self.tokens & !coloured[LOOSE], coloured[LOOSE] | border & !leaks);
            patterns.push((Symbols(symbols), colours));
        }
    }

    /// P5: the empty cells that can be the first gap of a crossing from `side` that has two.
    ///
    /// For each side, `near` lies within its N₀, and `may_touch` has all the tokens that are joined to it.
    fn first_gaps(&self, side: usize, near: [Cells; 4], may_touch: [Cells; 4]) -> Cells {
        let (far, empty, flanks) = (side ^ 2, !self.tokens, self.flanks(side));
        let maybe_near_far = self.sides[far] | grown(may_touch[far]) | self.open;
        // The cells from which the crossing can go on within the window, if it must avoid `passed`.
        let inwards = |passed: Cells| {
            let free = !(passed | near[side]);
            let second_gaps = empty & maybe_near_far & free;
            let middle = self.tokens & free & !near[far];
            beside(second_gaps | joined(grown(second_gaps) | self.open, middle))
        };
        // Along a flank, it comes from the direction of `side` and leaves in the other.
        let ways_in = self.open & !flanks | self.exits[side];
        let ways_out = self.open & !flanks | self.exits[far];
        let corners = (self.exits[0] | self.exits[2]) & (self.exits[1] | self.exits[3]);
        let mut gaps =
            (self.sides[side] | ways_in) & inwards(0) | self.sides[side] & ways_out | corners;
        for &part in self.parts.iter().filter(|&part| part & may_touch[side] != 0) {
            gaps |= grown(part) & (inwards(grown(part)) | ways_out);
        }
        gaps & empty & !near[far]
    }
}

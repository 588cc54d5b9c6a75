//! The patterns of every kind of window, and the numbers under which tables have the symbols of an overlap.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use itertools::{Itertools, iproduct};
use rustc_hash::{FxHashMap, FxHashSet};

use super::charge::Share;
use super::layout::{Layout, Seam};
use super::pattern::{Detail, Frame, Overlap, Pattern, Symbols};
use super::possible;
use crate::kernel::bound::window::{Lists, MIN_SIDE};

/// Every board has the same kinds of window and of overlap as this one.
const SAMPLE: Layout = Layout { rows: MIN_SIDE, cols: MIN_SIDE };

/// The patterns of one kind of window, by their symbols.
pub(crate) struct List {
    pub entries: Vec<Entry>,
    pub details: Vec<Detail>,
}

pub(crate) struct Entry {
    pub symbols: Symbols,
    pub share: Share,
    /// The details that go with these symbols.
    pub details: Range<usize>,
}

impl List {
    fn new(frame: Frame, mut patterns: Vec<Pattern>) -> Self {
        patterns.sort_unstable();
        patterns.dedup();
        let mut end = 0;
        let entry = |run: &[Pattern]| {
            end += run.len();
            Entry {
                symbols: run[0].0,
                share: Share::of(frame, run[0].0),
                details: end - run.len()..end,
            }
        };
        let entries = patterns.chunk_by(|a, b| a.0 == b.0).map(entry).collect();
        Self { entries, details: patterns.iter().map(|pattern| pattern.1).collect() }
    }
}

/// The kinds of window of a size.
pub(crate) fn frames(size: usize) -> impl Iterator<Item = Frame> {
    SAMPLE
        .places()
        .filter(move |place| place.size == size)
        .map(|place| SAMPLE.frame(place))
        .unique()
}

pub(crate) struct Catalogue {
    pub lists: BTreeMap<Frame, List>,
    /// All the symbols that any list shows in such an overlap, ascending.
    pub keys: BTreeMap<Seam, Vec<Symbols>>,
    /// For each entry of a list, the index among those keys of what it shows.
    pub shown: BTreeMap<(Frame, Overlap), Vec<u32>>,
}

impl Catalogue {
    /// A 3×3 window shows only what `listed` has for it. That takes seconds, so the last result is kept.
    pub(crate) fn of(listed: &Lists) -> Arc<Self> {
        static LAST: Mutex<Option<(Lists, Arc<Catalogue>)>> = Mutex::new(None);
        let mut last = LAST.lock().unwrap_or_else(PoisonError::into_inner);
        last.take_if(|(lists, _)| lists != listed);
        last.get_or_insert_with(|| (listed.clone(), Self::new(listed).into())).1.clone()
    }

    fn new(listed: &Lists) -> Self {
        let small: BTreeMap<_, _> = frames(3)
            .map(|frame| {
                let texts = listed.get(&frame.window()).into_iter().flat_map(|texts| texts.iter());
                (frame, texts.map(|text| frame.pattern(text)).collect_vec())
            })
            .collect();
        let large = frames(4).map(|frame| (frame, with_parts_listed(frame, &small))).collect_vec();
        let lists: BTreeMap<_, _> = small
            .into_iter()
            .chain(large)
            .map(|(frame, patterns)| (frame, List::new(frame, patterns)))
            .collect();

        let ends = SAMPLE.windows().into_iter().flat_map(|(place, ends)| {
            ends.into_iter().map(move |end| ((SAMPLE.frame(place), end.overlap), end.seam))
        });
        let ends: BTreeMap<_, _> = ends.collect();
        let seen = |&(frame, overlap): &(Frame, Overlap)| {
            lists[&frame].entries.iter().map(move |entry| overlap.symbols(entry.symbols))
        };
        let (mut keys, mut shown) = (BTreeMap::new(), BTreeMap::new());
        for (&seam, ends) in ends.iter().map(|(end, seam)| (seam, end)).into_group_map() {
            let all: FxHashSet<_> = ends.iter().copied().flat_map(seen).collect();
            let all = all.into_iter().sorted().collect_vec();
            let numbers: FxHashMap<_, _> = all.iter().copied().zip(0..).collect();
            shown.extend(
                ends.into_iter().map(|end| (*end, seen(end).map(|key| numbers[&key]).collect())),
            );
            keys.insert(seam, all);
        }
        Self { lists, keys, shown }
    }
}

/// The possible patterns of a 4×4 window in which each 3×3 window along the border shows listed symbols.
fn with_parts_listed(frame: Frame, small: &BTreeMap<Frame, Vec<Pattern>>) -> Vec<Pattern> {
    let ([top, right, bottom, left], mut patterns) =
        (frame.touches, possible::patterns(frame.touches));
    for (row, col) in iproduct!(0..2, 0..2) {
        let touches = [top && row == 0, right && col == 1, bottom && row == 1, left && col == 0];
        if let Some(listed) = small.get(&Frame { size: 3, touches }) {
            let listed: FxHashSet<_> = listed.iter().map(|pattern| pattern.0).collect();
            patterns.retain(|pattern| {
                listed.contains(&Overlap::new([row, col], [3, 3]).symbols(pattern.0))
            });
        }
    }
    patterns
}

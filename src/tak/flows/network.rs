//! The windows of one case as flat arrays, in the order in which messages pass.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use crate::kernel::flows::catalogue::Catalogue;
use crate::kernel::flows::charge::{Classes, UNIT, fits};
use crate::kernel::flows::layout::{Assumed, Assumption, End, Layout, Place, Seam};
use crate::kernel::flows::pattern::{Detail, Frame, Overlap, Symbols};

/// The details that go with each key of a seam.
pub(super) struct Variants {
    /// Those of the key k are `details[starts[k]..starts[k + 1]]`.
    starts: Vec<usize>,
    details: Vec<Detail>,
}

impl Variants {
    pub(super) fn key_count(&self) -> usize {
        self.starts.len() - 1
    }

    pub(super) fn of(&self, key: u16) -> &[Detail] {
        &self.details[self.starts[usize::from(key)]..self.starts[usize::from(key) + 1]]
    }
}

/// The kernel's catalogue, with a number for each detail of an overlap. All cases and boards can share it.
pub(super) struct Index {
    /// Without them, a 4×4 window has one variant for its symbols.
    pub has_colours: bool,
    seams: BTreeMap<Seam, Arc<Variants>>,
    /// For each variant of a list, its number among the variants of the key that it shows.
    numbers: BTreeMap<(Frame, Overlap), Arc<[u16]>>,
}

impl Index {
    pub(super) fn new(catalogue: &Catalogue, layout: Layout, has_colours: bool) -> Self {
        let ends = layout.windows().into_iter().flat_map(|(place, ends)| {
            ends.into_iter().map(move |end| (end.seam, (layout.frame(place), end.overlap)))
        });
        let seen = |&(frame, overlap): &(Frame, Overlap)| {
            let (list, keys) = (&catalogue.lists[&frame], &catalogue.shown[&(frame, overlap)]);
            let is_plain = frame.size == 4 && !has_colours;
            list.entries.iter().zip(keys).flat_map(move |(entry, &key)| {
                let details =
                    if is_plain { &[Detail(0)] } else { &list.details[entry.details.clone()] };
                details.iter().map(move |&detail| (key as usize, overlap.detail(detail)))
            })
        };
        let of_seam = |(seam, ends): (Seam, Vec<(Frame, Overlap)>)| {
            let all: FxHashSet<_> = ends.iter().flat_map(seen).collect();
            let all = all.into_iter().sorted().collect_vec();
            let starts =
                (0..=catalogue.keys[&seam].len()).map(|key| all.partition_point(|it| it.0 < key));
            let variants =
                Variants { starts: starts.collect(), details: all.iter().map(|it| it.1).collect() };
            let number =
                |(key, detail)| narrow(variants.of(narrow(key)).partition_point(|&it| it < detail));
            let numbers =
                ends.iter().map(|end| (*end, seen(end).map(number).collect())).collect_vec();
            ((seam, Arc::new(variants)), numbers)
        };
        let (seams, numbers): (_, Vec<_>) =
            ends.unique().into_group_map().into_par_iter().map(of_seam).unzip();
        Self { has_colours, seams, numbers: numbers.into_iter().flatten().collect() }
    }
}

pub(super) fn narrow(index: usize) -> u16 {
    index.try_into().expect("no overlap has so many patterns")
}

/// The patterns that a window may show in this case, by their symbols.
pub(super) struct Choices {
    pub symbols: Vec<Symbols>,
    /// In thirds of a token.
    pub charges: Vec<f32>,
    /// Indices into [`Port::numbers`].
    pub variants: Vec<Range<u32>>,
    /// For each overlap, the key that each shows.
    keys: BTreeMap<Overlap, Arc<[u16]>>,
}

/// A window's end of a pair.
pub(super) struct Port {
    pub end: End,
    /// Whether the other window comes later.
    pub leads_on: bool,
    pub keys: Arc<[u16]>,
    pub numbers: Arc<[u16]>,
    pub variants: Arc<Variants>,
}

impl Port {
    pub(super) fn new(index: &Index, frame: Frame, choices: &Choices, end: End) -> Self {
        Self {
            end,
            leads_on: end.pays,
            keys: choices.keys[&end.overlap].clone(),
            numbers: index.numbers[&(frame, end.overlap)].clone(),
            variants: index.seams[&end.seam].clone(),
        }
    }
}

pub(super) struct Node {
    pub frame: Frame,
    pub choices: Arc<Choices>,
    pub ports: Vec<Port>,
    /// The part of its belief that it passes to each neighbour.
    pub share: f32,
}

pub(super) struct Network {
    pub nodes: Vec<Node>,
    pub places: Vec<Place>,
    /// Each node comes after its earlier neighbours, and shares no pair with the others of its wave.
    pub waves: Vec<Vec<usize>>,
    pub pair_count: usize,
    /// The charge for a sixteenth of a term of Euler's formula.
    pub euler: i32,
}

impl Network {
    pub(super) fn new(
        (catalogue, index): (&Catalogue, &Index),
        layout: Layout,
        classes: Classes,
        assumptions: &[Assumption],
        euler: i32,
    ) -> Self {
        // This is reading order, in which most windows have two neighbours on either side.
        let (pairs, mut known, mut depths) =
            (layout.pairs(), HashMap::new(), HashMap::<Place, usize>::new());
        let (mut nodes, mut waves) = (Vec::new(), Vec::<Vec<usize>>::new());
        for (place, ends) in layout.windows() {
            let (frame, assumed) = (layout.frame(place), Assumed::at(place, assumptions));
            let is_allowed = |symbols| fits(frame, classes, symbols) && assumed.admits(symbols);
            let choices: &Arc<_> = known.entry((frame, assumed)).or_insert_with(|| {
                Choices::new(catalogue, frame, (index.has_colours, euler), is_allowed).into()
            });
            let other = |end: &End| pairs[end.table][usize::from(end.pays)];
            let port = |end: &End| Port {
                leads_on: other(end) > place,
                ..Port::new(index, frame, choices, *end)
            };
            let ports = ends.iter().map(port).collect_vec();
            let later = ports.iter().filter(|port| port.leads_on).count();
            let share = 1.0 / f32::from(narrow(later.max(ports.len() - later)));
            let depth =
                ends.iter().filter_map(|end| Some(depths.get(&other(end))? + 1)).max().unwrap_or(0);
            depths.insert(place, depth);
            waves.resize(waves.len().max(depth + 1), Vec::new());
            waves[depth].push(nodes.len());
            nodes.push(Node { frame, choices: choices.clone(), ports, share });
        }
        Self { nodes, places: layout.places().collect(), waves, pair_count: pairs.len(), euler }
    }

    /// For each pair, the port of its earlier window.
    pub(super) fn senders(&self) -> impl Iterator<Item = &Port> {
        let ports = self.nodes.iter().flat_map(|node| &node.ports).filter(|port| port.leads_on);
        ports.sorted_by_key(|port| port.end.table)
    }

    /// Visits every node, forwards or backwards, with each wave on all threads. It adds up what the visits give.
    pub(super) fn pass(&self, is_forward: bool, visit: impl Fn(usize, &Node) -> f64 + Sync) -> f64 {
        let wave = |step: usize| {
            let wave = &self.waves[if is_forward { step } else { self.waves.len() - 1 - step }];
            wave.par_iter().map(|&index| visit(index, &self.nodes[index])).collect::<Vec<_>>()
        };
        (0..self.waves.len()).flat_map(wave).sum()
    }
}

impl Choices {
    #[expect(clippy::cast_precision_loss, reason = "a charge is small")]
    pub(super) fn new(
        catalogue: &Catalogue,
        frame: Frame,
        (has_colours, euler): (bool, i32),
        is_allowed: impl Fn(Symbols) -> bool,
    ) -> Self {
        let entries = &catalogue.lists[&frame].entries;
        let kept = entries.iter().positions(|entry| is_allowed(entry.symbols)).collect_vec();
        let variants = |&index: &usize| {
            let all = if frame.size == 4 && !has_colours {
                index..index + 1
            } else {
                entries[index].details.clone()
            };
            let [start, end] =
                [all.start, all.end].map(|it| u32::try_from(it).expect("a list is short"));
            start..end
        };
        let own = catalogue.shown.iter().filter(|((own, _), _)| *own == frame);
        let keys = own.map(|(&(_, overlap), keys)| {
            (overlap, kept.iter().map(|&index| narrow(keys[index] as usize)).collect())
        });
        Self {
            symbols: kept.iter().map(|&index| entries[index].symbols).collect(),
            charges: kept
                .iter()
                .map(|&index| entries[index].share.charge(euler) as f32 / UNIT as f32)
                .collect(),
            variants: kept.iter().map(variants).collect(),
            keys: keys.collect(),
        }
    }
}

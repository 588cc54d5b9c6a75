//! Numbers the entries of the tables. Those that are images of each other share an unknown.

use std::collections::{BTreeMap, HashMap};

use itertools::Itertools;

use super::image::{Image, Spot, picked, slots};
use crate::kernel::Lists;
use crate::kernel::bound::flows::charge::View;
use crate::kernel::bound::flows::layout::{Kind, Layout, Place};
use crate::kernel::bound::flows::{Table, layouts};
use crate::kernel::{Error, Result};

type Tables<T> = BTreeMap<String, Table<T>>;

/// The name of a table, what two windows share, and a sign.
type Entry = (String, Box<[u8]>, i64);

/// A table as a symmetry shows it: its name there, a sign, and the order of its slots.
type Likeness = (String, i64, Vec<usize>);

pub(super) struct Unknowns {
    pub count: usize,
    /// For each entry, the number of its unknown from 1, with a sign. An entry that is its own negative has none.
    pub numbers: Tables<i64>,
}

/// The patterns that a window of this kind can show.
pub(super) fn patterns<'a>(lists: &'a Lists, kind: &'a Kind) -> impl Iterator<Item = &'a str> {
    lists[&kind.window]
        .iter()
        .map(AsRef::as_ref)
        .filter(|pattern| View::new(kind, pattern).fits_classes())
}

impl Unknowns {
    /// The numbers depend on the lists alone.
    pub(super) fn new(lists: &Lists) -> Self {
        let (mut likenesses, mut entries) = (HashMap::new(), Tables::<Entry>::new());
        let placed = layouts()
            .flat_map(|layout| layout.windows().map(move |(place, kind)| (layout, place, kind)));
        for (layout, place, kind) in placed.unique_by(|(.., kind)| kind.clone()) {
            let patterns = patterns(lists, &kind).collect_vec();
            for ((name, sign, other), link) in layout.partners(place).zip(&kind.links) {
                let likenesses = likenesses
                    .entry(name.clone())
                    .or_insert_with(|| first_likenesses(layout, [place, other], sign));
                let table = entries.entry(name).or_default();
                for pattern in &patterns {
                    table
                        .entry(picked(pattern.as_bytes(), &link.slots))
                        .or_insert_with_key(|shared| unknown(likenesses, shared));
                }
            }
        }
        let used = entries.values().flat_map(HashMap::values).filter(|(.., sign)| *sign != 0);
        let numbering: HashMap<_, i64> =
            used.map(|(name, shared, _)| (name, shared)).sorted().dedup().zip(1..).collect();
        let numbers =
            mapped(&entries, |(name, shared, sign)| Some(sign * numbering.get(&(name, shared))?));
        Self { count: numbering.len(), numbers }
    }

    /// The flows, if the unknowns have these values.
    pub(super) fn tables(&self, values: &[i32]) -> Result<Tables<i32>> {
        if values.len() != self.count {
            return Err(Error::Input(format!(
                "there are {} flows, but the programme has {} unknowns",
                values.len(),
                self.count
            )));
        }
        Ok(mapped(&self.numbers, |&number| {
            let value = values[usize::try_from(number.abs() - 1).ok()?];
            (value != 0).then(|| if number > 0 { value } else { value.saturating_neg() })
        }))
    }
}

/// The same tables with other values, and without the entries that get none.
fn mapped<T, U>(tables: &Tables<T>, value: impl Fn(&T) -> Option<U>) -> Tables<U> {
    let entries = |table: &Table<T>| {
        table.iter().filter_map(|(shared, old)| Some((shared.clone(), value(old)?))).collect()
    };
    tables.iter().map(|(name, table)| (name.clone(), entries(table))).collect()
}

/// Of the likenesses of the table between two windows, those whose name comes first.
fn first_likenesses(layout: Layout, places: [Place; 2], sign: i64) -> Vec<Likeness> {
    let shared = |layout: Layout, [place, other]: [Place; 2]| -> Vec<Spot> {
        let all = slots(layout, place);
        layout.shared_slots(place, other).into_iter().map(|index| all[index]).collect()
    };
    let likeness = |image: Image| {
        let (there, [place, other]) = (image.layout(), places.map(|place| image.place(place)));
        let partner = there.partners(place).find(|&(.., partner)| partner == other);
        let (name, sign_there, _) = partner.expect("the image of a partner is a partner");
        (
            name,
            sign * sign_there,
            image.order(&shared(layout, places), &shared(there, [place, other])),
        )
    };
    Image::all(layout).map(likeness).min_set_by(|a, b| a.0.cmp(&b.0))
}

/// The first of an entry's images, and the sign that it has there: 0 if it has both.
fn unknown(likenesses: &[Likeness], shared: &[u8]) -> Entry {
    let images = likenesses.iter().map(|(_, sign, order)| (picked(shared, order), *sign));
    let first = images.min_set_by(|a, b| a.0.cmp(&b.0));
    let sign = first.iter().map(|&(_, sign)| sign).unique().sum();
    (likenesses[0].0.clone(), first[0].0.clone(), sign)
}

//! From flows in floating point to flows in integers, under which no growing kind falls below its toll.

use itertools::{Itertools, izip};

use super::equations::{self, Equation};
use super::state::{State, Table};
use super::survey::{Link, Survey};
use crate::kernel::flows::charge::Share;
use crate::kernel::flows::tables::{self, Flows};
use crate::tak::flows::message::Message;
use crate::tak::flows::pass::GRAIN;

/// The part of a pattern's slack that the rounding of one table may take. A window has up to six.
const PORTION: f32 = 1.0 / 7.0;

/// The patterns of growing kinds that have next to no slack get none. Nothing if that cannot be done.
pub(super) fn flows(state: &mut State<'_>, survey: &Survey, temperature: f32) -> Option<Flows> {
    let (tight, mut unknowns) = (threshold(state, survey, temperature), Vec::new());
    let equations = equations(state, survey, tight, &mut unknowns);
    let flow = |&(table, slot): &(usize, u16)| {
        let slot = survey.links[table].slots[usize::from(slot)];
        f64::from(state.tables[table].gains[0].get(slot) / GRAIN)
    };
    let solution = equations::solve(&equations, unknowns.iter().map(flow).collect())?;

    let mut ranges =
        izip!(&mut state.tables, &survey.links).map(|it| ranges(it, tight)).collect_vec();
    for ((index, slot), flow) in unknowns.into_iter().zip(solution) {
        let (Table { gains, variants, .. }, link) =
            (&mut state.tables[index], &survey.links[index]);
        ranges[index][1][gains[0].opened(link.slots[usize::from(slot)], variants)] =
            [flow.try_into().ok()?; 2];
    }
    Some(Flows {
        euler: state.euler,
        tables: state.tables.iter().zip(&ranges).map(rounded).collect(),
    })
}

/// The middle of the widest range without a slack, up to about twice the temperature.
fn threshold(state: &State<'_>, survey: &Survey, temperature: f32) -> f32 {
    let growing =
        state.windows.iter().zip(&survey.windows).filter(|(window, _)| window.toll.is_some());
    let slacks =
        growing.flat_map(|(_, cheap)| cheap.candidates.iter().map(|it| it.belief - cheap.level));
    let ends =
        slacks.chain([0.0, 2.0 * temperature]).map(|slack| slack.clamp(0.0, 2.0 * temperature));
    let ranges = ends.sorted_by(f32::total_cmp).tuple_windows();
    ranges
        .max_by(|(a, b), (c, d)| (b - a).total_cmp(&(d - c)))
        .map_or(0.0, |(low, high)| low.midpoint(high))
}

/// Each unknown is a table, and the index of a slot in its link.
fn equations(
    state: &State<'_>,
    survey: &Survey,
    tight: f32,
    unknowns: &mut Vec<(usize, u16)>,
) -> Vec<Equation> {
    let (mut equations, mut numbers) = (Vec::new(), rustc_hash::FxHashMap::default());
    for (window, cheap) in state.windows.iter().zip(&survey.windows) {
        let (Some(toll), node) = (window.toll, &window.node) else { continue };
        for index in cheap.candidates.iter().positions(|it| it.belief - toll < tight) {
            let terms = node.ports.iter().zip(&cheap.slots).map(|(port, slots)| {
                let unknown = (port.end.table, slots[index]);
                let number = *numbers.entry(unknown).or_insert_with(|| {
                    unknowns.push(unknown);
                    unknowns.len() - 1
                });
                (number, if port.end.pays { -1 } else { 1 })
            });
            let symbols = node.choices.symbols[cheap.candidates[index].choice as usize];
            let constant =
                Share::of(node.frame, symbols).charge(state.euler) - i64::from(whole(toll));
            equations.push(Equation { terms: terms.collect(), constant });
        }
    }
    equations
}

#[expect(clippy::cast_possible_truncation, reason = "flows are small")]
pub(super) fn whole(charge: f32) -> i32 {
    (charge / GRAIN).round() as i32
}

/// The least and the greatest flow that will do: for each closed key, and for each value.
fn ranges((table, link): (&mut Table, &Link), reserve: f32) -> [Vec<[i32; 2]>; 2] {
    let range = |(flow, slacks): (&f32, [f32; 2])| {
        let [falls, rises] = slacks.map(|slack| PORTION * (slack - reserve).clamp(0.0, 100.0));
        [whole(flow - falls), whole(flow + rises)]
    };
    let ([of_keys, of_values], flows) = (link.slacks(table), &table.gains[0]);
    [(&flows.floors, of_keys), (&flows.values, of_values)]
        .map(|(flows, slacks)| flows.iter().zip(slacks).map(range).collect())
}

/// The file is small if the numbers are round, and if most variants of a key have the same.
fn rounded((table, [of_keys, of_values]): (&Table, &[Vec<[i32; 2]>; 2])) -> tables::Table {
    let mut rounded = tables::Table {
        by_key: of_keys.iter().copied().map(roundest).collect(),
        ..Default::default()
    };
    let slots = Message::slots(&table.gains[0].open, &table.variants).zip(of_values);
    for (key, slots) in &slots.chunk_by(|((key, _), _)| *key) {
        let ranges = slots.map(|(_, &range)| range).collect_vec();
        let common = roundest(commonest(&ranges));
        rounded.by_key[usize::from(key)] = common;
        for (&detail, [least, most]) in table.variants.of(key).iter().zip(ranges) {
            let correction = roundest([least - common, most - common]);
            rounded
                .corrections
                .extend((correction != 0).then_some(((key.into(), detail), correction)));
        }
    }
    rounded
}

/// A range that lies within as many of these as any does.
fn commonest(ranges: &[[i32; 2]]) -> [i32; 2] {
    let events =
        ranges.iter().flat_map(|&[least, most]| [(least, false), (most, true)]).sorted_unstable();
    let depths = events.tuple_windows().scan(0, |depth, ((start, ends), (end, _))| {
        *depth += if ends { -1 } else { 1 };
        Some((*depth, [start, end]))
    });
    depths.max().map_or([0; 2], |(_, range)| range)
}

/// The number in a range that the highest power of 2 divides.
fn roundest([least, most]: [i32; 2]) -> i32 {
    (0..31).rev().map(|bits| most >> bits << bits).find(|&number| number >= least).unwrap_or(least)
}

//! Lists the patterns that each window can show. Only a refutation shows that a list is complete.

use std::collections::BTreeMap;

use itertools::Itertools;
use rayon::prelude::*;

use super::image::{Image, picked, slots};
use super::notes::Notes;
use crate::formats::model::Model;
use crate::kernel::bound::flows::layouts;
use crate::kernel::{Encoded, Error, Goal, Lists, Lit, Local, Result, Slot, Window};
use crate::prove::best_obligation;
use crate::runtime::options::Options;
use crate::runtime::progress::Meter;
use crate::solver::{Answer, Task};

/// Each list is sorted. The solver sees one window of each class under the symmetries of the board.
pub(in crate::prove) fn all(
    is_wanted: impl Fn(Window) -> bool,
    notes: &Notes,
    options: &Options,
) -> Result<Lists> {
    let placed = layouts()
        .flat_map(|layout| layout.windows().map(move |(place, kind)| (kind.window, layout, place)));
    let source = |(window, layout, place)| {
        let images =
            Image::all(layout).map(|image| (image.layout().window(image.place(place)), image));
        let (first, image) =
            images.min_by_key(|&(window, _)| window).expect("there is the identity");
        // For each slot of `first`, the window's own. Sorting inverts that.
        let order = image.order(&slots(layout, place), &slots(image.layout(), image.place(place)));
        (window, first, (0..order.len()).sorted_by_key(|&slot| order[slot]).collect_vec())
    };
    let sources = placed
        .filter(|&(window, ..)| is_wanted(window))
        .unique_by(|&(window, ..)| window)
        .map(source)
        .collect_vec();
    let firsts = sources.iter().map(|&(_, first, _)| first).sorted().rev().dedup().collect_vec();
    let meter = Meter::start(options, "listing patterns".into(), "windows", 0, firsts.len());
    let list = |&window: &Window| {
        Ok((window, patterns(window, notes, options).inspect(|_| meter.advance())?))
    };
    let found: BTreeMap<_, _> = options
        .on_threads(|| firsts.par_iter().with_max_len(1).map(list).collect::<Result<_>>())??;
    let moved = |(window, first, order): &(Window, Window, Vec<usize>)| {
        let patterns = found[first]
            .iter()
            .map(|pattern| String::from_utf8_lossy(&picked(pattern.as_bytes(), order)).into());
        (*window, patterns.sorted().collect())
    };
    Ok(sources.iter().map(moved).collect())
}

/// A solver slows down as the patterns that it must avoid pile up, so each beginning gets a fresh one.
fn patterns(window: Window, notes: &Notes, options: &Options) -> Result<Vec<String>> {
    let Encoded { formula, slots, .. } =
        best_obligation(&Goal::Local(Local::Unlisted(window, [].into())), false).encode();
    let backend = options.backend()?;
    let solved = |slots: &[Slot], start: &str| {
        let mut found: Vec<Vec<(u8, Lit)>> = Vec::new();
        let mut next = |model: &Model| {
            let holding = |slot: &Slot| slot.iter().copied().find(|&(_, lit)| model.holds(lit));
            found.push(slots.iter().map(holding).collect::<Option<_>>()?);
            Some(vec![found.last()?.iter().map(|&(_, lit)| !lit).collect()])
        };
        let showing = |(slot, symbol): (&Slot, u8)| {
            slot.iter().find_map(|&(own, lit)| (own == symbol).then_some(lit))
        };
        let cube = slots.iter().zip(start.bytes()).filter_map(showing).collect_vec();
        let formula = formula.with_cube(&cube).map_err(Error::Input)?;
        let task =
            Task { formula: &formula.into(), budget: None, proof_in: None, stop: &options.stop };
        match task.run(backend, Some(&mut next)) {
            Ok(Answer::Unsatisfiable(_)) => {
                let text =
                    |pattern: &Vec<(u8, Lit)>| pattern.iter().map(|it| char::from(it.0)).collect();
                Ok(found.iter().map(text).collect())
            }
            _ if options.stop.is_raised() => Err(Error::Stopped("the patterns were listed")),
            _ => Err(Error::Input(format!(
                "the solver failed to list the patterns of the window {window}"
            ))),
        }
    };
    let shown = |slots: &[Slot], start: &str| {
        notes.recall_or(&format!("{window}:{start}"), || solved(slots, start))
    };
    let starts = shown(&slots[..slots.len() * 2 / 5], "")?;
    let parts: Vec<_> =
        starts.par_iter().map(|start| shown(&slots, start)).collect::<Result<_>>()?;
    Ok(parts.concat())
}

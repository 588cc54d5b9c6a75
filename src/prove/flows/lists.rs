//! Lists the patterns that each 3×3 window along the border can show. Only a refutation shows that a list is complete.

use std::iter;

use itertools::Itertools;
use rayon::prelude::*;

use crate::formats::model::Model;
use crate::kernel::bound::window::Patterns;
use crate::kernel::flows::catalogue::frames;
use crate::kernel::flows::pattern::Frame;
use crate::kernel::{
    Encoded, Error, Exhibit, Goal, Lists, Lit, Local, Result, Side, Site, Slot, Window, Witness,
};
use crate::prove::{Driver, best_obligation};
use crate::runtime::options::Options;
use crate::runtime::progress::Meter;
use crate::solver::{Answer, Task};
use crate::store::Folder;

impl Driver<'_> {
    /// They are found and stored if the folder lacks them.
    pub(in crate::prove) fn lists(&self, folder: &mut Folder) -> Result<Lists> {
        if let Some(lists) = folder.certificate().accepted().find_map(Exhibit::lists) {
            return Ok(lists.clone());
        }
        // The solver sees one window along a side and one in a corner. The others are those, turned.
        let (all, options) = (frames(3).map(Frame::window), self.options);
        let firsts = all.unique_by(|window| window.sides().len()).collect_vec();
        let meter = Meter::start(options, "listing patterns".into(), "windows", 0, firsts.len());
        let list = |&window: &Window| {
            let patterns = patterns(window, options).inspect(|_| meter.advance())?;
            Ok((window, patterns.into_iter().sorted().map_into().collect()))
        };
        let found: Vec<_> =
            options.on_threads(|| firsts.par_iter().map(list).collect::<Result<_>>())??;
        let turns = |first| iter::successors(Some(first), |list| Some(turned(list))).take(4);
        let lists: Lists = found.into_iter().flat_map(turns).collect();
        let witness = Witness::check(self.claim, Exhibit::Patterns(lists.clone()), &());
        folder.add_witnesses([witness.map_err(Error::Input)?]).map(|()| lists)
    }
}

/// The list after a quarter turn of the board, clockwise.
fn turned((window, patterns): &(Window, Patterns)) -> (Window, Patterns) {
    let before = |side: Side| [Side::Left, Side::Right, Side::Bottom, Side::Top][side as usize];
    let touches = Side::ALL.map(|side| window.touches[before(side) as usize]);
    let (image, cells, slots) = (Window { touches, ..*window }, window.cells(), window.slots());
    let source = |(cell, mark): (Site, Option<Side>)| {
        let (row, col) = cells.row_col(cell);
        let source = (cells.site(2 - col, row), mark.map(before));
        slots.iter().position(|&slot| slot == source).expect("a turn keeps the slots")
    };
    let order = image.slots().into_iter().map(source).collect_vec();
    let moved = |pattern: &str| order.iter().map(|&slot| &pattern[slot..=slot]).collect();
    (image, patterns.iter().map(|pattern| -> Box<str> { moved(pattern) }).sorted().collect())
}

/// A solver slows down as the patterns that it must avoid pile up, so each beginning gets a fresh one.
fn patterns(window: Window, options: &Options) -> Result<Vec<String>> {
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
    let starts: Vec<String> = solved(&slots[..slots.len() * 2 / 5], "")?;
    let parts: Vec<_> =
        starts.par_iter().map(|start| solved(&slots, start)).collect::<Result<_>>()?;
    Ok(parts.concat())
}

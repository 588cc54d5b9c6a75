//! Lists the patterns that each 3×3 window along the border can show. Only a refutation shows that a list is complete.

use itertools::Itertools;
use rayon::prelude::*;

use crate::formats::model::Model;
use crate::kernel::flows::catalogue::frames;
use crate::kernel::flows::pattern::Frame;
use crate::kernel::{
    Encoded, Error, Exhibit, Goal, Lists, Lit, Local, Result, Slot, Window, Witness,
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
        let (windows, options) = (frames(3).map(Frame::window).collect_vec(), self.options);
        let meter = Meter::start(options, "listing patterns".into(), "windows", 0, windows.len());
        let list = |&window: &Window| {
            let patterns = patterns(window, options).inspect(|_| meter.advance())?;
            Ok((window, patterns.into_iter().sorted().map_into().collect()))
        };
        let lists: Lists =
            options.on_threads(|| windows.par_iter().map(list).collect::<Result<_>>())??;
        let witness = Witness::check(self.claim, Exhibit::Patterns(lists.clone()), &());
        folder.add_witnesses([witness.map_err(Error::Input)?]).map(|()| lists)
    }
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

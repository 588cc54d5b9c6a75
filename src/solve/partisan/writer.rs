//! Writes out a strategy, by making the kernel's replay and filling in each answer that it asks for.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::kernel::strategy::check::{Answer, Answers, Replay};
use crate::kernel::{Content, Position};
use crate::runtime::options::Options;
use crate::runtime::progress::Meter;
use crate::runtime::stop::Stop;
use crate::solve::allowance::{Allowance, NoRoom, most_answers};

/// `choose` is given a position and the time. Nothing if that fails, it is stopped, or there is no room.
pub(super) fn answers(
    start: &Position,
    replay: &Replay,
    pretends: bool,
    allowance: &mut Allowance,
    choose: impl FnMut(&Position, usize) -> Option<Answer>,
    options: &Options,
) -> Option<Answers> {
    let mut writer = Writer {
        replay,
        turns: start.turns().collect(),
        pretends,
        choose,
        stop: &options.stop,
        answers: Answers::new(),
        chosen: FxHashSet::default(),
    };
    let meter =
        Meter::start(options, "writing the strategy".into(), "rounds", 0, replay.rounds().count());
    match writer.write(start, allowance, &meter) {
        Ok(()) => return Some(writer.answers),
        Err(Failure::NoRoom(reason)) => reason.report(options),
        Err(_) if options.stop.is_raised() => {}
        Err(Failure::Replay(reason)) => {
            options.notify(&format!("no strategy can be written: {reason}"));
        }
    }
    None
}

/// The strategies of both players never answer the same position, so one table holds them.
pub(super) fn joined(start: &Position, parts: Vec<Answers>, options: &Options) -> Option<Answers> {
    let has_pretences = parts.iter().flat_map(Answers::values).any(|it| it.pretence.is_some());
    let most = most_answers(start, has_pretences);
    if parts.iter().map(Answers::len).sum::<usize>() > most {
        NoRoom::Certificate(most).report(options);
        return None;
    }
    parts.into_iter().sorted_by_key(Answers::len).rev().reduce(|mut all, part| {
        all.extend(part);
        all
    })
}

enum Failure {
    NoRoom(NoRoom),
    Replay(String),
}

struct Writer<'a, Choose> {
    replay: &'a Replay,
    turns: Vec<Content>,
    pretends: bool,
    choose: Choose,
    stop: &'a Stop,
    answers: Answers,
    /// The positions that this round's answers lead to.
    chosen: FxHashSet<Position>,
}

impl<Choose: FnMut(&Position, usize) -> Option<Answer>> Writer<'_, Choose> {
    fn write(
        &mut self,
        start: &Position,
        allowance: &mut Allowance,
        meter: &Meter,
    ) -> Result<(), Failure> {
        let replay = self.replay;
        let first = replay.advance(start.clone(), 0, &mut |at, time| self.answer(at, time));
        let mut reached = Vec::from_iter(first.map_err(Failure::Replay)?);
        for time in replay.rounds() {
            replay.check_room(&reached, time).map_err(Failure::Replay)?;
            self.chosen = FxHashSet::default();
            let (mut next, mut width) = (FxHashSet::default(), reached.len());
            for position in reached {
                let round = replay.round(&position, time, &mut |at, time| self.answer(at, time));
                let round = round.map_err(Failure::Replay)?;
                width += round.len();
                allowance.book(self.answers.len(), width).map_err(Failure::NoRoom)?;
                next.extend(round);
            }
            reached = next.into_iter().sorted_unstable_by(|a, b| a.rank().cmp(b.rank())).collect();
            meter.advance();
        }
        allowance.confirm().map_err(Failure::NoRoom)
    }

    fn answer(&mut self, position: &Position, time: usize) -> Option<Answer> {
        let (replay, stone) = (self.replay, self.turns[time]);
        // Only the first of its images gets an answer. The replay comes to that one by itself.
        if replay.symmetries.iter().any(|&it| position.image(it).rank() < position.rank()) {
            return None;
        } else if let Some(known) = self.answers.get(position) {
            return Some(known.clone());
        } else if self.stop.is_raised() || self.answers.try_reserve(1).is_err() {
            return None;
        }
        // A move back into the strategy keeps it small, so that is preferred.
        let after = |site| replay.first_image(&position.with_stone(site, stone));
        let is_back = |&site: &_| self.chosen.contains(&after(site));
        let back = position.moves().take_while(|_| !self.pretends).find(is_back);
        let answer = back.map(Into::into).or_else(|| (self.choose)(position, time))?;
        if !self.pretends && self.turns.get(time + 1) != Some(&stone) {
            self.chosen.insert(after(answer.site));
        }
        self.answers.insert(position.clone(), answer.clone());
        Some(answer)
    }
}

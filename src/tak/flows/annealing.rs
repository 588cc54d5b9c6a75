//! The rounds for one case: how they cool, when they take up colours, and when they give up.

use std::mem;

use super::core::{Core, Sweeps, lock};
use super::message::Message;
use super::network::Network;
use super::pass::{Annealing, Messages, Pass};
use super::programme::Programme;
use super::reading::{self, Odds};
use super::schedule::{COLOURED, EULER, PLAIN, RETRIES, Stage, euler_step};
use crate::kernel::flows::layout::Assumption;
use crate::kernel::flows::tables::Flows;
use crate::kernel::{Case, Position, Site};
use crate::runtime::options::Options;
use crate::runtime::progress::Meter;

const COLDEST: f32 = 0.002;
const SWEEPS: u8 = 20;

/// For the progress that is shown.
const USUAL_ROUNDS: usize = 12;

/// The bound is looked at after every second round. A stage ends unless this many times its last gain would suffice.
const HOPE: f64 = 5.0;

/// What the bound must have to spare, since its sums are not exact.
const MARGIN: f64 = 0.01;

pub(crate) struct Attempt<'a> {
    pub case: &'a Case,
    pub assumptions: &'a [Assumption],
    /// For the progress that is shown.
    pub activity: String,
    pub options: &'a Options,
}

pub(crate) enum Outcome {
    Refuted(Flows),
    Stalled(Stall),
    Stopped,
}

pub(crate) struct Stall {
    /// What the best flows have shown.
    pub fewest_tokens: usize,
    /// It need not be a penult.
    pub likeliest: Position,
    /// The cell on which to split.
    pub undecided: Option<Site>,
    pub progress: Progress,
    euler_sum: f32,
}

/// That from which an attempt with more assumptions can start.
#[derive(Clone)]
pub(crate) struct Progress {
    messages: Messages,
    euler: i32,
}

impl Programme {
    /// It uses rayon's threads, and only one call may run at a time.
    pub(crate) fn solve(&self, attempt: &Attempt<'_>, start: Option<Progress>) -> Outcome {
        let (mut is_plain, mut last_step) = (start.is_none(), None);
        let mut outcome = self.run(if is_plain { &PLAIN } else { &COLOURED }, attempt, start);
        for _ in 0..RETRIES {
            let Outcome::Stalled(stall) = outcome else { break };
            let step = euler_step(stall.euler_sum, last_step);
            if mem::take(&mut is_plain) {
                // Without colours the sum may mislead, so this step is not remembered.
                stall.progress.close(attempt.case);
            } else if step.is_some() {
                last_step = step;
            } else {
                return Outcome::Stalled(stall);
            }
            let euler = stall.progress.euler + step.unwrap_or(0);
            outcome = self.run(&COLOURED, attempt, Some(Progress { euler, ..stall.progress }));
        }
        outcome
    }

    fn network(
        &self,
        stage: &Stage,
        Attempt { case, assumptions, .. }: &Attempt<'_>,
        euler: i32,
    ) -> Network {
        let lists = self.lists(case, stage.has_colours);
        Network::new(lists, case.layout(), case.classes(), assumptions, euler)
    }

    fn run(&self, stage: &Stage, attempt: &Attempt<'_>, start: Option<Progress>) -> Outcome {
        let euler = start.as_ref().map_or(EULER, |progress| progress.euler);
        let (network, stop) = (self.network(stage, attempt, euler), &attempt.options.stop);
        let silent = || {
            let pairs = network
                .senders()
                .map(|port| Message::closed(vec![0.0; port.variants.key_count()]).into());
            Messages { pairs: pairs.collect(), is_forward: true }
        };
        let mut messages = start.map_or_else(silent, |progress| progress.messages);
        let activity = format!(
            "{}{}",
            attempt.activity,
            if stage.has_colours { ", with colours" } else { "" }
        );
        let meter = Meter::start(attempt.options, activity, "rounds", 0, USUAL_ROUNDS);
        let needed =
            3.0 * f64::from(u32::try_from(attempt.case.most_tokens).unwrap_or(u32::MAX)) + MARGIN;
        let (mut temperature, mut leash, mut best) = (stage.temperature, stage.leash, f64::MIN);

        for round in 1.. {
            let core = Core::new(&network);
            let annealing = Annealing { temperature, count: stage.cheapest, core: &core };
            let pass = Pass { detailed: stage.detailed, annealing: Some(annealing) };
            if pass.run(&network, &mut messages, stop).is_none() {
                break;
            }
            if round > stage.unswept {
                let sweeps = Sweeps { count: SWEEPS, temperature, leash };
                core.sweep(&network, (&messages.pairs, messages.is_forward), sweeps, stop);
            }
            meter.advance();
            if round >= stage.first_look && round % 2 == 0 {
                let mut rounded = messages.clone();
                let Some(bound) =
                    Pass { annealing: None, ..pass }.run(&network, &mut rounded, stop)
                else {
                    break;
                };
                if bound > needed {
                    return Outcome::Refuted(reading::flows(&network, &rounded));
                }
                // A bound that falls is a sign that the core has strayed.
                let has_strayed = bound < best && leash > stage.leash / 4.0;
                if round == stage.most_rounds
                    || !has_strayed && bound + HOPE * (bound - best) < needed
                {
                    let odds = Odds::new(attempt.case.board(), &network, &core, temperature);
                    return Outcome::Stalled(Stall::new(
                        bound.max(best),
                        &odds,
                        Progress { messages, euler },
                    ));
                }
                leash *= if has_strayed { 0.6 } else { 1.0 };
                best = best.max(bound);
                meter.grow(if round < USUAL_ROUNDS { 0 } else { 2 });
            }
            temperature = COLDEST.max(temperature * stage.cooling);
        }
        Outcome::Stopped
    }
}

impl Stall {
    #[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "it saturates")]
    fn new(bound: f64, odds: &Odds, progress: Progress) -> Self {
        Self {
            fewest_tokens: ((bound - MARGIN) / 3.0).ceil() as usize,
            likeliest: odds.likeliest(),
            undecided: odds.undecided(),
            progress,
            euler_sum: odds.euler_sum,
        }
    }
}

impl Progress {
    /// Closes the keys between 4×4 windows, which are about to get other variants.
    fn close(&self, case: &Case) {
        for (pair, [first, _]) in self.messages.pairs.iter().zip(case.layout().pairs()) {
            let mut message = lock(pair);
            if first.size == 4 {
                *message = Message::closed(mem::take(&mut message.floors));
            }
        }
    }
}

//! A pass over every pattern of every window.
//!
//! Each pair holds the message that was sent over it last. A window's *belief* in a pattern is its charge plus all the
//! messages that came in. To each later neighbour it sends, for each pattern of their overlap, its share of the least
//! belief that shows it, less what came from that neighbour. If those messages are taken as flows, no pattern of the
//! window ends below its least belief. So the least beliefs of one pass add up to a bound.
//!
//! At a temperature, each least belief is softened to the logarithm of a sum of exponentials. Only then do the passes
//! approach the best bound, and not just one that no single window can improve. This is tree-reweighted message
//! passing, as Kolmogorov ordered it.

use std::sync::Mutex;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::arithmetic::{exp, lesser, ln};
use super::beliefs::{Beliefs, Candidate};
use super::core::{Core, lock};
use super::lowest::{DEAREST, Lowest};
use super::message::{Message, Slot};
use super::network::{Network, Node, Port, narrow};
use crate::runtime::stop::Stop;

/// Flows are whole multiples of this.
pub(super) const GRAIN: f32 = 1.0 / 16_384.0;

/// The last message over each pair, and the direction in which the next ones go.
pub(super) struct Messages {
    pub pairs: Vec<Mutex<Message>>,
    pub is_forward: bool,
}

impl Clone for Messages {
    fn clone(&self) -> Self {
        Self { pairs: self.pairs.iter().map(|pair| lock(pair).clone().into()).collect(), ..*self }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Pass<'a> {
    /// About this many choices of symbols are told apart by their details in each window.
    pub detailed: usize,
    /// Without it, the messages are rounded, so that they can serve as flows.
    pub annealing: Option<Annealing<'a>>,
}

#[derive(Clone, Copy)]
pub(super) struct Annealing<'a> {
    pub temperature: f32,
    /// This many of each window's cheapest patterns go into the core.
    pub count: usize,
    pub core: &'a Core,
}

impl Pass<'_> {
    /// Replaces every message, and returns the sum of the least beliefs. Nothing if it was stopped.
    pub(super) fn run(
        self,
        network: &Network,
        messages: &mut Messages,
        stop: &Stop,
    ) -> Option<f64> {
        let visit = |index, node: &Node| {
            if stop.is_raised() { 0.0 } else { self.visit(index, node, messages).into() }
        };
        let bound = network.pass(messages.is_forward, visit);
        messages.is_forward ^= true;
        (!stop.is_raised()).then_some(bound)
    }

    fn visit(self, index: usize, node: &Node, messages: &Messages) -> f32 {
        let mut pairs =
            node.ports.iter().map(|port| lock(&messages.pairs[port.end.table])).collect_vec();
        let counts = (self.detailed, self.annealing.map_or(0, |annealing| annealing.count));
        let beliefs = Beliefs::new(node, &pairs.iter().map(|pair| &**pair).collect_vec(), counts);
        if let Some(Annealing { core, .. }) = self.annealing {
            lock(&core.windows[index]).take(node, beliefs.cheapest());
        }
        for (port, message) in node.ports.iter().zip(&mut pairs) {
            let sends = port.leads_on == messages.is_forward;
            if !sends && self.annealing.is_none() {
                continue;
            }
            let lowest = Lowest::new(node, port, message, &beliefs);
            let stand_ins =
                self.annealing.map(|annealing| (annealing.core, lowest.less_what_came(message)));
            if sends {
                **message = self.reply(node, port, message, lowest, &beliefs);
            }
            if let Some((core, stand_ins)) = stand_ins {
                let slots =
                    join(core, port, beliefs.cheapest(), (!sends).then_some(message), stand_ins);
                lock(&core.windows[index]).slots.push(slots);
            }
        }
        beliefs.level
    }

    fn reply(
        self,
        node: &Node,
        port: &Port,
        incoming: &Message,
        lowest: Lowest,
        beliefs: &Beliefs,
    ) -> Message {
        let Lowest { of_others: mut reply, came, places } = lowest;
        for (&place, candidate) in places.iter().zip(beliefs.cheapest()) {
            reply.values[place] = lesser(candidate.belief, reply.values[place]);
        }
        let soften =
            |it: Annealing<'_>| soften(node, it.temperature, &mut reply.values, &places, beliefs);
        let shift = self.annealing.map(soften);
        let send = |(value, came): (&mut f32, &f32)| {
            let dearness =
                lesser((*value - beliefs.level) * node.share + shift.unwrap_or(0.0), DEAREST);
            *value =
                if shift.is_some() { dearness - came } else { rounded(dearness - came, dearness) };
        };
        reply.floors.iter_mut().zip(&incoming.floors).for_each(send);
        reply.values.iter_mut().zip(&came).for_each(send);
        reply.update_floors(&port.variants);
        reply
    }
}

/// To send less is always safe. The dearer an overlap is, the fewer digits it needs, which keeps the files small.
fn rounded(message: f32, dearness: f32) -> f32 {
    let power_of_two = f32::from_bits((dearness / 4.0).max(GRAIN).to_bits() & 0xff80_0000);
    (message / power_of_two).floor() * power_of_two
}

/// Lowers the least beliefs as the temperature has it, and returns the shift that makes their weights add up to 1.
fn soften(
    node: &Node,
    temperature: f32,
    lowest: &mut [f32],
    places: &[usize],
    beliefs: &Beliefs,
) -> f32 {
    let (scale, mut totals, mut whole) = (node.share / temperature, vec![0.0; lowest.len()], 0.0);
    for (&place, candidate) in places.iter().zip(beliefs.cheapest()) {
        totals[place] += exp((lowest[place] - candidate.belief) * scale);
        whole += exp((beliefs.level - candidate.belief) * scale);
    }
    for (lowest, total) in lowest.iter_mut().zip(totals).filter(|(_, total)| *total > 1.0) {
        *lowest -= ln(total) / scale;
    }
    temperature * ln(f32::max(whole, 1.0))
}

/// Adds the slots of a window's cheapest patterns to a link of the core, and returns their indices.
///
/// The sender comes first. The window that has `received` the message then completes the link.
fn join(
    core: &Core,
    port: &Port,
    cheapest: &[Candidate],
    received: Option<&Message>,
    stand_ins: Message,
) -> Vec<u16> {
    let link = &mut *lock(&core.links[port.end.table]);
    let mut indices: FxHashMap<Slot, u16> = link.slots.iter().copied().zip(0..).collect();
    let index = |candidate: &Candidate| {
        *indices.entry(candidate.slot(port)).or_insert_with(|| {
            link.slots.push(candidate.slot(port));
            narrow(link.slots.len() - 1)
        })
    };
    let own = cheapest.iter().map(index).collect();
    match received {
        Some(message) => link.complete(message, &stand_ins, port.end.pays),
        None => link.of_sender = stand_ins,
    }
    own
}

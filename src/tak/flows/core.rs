//! Messages among the cheapest patterns alone. A pass costs about a hundredth of one over all patterns.
//!
//! The patterns that are left out must not become the cheapest unseen. Two things prevent that. For each slot, one
//! *stand-in* has the least belief of those that show it, and follows that slot's message. And no message may move
//! further than a *leash* before the next pass over all patterns.

use std::mem;
use std::sync::{Mutex, MutexGuard, PoisonError};

use itertools::{Itertools, izip};
use rayon::prelude::*;

use super::arithmetic::{exp, greater, least, lesser, ln, sum};
use super::beliefs::Candidate;
use super::message::{Message, Slot};
use super::network::{Network, Node};
use crate::runtime::stop::Stop;

/// This part of each message's last step is taken once more.
const MOMENTUM: f32 = 0.7;

/// A window's cheapest patterns.
#[derive(Default)]
pub(super) struct Cheapest {
    pub candidates: Vec<Candidate>,
    charges: Vec<f32>,
    /// For each port, the index of the slot that each pattern shows.
    pub slots: Vec<Vec<u16>>,
}

impl Cheapest {
    pub(super) fn take(&mut self, node: &Node, candidates: &[Candidate]) {
        self.charges =
            candidates.iter().map(|it| node.choices.charges[it.choice as usize]).collect();
        self.candidates = candidates.into();
    }
}

/// The slots of a pair that the cheapest patterns of either window show.
#[derive(Default)]
pub(super) struct Link {
    pub slots: Vec<Slot>,
    /// Until the link is complete, the sender's stand-ins for all slots.
    pub of_sender: Message,
    /// The message that was sent last.
    message: Vec<f32>,
    /// For the window that receives flows and for the one that pays: the belief of each stand-in, less that message.
    stand_ins: [Vec<f32>; 2],
    /// Backwards and forwards, the first message.
    first: [Vec<f32>; 2],
    /// The message of the previous sweep, before its momentum was added.
    previous: Vec<f32>,
}

impl Link {
    pub(super) fn complete(
        &mut self,
        message: &Message,
        of_receiver: &Message,
        receiver_pays: bool,
    ) {
        let on_slots =
            |message: &Message| self.slots.iter().map(|&slot| message.get(slot)).collect();
        self.stand_ins[usize::from(!receiver_pays)] = on_slots(&mem::take(&mut self.of_sender));
        self.stand_ins[usize::from(receiver_pays)] = on_slots(of_receiver);
        self.message = on_slots(message);
    }
}

pub(super) struct Core {
    pub windows: Vec<Mutex<Cheapest>>,
    pub links: Vec<Mutex<Link>>,
}

pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[derive(Clone, Copy)]
pub(super) struct Sweeps {
    pub count: u8,
    pub temperature: f32,
    pub leash: f32,
}

impl Core {
    pub(super) fn new(network: &Network) -> Self {
        Self {
            windows: network.nodes.iter().map(|_| Mutex::default()).collect(),
            links: (0..network.pair_count).map(|_| Mutex::default()).collect(),
        }
    }

    /// Improves the messages from which it was made. Each sweep is a pass in the next direction, and a pass back.
    pub(super) fn sweep(
        &self,
        network: &Network,
        (pairs, is_forward): (&[Mutex<Message>], bool),
        sweeps: Sweeps,
        stop: &Stop,
    ) {
        self.links.par_iter().for_each(|link| {
            let Link { message, first, previous, .. } = &mut *lock(link);
            (first[usize::from(!is_forward)], *previous) = (message.clone(), message.clone());
        });
        for done in (0..sweeps.count).take_while(|_| !stop.is_raised()) {
            for is_forward in [is_forward, !is_forward] {
                network.pass(is_forward, |index, node| {
                    self.visit(index, node, is_forward, sweeps);
                    0.0
                });
            }
            let is_last = done + 1 == sweeps.count;
            let momentum =
                if is_last { 0.0 } else { MOMENTUM.min(f32::from(done) / f32::from(done + 3)) };
            self.links.par_iter().for_each(|link| {
                let Link { message, previous, first, .. } = &mut *lock(link);
                for (value, previous, &first) in
                    izip!(message, previous, &first[usize::from(!is_forward)])
                {
                    let step = *value - mem::replace(previous, *value);
                    *value = leashed(*value + momentum * step, first, sweeps.leash);
                }
            });
        }
        network.senders().collect_vec().into_par_iter().for_each(|port| {
            let (link, mut message) =
                (lock(&self.links[port.end.table]), lock(&pairs[port.end.table]));
            for (&slot, &value) in link.slots.iter().zip(&link.message) {
                let place = message.opened(slot, &port.variants);
                message.values[place] = value;
            }
            message.update_floors(&port.variants);
        });
    }

    fn visit(
        &self,
        index: usize,
        node: &Node,
        is_forward: bool,
        Sweeps { temperature, leash, .. }: Sweeps,
    ) {
        let window = lock(&self.windows[index]);
        let mut links: Vec<_> =
            node.ports.iter().map(|port| lock(&self.links[port.end.table])).collect();
        let (mut beliefs, mut level, mut spare) =
            (window.charges.clone(), f32::INFINITY, Vec::new());
        for (port, link, slots) in izip!(&node.ports, &links, &window.slots) {
            let message = &link.message[..];
            for (belief, &slot) in beliefs.iter_mut().zip(slots) {
                *belief += message[usize::from(slot)];
            }
            spare.clear();
            spare.extend(
                message.iter().zip(&link.stand_ins[usize::from(port.end.pays)]).map(|(a, b)| a + b),
            );
            level = lesser(level, least(&spare));
        }
        level = lesser(level, least(&beliefs));
        let scale = node.share / temperature;
        let weights: Vec<_> = beliefs.iter().map(|belief| exp((level - belief) * scale)).collect();
        let shift = temperature * ln(greater(sum(&weights), 1.0));

        for (port, link, slots) in izip!(&node.ports, &mut links, &window.slots) {
            if port.leads_on != is_forward {
                continue;
            }
            let Link { message, stand_ins, first, .. } = &mut **link;
            // For each slot, the sum of the weights and the least belief.
            let mut totals = vec![[1e-34, f32::MAX]; message.len()];
            for (&slot, &weight, &belief) in izip!(slots, &weights, &beliefs) {
                let [total, lowest] = &mut totals[usize::from(slot)];
                (*total, *lowest) = (*total + weight, lesser(belief, *lowest));
            }
            for (value, &[total, lowest], &stand_in) in
                izip!(&mut *message, &totals, &stand_ins[usize::from(port.end.pays)])
            {
                let hard = (lesser(lowest, stand_in + *value) - level) * node.share;
                let soft = if total > 1e-25 { -temperature * ln(total) } else { hard };
                *value = shift + lesser(soft, hard) - *value;
            }
            let first = &mut first[usize::from(is_forward)];
            if first.is_empty() {
                first.clone_from(message);
            }
            message
                .iter_mut()
                .zip(first)
                .for_each(|(value, first)| *value = leashed(*value, *first, leash));
        }
    }
}

fn leashed(value: f32, first: f32, leash: f32) -> f32 {
    lesser(greater(value, first - leash), first + leash)
}

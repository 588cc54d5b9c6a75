//! For each pattern of an overlap, the least belief of a window that shows it.

use itertools::{Itertools, izip};

use super::arithmetic::lesser;
use super::beliefs::Beliefs;
use super::message::Message;
use super::network::{Node, Port};

/// No message says that an overlap is dearer than this.
pub(super) const DEAREST: f32 = 8.0;

/// The least beliefs at one port.
pub(super) struct Lowest {
    /// For each slot, leaving out the cheapest patterns.
    pub of_others: Message,
    /// For each of its values, the message that came in.
    pub came: Vec<f32>,
    /// For each of the cheapest patterns, the index of its value.
    pub places: Vec<usize>,
}

impl Lowest {
    pub(super) fn new(node: &Node, port: &Port, incoming: &Message, beliefs: &Beliefs) -> Self {
        let mut floors = vec![beliefs.level + DEAREST / node.share; port.variants.key_count()];
        for (&key, &belief) in port.keys.iter().zip(&beliefs.of_symbols) {
            floors[usize::from(key)] = lesser(belief, floors[usize::from(key)]);
        }
        let (mut lowest, variants) = (Message::closed(floors), &*port.variants);
        let mut places = beliefs
            .candidates
            .iter()
            .map(|it| lowest.opened(it.slot(port), variants))
            .collect_vec();
        let came =
            Message::slots(&lowest.open, variants).map(|slot| incoming.get(slot)).collect_vec();
        for (value, came, (key, _)) in
            izip!(&mut lowest.values, &came, Message::slots(&lowest.open, variants))
        {
            *value += came - incoming.floors[usize::from(key)];
        }
        for (&place, candidate) in
            places.iter().zip(&beliefs.candidates).skip(beliefs.cheapest().len())
        {
            lowest.values[place] = lesser(candidate.belief, lowest.values[place]);
        }
        places.truncate(beliefs.cheapest().len());
        Self { of_others: lowest, came, places }
    }

    pub(super) fn less_what_came(&self, incoming: &Message) -> Message {
        let mut rest = self.of_others.clone();
        rest.values.iter_mut().zip(&self.came).for_each(|(value, came)| *value -= came);
        rest.floors.iter_mut().zip(&incoming.floors).for_each(|(value, came)| *value -= came);
        rest
    }
}

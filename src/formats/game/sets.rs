//! What the readers of game files share: their faults, and the limits on sites and sets.

use std::collections::HashMap;
use std::fmt::Display;

use crate::kernel::Error;
use crate::kernel::game::definition::{
    MAX_MEMBERS, MAX_NAME_LENGTH, MAX_SETS, MAX_SITES, is_title,
};

/// Something wrong with a part of a text.
pub(super) struct Fault {
    /// Where that part begins in memory.
    address: usize,
    reason: String,
}

impl Fault {
    pub(super) fn at(part: &str, reason: impl Display) -> Self {
        Self { address: part.as_ptr().addr(), reason: format!("{:.300}", reason.to_string()) }
    }

    /// With its line in the whole text.
    pub(super) fn within(self, text: &str) -> Error {
        let before = text.bytes().take(self.address.saturating_sub(text.as_ptr().addr()));
        let line = 1 + before.filter(|&byte| byte == b'\n').count();
        Error::Input(format!("line {line}: {}", self.reason))
    }
}

/// The names of the sites, in their order.
#[derive(Default)]
pub(super) struct Names {
    pub all: Vec<String>,
    numbers: HashMap<String, usize>,
}

impl Names {
    pub(super) fn add(&mut self, at: &str, name: &str) -> Result<(), Fault> {
        let fault = if self.all.len() == MAX_SITES {
            format!("the limit is {MAX_SITES} sites")
        } else if !is_title(name) || name.contains(char::is_whitespace) {
            format!(
                "the name of a site has 1 to {MAX_NAME_LENGTH} visible characters and no space, unlike {name:?}"
            )
        } else if self.numbers.insert(name.into(), self.all.len()).is_some() {
            format!("two sites have the name {name:?}")
        } else {
            self.all.push(name.into());
            return Ok(());
        };
        Err(Fault::at(at, fault))
    }

    pub(super) fn number(&self, name: &str) -> Option<usize> {
        self.numbers.get(name).copied()
    }
}

/// Winning sets, of which the order and the repeats mean nothing.
#[derive(Default)]
pub(super) struct Collected {
    sets: Vec<Vec<usize>>,
    members: usize,
}

impl Collected {
    pub(super) fn add(&mut self, at: &str, mut set: Vec<usize>) -> Result<(), Fault> {
        set.sort_unstable();
        set.dedup();
        self.members += set.len();
        self.sets.push(set);
        let fits = self.sets.len() <= MAX_SETS && self.members <= MAX_MEMBERS;
        fits.then_some(()).ok_or_else(|| Fault::at(at, too_many()))
    }

    pub(super) fn finish(mut self) -> Vec<Vec<usize>> {
        self.sets.sort_unstable();
        self.sets.dedup();
        self.sets
    }
}

pub(super) fn too_many() -> String {
    format!("the limit is {MAX_SETS} winning sets, with {MAX_MEMBERS} members in all")
}

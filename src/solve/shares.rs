//! How the tables of a search, and the strategy that is written from them, divide the memory.

use super::table::Table;
use crate::runtime::memory::Account;

/// However low the limit is, the tables and a strategy may take this much together.
const LEAST_BYTES: usize = 4_000_000;

pub(super) struct Shares {
    /// If so, the tables get at most half, and the strategy gets all that they leave.
    pub wants_answers: bool,
    account: Account,
    table_bytes: usize,
}

impl Shares {
    pub(super) fn new(memory: usize, wants_answers: bool) -> Self {
        let table_bytes = if wants_answers { memory / 2 } else { memory };
        Self { wants_answers, account: Account::new(memory.max(LEAST_BYTES)), table_bytes }
    }

    /// One of so many tables that are in use at once.
    pub(super) fn table<const SLOTS: usize, const WORDS: usize>(
        &self,
        count: usize,
    ) -> Table<SLOTS, WORDS> {
        Table::new(self.table_bytes / count, self.account())
    }

    pub(super) fn account(&self) -> Account {
        self.account.share()
    }
}

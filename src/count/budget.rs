//! Keeps a count within its memory and its time.

use std::hash::{BuildHasher, Hash};

use hashbrown::HashTable;
use indicatif::DecimalBytes;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::kernel::{Error, Result, Setting};
use crate::runtime::memory::{Account, Shortage, hash_table_bytes};
use crate::runtime::stop::Stop;

/// Within this many bytes, every state and node has a number that fits in 32 bits.
pub(super) const MAX_MEMORY: usize = (u32::MAX as usize).saturating_mul(8);

/// A thread settles with the others after this many charges, or this many bytes.
const CHARGES_PER_POLL: u32 = 4096;
const BYTES_PER_POLL: usize = 1 << 18;

/// What one thread of a count has taken. All of it is given back when this is dropped.
///
/// Lists and hash tables grow only through it, and are charged for all their room, used or not.
pub(super) struct Budget<'a> {
    setting: &'a Setting,
    stop: &'a Stop,
    /// It follows `used` at each settling.
    account: Account,
    used: usize,
    charges: u32,
}

impl<'a> Budget<'a> {
    pub(super) fn new(setting: &'a Setting, account: Account, stop: &'a Stop) -> Self {
        Self { setting, stop, account, used: 0, charges: CHARGES_PER_POLL }
    }

    /// Call it before taking memory, and with 0 during long work that takes none.
    #[inline]
    pub(super) fn charge(&mut self, bytes: usize) -> Result<()> {
        self.used += bytes;
        self.charges += 1;
        if self.charges < CHARGES_PER_POLL && self.used < self.account.held() + BYTES_PER_POLL {
            Ok(())
        } else {
            self.settle()
        }
    }

    pub(super) fn refund(&mut self, bytes: usize) {
        self.used = self.used.saturating_sub(bytes);
    }

    /// A list with so many copies of an item.
    pub(super) fn list<T: Clone>(&mut self, item: T, length: usize) -> Result<Vec<T>> {
        let mut list = Vec::new();
        self.extend_room(&mut list, length)?;
        list.resize(length, item);
        Ok(list)
    }

    #[inline]
    pub(super) fn push<T>(&mut self, list: &mut Vec<T>, item: T) -> Result<()> {
        if list.len() == list.capacity() {
            self.extend_room(list, list.len().max(4))?;
        }
        list.push(item);
        Ok(())
    }

    /// Gives a full list room for so many more items.
    #[cold]
    pub(super) fn extend_room<T>(&mut self, list: &mut Vec<T>, more: usize) -> Result<()> {
        self.charge(more * size_of::<T>())?;
        list.try_reserve_exact(more).map_err(|_| self.refusal(Shortage::System))
    }

    /// Makes sure that a map has room for one more entry.
    #[inline]
    pub(super) fn make_room<K: Eq + Hash, V>(&mut self, map: &mut FxHashMap<K, V>) -> Result<()> {
        if map.len() < map.capacity() {
            return Ok(());
        }
        self.rehash::<(K, V)>(map.len(), || map.try_reserve(1).is_ok())
    }

    /// The same for a table of places in a list, which are hashed by what stands there.
    #[inline]
    pub(super) fn make_room_in_index<T: Hash>(
        &mut self,
        index: &mut HashTable<u32>,
        list: &[T],
    ) -> Result<()> {
        if index.len() < index.capacity() {
            return Ok(());
        }
        let hash = |&place: &u32| FxBuildHasher.hash_one(&list[place as usize]);
        self.rehash::<u32>(index.len(), || index.try_reserve(1, hash).is_ok())
    }

    /// While a full hash table grows, the old one and the new one are both there.
    #[cold]
    fn rehash<Entry>(&mut self, entries: usize, grow: impl FnOnce() -> bool) -> Result<()> {
        self.charge(hash_table_bytes::<Entry>(entries.max(2) + 1))?;
        if !grow() {
            return Err(self.refusal(Shortage::System));
        }
        self.refund(hash_table_bytes::<Entry>(entries));
        Ok(())
    }

    #[cold]
    fn settle(&mut self) -> Result<()> {
        self.charges = 0;
        if self.stop.is_raised() {
            return Err(Error::Stopped("the count was finished"));
        }
        self.account.hold(self.used).map_err(|shortage| self.refusal(shortage))
    }

    pub(super) fn refusal(&self, shortage: Shortage) -> Error {
        let limit = self.account.limit();
        let more = if limit < MAX_MEMORY { "raise --memory, " } else { "" };
        let (needs, more) = match shortage {
            Shortage::Limit => {
                (format!("than the memory limit of {}", DecimalBytes(limit as u64)), more)
            }
            Shortage::System => ("memory than the system gives".into(), ""),
        };
        Error::Input(format!(
            "{} is out of reach: counting it needs more {needs}; \
             {more}count fewer with --fix, or use `penult list --limit` for examples",
            self.setting
        ))
    }
}

/// What a list was charged for.
pub(super) fn list_bytes<T>(list: &Vec<T>) -> usize {
    list.capacity() * size_of::<T>()
}

/// What a map was charged for.
pub(super) fn map_bytes<K, V>(map: &FxHashMap<K, V>) -> usize {
    hash_table_bytes::<(K, V)>(map.capacity())
}

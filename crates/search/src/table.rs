//! The transposition table, which all threads share without locks.
//!
//! A slot holds an entry's word, and that word XOR the key. A slot that two writers have torn
//! fails to give back the key, and reads as empty.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use board_core::Key;

use crate::{EngineError, value::Value};

pub const MAX_MIB: usize = 1 << 20;
/// A table this small is made without asking the system what is free.
const UNCHECKED_MIB: usize = 16;
const AGES: u8 = 32;

/// How a stored value relates to the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    Upper = 1,
    Lower = 2,
    Exact = 3,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub value: Value,
    pub bound: Bound,
    pub depth: i32,
    /// The static evaluation, where the position has one.
    pub estimate: Option<Value>,
    /// The best move's place in the order of generation.
    pub best: Option<u16>,
}

impl Entry {
    /// Whether the entry settles a search between `alpha` and `beta`.
    #[inline]
    pub fn settles(&self, alpha: Value, beta: Value) -> bool {
        match self.bound {
            Bound::Upper => self.value <= alpha,
            Bound::Lower => self.value >= beta,
            Bound::Exact => true,
        }
    }

    #[inline]
    fn pack(self, age: u8) -> u64 {
        let estimate = self.estimate.map_or(i16::MIN, |estimate| estimate as i16);
        u64::from(self.value as u16)
            | u64::from(estimate as u16) << 16
            | u64::from(self.best.unwrap_or(u16::MAX)) << 32
            | u64::from(self.depth as u8) << 48
            | (self.bound as u64) << 56
            | u64::from(age) << 58
    }

    #[inline]
    fn unpack(word: u64) -> Option<Entry> {
        let bound = [None, Some(Bound::Upper), Some(Bound::Lower), Some(Bound::Exact)];
        let (estimate, best) = ((word >> 16) as i16, (word >> 32) as u16);
        Some(Entry {
            value: (word as i16).into(),
            bound: bound[(word >> 56 & 3) as usize]?,
            depth: ((word >> 48) as u8).into(),
            estimate: (estimate != i16::MIN).then_some(estimate.into()),
            best: (best != u16::MAX).then_some(best),
        })
    }
}

#[derive(Debug, Default)]
struct Slot {
    check: AtomicU64,
    word: AtomicU64,
}

/// One cache line.
#[derive(Debug, Default)]
#[repr(align(64))]
struct Bucket([Slot; 4]);

const _: () = assert!(size_of::<Bucket>() == 64);

pub struct Table {
    buckets: Vec<Bucket>,
    age: u8,
}

impl Table {
    /// A table of `mib` MiB; for 0, the smallest that works.
    pub fn new(mib: usize) -> Result<Table, EngineError> {
        let mut table = Table { buckets: Vec::new(), age: 0 };
        table.resize(mib).map(|()| table)
    }

    /// Empties the table too. On an error it is as it was.
    pub fn resize(&mut self, mib: usize) -> Result<(), EngineError> {
        if mib > MAX_MIB {
            return Err(EngineError::TableSize(mib));
        }
        let added = mib.saturating_sub(self.mib());
        if added > UNCHECKED_MIB && board_host::available_mib().is_some_and(|free| added > free) {
            return Err(EngineError::OutOfMemory(mib));
        }
        let count = mib.saturating_mul((1 << 20) / size_of::<Bucket>()).max(1);
        let mut buckets = Vec::new();
        buckets.try_reserve_exact(count).map_err(|_| EngineError::OutOfMemory(mib))?;
        board_host::prefer_huge_pages(buckets.spare_capacity_mut());
        // The old memory goes before the new is touched.
        *self = Table { buckets, age: 0 };
        self.buckets.resize_with(count, Bucket::default);
        Ok(())
    }

    /// A table of `mib` MiB or, where memory is short, the smallest that works.
    pub fn up_to(mib: usize) -> Table {
        Table::new(mib).unwrap_or_else(|_| Table { buckets: vec![Bucket::default()], age: 0 })
    }

    pub fn mib(&self) -> usize {
        size_of_val(self.buckets.as_slice()) >> 20
    }

    pub fn clear(&mut self) {
        self.buckets.fill_with(Bucket::default);
        self.age = 0;
    }

    /// Marks what is stored as older than what is to come.
    pub fn begin_search(&mut self) {
        self.age = (self.age + 1) % AGES;
    }

    #[inline]
    fn bucket(&self, key: Key) -> &Bucket {
        &self.buckets[((u128::from(key.get()) * self.buckets.len() as u128) >> 64) as usize]
    }

    #[inline]
    pub fn prefetch(&self, key: Key) {
        board_host::prefetch(self.bucket(key));
    }

    #[inline]
    pub fn probe(&self, key: Key) -> Option<Entry> {
        self.bucket(key)
            .0
            .iter()
            .find_map(|slot| {
                let word = slot.word.load(Relaxed);
                (slot.check.load(Relaxed) ^ word == key.get()).then_some(word)
            })
            .and_then(Entry::unpack)
    }

    /// Takes the position's own slot, or else the one with the least recent work in it.
    #[inline]
    pub fn store(&self, key: Key, mut entry: Entry) {
        let slots = &self.bucket(key).0;
        let (mut victim, mut least) = (&slots[0], i32::MAX);
        for slot in slots {
            let word = slot.word.load(Relaxed);
            let searches_ago = i32::from(self.age.wrapping_sub((word >> 58) as u8) % AGES);
            let depth = i32::from((word >> 48) as u8);
            if slot.check.load(Relaxed) ^ word == key.get() {
                if entry.bound != Bound::Exact && searches_ago == 0 && entry.depth + 3 < depth {
                    return;
                }
                entry.best = entry.best.or(Entry::unpack(word).and_then(|old| old.best));
                victim = slot;
                break;
            }
            let worth = if word == 0 { i32::MIN } else { depth - 4 * searches_ago };
            if worth < least {
                (victim, least) = (slot, worth);
            }
        }
        let word = entry.pack(self.age);
        victim.word.store(word, Relaxed);
        victim.check.store(word ^ key.get(), Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn entry_for(number: u64) -> Entry {
        let value = (number % 60_000) as Value - 30_000;
        let best = Some((number % 300) as u16);
        Entry { value, bound: Bound::Exact, depth: (number % 120) as i32, estimate: None, best }
    }

    #[test]
    fn racing_writers_never_mix_entries() {
        let table = Table::new(0).unwrap();
        let hits = AtomicU64::new(0);
        std::thread::scope(|scope| {
            for thread in 0..4 {
                let (table, hits) = (&table, &hits);
                scope.spawn(move || {
                    for number in (0..100_000).map(|step| (step * 7 + thread) % 9 * 7_919) {
                        if let Some(entry) = table.probe(Key::of([number])) {
                            assert_eq!(entry, entry_for(number));
                            hits.fetch_add(1, Relaxed);
                        }
                        table.store(Key::of([number]), entry_for(number));
                    }
                });
            }
        });
        assert!(hits.into_inner() > 0);
    }
}

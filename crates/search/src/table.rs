//! The transposition table, which all threads share without locks.
//!
//! A slot holds an entry's word, and that word XOR the key. A slot that two writers have torn
//! fails to give back the key, and reads as empty. An entry's word is:
//!
//! ```text
//!  47    42 41   40 39    32 31       16 15      0
//! +--------+-------+--------+-----------+---------+
//! |  age   | bound | depth  | hash move |  value  |
//! +--------+-------+--------+-----------+---------+
//! ```
//!
//! No bound is 0, so a word of 0 is an empty slot.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use board_core::Key;

use crate::{
    EngineError,
    tuning::{REPLACEMENT_AGE_PENALTY, REPLACEMENT_DEPTH_MARGIN},
    value::Value,
};

pub const MAX_MIB: usize = 1 << 20;
/// A table this small is made without asking the system what is free.
const UNCHECKED_MIB: usize = 16;
const MIB: usize = 1 << 20;
const NODES_PER_BUCKET: u64 = 16;
/// Searches are counted modulo this.
const AGES: u8 = 32;

const MOVE_SHIFT: u32 = 16;
const DEPTH_SHIFT: u32 = 32;
const BOUND_SHIFT: u32 = 40;
const BOUND_MASK: u64 = 0b11;
const AGE_SHIFT: u32 = 42;
const NO_MOVE: u16 = u16::MAX;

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
    /// The hash move: the best move's place in the order of generation.
    pub best: Option<u16>,
}

impl Entry {
    /// Whether the bound answers a search between `alpha` and `beta`.
    #[inline(always)]
    pub fn cuts_off(&self, alpha: Value, beta: Value) -> bool {
        match self.bound {
            Bound::Upper => self.value <= alpha,
            Bound::Lower => self.value >= beta,
            Bound::Exact => true,
        }
    }

    #[inline(always)]
    fn pack(self, age: u8) -> u64 {
        u64::from(self.value as u16)
            | u64::from(self.best.unwrap_or(NO_MOVE)) << MOVE_SHIFT
            | u64::from(self.depth as u8) << DEPTH_SHIFT
            | (self.bound as u64) << BOUND_SHIFT
            | u64::from(age) << AGE_SHIFT
    }

    #[inline(always)]
    fn unpack(word: u64) -> Option<Entry> {
        let bounds = [None, Some(Bound::Upper), Some(Bound::Lower), Some(Bound::Exact)];
        let best = (word >> MOVE_SHIFT) as u16;
        Some(Entry {
            value: (word as i16).into(),
            bound: bounds[(word >> BOUND_SHIFT & BOUND_MASK) as usize]?,
            depth: ((word >> DEPTH_SHIFT) as u8).into(),
            best: (best != NO_MOVE).then_some(best),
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

pub struct TranspositionTable {
    buckets: Vec<Bucket>,
    age: u8,
}

impl TranspositionTable {
    /// A table of `mib` MiB; for 0, the smallest that works.
    pub fn new(mib: usize) -> Result<TranspositionTable, EngineError> {
        let mut table = TranspositionTable { buckets: Vec::new(), age: 0 };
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
        let count = mib.saturating_mul(MIB / size_of::<Bucket>()).max(1);
        let mut buckets = Vec::new();
        buckets.try_reserve_exact(count).map_err(|_| EngineError::OutOfMemory(mib))?;
        board_host::prefer_huge_pages(buckets.spare_capacity_mut());
        // The old buckets go before the new are touched.
        *self = TranspositionTable { buckets, age: 0 };
        self.buckets.resize_with(count, Bucket::default);
        Ok(())
    }

    /// A table for one search of up to so many `nodes`, few of which are stored.
    pub fn for_nodes(nodes: u64) -> TranspositionTable {
        let count = (nodes / NODES_PER_BUCKET).max(1) as usize;
        TranspositionTable {
            buckets: std::iter::repeat_with(Bucket::default).take(count).collect(),
            age: 0,
        }
    }

    pub fn mib(&self) -> usize {
        size_of_val(self.buckets.as_slice()) / MIB
    }

    pub fn clear(&mut self) {
        self.buckets.fill_with(Bucket::default);
        self.age = 0;
    }

    /// Marks what is stored as older than what is to come.
    pub fn begin_search(&mut self) {
        self.age = (self.age + 1) % AGES;
    }

    #[inline(always)]
    fn bucket(&self, key: Key) -> &Bucket {
        &self.buckets[((u128::from(key.get()) * self.buckets.len() as u128) >> u64::BITS) as usize]
    }

    #[inline(always)]
    pub fn prefetch(&self, key: Key) {
        board_host::prefetch(self.bucket(key));
    }

    #[inline(always)]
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
    #[inline(always)]
    pub fn store(&self, key: Key, mut entry: Entry) {
        let slots = &self.bucket(key).0;
        let mut victim = &slots[0];
        let mut least = i32::MAX;
        for slot in slots {
            let word = slot.word.load(Relaxed);
            let searches_ago = i32::from(self.age.wrapping_sub((word >> AGE_SHIFT) as u8) % AGES);
            let depth = i32::from((word >> DEPTH_SHIFT) as u8);
            if slot.check.load(Relaxed) ^ word == key.get() {
                let is_much_shallower = entry.depth + REPLACEMENT_DEPTH_MARGIN < depth;
                if entry.bound != Bound::Exact && searches_ago == 0 && is_much_shallower {
                    return;
                }
                entry.best = entry.best.or(Entry::unpack(word).and_then(|old| old.best));
                victim = slot;
                break;
            }
            let worth =
                if word == 0 { i32::MIN } else { depth - REPLACEMENT_AGE_PENALTY * searches_ago };
            if worth < least {
                victim = slot;
                least = worth;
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
        Entry { value, bound: Bound::Exact, depth: (number % 120) as i32, best }
    }

    #[test]
    fn racing_writers_never_mix_entries() {
        let table = TranspositionTable::new(0).unwrap();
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

//! Decoded pages of the files, which all threads share without locks.
//!
//! A key chooses a set of four ways. Each way is a sequence lock: its stamp changes before and
//! after it is written, and a reader who sees it change takes that for a miss.

use std::sync::{
    OnceLock,
    atomic::{
        AtomicU64, AtomicUsize,
        Ordering::{Acquire, Relaxed, Release},
        fence,
    },
};

use board_core::Key;

use super::error::{self, DatabaseError};
use crate::Bytes;

const WAYS: usize = 4;
/// A stamp has the key above these bits, which count the way's writes.
const KEY_SHIFT: u32 = 22;
const WRITES: u64 = (1 << KEY_SHIFT) - 1;
/// The keys of a way that is empty, and of one that is being written.
const EMPTY: u64 = 0;
const BUSY: u64 = u64::MAX >> KEY_SHIFT;

/// What one probe reads.
pub type Unit = [u64; 2];
pub const UNITS: usize = 64;
pub type Page = [Unit; UNITS];

/// Which page of which file.
#[derive(Clone, Copy)]
pub struct PageKey(u64);

impl PageKey {
    /// A file's number is below 255, a part's below 128, and a page's below 2²⁷.
    #[inline(always)]
    pub fn new(file: usize, part: usize, page: usize) -> PageKey {
        PageKey(((file as u64 + 1) << 7 | part as u64) << 27 | page as u64)
    }
}

struct Set {
    stamps: [AtomicU64; WAYS],
    writes: AtomicUsize,
    pages: [[[AtomicU64; 2]; UNITS]; WAYS],
}

/// A set takes its memory when it is first written.
type LazySet = OnceLock<Box<Set>>;

pub struct Cache(Vec<LazySet>);

impl Cache {
    /// A cache that takes at most `size`, or one set if that is more.
    pub fn new(size: Bytes) -> Result<Cache, DatabaseError> {
        // The allocator keeps two words with each set.
        let set_bytes = size_of::<Set>() + size_of::<LazySet>() + 2 * size_of::<usize>();
        let count = (size.get() / set_bytes as u64).max(1);
        let mut sets = error::reserve(count)?;
        sets.resize_with(count as usize, OnceLock::new);
        Ok(Cache(sets))
    }

    #[inline(always)]
    fn set(&self, key: PageKey) -> &LazySet {
        let hash = Key::of([key.0]).get();
        &self.0[((u128::from(hash) * self.0.len() as u128) >> u64::BITS) as usize]
    }

    #[inline(always)]
    pub fn read(&self, key: PageKey, unit: usize) -> Option<Unit> {
        let set = self.set(key).get()?;
        set.stamps.iter().zip(&set.pages).find_map(|(stamp, page)| {
            let before = Some(stamp.load(Acquire)).filter(|stamp| stamp >> KEY_SHIFT == key.0)?;
            let words = page[unit % UNITS].each_ref().map(|word| word.load(Relaxed));
            fence(Acquire);
            (stamp.load(Relaxed) == before).then_some(words)
        })
    }

    /// Replaces the set's oldest page, unless another thread is doing just that.
    pub fn write(&self, key: PageKey, page: &Page) {
        let set = self.set(key).get_or_init(|| {
            Box::new(Set {
                stamps: [const { AtomicU64::new(EMPTY) }; WAYS],
                writes: AtomicUsize::new(0),
                pages: [const { [const { [const { AtomicU64::new(0) }; 2] }; UNITS] }; WAYS],
            })
        });
        let way = set.writes.fetch_add(1, Relaxed) % WAYS;
        let claim = |stamp: u64| (stamp >> KEY_SHIFT != BUSY).then_some(BUSY << KEY_SHIFT);
        let Ok(before) = set.stamps[way].fetch_update(Acquire, Relaxed, claim) else { return };
        fence(Release);
        for (word, &value) in set.pages[way].as_flattened().iter().zip(page.as_flattened()) {
            word.store(value, Relaxed);
        }
        set.stamps[way].store(key.0 << KEY_SHIFT | (before + 1) & WRITES, Release);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn racing_threads_read_a_whole_unit_of_the_right_page_or_none() {
        let cache = Cache::new(Bytes::mib(0)).unwrap();
        let hits = AtomicUsize::new(0);
        std::thread::scope(|scope| {
            for thread in 0..4 {
                let (cache, hits) = (&cache, &hits);
                scope.spawn(move || {
                    for step in 0..30_000 {
                        let page = (step / 2 * (thread + 1)) % 7;
                        let key = PageKey::new(0, 0, page);
                        match cache.read(key, step % UNITS) {
                            Some(unit) => {
                                assert_eq!(unit, [page as u64; 2]);
                                hits.fetch_add(1, Relaxed);
                            }
                            None => cache.write(key, &[[page as u64; 2]; UNITS]),
                        }
                    }
                });
            }
        });
        assert!(hits.into_inner() > 0);
    }
}

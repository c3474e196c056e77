//! A map from words to small numbers, at eight bytes an entry.
//!
//! The hash is a bijection, and its top byte picks a shard. An entry therefore has room for the
//! rest of the hash, which identifies the key, and for the value. Shards grow one at a time, so
//! there is never a long pause or a second copy of the whole map.

use std::{hint, mem};

const SHARDS: usize = 256;
const FIRST_SLOTS: usize = 4;

/// The system refused memory.
#[derive(Clone, Copy, Debug)]
pub struct Full;

#[derive(Clone)]
struct Shard {
    /// Linear probing over a power of two of slots. The low byte is the value plus one.
    slots: Vec<u64>,
    len: usize,
}

impl Shard {
    #[inline]
    fn home(&self, tag: u64) -> usize {
        (tag >> (self.slots.len() as u64 - 1).leading_zeros()) as usize
    }

    /// The slot that has `tag`, or the empty one where it belongs.
    #[inline]
    fn find(&self, tag: u64) -> usize {
        let mut at = self.home(tag);
        while self.slots[at] != 0 && (self.slots[at] ^ tag) >> 8 != 0 {
            at = (at + 1) & (self.slots.len() - 1);
        }
        at
    }

    #[cold]
    fn double(&mut self) -> Result<(), Full> {
        let mut slots = Vec::new();
        slots.try_reserve_exact(2 * self.slots.len()).map_err(|_| Full)?;
        slots.resize(2 * self.slots.len(), 0);
        for entry in mem::replace(&mut self.slots, slots).into_iter().filter(|&entry| entry != 0) {
            let at = self.find(entry);
            self.slots[at] = entry;
        }
        Ok(())
    }
}

pub struct Depths {
    shards: Box<[Shard; SHARDS]>,
    slots: usize,
}

/// The shard of `key`, and its entry with no value.
#[inline]
fn locate(key: u64) -> (usize, u64) {
    let hash = (key ^ key >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let hash = (hash ^ hash >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93);
    ((hash >> 56) as usize, hash << 8)
}

impl Depths {
    pub fn new() -> Depths {
        let shards = std::array::from_fn(|_| Shard { slots: vec![0; FIRST_SLOTS], len: 0 });
        Depths { shards: Box::new(shards), slots: SHARDS * FIRST_SLOTS }
    }

    pub fn bytes(&self) -> u64 {
        (self.slots * size_of::<u64>()) as u64
    }

    /// Brings the slots of `keys` into the cache. No branch waits on these reads, so they overlap.
    #[inline]
    pub fn warm(&self, keys: impl Iterator<Item = u64>) {
        let slots = keys.map(locate).map(|(shard, tag)| {
            let shard = &self.shards[shard];
            shard.slots[shard.home(tag)]
        });
        hint::black_box(slots.fold(0, |all, slot| all ^ slot));
    }

    #[inline]
    pub fn get(&self, key: u64) -> Option<u8> {
        let (shard, tag) = locate(key);
        let shard = &self.shards[shard];
        (shard.slots[shard.find(tag)] as u8).checked_sub(1)
    }

    /// Gives `key` a `depth` below 255.
    #[inline]
    pub fn set(&mut self, key: u64, depth: u8) -> Result<(), Full> {
        let (shard, tag) = locate(key);
        let shard = &mut self.shards[shard];
        if shard.len * 4 >= shard.slots.len() * 3 {
            shard.double()?;
            self.slots += shard.slots.len() / 2;
        }
        let at = shard.find(tag);
        shard.len += usize::from(shard.slots[at] == 0);
        shard.slots[at] = tag | u64::from(depth + 1);
        Ok(())
    }
}

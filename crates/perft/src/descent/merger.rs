//! Merging the equal items of a list, such as the transpositions among some successors.

use std::{hash::BuildHasher, hint::select_unpredictable};

use foldhash::fast::FixedState;

use crate::table::Identity;

/// Hashes for each item. With fewer, more transpositions are missed.
const SPARSENESS: usize = 2;

/// It may miss a few equal items, but always the same ones of the same list.
pub(crate) struct Merger<K> {
    /// The items, nearly all different.
    pub distinct: Vec<K>,
    /// For each item of the list, its index among those.
    pub places: Vec<u32>,
    /// For each hash, the latest of them that had it.
    latest: Vec<u32>,
}

impl<K: Identity> Merger<K> {
    pub fn new() -> Self {
        Merger { distinct: Vec::new(), places: Vec::new(), latest: Vec::new() }
    }

    /// It has no branch on whether an item is known, since that cannot be predicted.
    #[inline]
    pub fn merge(&mut self, items: &[K]) {
        self.distinct.clear();
        self.distinct.extend_from_slice(items);
        self.places.resize(items.len(), 0);
        self.latest.clear();
        self.latest.resize(items.len() * SPARSENESS, 0);
        let (distinct, latest) = (&mut *self.distinct, &mut *self.latest);
        let mut len = 0;
        for (item, place) in items.iter().zip(&mut self.places) {
            let hash = FixedState::default().hash_one(item) as u32;
            let entry = ((u64::from(hash) * latest.len() as u64) >> u32::BITS) as usize;
            let earlier = latest[entry];
            let is_known = (earlier < len) & (distinct[earlier as usize] == *item);
            *place = select_unpredictable(is_known, earlier, len);
            latest[entry] = *place;
            distinct[len as usize] = *item;
            len += u32::from(!is_known);
        }
        self.distinct.truncate(len as usize);
    }
}

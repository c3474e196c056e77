//! The way down through the table, depth first over batches.
//!
//! Transpositions within a batch are merged before the table is asked, buckets are fetched ahead of
//! their use, and the back end gets enough small subtrees together to fill its vectors.

use board_core::Position;
use board_host::Stop;

use super::{Walker, batch::Batch};
use crate::table::{Identity, Slot, Table};

/// One thread's descent. After a stop the counts are wrong, but they and the table are then thrown
/// away.
pub(super) struct Descent<'a, P: Position, K, I> {
    pub table: &'a Table<K>,
    pub identify: &'a I,
    pub walker: Box<dyn Walker<P>>,
    pub stop: &'a Stop,
    pub spare_batches: Vec<Batch<P, K>>,
}

impl<P: Position, K: Identity, I: Fn(&P) -> K> Descent<'_, P, K, I> {
    /// The leaves below each of `positions`, from the table where it has them.
    pub fn look_up(
        &mut self,
        positions: &[P],
        identities: impl Iterator<Item = K>,
        depth: u32,
    ) -> Vec<u128> {
        if depth < self.walker.least_hashed() {
            return self.count(positions, depth);
        }
        let slots: Vec<Slot<K>> = identities.map(|it| Slot::new(it, depth)).collect();
        let mut counts = Vec::with_capacity(positions.len());
        let (mut missed, mut places) = (Vec::new(), Vec::new());
        for (place, slot) in self.table.fetching(slots.iter()).enumerate() {
            counts.push(self.table.get(slot).unwrap_or_else(|| {
                missed.push(positions[place]);
                places.push(place);
                0
            }));
        }
        let found = self.count(&missed, depth);
        let missed_slots = self.table.fetching(places.iter().map(|&place| &slots[place]));
        for ((slot, &place), leaves) in missed_slots.zip(&places).zip(found) {
            self.table.put(slot, leaves);
            counts[place] = leaves;
        }
        counts
    }

    fn count(&mut self, parents: &[P], depth: u32) -> Vec<u128> {
        if depth <= self.walker.least_merged() {
            return self.walker.count_each(parents, depth).into_iter().map(u128::from).collect();
        }
        let mut batch = self.spare_batches.pop().unwrap_or_else(Batch::new);
        let mut counts = vec![0; parents.len()];
        let mut start = 0;
        while start < parents.len() && !self.stop.is_stopped() {
            let taken = batch.fill(&parents[start..], self.identify);
            let below = self.look_up(&batch.children, batch.identities(), depth - 1);
            batch.back_up(&below, &mut counts[start..]);
            start += taken;
        }
        self.spare_batches.push(batch);
        counts
    }
}

//! The way down from one bin to the kernel, merging the transpositions that lie near each other.

use board_batch::leaves::{CheckersTree, Packed};
use board_core::Side;
use board_host::Stop;

use crate::descent::Merger;

/// Shallower subtrees are quicker to walk than to compare with their neighbours.
pub(super) const KERNEL_DEPTH: u32 = 4;

/// The parents whose successors are merged together.
const CHUNK: usize = 1 << 14;

/// The positions that are expanded or walked at a time.
const RUN: usize = 256;

/// One thread's descent. After a stop its counts are wrong, but they are then thrown away.
pub(super) struct Below<'a> {
    tree: Box<dyn CheckersTree>,
    stop: &'a Stop,
    successors: Vec<Packed>,
    spare: Vec<(Merger<Packed>, Vec<u32>)>,
}

impl<'a> Below<'a> {
    pub fn new(tree: Box<dyn CheckersTree>, stop: &'a Stop) -> Self {
        Below { tree, stop, successors: Vec::new(), spare: Vec::new() }
    }

    /// The leaves `depth` plies below each of `positions`, which saturate.
    pub fn count_bin(&mut self, positions: &[Packed], side: Side, depth: u32) -> Vec<u64> {
        // Sorted, the positions that share successors are neighbours.
        let key = |(index, it): (u64, &Packed)| u64::from(it.waiter) << 32 | index;
        let mut order: Vec<u64> = (0..).zip(positions).map(key).collect();
        order.sort_unstable();
        let order = order.iter().map(|&key| key as u32 as usize);
        let sorted: Vec<Packed> = order.clone().map(|index| positions[index]).collect();
        let mut counts = vec![0; positions.len()];
        for (index, leaves) in order.zip(self.count(&sorted, side, depth)) {
            counts[index] = leaves;
        }
        counts
    }

    fn count(&mut self, positions: &[Packed], side: Side, depth: u32) -> Vec<u64> {
        if depth <= KERNEL_DEPTH {
            let mut counts = Vec::with_capacity(positions.len());
            positions.chunks(RUN).for_each(|run| counts.extend(self.tree.count(run, side, depth)));
            return counts;
        }
        let (mut merger, mut parents) = self.spare.pop().unwrap_or((Merger::new(), Vec::new()));
        let mut counts = vec![0_u64; positions.len()];
        for (chunk, counts) in positions.chunks(CHUNK).zip(counts.chunks_mut(CHUNK)) {
            if self.stop.is_stopped() {
                break;
            }
            self.expand(chunk, side, &mut parents);
            merger.merge(&self.successors);
            let below = self.count(&merger.distinct, !side, depth - 1);
            for (&parent, &place) in parents.iter().zip(&merger.places) {
                let leaves = &mut counts[parent as usize];
                *leaves = leaves.saturating_add(below[place as usize]);
            }
        }
        self.spare.push((merger, parents));
        counts
    }

    fn expand(&mut self, chunk: &[Packed], side: Side, parents: &mut Vec<u32>) {
        self.successors.clear();
        parents.clear();
        for (first, run) in (0..).step_by(RUN).zip(chunk.chunks(RUN)) {
            let [movers, waiters, kings, within] = self.tree.expand(run, side);
            let words = movers.iter().zip(waiters).zip(kings);
            self.successors.extend(words.map(|((&mover, &waiter), &kings)| Packed {
                waiter,
                mover,
                kings,
            }));
            parents.extend(within.iter().map(|parent| first + parent));
        }
    }
}

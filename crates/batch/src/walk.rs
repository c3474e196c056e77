//! The walk below some positions: one in each lane, and a queue of them for each ply.
//!
//! The walk is depth-first over batches. A batch of one ply's queue is expanded into the next
//! ply's queue, which is then used up in the same way. The last ply is counted, not made, and so
//! is most of the one before it.

use std::ops::Range;

use crate::lanes::{Lanes, Queue, Simd, Word};

/// A game's rules for many positions at once. A position is `N` words, and one of all zeroes has
/// no moves. The kernel keeps the count.
pub trait Kernel<S: Simd, W: Word, const N: usize> {
    /// What all positions of a ply share, such as the side to move.
    type Ply: Copy;

    /// The positions to expand at a time, such that their successors stay in the nearest cache.
    const BATCH: usize;

    fn after(ply: Self::Ply) -> Self::Ply;

    /// Queues the successors of the vectors `batch` of `parents`, which have `depth` plies below
    /// them. At depth 2 it may count a successor's moves instead.
    fn expand(
        &mut self,
        parents: (&Queue<S, W, N>, Range<usize>),
        ply: Self::Ply,
        depth: usize,
        children: &mut Queue<S, W, N>,
    );

    /// Counts the moves of `positions`.
    fn count(&mut self, positions: &Queue<S, W, N>, ply: Self::Ply);
}

/// A kernel, with a queue for each ply.
pub struct Walk<K, S: Simd, W, const N: usize> {
    cpu: S,
    pub kernel: K,
    plies: Vec<Queue<S, W, N>>,
}

impl<K: Kernel<S, W, N>, S: Simd, W: Word, const N: usize> Walk<K, S, W, N> {
    pub fn new(cpu: S, kernel: K) -> Self {
        Walk { cpu, kernel, plies: Vec::new() }
    }

    /// Has the kernel count the leaves below `roots`. `depth` is at least 1.
    pub fn walk(&mut self, roots: impl ExactSizeIterator<Item = [W; N]>, ply: K::Ply, depth: u32) {
        let (kernel, plies) = self.queues(depth as usize);
        plies[0].set(roots);
        descend(kernel, plies, ply);
    }

    pub fn queues(&mut self, count: usize) -> (&mut K, &mut [Queue<S, W, N>]) {
        if self.plies.len() < count {
            self.plies.resize_with(count, || Queue::new(self.cpu));
        }
        (&mut self.kernel, &mut self.plies[..count])
    }
}

/// Uses up the first queue. There is one queue for each ply that is left.
fn descend<K: Kernel<S, W, N>, S: Simd, W: Word, const N: usize>(
    kernel: &mut K,
    plies: &mut [Queue<S, W, N>],
    ply: K::Ply,
) {
    let depth = plies.len();
    let [parents, below @ ..] = plies else { return };
    if below.is_empty() {
        return kernel.count(parents, ply);
    }
    let full = K::BATCH / Lanes::<S, W>::COUNT;
    let (mut start, end) = (0, parents.vectors());
    while start < end {
        // A short remainder joins the batch before it.
        let stop = if end - start < full + full / 2 { end } else { start + full };
        kernel.expand((parents, start..stop), ply, depth, &mut below[0]);
        descend(kernel, below, K::after(ply));
        start = stop;
    }
}

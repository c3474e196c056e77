//! The vector back ends: one position in each lane, and a queue of positions for each ply.
//!
//! The walk is depth-first over batches. A batch of one ply's queue is expanded into the next
//! ply's queue, which is then used up in the same way. The last ply is counted, not made, and so
//! is most of the one before it.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod checkers;
mod lanes;
#[cfg(target_arch = "aarch64")]
mod neon;
mod queue;
mod ugolki;

use std::ops::Range;

use board_core::{Checkers, Ugolki};
use board_host::cpu::InstructionSet;

use self::{
    checkers::CheckersKernel,
    lanes::{Lanes, Simd, Word},
    queue::Queue,
    ugolki::UgolkiKernel,
};
use crate::descent::Walker;

/// A game's rules for many positions at once. A position is `N` words, and one of all zeroes has
/// no moves. The kernel keeps the count.
trait Kernel<S: Simd, W: Word, const N: usize> {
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

/// Evaluates `$body` with the instruction set of `$level`; `None` if that has no vectors.
macro_rules! with_simd {
    ($level:expr, |$cpu:ident| $body:expr) => {
        match $level {
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx2($cpu) => Some($body),
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx512($cpu) => Some($body),
            #[cfg(target_arch = "aarch64")]
            InstructionSet::Neon($cpu) => Some($body),
            _ => None,
        }
    };
}

pub(crate) fn checkers(level: InstructionSet) -> Option<Box<dyn Walker<Checkers>>> {
    with_simd!(level, |cpu| Box::new(Batches::new(cpu, CheckersKernel::new(cpu))))
}

pub(crate) fn ugolki(level: InstructionSet) -> Option<Box<dyn Walker<Ugolki>>> {
    with_simd!(level, |cpu| Box::new(Batches::new(cpu, UgolkiKernel::new(cpu))))
}

/// A kernel, with a queue for each ply.
struct Batches<K, S: Simd, W, const N: usize> {
    cpu: S,
    kernel: K,
    plies: Vec<Queue<S, W, N>>,
}

impl<K: Kernel<S, W, N>, S: Simd, W: Word, const N: usize> Batches<K, S, W, N> {
    fn new(cpu: S, kernel: K) -> Self {
        Batches { cpu, kernel, plies: Vec::new() }
    }

    /// Has the kernel count the leaves below `roots`. `depth` is at least 1.
    fn walk(&mut self, roots: impl ExactSizeIterator<Item = [W; N]>, ply: K::Ply, depth: u32) {
        let depth = depth as usize;
        if self.plies.len() < depth {
            self.plies.resize_with(depth, || Queue::new(self.cpu));
        }
        self.plies[0].set(roots);
        descend(&mut self.kernel, &mut self.plies[..depth], ply);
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

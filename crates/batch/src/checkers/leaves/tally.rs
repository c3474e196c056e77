//! The leaves below each root.

use crate::{checkers::layout::Squares, lanes::Simd};

/// The lanes that wait to be added. Taking them from memory is quicker than from a vector.
const WAITING: usize = 512;

/// Neighbouring lanes mostly have one root, so each root has several counters, and an addition
/// need not wait for the one before.
const COUNTERS: usize = 4;

pub struct Tally {
    counters: Vec<[u64; COUNTERS]>,
    roots: [u32; WAITING],
    leaves: [u32; WAITING],
    waiting: usize,
}

impl Tally {
    pub fn new() -> Tally {
        Tally { counters: Vec::new(), roots: [0; WAITING], leaves: [0; WAITING], waiting: 0 }
    }

    pub fn begin(&mut self, roots: usize) {
        self.counters.resize(roots, [0; COUNTERS]);
    }

    #[inline(always)]
    pub fn add<S: Simd>(&mut self, roots: Squares<S>, leaves: Squares<S>) {
        if let [only] = &mut *self.counters {
            only[0] += leaves.total();
            return;
        }
        roots.store(&mut self.roots[self.waiting..]);
        leaves.store(&mut self.leaves[self.waiting..]);
        self.waiting += Squares::<S>::COUNT;
        if self.waiting == WAITING {
            self.settle();
        }
    }

    #[inline(never)]
    fn settle(&mut self) {
        let counters = &mut *self.counters;
        let [roots, leaves] =
            [&self.roots, &self.leaves].map(|it| it[..self.waiting].as_chunks::<COUNTERS>().0);
        for (roots, leaves) in roots.iter().zip(leaves) {
            for counter in 0..COUNTERS {
                counters[roots[counter] as usize][counter] += u64::from(leaves[counter]);
            }
        }
        self.waiting = 0;
    }

    pub fn finish(&mut self) -> Vec<u64> {
        self.settle();
        self.counters.drain(..).map(|counters| counters.iter().sum()).collect()
    }
}

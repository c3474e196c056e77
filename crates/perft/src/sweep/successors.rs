//! The successors of a ply, made as many bins at a time as the memory holds.

use std::{
    ops::Range,
    sync::{OnceLock, PoisonError, RwLock},
};

use board_batch::leaves::Packed;
use board_core::Side;

use super::{NewTree, ply::Ply};
use crate::{PerftError, Progress, descent::Merger, workers::Workers};

/// The parents for each bin, such that its successors can be merged within the cache.
const PARENTS_A_BIN: usize = 1 << 12;

/// Enough to even out the threads, and to show progress.
const LEAST_BINS: usize = 1 << 8;
const MOST_BINS: usize = 1 << 16;

/// The parents are cut into a part for each thread, up to so many.
const MOST_PARTS: usize = 64;

/// However little the memory, the parents are not expanded much more often than this.
const MOST_PASSES: usize = 64;

/// A successor: the mover's pieces, the waiter's, the kings, and its parent's number.
type Link = [u32; 4];

/// The successors in one bin. The same ply always gives them in the same order.
pub(super) struct Bin<'a> {
    pub index: usize,
    /// Nearly all different.
    pub positions: &'a [Packed],
    /// For each move, the number of its parent, and the index of its position.
    pub parents: &'a [u32],
    pub places: &'a [u32],
}

/// Makes what one thread does with each bin that it takes.
type NewVisitor<'a, 'b> = &'a (dyn Fn() -> Box<dyn FnMut(&Bin) + 'b> + Sync);

pub(super) struct Successors<'a> {
    parents: Ply,
    /// For each part of the parents, its successors before each bin, and in them all.
    starts: Vec<Vec<usize>>,
    workers: &'a Workers<'a>,
    new_tree: NewTree<'a>,
}

#[inline(always)]
fn bin_of(waiter: u32, bins: usize) -> usize {
    let hash = u64::from(waiter).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32;
    ((hash * bins as u64) >> 32) as usize
}

impl<'a> Successors<'a> {
    /// Finds how many each bin has.
    pub fn of(
        parents: &Ply,
        workers: &'a Workers,
        new_tree: NewTree<'a>,
    ) -> Result<Self, PerftError> {
        let bins = (parents.len() / PARENTS_A_BIN).clamp(LEAST_BINS, MOST_BINS);
        let parts = workers.threads().min(MOST_PARTS);
        let starts = vec![OnceLock::new(); parts];
        workers.share(parts, &|_| (), || {
            |part| {
                let (mut tree, mut sizes) = (new_tree(), vec![0; bins + 1]);
                for (_, run) in parents.runs(part, parts).take_while(|_| !workers.is_stopped()) {
                    let [_, waiters, ..] = tree.expand(run, parents.side);
                    waiters.iter().for_each(|&waiter| sizes[bin_of(waiter, bins) + 1] += 1);
                }
                (0..bins).for_each(|bin| sizes[bin + 1] += sizes[bin]);
                starts[part].get_or_init(|| sizes);
            }
        })?;
        let starts = starts.into_iter().filter_map(OnceLock::into_inner).collect();
        Ok(Successors { parents: parents.clone(), starts, workers, new_tree })
    }

    pub fn side(&self) -> Side {
        !self.parents.side
    }

    pub fn parents(&self) -> usize {
        self.parents.len()
    }

    pub fn bins(&self) -> usize {
        self.starts[0].len() - 1
    }

    /// The number of moves.
    pub fn len(&self) -> usize {
        self.before(self.bins())
    }

    fn before(&self, bin: usize) -> usize {
        self.starts.iter().map(|starts| starts[bin]).sum()
    }

    /// Visits each bin, until it `gives_up`, with about `room` bytes for those that wait.
    pub fn for_each_bin(
        &self,
        room: usize,
        gives_up: &(dyn Fn() -> bool + Sync),
        on_progress: &(dyn Fn(Progress) + Sync),
        new_visitor: NewVisitor,
    ) -> Result<(), PerftError> {
        // Fresh pages cost more than a few passes do.
        let enough = (self.len() / 4).max(1 << 20);
        let most = (room / size_of::<Link>()).clamp(self.len() / MOST_PASSES, enough);
        let links: Vec<RwLock<Vec<Link>>> = self.starts.iter().map(|_| RwLock::default()).collect();
        let mut first = 0;
        while first < self.bins() && !gives_up() {
            let fits = |&end: &usize| self.before(end) - self.before(first) <= most;
            let pass =
                first..(first + 2..=self.bins()).take_while(fits).last().unwrap_or(first + 1);
            self.workers.share(links.len(), &|_| (), || {
                |part| {
                    let mut links = links[part].write().unwrap_or_else(PoisonError::into_inner);
                    self.make(part, pass.clone(), &mut links);
                }
            })?;
            let on_progress =
                |it: Progress| on_progress(Progress::new(first + it.done(), self.bins()));
            self.workers.share(pass.len(), &on_progress, || {
                let (mut visit, mut merger) = (new_visitor(), Merger::new());
                let (mut positions, mut parents, links) = (Vec::new(), Vec::new(), &links);
                move |index| {
                    if gives_up() {
                        return;
                    }
                    let index = first + index;
                    positions.clear();
                    parents.clear();
                    for (links, starts) in links.iter().zip(&self.starts) {
                        let links = links.read().unwrap_or_else(PoisonError::into_inner);
                        let links = &links
                            [starts[index] - starts[first]..starts[index + 1] - starts[first]];
                        let position =
                            |&[mover, waiter, kings, _]: &Link| Packed { waiter, mover, kings };
                        positions.extend(links.iter().map(position));
                        parents.extend(links.iter().map(|link| link[3]));
                    }
                    merger.merge(&positions);
                    let Merger { distinct, places, .. } = &merger;
                    visit(&Bin { index, positions: distinct, parents: &parents, places });
                }
            })?;
            first = pass.end;
        }
        Ok(())
    }

    /// Writes the successors of a part of the parents that are in the bins of `pass`.
    fn make(&self, part: usize, pass: Range<usize>, links: &mut Vec<Link>) {
        let (starts, bins) = (&self.starts[part], self.bins());
        let mut next: Vec<usize> =
            starts[pass.clone()].iter().map(|at| at - starts[pass.start]).collect();
        let len = starts[pass.end] - starts[pass.start];
        if links.len() < len {
            // Growing it would hold the old one too.
            *links = Vec::new();
            *links = vec![Link::default(); len + len / 32];
            board_host::prefer_huge_pages(links);
        }
        let (mut tree, mut wanted) = ((self.new_tree)(), Vec::new());
        let runs = self.parents.runs(part, self.starts.len());
        for (first, run) in runs.take_while(|_| !self.workers.is_stopped()) {
            let [movers, waiters, kings, parents] = tree.expand(run, self.parents.side);
            // Choosing first needs no branch, which could not be predicted.
            wanted.resize(waiters.len(), (0, 0));
            let mut count = 0;
            for (index, &waiter) in waiters.iter().enumerate() {
                let bin = bin_of(waiter, bins).wrapping_sub(pass.start);
                wanted[count] = (index as u32, bin as u32);
                count += usize::from(bin < pass.len());
            }
            for &(index, bin) in &wanted[..count] {
                let (index, next) = (index as usize, &mut next[bin as usize]);
                links[*next] =
                    [movers[index], waiters[index], kings[index], first as u32 + parents[index]];
                *next += 1;
            }
        }
    }
}

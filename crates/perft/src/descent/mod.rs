//! The way down from some roots to the subtrees that a back end walks.

mod batch;
mod hashed;
mod merger;

use std::{iter, slice, sync::OnceLock};

use board_core::Position;
use board_host::Stop;

use self::hashed::Descent;
pub(crate) use self::merger::Merger;
use crate::{
    PerftError,
    table::{Identity, Table},
    workers::{Progress, Workers},
};

/// A back end's way to count small subtrees, with no table.
pub(crate) trait Walker<P> {
    /// Shallower subtrees are quicker to walk than to look up.
    fn least_hashed(&self) -> u32;

    /// Shallower subtrees are quicker to walk than to compare with their neighbours.
    fn least_merged(&self) -> u32 {
        self.least_hashed()
    }

    /// The leaves below each of `roots`, which are of one ply. `depth` is at least 1.
    fn count_each(&mut self, roots: &[P], depth: u32) -> Vec<u64>;
}

/// Makes a walker for each thread.
pub(crate) type NewWalker<'a, P> = &'a (dyn Fn() -> Box<dyn Walker<P>> + Sync);

/// How to count some subtrees of equal depth.
#[derive(Clone, Copy)]
pub(crate) struct Traversal<'a> {
    pub depth: u32,
    /// With no table, deeper subtrees are split, so that a stop is soon seen.
    pub longest_walk: u32,
    pub threads: usize,
    pub table_mib: usize,
    pub stop: &'a Stop,
    pub on_progress: &'a (dyn Fn(Progress) + Sync),
}

impl Traversal<'_> {
    /// The leaves below each of `roots`, which saturate at `u128::MAX`.
    pub fn run<P: Position, K: Identity>(
        self,
        roots: &[P],
        identify: impl Fn(&P) -> K + Sync,
        new_walker: NewWalker<P>,
    ) -> Result<Vec<u128>, PerftError> {
        if self.table_mib == 0 || self.depth < new_walker().least_hashed() {
            return self.share(roots, || {
                let mut walker = new_walker();
                move |root: &P| self.count_plainly(&mut *walker, root, self.depth)
            });
        }
        let (table, identify) = (&Table::new(self.table_mib)?, &identify);
        self.share(roots, || {
            let walker = new_walker();
            let mut descent =
                Descent { table, identify, walker, stop: self.stop, spare_batches: Vec::new() };
            move |root: &P| descent.look_up(&[*root], iter::once(identify(root)), self.depth)[0]
        })
    }

    /// Each thread makes one `counter`, and gives it roots until none is left.
    fn share<P: Sync, C: FnMut(&P) -> u128>(
        self,
        roots: &[P],
        counter: impl Fn() -> C + Sync,
    ) -> Result<Vec<u128>, PerftError> {
        let counts = vec![OnceLock::new(); roots.len()];
        let workers = Workers::new(self.threads.min(roots.len()), self.stop)?;
        workers.share(roots.len(), self.on_progress, || {
            let (mut count, counts) = (counter(), &counts);
            move |index| _ = counts[index].get_or_init(|| count(&roots[index]))
        })?;
        Ok(counts.into_iter().filter_map(OnceLock::into_inner).collect())
    }

    fn count_plainly<P: Position>(self, walker: &mut dyn Walker<P>, root: &P, depth: u32) -> u128 {
        if depth == 0 {
            1
        } else if depth <= self.longest_walk {
            walker.count_each(slice::from_ref(root), depth)[0].into()
        } else if self.stop.is_stopped() {
            0
        } else {
            let below = |mv| self.count_plainly(walker, &root.play_unchecked(mv), depth - 1);
            root.legal_moves().into_iter().map(below).fold(0, u128::saturating_add)
        }
    }
}

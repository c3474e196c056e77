//! Sharing work among threads, and counting subtrees through the table.

use std::sync::{
    Mutex, OnceLock, PoisonError,
    atomic::{AtomicUsize, Ordering},
};

use board_core::Position;
use rayon::ThreadPoolBuilder;

use crate::{
    Backend, PerftError, Progress,
    table::{Identity, Table},
};

/// The threads of one count: the caller's own, or a private pool.
pub(crate) struct Workers(Option<rayon::ThreadPool>);

impl Workers {
    pub fn new(threads: usize) -> Result<Workers, PerftError> {
        let builder = ThreadPoolBuilder::new().num_threads(threads).stack_size(16 << 20);
        let pool = (threads > 1).then(|| builder.build()).transpose();
        let refuse = |cause| PerftError::ThreadStart { threads, cause };
        pool.map(Workers).map_err(|error| refuse(error.to_string()))
    }

    /// Does jobs `0..total` in order of their start. Each thread makes one `worker` for its share.
    pub fn share<W: FnMut(usize)>(
        &self,
        total: usize,
        on_progress: &(dyn Fn(Progress) + Sync),
        worker: impl Fn() -> W + Sync,
    ) {
        let (next, done) = (AtomicUsize::new(0), Mutex::new(0));
        let work = || {
            let mut worker = worker();
            let jobs = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            for job in jobs.take_while(|&job| job < total) {
                worker(job);
                // The lock is held through the call, so that reports arrive in order.
                let mut done = done.lock().unwrap_or_else(PoisonError::into_inner);
                *done += 1;
                on_progress(Progress::new(*done, total));
            }
        };
        match &self.0 {
            Some(pool) => drop(pool.broadcast(|_| work())),
            None => work(),
        }
    }
}

/// How to count some subtrees of equal depth.
#[derive(Clone, Copy)]
pub(crate) struct Job<'a> {
    pub depth: u32,
    pub backend: Backend,
    pub threads: usize,
    pub table_mib: usize,
    pub on_progress: &'a (dyn Fn(Progress) + Sync),
}

/// The leaves of each subtree, which saturate at `u128::MAX`, and the back end that found them.
pub(crate) type Counted = (Vec<u128>, Backend);

impl Job<'_> {
    /// Counts below each of `roots`. Each thread gets a `new_walker`, which counts with no table.
    /// With a table, it is given subtrees of `least_hashed` plies: smaller ones are quicker to
    /// walk than to look up.
    pub fn run<P: Position, K: Identity, W: FnMut(&P, u32) -> u64>(
        self,
        roots: &[P],
        least_hashed: u32,
        identify: impl Fn(&P) -> K + Sync,
        new_walker: impl Fn() -> W + Sync,
    ) -> Result<Counted, PerftError> {
        let uses_table = self.table_mib > 0 && self.depth >= least_hashed;
        let table = uses_table.then(|| Table::new(self.table_mib)).transpose()?;
        let counts = vec![OnceLock::new(); roots.len()];
        let (table, identify, slots) = (table.as_ref(), &identify, &counts);

        Workers::new(self.threads.min(roots.len()))?.share(roots.len(), self.on_progress, || {
            let mut walk = new_walker();
            move |index| {
                let (root, walk) = (&roots[index], &mut walk);
                slots[index].get_or_init(|| match table {
                    Some(table) => {
                        Hashed { table, least_hashed, identify, walk }.count(root, self.depth)
                    }
                    None => walk(root, self.depth).into(),
                });
            }
        });
        Ok((counts.into_iter().filter_map(OnceLock::into_inner).collect(), self.backend))
    }
}

struct Hashed<'a, K, I, W> {
    table: &'a Table<K>,
    least_hashed: u32,
    identify: &'a I,
    walk: &'a mut W,
}

impl<K: Identity, I, W> Hashed<'_, K, I, W> {
    fn count<P: Position>(&mut self, position: &P, depth: u32) -> u128
    where
        I: Fn(&P) -> K,
        W: FnMut(&P, u32) -> u64,
    {
        let identity = (self.identify)(position);
        if let Some(leaves) = self.table.get(&identity, depth) {
            return leaves;
        }
        let mut leaves = 0_u128;
        if depth == self.least_hashed {
            leaves = (self.walk)(position, depth).into();
        } else {
            position.for_each_move(|mv| {
                self.table.prefetch(&(self.identify)(&position.play_unchecked(mv)), depth - 1);
            });
            position.for_each_move(|mv| {
                leaves = leaves.saturating_add(self.count(&position.play_unchecked(mv), depth - 1));
            });
        }
        self.table.put(&identity, depth, leaves);
        leaves
    }
}

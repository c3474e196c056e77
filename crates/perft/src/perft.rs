//! The settings of a count, and its result.

use board_core::Position;

use crate::{
    Backend, PerftError, Shard, Stop, descent::Traversal, estimate, games, merged::Merged, table,
    workers::Progress,
};

/// Shallower trees are not worth an estimate.
const LEAST_ESTIMATED_DEPTH: u32 = 10;

/// An estimate this far above what fits is surely above it.
const ESTIMATE_MARGIN: f64 = 1000.0;

/// A way of counting move trees. It starts with one thread, no table and the fastest back end.
///
/// ```
/// use perft::{Perft, board_core::Checkers};
///
/// let kings: Checkers = "B:WK32:BK1".parse()?;
/// let count = Perft::new().with_threads(2).with_table_mib(16).count(&kings, 50)?;
/// assert!(count.leaves() > u64::MAX.into());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Perft {
    pub(crate) threads: usize,
    pub(crate) table_mib: usize,
    pub(crate) distinct_mib: Option<usize>,
    pub(crate) shard: Shard,
    pub(crate) stop: Stop,
    backend: Backend,
    pub(crate) merge: bool,
}

impl Perft {
    /// The greatest depth.
    pub const MAX_DEPTH: u32 = 128;

    /// The most threads.
    pub const MAX_THREADS: usize = 1024;

    /// The default settings.
    pub fn new() -> Perft {
        Perft {
            threads: 1,
            table_mib: 0,
            distinct_mib: None,
            shard: Shard::WHOLE,
            stop: Stop::new(),
            backend: Backend::Auto,
            merge: false,
        }
    }

    /// Counts on the calling thread if `threads` is 1, and otherwise on a private rayon pool.
    pub fn with_threads(self, threads: usize) -> Perft {
        Perft { threads, ..self }
    }

    /// Gives each count a hash table of this size; 0 is none. The table compares whole positions,
    /// so it never changes a result.
    pub fn with_table_mib(self, table_mib: usize) -> Perft {
        Perft { table_mib, ..self }
    }

    /// Limits the memory of [`distinct`](Self::distinct), which may otherwise use all that is free.
    pub fn with_distinct_mib(self, mib: usize) -> Perft {
        Perft { distinct_mib: Some(mib), ..self }
    }

    /// Chooses the back end.
    pub fn with_backend(self, backend: Backend) -> Perft {
        Perft { backend, ..self }
    }

    /// Whether a position's moves that lead to the same position count as one, such as the two
    /// ways round a king's ring.
    pub fn with_merge(self, merge: bool) -> Perft {
        Perft { merge, ..self }
    }

    /// Counts one part of the tree.
    pub fn with_shard(self, shard: Shard) -> Perft {
        Perft { shard, ..self }
    }

    /// Lets `stop` end any count or check early, with [`PerftError::Stopped`].
    pub fn with_stop(self, stop: Stop) -> Perft {
        Perft { stop, ..self }
    }

    /// The sequences of `depth` moves from `position`. A game that ends sooner adds none.
    ///
    /// # Errors
    /// A setting that is out of range or that this machine cannot meet, a stop, or a tree that is
    /// too large: past 128 bits or, with no table, past about 64.
    pub fn count<P: Position>(&self, position: &P, depth: u32) -> Result<Count<P>, PerftError> {
        self.count_with_progress(position, depth, |_| ())
    }

    /// The same as [`count`](Self::count), with a call after each subtree, from any thread.
    ///
    /// # Errors
    /// Those of [`count`](Self::count).
    pub fn count_with_progress<P: Position>(
        &self,
        position: &P,
        depth: u32,
        on_progress: impl Fn(Progress) + Sync,
    ) -> Result<Count<P>, PerftError> {
        let backend = self.check(depth)?;
        if depth == 0 {
            let leaves = self.shard.is_first().into();
            return Ok(Count { leaves, divide: Vec::new(), backend: Backend::Scalar });
        }
        let Perft { threads, table_mib, ref stop, .. } = *self;
        let (longest_walk, on_progress) = (games::longest_walk(position), &on_progress);
        let traversal = Traversal { depth, longest_walk, threads, table_mib, stop, on_progress };
        if self.merge && games::can_merge(position) {
            let Count { leaves, divide, backend } =
                self.divide(&Merged(*position), backend, traversal, games::count_merged)?;
            Ok(Count { leaves, divide, backend })
        } else {
            self.divide(position, backend, traversal, games::count)
        }
    }

    fn divide<P: Position>(
        &self,
        position: &P,
        backend: Backend,
        traversal: Traversal,
        count: fn(&P, &[P], Backend, Traversal) -> games::Counted,
    ) -> Result<Count<P>, PerftError> {
        self.check_size(position, traversal.depth)?;
        let subtrees = self.shard.subtrees(position, traversal.depth);
        let (counts, backend) = count(
            position,
            &subtrees.roots,
            backend,
            Traversal { depth: subtrees.depth, ..traversal },
        )?;
        let leaves = counts.iter().copied().fold(0, u128::saturating_add);
        if leaves == u128::MAX {
            return Err(PerftError::Overflow(traversal.depth));
        }
        let mut divide: Vec<_> = position.legal_moves().iter().map(|&mv| (mv, 0)).collect();
        for (first_move, count) in subtrees.first_moves.into_iter().zip(counts) {
            divide[first_move].1 += count;
        }
        Ok(Count { leaves, divide, backend })
    }

    fn check_size<P: Position>(&self, position: &P, depth: u32) -> Result<(), PerftError> {
        if depth < LEAST_ESTIMATED_DEPTH {
            return Ok(());
        }
        let whole = estimate::leaves(position, depth);
        let share = whole / f64::from(self.shard.parts());
        if share > u128::MAX as f64 * ESTIMATE_MARGIN {
            Err(PerftError::Overflow(depth))
        } else if self.table_mib == 0 && share > u64::MAX as f64 {
            Err(PerftError::NeedsTable { depth, power_of_ten: whole.log10().round() as u32 })
        } else {
            Ok(())
        }
    }

    /// Refuses bad settings at any depth, even one that would not use them.
    pub(crate) fn check(&self, depth: u32) -> Result<Backend, PerftError> {
        if depth > Perft::MAX_DEPTH {
            return Err(PerftError::TooDeep(depth));
        }
        if !(1..=Perft::MAX_THREADS).contains(&self.threads) {
            return Err(PerftError::ThreadCount(self.threads));
        }
        if self.table_mib > 0 {
            table::check_size(self.table_mib)?;
        }
        Ok(self.backend.resolve()?)
    }
}

impl Default for Perft {
    fn default() -> Perft {
        Perft::new()
    }
}

/// The size of a move tree.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Count<P: Position> {
    leaves: u128,
    divide: Vec<(P::Move, u128)>,
    backend: Backend,
}

impl<P: Position> Count<P> {
    /// The number of move sequences.
    pub fn leaves(&self) -> u128 {
        self.leaves
    }

    /// Each first move with its share of the leaves, in the generator's order. Empty at depth 0.
    pub fn divide(&self) -> &[(P::Move, u128)] {
        &self.divide
    }

    /// The back end that did the work, which is never [`Backend::Auto`].
    pub fn backend(&self) -> Backend {
        self.backend
    }
}

//! The three calls, and their sharing among threads.

use crate::{
    Backend, BatchError, Batchable, RandomGame, Successors, playouts::Course, successors::Slots,
};

/// Fewer positions than these are not worth a second thread.
const LEAST_TO_COUNT: usize = 1 << 16;
const LEAST_TO_EXPAND: usize = 1 << 12;
const LEAST_TO_PLAY: usize = 1 << 8;

/// Each thread gets several parts, so that a slow one holds up no other.
const PARTS_A_THREAD: usize = 4;

/// A way of working on many positions at once. It starts with one thread and the fastest back end.
///
/// The positions of a slice may differ in their side to move and in their rules. Each call
/// overwrites a buffer that the caller keeps.
#[derive(Debug)]
#[must_use]
pub struct Batch {
    backend: Backend,
    #[cfg(feature = "rayon")]
    pool: Option<board_host::Pool>,
}

impl Batch {
    /// The default settings.
    pub fn new() -> Batch {
        Batch {
            backend: Backend::fastest(),
            #[cfg(feature = "rayon")]
            pool: None,
        }
    }

    /// Chooses the back end.
    ///
    /// # Errors
    /// One whose instructions this CPU lacks.
    pub fn with_backend(mut self, backend: Backend) -> Result<Batch, BatchError> {
        self.backend = backend.resolve()?;
        Ok(self)
    }

    /// Works on the calling thread if `threads` is 1, and otherwise on a private rayon pool.
    ///
    /// # Errors
    /// A count outside 1 to 1,024, or threads that cannot be started.
    #[cfg(feature = "rayon")]
    pub fn with_threads(self, threads: usize) -> Result<Batch, BatchError> {
        if !(1..=crate::error::MAX_THREADS).contains(&threads) {
            return Err(BatchError::ThreadCount(threads));
        }
        let pool = (threads > 1).then(|| board_host::pool("batch", threads)).transpose();
        let pool = pool.map_err(|it| BatchError::ThreadStart { threads, cause: it.to_string() })?;
        Ok(Batch { pool, ..self })
    }

    /// The back end in use, which is never [`Backend::Auto`].
    pub fn backend(&self) -> Backend {
        self.backend
    }

    /// Gives the number of legal moves of each position; 0 where the game is over.
    pub fn count_moves<P: Batchable>(&self, positions: &[P], counts: &mut Vec<u32>) {
        counts.resize(positions.len(), 0);
        let part = self.part(positions.len(), LEAST_TO_COUNT);
        self.share(positions.chunks(part).zip(counts.chunks_mut(part)), |(positions, counts)| {
            (P::KERNELS.count)(self.backend, positions, counts);
        });
    }

    /// Gives the position after each legal move of each of `parents`.
    ///
    /// A parent's successors stand together, and the parents keep their order. The order of one
    /// parent's moves is the same on every machine, but need not be that of `legal_moves`.
    pub fn successors<P: Batchable>(&self, parents: &[P], successors: &mut Successors<P>) {
        let part = self.part(parents.len(), LEAST_TO_EXPAND);
        if part >= parents.len() {
            return (P::KERNELS.expand)(self.backend, parents, successors.emptied());
        }
        // The counts tell each thread where to write.
        let mut counts = Vec::new();
        self.count_moves(parents, &mut counts);
        let slots: Vec<Slots<'_, P>> = successors.parted(parents, &counts, part);
        self.share(parents.chunks(part).zip(slots), |(parents, mut slots)| {
            (P::KERNELS.expand)(self.backend, parents, &mut slots);
        });
    }

    /// Plays a random game from each of `starts`, to its end or for `max_plies` plies.
    ///
    /// Each move is as likely as any other legal one, to within one part in a million; a chain of
    /// jumps is one move. A game depends only on its start, its index and `seed`.
    ///
    /// A playout keeps the rules of its position, such as Ugolki's `equalize` and `limit`. It has no
    /// history, so checkers is never drawn by repetition or by the 40-move rule.
    pub fn playouts<P: Batchable>(
        &self,
        starts: &[P],
        seed: u64,
        max_plies: u32,
        games: &mut Vec<RandomGame<P>>,
    ) {
        let unplayed = |&end: &P| RandomGame { end, plies: 0 };
        games.truncate(starts.len());
        games.extend(starts[games.len()..].iter().map(unplayed));
        let part = self.part(starts.len(), LEAST_TO_PLAY);
        self.share(
            games.chunks_mut(part).zip(starts.chunks(part)).enumerate(),
            |(index, (games, starts))| {
                games.iter_mut().zip(starts).for_each(|(game, start)| *game = unplayed(start));
                (P::KERNELS.play)(
                    self.backend,
                    games,
                    Course { seed, first: index * part, max_plies },
                );
            },
        );
    }

    /// How many of `len` positions a thread takes at a time.
    fn part(&self, len: usize, least: usize) -> usize {
        match self.threads() {
            1 => len.max(1),
            threads => len.div_ceil(threads * PARTS_A_THREAD).max(least),
        }
    }

    fn threads(&self) -> usize {
        #[cfg(feature = "rayon")]
        if let Some(pool) = &self.pool {
            return pool.current_num_threads();
        }
        1
    }

    fn share<T: Send>(&self, parts: impl ExactSizeIterator<Item = T>, work: impl Fn(T) + Sync) {
        #[cfg(feature = "rayon")]
        if let Some(pool) = self.pool.as_ref().filter(|_| parts.len() > 1) {
            use rayon::prelude::*;
            let parts: Vec<T> = parts.collect();
            return pool.install(|| parts.into_par_iter().with_max_len(1).for_each(&work));
        }
        parts.for_each(work);
    }
}

impl Default for Batch {
    fn default() -> Batch {
        Batch::new()
    }
}

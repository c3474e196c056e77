//! Lazy SMP: all threads deepen the same root and meet in the transposition table. The leader
//! runs on the caller's thread, and its result counts.

use board_core::Position;

use crate::{
    EngineError, Evaluator, Report, Stop,
    root::RootSearch,
    task::Task,
    worker::{ThreadData, Worker},
};

pub const MAX_THREADS: usize = 256;

/// A private pool with a thread for each helper.
#[derive(Debug, Default)]
pub struct Helpers {
    #[cfg(feature = "rayon")]
    pool: Option<board_host::Pool>,
}

/// Ends the helpers' work, even if one of the caller's callbacks panics.
struct StopOnDrop<'a>(&'a Stop);

impl Drop for StopOnDrop<'_> {
    fn drop(&mut self) {
        self.0.stop();
    }
}

impl Helpers {
    /// The helpers of a search on `threads` threads in all.
    pub fn new(threads: usize) -> Result<Helpers, EngineError> {
        match threads {
            1 => Ok(Helpers::default()),
            2..=MAX_THREADS => Helpers::start(threads - 1),
            _ => Err(EngineError::Threads(threads)),
        }
    }

    #[cfg(feature = "rayon")]
    fn start(count: usize) -> Result<Helpers, EngineError> {
        match board_host::pool("search", count) {
            Ok(pool) => Ok(Helpers { pool: Some(pool) }),
            Err(error) => Err(EngineError::ThreadStart(error.to_string())),
        }
    }

    #[cfg(not(feature = "rayon"))]
    fn start(_: usize) -> Result<Helpers, EngineError> {
        Err(EngineError::NoThreadSupport)
    }

    /// Searches on a thread for each of `threads`, of which the first is the leader's.
    pub fn search<P: Position, E: Evaluator<P>>(
        &self,
        task: &Task<'_, P>,
        threads: &mut [ThreadData<E>],
        should_stop: &mut dyn FnMut() -> bool,
        progress: &mut dyn FnMut(&Report<P::Move>),
    ) -> Report<P::Move> {
        let (leader, helpers) = threads.split_at_mut(1);
        let helpers = helpers.iter_mut().zip(1..).map(|(data, number)| {
            move || RootSearch::new(Worker::new(task, data, &mut || false)).help(number)
        });
        let report = self.run(helpers, || {
            let _finished = StopOnDrop(&task.finished);
            RootSearch::new(Worker::new(task, &mut leader[0], should_stop)).lead(progress)
        });
        Report { nodes: task.nodes_so_far(), ..report }
    }

    /// Runs `lead` beside the helpers, and waits for them all.
    fn run<R>(&self, helpers: impl Iterator<Item: FnOnce() + Send>, lead: impl FnOnce() -> R) -> R {
        #[cfg(feature = "rayon")]
        if let Some(pool) = &self.pool {
            return pool.in_place_scope(|scope| {
                helpers.for_each(|help| scope.spawn(|_| help()));
                lead()
            });
        }
        drop(helpers);
        lead()
    }
}

//! Sharing the games of a step among threads.

use std::{
    hint,
    sync::{
        Mutex, PoisonError,
        atomic::{AtomicUsize, Ordering},
    },
};

use board_host::Pool;

use crate::EnvError;

pub(crate) const MAX_THREADS: usize = 256;

/// About as long as it takes to wake a thread that has gone to sleep instead.
const SPINS: usize = 4096;

/// The caller's thread, and any others.
#[derive(Debug)]
pub(crate) struct Workers(Option<Pool>);

impl Workers {
    pub fn new(threads: usize) -> Result<Workers, EnvError> {
        match threads {
            1 => Ok(Workers(None)),
            2..=MAX_THREADS => match board_host::pool("env", threads - 1) {
                Ok(pool) => Ok(Workers(Some(pool))),
                Err(refusal) => Err(EnvError::ThreadStart(refusal.to_string())),
            },
            _ => Err(EnvError::Threads(threads)),
        }
    }

    /// Calls `work` with each job. The caller starts at once, and a thread that wakes late takes
    /// fewer of them.
    pub fn for_each<T>(&self, jobs: impl Iterator<Item = T> + Send, work: impl Fn(T) + Sync) {
        let jobs = Mutex::new(jobs);
        let next = || jobs.lock().unwrap_or_else(PoisonError::into_inner).next();
        self.on_each_thread(&|| std::iter::from_fn(next).for_each(&work));
    }

    fn on_each_thread(&self, work: &(dyn Fn() + Sync)) {
        let Some(pool) = &self.0 else { return work() };
        let busy = AtomicUsize::new(pool.current_num_threads());
        pool.in_place_scope(|scope| {
            scope.spawn_broadcast(|_, _| {
                work();
                busy.fetch_sub(1, Ordering::Relaxed);
            });
            work();
            (0..SPINS)
                .take_while(|_| busy.load(Ordering::Relaxed) > 0)
                .for_each(|_| hint::spin_loop());
        });
    }
}

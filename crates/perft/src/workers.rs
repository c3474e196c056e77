//! Sharing work among threads.

use std::sync::{
    Mutex, PoisonError,
    atomic::{AtomicUsize, Ordering},
};

use crate::{PerftError, Stop};

/// The threads of one count: the caller's own, or a private pool.
pub(crate) struct Workers<'a> {
    pool: Option<board_host::Pool>,
    stop: &'a Stop,
}

impl<'a> Workers<'a> {
    pub fn new(threads: usize, stop: &'a Stop) -> Result<Workers<'a>, PerftError> {
        let pool = (threads > 1).then(|| board_host::pool("perft", threads)).transpose();
        let refuse = |cause| PerftError::ThreadStart { threads, cause };
        pool.map(|pool| Workers { pool, stop }).map_err(|error| refuse(error.to_string()))
    }

    pub fn threads(&self) -> usize {
        self.pool.as_ref().map_or(1, |pool| pool.current_num_threads())
    }

    pub fn is_stopped(&self) -> bool {
        self.stop.is_stopped()
    }

    /// Does jobs `0..total` in order of their start. Each thread makes one `worker` for its share.
    pub fn share<W: FnMut(usize)>(
        &self,
        total: usize,
        on_progress: &(dyn Fn(Progress) + Sync),
        worker: impl Fn() -> W + Sync,
    ) -> Result<(), PerftError> {
        let (next, done) = (AtomicUsize::new(0), Mutex::new(0));
        let work = || {
            let mut worker = worker();
            let jobs = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            for job in jobs.take_while(|&job| job < total && !self.stop.is_stopped()) {
                worker(job);
                // The lock is held through the call, so that reports arrive in order.
                let mut done = done.lock().unwrap_or_else(PoisonError::into_inner);
                *done += 1;
                on_progress(Progress::new(*done, total));
            }
        };
        match &self.pool {
            Some(pool) => drop(pool.broadcast(|_| work())),
            None => work(),
        }
        if self.stop.is_stopped() { Err(PerftError::Stopped) } else { Ok(()) }
    }
}

/// How far a count has come, in parts of unequal size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    done: usize,
    total: usize,
}

impl Progress {
    pub(crate) fn new(done: usize, total: usize) -> Progress {
        Progress { done, total }
    }

    /// The parts that are finished.
    pub fn done(self) -> usize {
        self.done
    }

    /// All the parts.
    pub fn total(self) -> usize {
        self.total
    }
}

//! Sharing the games of a step among threads.

use std::{
    collections::VecDeque,
    hint, iter,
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

    /// Calls `work` with each job. A thread has the same share of them each time, which is still
    /// in its cache. Then it helps with the others' from their ends, since some may wake late.
    pub fn for_each<T: Send>(&self, jobs: impl Iterator<Item = T>, work: impl Fn(T) + Sync) {
        let Some(pool) = &self.0 else { return jobs.for_each(work) };
        let mut jobs: VecDeque<T> = jobs.collect();
        let share = |later: usize| Mutex::new(jobs.split_off(jobs.len() * later / (later + 1)));
        let shares: Vec<_> = (0..=pool.current_num_threads()).rev().map(share).collect();
        on_each_thread(pool, &|thread| {
            let share = |index: usize| shares[index].lock().unwrap_or_else(PoisonError::into_inner);
            iter::from_fn(|| share(thread).pop_front()).for_each(&work);
            for other in (thread + 1..shares.len()).chain(0..thread) {
                iter::from_fn(|| share(other).pop_back()).for_each(&work);
            }
        });
    }
}

/// Calls `work` with the number of each thread. The caller's is 0, and starts at once.
fn on_each_thread(pool: &Pool, work: &(dyn Fn(usize) + Sync)) {
    let busy = AtomicUsize::new(pool.current_num_threads());
    pool.in_place_scope(|scope| {
        scope.spawn_broadcast(|_, thread| {
            work(thread.index() + 1);
            busy.fetch_sub(1, Ordering::Relaxed);
        });
        work(0);
        (0..SPINS).take_while(|_| busy.load(Ordering::Relaxed) > 0).for_each(|_| hint::spin_loop());
    });
}

//! Sharing the games of a step among threads.

use std::{
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicUsize, Ordering},
    },
    thread,
    time::{Duration, Instant},
};

use board_host::Pool;

use crate::EnvError;

pub(crate) const MAX_THREADS: usize = 256;

/// How long a thread waits for more work before it sleeps. One that is woken often lands on the
/// waker's core, and gains nothing for the rest of a step.
const AWAKE: Duration = Duration::from_millis(2);

/// The caller's thread, and any others.
#[derive(Debug)]
pub(crate) struct Workers {
    pool: Option<Pool>,
    /// Counts the times that work was given out.
    round: Arc<AtomicUsize>,
}

impl Workers {
    pub fn new(threads: usize) -> Result<Workers, EnvError> {
        match threads {
            1 => Ok(Workers { pool: None, round: Arc::default() }),
            2..=MAX_THREADS => match board_host::pool("env", threads - 1) {
                Ok(pool) => Ok(Workers { pool: Some(pool), round: Arc::default() }),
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
        let Some(pool) = &self.pool else { return work() };
        let busy = AtomicUsize::new(pool.current_num_threads());
        let round = pool.in_place_scope(|scope| {
            scope.spawn_broadcast(|_, _| {
                work();
                busy.fetch_sub(1, Ordering::Relaxed);
            });
            let round = self.round.fetch_add(1, Ordering::Relaxed).wrapping_add(1);
            work();
            stay_awake(|| busy.load(Ordering::Relaxed) > 0);
            round
        });
        let latest = Arc::clone(&self.round);
        pool.spawn_broadcast(move |_| stay_awake(|| latest.load(Ordering::Relaxed) == round));
    }
}

fn stay_awake(is_waiting: impl Fn() -> bool) {
    let started = Instant::now();
    while is_waiting() && started.elapsed() < AWAKE {
        thread::yield_now();
    }
}

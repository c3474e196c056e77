//! A private pool of threads.

use std::{
    io, mem,
    ops::Deref,
    process,
    thread::{self, JoinHandle},
};

use crate::threads;

/// A rayon pool whose threads have ended once it is dropped, so that a library which used it can
/// be unloaded.
#[derive(Debug)]
pub struct Pool {
    // Fields are dropped in order: the pool tells its threads to end, and then they are awaited.
    pool: rayon::ThreadPool,
    _threads: Vec<JoinOnDrop>,
}

#[derive(Debug)]
struct JoinOnDrop {
    thread: Option<JoinHandle<()>>,
    /// A forked process has the handle, but not the thread.
    process: u32,
}

/// A private pool of `threads` threads, or of one for each core if that is 0.
///
/// # Errors
/// Those of [`spawn`](crate::spawn).
pub fn pool(name: &str, threads: usize) -> io::Result<Pool> {
    let mut started = Vec::new();
    let builder = rayon::ThreadPoolBuilder::new().num_threads(threads).spawn_handler(|thread| {
        let thread = Some(threads::start(name, || thread.run())?);
        started.push(JoinOnDrop { thread, process: process::id() });
        Ok(())
    });
    let pool = builder.build().map_err(io::Error::other)?;
    Ok(Pool { pool, _threads: started })
}

impl Deref for Pool {
    type Target = rayon::ThreadPool;

    fn deref(&self) -> &rayon::ThreadPool {
        &self.pool
    }
}

impl Drop for JoinOnDrop {
    fn drop(&mut self) {
        let Some(thread) = self.thread.take() else { return };
        if self.process != process::id() {
            mem::forget(thread);
        } else if thread.thread().id() != thread::current().id() {
            // A job's panic has already reached the one who waited for the job.
            let _ = thread.join();
        }
    }
}

#[cfg(test)]
mod tests {
    use std::{cell::OnceCell, sync::Arc};

    #[test]
    fn the_threads_have_ended_when_a_pool_is_dropped() {
        thread_local!(static HELD: OnceCell<Arc<()>> = const { OnceCell::new() });
        let token = Arc::new(());
        let pool = super::pool("test", 4).unwrap();
        pool.broadcast(|_| HELD.with(|held| held.set(token.clone()).unwrap()));
        assert_eq!(Arc::strong_count(&token), 5);
        drop(pool);
        assert_eq!(Arc::strong_count(&token), 1);
    }
}

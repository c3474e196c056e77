//! Thinking on another thread, so that the screen stays alive.

use std::{
    io,
    sync::{Arc, Mutex, PoisonError},
    thread::{self, JoinHandle},
};

use search::{Engine, Playable, Stop};

/// As much as a main thread has, which the search is at home on.
const STACK_BYTES: usize = 8 << 20;

/// An engine that jobs take turns with.
pub struct Thinker<P: Playable>(Arc<Mutex<Engine<P>>>);

/// Work that is under way. Dropping it calls the work off, without waiting.
pub struct Job<T> {
    thread: Option<JoinHandle<T>>,
    stop: Stop,
}

impl<P: Playable> Thinker<P> {
    pub fn new(engine: Engine<P>) -> Thinker<P> {
        Thinker(Arc::new(Mutex::new(engine)))
    }

    pub fn start<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Engine<P>, &Stop) -> T + Send + 'static,
    ) -> io::Result<Job<T>> {
        let (engine, stop) = (Arc::clone(&self.0), Stop::new());
        let signal = stop.clone();
        let thread = thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
            work(&mut engine.lock().unwrap_or_else(PoisonError::into_inner), &signal)
        })?;
        Ok(Job { thread: Some(thread), stop })
    }
}

impl<T> Job<T> {
    /// The result, once, when it is there.
    pub fn poll(&mut self) -> Option<T> {
        let finished = self.thread.take_if(|thread| thread.is_finished())?.join();
        Some(finished.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.stop.stop();
    }
}

//! Thinking on another thread, so that the screen stays alive.

use std::{
    io,
    sync::{Arc, Mutex, PoisonError},
    thread::{self, JoinHandle},
};

use board_endgame::DatabaseError;
use board_play::{Computer, board_book::OtherRules};
use search::Stop;

/// The computer, which tasks take turns with.
#[derive(Clone)]
pub struct Worker(Arc<Mutex<Computer>>);

/// Work that is under way. Dropping it calls the work off, without waiting.
pub struct Background<T> {
    thread: Option<JoinHandle<T>>,
    stop: Stop,
}

impl Worker {
    pub fn new(computer: Computer) -> Worker {
        Worker(Arc::new(Mutex::new(computer)))
    }

    pub fn start<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Computer, &Stop) -> T + Send + 'static,
    ) -> io::Result<Background<T>> {
        let computer = Arc::clone(&self.0);
        let stop = Stop::new();
        let signal = stop.clone();
        let thread =
            thread::Builder::new().stack_size(board_host::STACK_BYTES).spawn(move || {
                work(&mut computer.lock().unwrap_or_else(PoisonError::into_inner), &signal)
            })?;
        Ok(Background { thread: Some(thread), stop })
    }

    /// The computer's warning, if it has one and is not busy.
    pub fn take_warning(&self) -> Option<DatabaseError> {
        self.0.try_lock().ok()?.take_warning()
    }

    /// The same for its book.
    pub fn take_book_warning(&self) -> Option<OtherRules> {
        self.0.try_lock().ok()?.take_book_warning()
    }
}

impl<T> Background<T> {
    /// The result, once, when it is there.
    pub fn poll(&mut self) -> Option<T> {
        let finished = self.thread.take_if(|thread| thread.is_finished())?.join();
        Some(finished.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    }
}

impl<T> Drop for Background<T> {
    fn drop(&mut self) {
        self.stop.stop();
    }
}

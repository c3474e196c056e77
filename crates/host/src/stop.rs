//! Ending work early.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};

/// Ends a search or a count from another thread, or from its progress callback. Clones share one
/// signal.
///
/// A handle stays stopped, so take a new one each time.
#[derive(Clone, Debug, Default)]
pub struct Stop(Arc<AtomicBool>);

impl Stop {
    /// A handle that has not been stopped.
    pub fn new() -> Stop {
        Stop::default()
    }

    /// Asks the work to end.
    pub fn stop(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`stop`](Self::stop) has been called.
    #[inline]
    pub fn is_stopped(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

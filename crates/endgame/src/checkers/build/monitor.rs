//! A build's progress.

use board_host::Stop;

use crate::checkers::error::DatabaseError;

/// What a build is doing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum BuildProgress<'a> {
    /// Another build has the folder. This one goes on when that one ends.
    Waiting,
    /// A slice is being solved, or read back for those that lead to it.
    Working {
        /// The slice's name, such as `1m2k-2m0k`.
        slice: &'a str,
        /// The share of the whole build that is done, from 0 to 1.
        done: f64,
    },
}

/// How a step shows its progress, and learns that it is to stop.
pub struct Monitor<'a> {
    pub stop: &'a Stop,
    pub report: &'a mut dyn FnMut(f64),
}

impl Monitor<'_> {
    /// Tells the share of the step that is done.
    pub fn report(&mut self, share: f64) {
        (self.report)(share);
    }

    pub fn check(&self) -> Result<(), DatabaseError> {
        if self.stop.is_stopped() { Err(DatabaseError::Stopped) } else { Ok(()) }
    }
}

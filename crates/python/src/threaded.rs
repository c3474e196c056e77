//! Values with threads, which a forked process does not have.

use std::{mem, process};

use pyo3::{exceptions::PyRuntimeError, prelude::*};

/// Keeps a forked process from waiting for ever on the threads of a value, in use or on dropping it.
pub struct Threaded<T> {
    value: Option<T>,
    /// The process that has the threads, if there are any.
    owner: Option<u32>,
}

impl<T> Threaded<T> {
    pub fn new(value: T, threads: usize) -> Threaded<T> {
        Threaded { value: Some(value), owner: (threads > 1).then(process::id) }
    }

    fn is_forked(&self) -> bool {
        self.owner.is_some_and(|owner| owner != process::id())
    }

    pub fn get(&mut self) -> PyResult<&mut T> {
        let refusal = "threads do not survive a fork: make this object in the process that uses it";
        let is_forked = self.is_forked();
        self.value.as_mut().filter(|_| !is_forked).ok_or_else(|| PyRuntimeError::new_err(refusal))
    }
}

impl<T> Drop for Threaded<T> {
    fn drop(&mut self) {
        if self.is_forked() {
            mem::forget(self.value.take());
        }
    }
}

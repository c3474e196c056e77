//! Values with threads, which a forked process does not have.

use std::{mem, process};

use pyo3::prelude::*;

/// A value that can be made again, with threads of its own.
pub trait Forkable: Sized {
    fn renewed(&self) -> PyResult<Self>;
}

/// Renews a value in a forked process, which would wait for ever on the old one's threads, in use
/// or on dropping it.
pub struct Threaded<T> {
    /// `None` only while it is dropped.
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

    pub fn get(&mut self) -> PyResult<&mut T>
    where
        T: Forkable,
    {
        if let Some(old) = self.value.as_ref().filter(|_| self.is_forked()) {
            *self = Threaded { value: Some(old.renewed()?), owner: Some(process::id()) };
        }
        Ok(self.value.as_mut().expect("it is not being dropped"))
    }
}

impl<T> Drop for Threaded<T> {
    fn drop(&mut self) {
        if self.is_forked() {
            mem::forget(self.value.take());
        }
    }
}

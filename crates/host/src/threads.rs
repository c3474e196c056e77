//! Starting a thread.

use std::{
    io,
    sync::mpsc,
    thread::{self, JoinHandle},
};

use crate::available::address_space_mib;

/// As much as a main thread has, so that threads add no limit on the size of a position.
const STACK_MIB: usize = 8;
/// The stack of any thread that searches. A Python thread's own may be too small.
pub const STACK_BYTES: usize = STACK_MIB << 20;
/// The address space that glibc may set aside for a new thread's allocations.
const ARENA_MIB: usize = 64;
/// Left for the threads' work.
const SPARE_MIB: usize = 48;

/// Runs `work` on a new thread.
///
/// # Errors
/// The system refuses the thread, or `ulimit` leaves too little room for it. A thread that finds
/// that out for itself aborts the process.
pub fn spawn(name: &str, work: impl FnOnce() + Send + 'static) -> io::Result<()> {
    start(name, work).map(drop)
}

pub(crate) fn start(
    name: &str,
    work: impl FnOnce() + Send + 'static,
) -> io::Result<JoinHandle<()>> {
    let builder = thread::Builder::new().name(name.into()).stack_size(STACK_BYTES);
    let Some(free) = address_space_mib() else { return builder.spawn(work) };
    if free < STACK_MIB + ARENA_MIB + SPARE_MIB {
        return Err(io::Error::new(io::ErrorKind::OutOfMemory, "they do not fit in memory"));
    }
    // The next check must see what this thread has taken.
    let (starting, started) = mpsc::channel::<()>();
    let thread = builder.spawn(move || {
        drop((std::hint::black_box(Box::new(0_u8)), starting));
        work();
    })?;
    let _ = started.recv();
    Ok(thread)
}

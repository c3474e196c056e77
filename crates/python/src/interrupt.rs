//! Long calls, which release the GIL and answer Ctrl-C.

use std::{
    panic,
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::Duration,
};

use board_host::Stop;
use pyo3::{exceptions::PyRuntimeError, prelude::*};

const SIGNAL_INTERVAL: Duration = Duration::from_millis(20);

/// Runs `work` on a thread of its own, since only the caller's can run signal handlers. An exception
/// from one of those stops the work, and is raised once that has ended.
pub fn interruptible<T: Send>(py: Python<'_>, work: impl FnOnce(&Stop) -> T + Send) -> PyResult<T> {
    let (mut work, mut result) = (Some(work), None);
    watch(py, &mut |stop| result = work.take().map(|work| work(stop)))?;
    result.ok_or_else(|| PyRuntimeError::new_err("the work was not started"))
}

/// Not generic, so that it is compiled once.
fn watch(py: Python<'_>, work: &mut (dyn FnMut(&Stop) + Send)) -> PyResult<()> {
    let stop = &Stop::new();
    py.detach(|| {
        thread::scope(|scope| {
            let (working, finished) = mpsc::channel::<()>();
            let builder = thread::Builder::new().stack_size(board_host::STACK_BYTES);
            let worker = builder.spawn_scoped(scope, move || {
                work(stop);
                drop(working);
            })?;
            let mut signals = Ok(());
            while signals.is_ok()
                && finished.recv_timeout(SIGNAL_INTERVAL) == Err(RecvTimeoutError::Timeout)
            {
                signals = Python::attach(|py| py.check_signals());
            }
            stop.stop();
            worker.join().unwrap_or_else(|cause| panic::resume_unwind(cause));
            signals
        })
    })
}

//! Saving work when the command is told to end: by Ctrl-C, a hang-up or `kill`.

use std::{
    ffi::c_int,
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicUsize, Ordering},
        mpsc::{self, RecvTimeoutError},
    },
    thread,
    time::Duration,
};

use signal_hook::{consts::signal, flag, low_level};

const SIGNALS: &[c_int] = &[
    signal::SIGINT,
    signal::SIGTERM,
    #[cfg(unix)]
    signal::SIGHUP,
];
const POLL: Duration = Duration::from_millis(25);

/// Does `work`. If a signal comes first, another thread does `last_act`, and the signal then ends
/// the process as it would have.
pub fn with_last_act<T>(
    last_act: impl FnOnce() + Send,
    work: impl FnOnce() -> anyhow::Result<T>,
) -> anyhow::Result<T> {
    let received = Arc::new(AtomicUsize::new(0));
    let is_over = Arc::new(AtomicBool::new(false));
    for &signal in SIGNALS.iter().filter(|&&signal| !is_ignored(signal)) {
        flag::register_conditional_default(signal, Arc::clone(&is_over))?;
        flag::register_usize(signal, Arc::clone(&received), signal as usize)?;
    }
    thread::scope(|scope| {
        let (_working, done) = mpsc::channel::<()>();
        thread::Builder::new().spawn_scoped(scope, move || {
            let signal = || received.load(Ordering::SeqCst) as c_int;
            while signal() == 0 && done.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout) {}
            if signal() != 0 {
                last_act();
                let _ = low_level::emulate_default_handler(signal());
            }
            is_over.store(true, Ordering::SeqCst);
        })?;
        work()
    })
}

/// `nohup` and a shell's `&` start a command with a signal ignored, and it must stay so.
#[cfg(unix)]
#[allow(unsafe_code)]
fn is_ignored(signal: c_int) -> bool {
    // SAFETY: `sigaction` is plain data, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(not(unix))]
fn is_ignored(_: c_int) -> bool {
    false
}

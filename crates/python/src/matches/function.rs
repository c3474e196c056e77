//! A Python function as a player.

use std::{
    mem,
    sync::{Arc, Condvar, Mutex, MutexGuard, OnceLock, PoisonError},
    time::Duration,
};

use board_arena::{Decision, Entrant, Fault, FaultKind, MatchGame, Stop, Turn};
use pyo3::{
    exceptions::{PyException, PySystemExit},
    prelude::*,
};

use crate::{game::Game, kind::Kind, moves::given_move};

const TRACEBACK_LINES: usize = 12;
/// How long a new game waits for a call that has run out of time.
const LATE_CALL_WAIT: Duration = Duration::from_secs(3);

/// What the Python code that a match calls has in common.
#[derive(Default)]
pub struct Calls {
    running: Mutex<Vec<Call>>,
    returned: Condvar,
    /// Ends the match.
    stop: OnceLock<Stop>,
    /// The exception that has ended it.
    error: Mutex<Option<PyErr>>,
}

/// A call that is under way.
struct Call {
    thread: u64,
    /// Stopped once nobody waits for its move.
    stop: Stop,
    is_told_to_exit: bool,
    /// Whether a new game has waited for it in vain.
    is_given_up: bool,
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Calls {
    pub fn serve(&self, stop: &Stop) {
        self.stop.get_or_init(|| stop.clone());
    }

    pub fn end_match(&self, error: PyErr) {
        locked(&self.error).get_or_insert(error);
        self.stop.get().into_iter().for_each(Stop::stop);
    }

    pub fn take_error(&self) -> Option<PyErr> {
        locked(&self.error).take()
    }

    /// Raises `SystemExit` in the calls that nobody waits for. An endless loop would otherwise
    /// compete for the GIL until the program ends.
    pub fn end_abandoned(&self, py: Python<'_>) -> PyResult<()> {
        let mut abandoned = Vec::new();
        for call in locked(&self.running).iter_mut().filter(|call| call.stop.is_stopped()) {
            if !mem::replace(&mut call.is_told_to_exit, true) {
                abandoned.push(call.thread);
            }
        }
        for thread in abandoned {
            let ctypes = py.import("ctypes")?;
            let thread = ctypes.call_method1("c_ulong", (thread,))?;
            let exception = ctypes.call_method1("py_object", (py.get_type::<PySystemExit>(),))?;
            let api = ctypes.getattr("pythonapi")?;
            api.call_method1("PyThreadState_SetAsyncExc", (thread, exception))?;
        }
        Ok(())
    }

    /// A function that is called while its late call still runs might fail through no new fault.
    fn await_abandoned(&self) {
        let is_late = |call: &Call| call.stop.is_stopped() && !call.is_given_up;
        let waited =
            self.returned.wait_timeout_while(locked(&self.running), LATE_CALL_WAIT, |calls| {
                calls.iter().any(is_late)
            });
        for call in waited.unwrap_or_else(PoisonError::into_inner).0.iter_mut() {
            call.is_given_up = call.stop.is_stopped();
        }
    }

    fn call<'py, P: Kind>(
        &self,
        function: &Bound<'py, PyAny>,
        turn: &Turn<P>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let thread: u64 = function.py().import("_thread")?.call_method0("get_ident")?.extract()?;
        let stop = turn.stop().clone();
        locked(&self.running).push(Call {
            thread,
            stop,
            is_told_to_exit: false,
            is_given_up: false,
        });
        let returned = match turn.stop().is_stopped() {
            true => Err(PySystemExit::new_err(())),
            false => function.call1((Game(P::widen_game(turn.game().clone())),)),
        };
        locked(&self.running).retain(|call| call.thread != thread);
        self.returned.notify_all();
        returned
    }

    fn decide<P: Kind>(
        &self,
        function: &Bound<'_, PyAny>,
        turn: &Turn<P>,
    ) -> Result<Decision<P::Move>, Fault> {
        let py = function.py();
        let returned = self.call(function, turn).map_err(|error| {
            let fault = Fault::new(FaultKind::Crash, &error).with_last_lines(traceback(py, &error));
            // KeyboardInterrupt and SystemExit are meant for the program, and are no fault.
            if !error.is_instance_of::<PyException>(py) && !turn.stop().is_stopped() {
                self.end_match(error);
            }
            fault
        })?;
        let mv = given_move(turn.game().position(), &returned);
        mv.map(Decision::new).map_err(|error| Fault::new(FaultKind::IllegalMove, error.value(py)))
    }
}

fn traceback(py: Python<'_>, error: &PyErr) -> Vec<String> {
    let text = error.traceback(py).and_then(|it| it.format().ok()).unwrap_or_default();
    let lines: Vec<String> = text.lines().map(String::from).collect();
    lines[lines.len().saturating_sub(TRACEBACK_LINES)..].to_vec()
}

pub fn entrant<P: Kind + MatchGame>(
    function: &Bound<'_, PyAny>,
    calls: &Arc<Calls>,
) -> PyResult<Entrant<P>> {
    let name = function.getattr("__name__").or_else(|_| function.get_type().getattr("__name__"))?;
    let (function, calls) = (Arc::new(function.clone().unbind()), Arc::clone(calls));
    Ok(Entrant::bot(&name.to_string(), move || {
        calls.await_abandoned();
        let (function, calls) = (Arc::clone(&function), Arc::clone(&calls));
        move |turn: &Turn<P>| Python::attach(|py| calls.decide(function.bind(py), turn))
    }))
}

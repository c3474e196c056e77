//! A Python function as a player.

use std::{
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
    /// The thread of each call that is under way, and the signal that nobody waits for it.
    running: Mutex<Vec<(u64, Stop)>>,
    /// The same calls, until they have returned or a new game has waited for them in vain.
    awaited: Mutex<Vec<(u64, Stop)>>,
    returned: Condvar,
    /// Ends the match.
    stop: OnceLock<Stop>,
    /// The exception that has ended it.
    error: Mutex<Option<PyErr>>,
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
        let abandoned: Vec<(u64, Stop)> =
            locked(&self.running).extract_if(.., |(_, stop)| stop.is_stopped()).collect();
        for (thread, _) in abandoned {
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
        let is_late = |(_, stop): &(u64, Stop)| stop.is_stopped();
        let waited =
            self.returned.wait_timeout_while(locked(&self.awaited), LATE_CALL_WAIT, |calls| {
                calls.iter().any(is_late)
            });
        waited.unwrap_or_else(PoisonError::into_inner).0.retain(|call| !is_late(call));
    }

    fn call<'py, P: Kind>(
        &self,
        function: &Bound<'py, PyAny>,
        turn: &Turn<P>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let thread: u64 = function.py().import("_thread")?.call_method0("get_ident")?.extract()?;
        let lists = [&self.running, &self.awaited];
        lists.iter().for_each(|list| locked(list).push((thread, turn.stop().clone())));
        let returned = match turn.stop().is_stopped() {
            true => Err(PySystemExit::new_err(())),
            false => function.call1((Game(P::widen_game(turn.game().clone())),)),
        };
        lists.iter().for_each(|list| locked(list).retain(|(other, _)| *other != thread));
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

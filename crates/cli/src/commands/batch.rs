//! Many searches at once: a job for each core, with the results in order.

use std::{
    collections::BTreeMap,
    num::NonZeroUsize,
    sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError, mpsc},
    thread,
};

use board_core::Oracle;
use board_play::{Endgames, TableGame};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use search::{Engine, Stop};

use crate::engine::{self, EngineArgs};

/// As much as a main thread has, which the search is at home on.
const STACK_BYTES: usize = 8 << 20;

/// The jobs for each thread that may be read before the oldest is reported.
const READ_AHEAD: usize = 8;

/// Does `work` for each of `jobs` and hands the results to `report`, until either fails.
pub fn run<P: TableGame, J: Send, R: Send>(
    args: &EngineArgs,
    mut jobs: impl Iterator<Item = anyhow::Result<J>>,
    work: impl Fn(&J, &mut Engine<P>, &Stop) -> R + Sync,
    report: impl FnMut(&J, R) -> anyhow::Result<()> + Send,
) -> anyhow::Result<()> {
    let engines = Engines::<P>::new(args);
    in_order(
        args,
        |submit| jobs.try_for_each(|job| submit(job?)),
        |_| engines.assemble(),
        |job, engine, stop| work(job, afresh(engine), stop),
        report,
    )
}

/// Like [`run`], for the jobs that `feed` submits, on threads with any `tools` of their own.
///
/// There are as many threads as there is memory for tools. They do the reporting, so no result
/// waits for more input.
pub fn in_order<T: Send, J: Send, R: Send>(
    args: &EngineArgs,
    feed: impl FnOnce(&mut dyn FnMut(J) -> anyhow::Result<()>) -> anyhow::Result<()>,
    tools: impl Fn(&J) -> anyhow::Result<T>,
    work: impl Fn(&J, &mut T, &Stop) -> R + Sync,
    report: impl FnMut(&J, R) -> anyhow::Result<()> + Send,
) -> anyhow::Result<()> {
    let cores = || thread::available_parallelism().map_or(1, NonZeroUsize::get);
    let mut threads = args.threads().unwrap_or_else(cores).max(1);
    let (submitted, jobs) = mpsc::channel();
    let (reported, places) = mpsc::channel();
    let (jobs, stop, bar) = (Mutex::new(jobs), Stop::new(), counter());
    let queue = Mutex::new(Queue { early: BTreeMap::new(), next: 0, report, outcome: Ok(()) });
    let serve = |mut tools: T| {
        let _on_panic = WakeFeeder(&stop, &reported);
        while let Ok((index, job)) = { lock(&jobs).recv() } {
            if stop.is_stopped() {
                break;
            }
            let result = work(&job, &mut tools, &stop);
            bar.inc(1);
            let mut queue = lock(&queue);
            queue.early.insert(index, (job, result));
            while bar.suspend(|| queue.report_next(&stop)) {
                let _ = reported.send(());
            }
        }
    };
    let fed = thread::scope(|scope| {
        let submitted = submitted;
        let mut index = 0;
        feed(&mut |job| {
            if index < threads {
                let builder = thread::Builder::new().stack_size(STACK_BYTES);
                let start = |tools| Ok(builder.spawn_scoped(scope, || serve(tools))?);
                match tools(&job).and_then(start) {
                    Err(error) if index == 0 => return Err(error),
                    Err(_) => threads = index,
                    Ok(_) => {}
                }
            }
            if index >= threads.saturating_mul(READ_AHEAD) && !stop.is_stopped() {
                let _ = places.recv();
            }
            anyhow::ensure!(!stop.is_stopped(), "the search was stopped");
            let _ = submitted.send((index, job));
            index += 1;
            Ok(())
        })
    });
    queue.into_inner().unwrap_or_else(PoisonError::into_inner).outcome.and(fed)
}

/// Results that wait for those before them.
struct Queue<J, R, F> {
    early: BTreeMap<usize, (J, R)>,
    next: usize,
    report: F,
    outcome: anyhow::Result<()>,
}

impl<J, R, F: FnMut(&J, R) -> anyhow::Result<()>> Queue<J, R, F> {
    /// Whether the next result was there. A report that fails stops the work.
    fn report_next(&mut self, stop: &Stop) -> bool {
        let next = self.early.remove(&self.next).filter(|_| !stop.is_stopped());
        let Some((job, result)) = next else { return false };
        self.next += 1;
        self.outcome = (self.report)(&job, result).inspect_err(|_| stop.stop());
        true
    }
}

/// Keeps the feeder from waiting for a thread that has panicked.
struct WakeFeeder<'a>(&'a Stop, &'a mpsc::Sender<()>);

impl Drop for WakeFeeder<'_> {
    fn drop(&mut self) {
        if thread::panicking() {
            self.0.stop();
            let _ = self.1.send(());
        }
    }
}

/// A count on stderr, which draws on a terminal only and clears when dropped.
fn counter() -> ProgressBar {
    let style = ProgressStyle::with_template("Searched {human_pos} in {elapsed}");
    let style = style.unwrap_or_else(|_| ProgressStyle::default_spinner());
    ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear)
}

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Each job starts from an empty table, so the number of threads changes no result.
fn afresh<P: TableGame>(engine: &mut Engine<P>) -> &mut Engine<P> {
    engine.clear();
    engine.set_guide(P::guide());
    engine
}

/// Makes engines of one thread each. They share the databases, which are opened once.
pub struct Engines<'a, P> {
    args: &'a EngineArgs,
    oracle: OnceLock<Option<Arc<dyn Oracle<P>>>>,
}

impl<'a, P: TableGame> Engines<'a, P> {
    pub fn new(args: &'a EngineArgs) -> Engines<'a, P> {
        Engines { args, oracle: OnceLock::new() }
    }

    /// The engine in `place`, which is made if there is none, ready for a job.
    pub fn fill<'e>(&self, place: &'e mut Option<Engine<P>>) -> anyhow::Result<&'e mut Engine<P>> {
        let engine = place.take().map_or_else(|| self.assemble(), Ok)?;
        Ok(afresh(place.insert(engine)))
    }

    pub fn assemble(&self) -> anyhow::Result<Engine<P>> {
        let args = self.args;
        if self.oracle.get().is_none() {
            args.settings().check::<P>()?;
            let open = |oracle| {
                let databases = args.endgames().open(args.endgame_cache, engine::warn_in_english);
                databases.map(|databases| databases.map(oracle))
            };
            let _ = self.oracle.set(P::ORACLE.map_or(Ok(None), open)?);
        }
        let settings = args.settings().with_threads(1).with_endgames(Endgames::None);
        let mut engine = settings.assemble::<P>(drop)?;
        engine.set_oracle(self.oracle.get().cloned().flatten());
        Ok(engine)
    }
}

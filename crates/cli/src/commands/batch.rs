//! Many searches at once: a job for each core, with the results in order.

use std::{
    collections::BTreeMap,
    num::NonZeroUsize,
    sync::{Mutex, MutexGuard, OnceLock, PoisonError, mpsc},
    thread,
};

use board_play::{BookSource, FullEngine, TableGame};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use search::{Engine, Stop};

use crate::engine::{self, EngineArgs};

/// The jobs for each thread that may be read before the oldest is reported.
const READ_AHEAD: usize = 8;

/// Does `work` for each job that `feed` submits, on threads with `tools` of their own, and hands the
/// results to `report`, until either fails.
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
                let builder = thread::Builder::new().stack_size(board_host::STACK_BYTES);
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

/// Makes engines of one thread each. They share the book and databases, which are opened once.
pub struct Engines<'a, P: TableGame> {
    args: &'a EngineArgs,
    book: BookSource,
    /// It has no table, and only holds what is shared.
    first: OnceLock<FullEngine<P>>,
}

impl<'a, P: TableGame> Engines<'a, P> {
    pub fn new(args: &'a EngineArgs) -> Engines<'a, P> {
        Engines { args, book: BookSource::None, first: OnceLock::new() }
    }

    pub fn with_book(self, book: BookSource) -> Engines<'a, P> {
        Engines { book, ..self }
    }

    /// The search of the engine in `place`, which is made if there is none. It starts from an empty
    /// table, so the number of threads changes no result.
    pub fn fill<'e>(
        &self,
        place: &'e mut Option<FullEngine<P>>,
    ) -> anyhow::Result<&'e mut Engine<P>> {
        let engine = place.take().map_or_else(|| self.assemble(), Ok)?;
        let engine = place.insert(engine);
        engine.clear();
        Ok(engine.search())
    }

    pub fn assemble(&self) -> anyhow::Result<FullEngine<P>> {
        let settings = self.args.settings();
        let first = match self.first.get() {
            Some(first) => first,
            None => {
                settings.check::<P>()?;
                let settings = settings.with_threads(1).with_table_mib(0);
                let settings = settings.with_book(self.book.clone()).with_varied_book(false);
                let first = FullEngine::new(settings, engine::warn_in_english)?;
                self.first.get_or_init(|| first)
            }
        };
        let mut engine = first.sibling()?;
        engine.set_table_mib(self.args.hash)?;
        Ok(engine)
    }
}

//! Many searches at once: a job for each core, with the results in order.

use std::{
    collections::BTreeMap,
    num::NonZeroUsize,
    sync::{
        atomic::{AtomicUsize, Ordering},
        mpsc,
    },
    thread,
};

use board_play::{Endgames, TableGame};
use search::{Engine, Stop};

use crate::{
    engine::{self, EngineArgs},
    output::progress_bar,
};

/// As much as a main thread has, which the search is at home on.
const STACK_BYTES: usize = 8 << 20;

/// Does `work` for each of `jobs` and hands the results to `report`, until that fails.
///
/// Each job starts from an empty table, so the number of threads changes no result.
pub fn run<P: TableGame, J: Sync, R: Send>(
    args: &EngineArgs,
    jobs: &[J],
    work: impl Fn(&J, &mut Engine<P>, &Stop) -> R + Sync,
    mut report: impl FnMut(&J, R) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let engines = engines::<P>(args, jobs.len())?;
    let bar = progress_bar(jobs.len() as u64).with_message("Searching");
    let next_job = AtomicUsize::new(0);
    let stop = Stop::new();
    let serve = |mut engine: Engine<P>, results: mpsc::Sender<(usize, R)>| {
        while !stop.is_stopped() {
            let index = next_job.fetch_add(1, Ordering::Relaxed);
            let Some(job) = jobs.get(index) else { break };
            engine.clear();
            engine.set_guide(P::guide());
            // A report that has failed takes no more results, and stops the work.
            let _ = results.send((index, work(job, &mut engine, &stop)));
        }
    };
    let outcome = thread::scope(|scope| {
        let start_and_report = || {
            let (sender, results) = mpsc::channel();
            for engine in engines {
                let sender = sender.clone();
                let builder = thread::Builder::new().stack_size(STACK_BYTES);
                builder.spawn_scoped(scope, || serve(engine, sender))?;
            }
            drop(sender);
            let mut early = BTreeMap::new();
            let mut reported = 0;
            for (index, result) in results {
                bar.inc(1);
                early.insert(index, result);
                while let Some(result) = early.remove(&reported) {
                    bar.suspend(|| report(&jobs[reported], result))?;
                    reported += 1;
                }
            }
            Ok(())
        };
        let outcome = start_and_report();
        stop.stop();
        outcome
    });
    bar.finish_and_clear();
    outcome
}

/// One for each thread, as far as memory goes. They share the databases, which are opened once.
fn engines<P: TableGame>(args: &EngineArgs, jobs: usize) -> anyhow::Result<Vec<Engine<P>>> {
    args.settings().check::<P>()?;
    let oracle = match P::ORACLE {
        Some(oracle) => {
            args.endgames().open(args.endgame_cache, engine::warn_in_english)?.map(oracle)
        }
        None => None,
    };
    let settings = args.settings().with_threads(1).with_endgames(Endgames::None);
    let assemble = || {
        let mut engine = settings.assemble::<P>(drop)?;
        engine.set_oracle(oracle.clone());
        anyhow::Ok(engine)
    };
    let cores = || thread::available_parallelism().map_or(1, NonZeroUsize::get);
    let threads = args.threads().unwrap_or_else(cores).min(jobs);
    let first = assemble()?;
    Ok([first].into_iter().chain((1..threads).map_while(|_| assemble().ok())).collect())
}

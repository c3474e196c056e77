//! Board-batch beside the best single-position code, as a table.

use std::cell::{Cell, RefCell};

use board_batch::{Backend, Batch, Batchable};
use board_core::{Checkers, Ugolki};

use crate::{
    ROUNDS,
    batch_work::{CALLS, Work},
    timing,
};

type Contestant<'a, P> = Box<dyn Fn(&mut Work<P>) -> usize + 'a>;

/// Millions a second, for each of `contestants`.
fn rates<P: Batchable>(work: &RefCell<Work<P>>, contestants: &[Contestant<P>]) -> Vec<f64> {
    let done = vec![Cell::new(0); contestants.len()];
    let timed = contestants
        .iter()
        .zip(&done)
        .map(|(run, done)| move || done.set(run(&mut work.borrow_mut())));
    let timed: Vec<_> = timed.collect();
    let timed: Vec<&dyn Fn()> = timed.iter().map(|run| run as &dyn Fn()).collect();
    let times = timing::best_of(3 * ROUNDS, &timed);
    done.iter()
        .zip(times)
        .map(|(done, time)| done.get() as f64 / time.as_secs_f64() / 1e6)
        .collect()
}

fn rows<P: Batchable>(game: &str, start: P) {
    let work = RefCell::new(Work::new(start));
    let on_one = Backend::available().map(|backend| Batch::new().with_backend(backend));
    let batches: Vec<Batch> =
        on_one.chain([Batch::new().with_threads(2)]).map(Result::unwrap).collect();
    for call in CALLS {
        let singly = call.singly().iter().map(|&(_, run)| Box::new(run) as Contestant<P>);
        let batched =
            batches.iter().map(|batch| Box::new(move |work: &mut _| call.run(work, batch)) as _);
        let rates = rates(&work, &singly.chain(batched).collect::<Vec<_>>());
        let (singly, batched) = rates.split_at(rates.len() - batches.len());
        let best = singly.iter().copied().fold(0.0, f64::max);
        print!("{:22}{best:9.0}", format!("{game}, {}", call.name()));
        batched
            .iter()
            .for_each(|rate| print!("{rate:9.0} {:>7}", format!("({:.1}x)", rate / best)));
        println!();
    }
}

pub fn table() {
    println!("\nBatches: millions of positions counted, successors, and random moves a second\n");
    print!("{:22}{:>9}", "", "singly");
    Backend::available().for_each(|backend| print!("{backend:>17}"));
    println!("{:>17}", "two threads");
    rows("Checkers", Checkers::START);
    rows("Ugolki", Ugolki::START);
}

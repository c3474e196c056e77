//! Board-batch on each back end, beside the single-position calls.

mod batch_work;

use std::time::Duration;

use batch_work::{CALLS, Work};
use board_batch::{Backend, Batch, Batchable};
use board_core::{Checkers, Notation, Ugolki};
use criterion::{Criterion, Throughput};

fn bench<P: Batchable + Notation>(criterion: &mut Criterion, start: P) {
    let work = &mut Work::new(start);
    for call in CALLS {
        let group = &mut criterion.benchmark_group(format!("batch/{}/{}", P::NAME, call.name()));
        for &(name, singly) in call.singly() {
            group.throughput(Throughput::Elements(singly(work) as u64));
            group.bench_function(name, |bencher| bencher.iter(|| singly(work)));
        }
        for backend in Backend::available() {
            let batch = &Batch::new().with_backend(backend).unwrap();
            group.throughput(Throughput::Elements(call.run(work, batch) as u64));
            group.bench_function(backend.to_string(), |bencher| {
                bencher.iter(|| call.run(work, batch))
            });
        }
    }
}

fn main() {
    let criterion = Criterion::default().sample_size(10).warm_up_time(Duration::from_millis(100));
    let mut criterion =
        criterion.measurement_time(Duration::from_millis(500)).configure_from_args();
    bench(&mut criterion, Checkers::START);
    bench(&mut criterion, Ugolki::START);
    criterion.final_summary();
}

//! Perft on each back end, in leaves a second. Every count is checked.
//!
//! With `PERFT_BASELINE` set to a program that prints the count for the arguments `GAME DEPTH`,
//! ratios against that program are printed instead. `PERFT_DEEP` adds a long run with a table.

use std::{
    env,
    ffi::OsString,
    process::Command,
    time::{Duration, Instant},
};

use board_core::{Checkers, Notation, Ugolki};
use criterion::{Criterion, SamplingMode, Throughput};
use perft::{Backend, Perft};

/// A position and depth, with the count that it must have.
#[derive(Clone, Copy)]
struct Tree<P>(P, u32, u64);

const CHECKERS_12: Tree<Checkers> = Tree(Checkers::START, 12, 388_623_673);
const CHECKERS_13: Tree<Checkers> = Tree(Checkers::START, 13, 1_766_623_630);
const CHECKERS_14: Tree<Checkers> = Tree(Checkers::START, 14, 7_978_439_499);
const CHECKERS_17: Tree<Checkers> = Tree(Checkers::START, 17, 758_818_810_990);
const UGOLKI_7: Tree<Ugolki> = Tree(Ugolki::START, 7, 559_321_518);
const UGOLKI_8: Tree<Ugolki> = Tree(Ugolki::START, 8, 13_064_280_804);

impl<P: Notation> Tree<P> {
    fn count(self, perft: &Perft) {
        assert_eq!(perft.count(&self.0, self.1).unwrap().leaves(), self.2.into());
    }

    fn count_with_program(self, program: &OsString) {
        let output = Command::new(program).args([P::NAME, &self.1.to_string()]).output();
        let output = output.expect("PERFT_BASELINE should name a program");
        assert_eq!(String::from_utf8_lossy(&output.stdout).trim(), self.2.to_string());
    }

    fn bench(self, criterion: &mut Criterion, name: &str, settings: &[(String, Perft)]) {
        let mut group = criterion.benchmark_group(format!("perft/{name}"));
        group.sampling_mode(SamplingMode::Flat).throughput(Throughput::Elements(self.2));
        for (name, perft) in settings {
            group.bench_function(name, |bencher| bencher.iter(|| self.count(perft)));
        }
    }

    /// Times `first` and each of `others` in turn, so that a change in the machine's speed hits
    /// them alike. Prints the best times, and the ratio both of those and of the median round.
    fn compare(self, rounds: usize, first: (&str, &dyn Fn()), others: &[(String, Perft)]) {
        let (mut references, mut times) = (Vec::new(), vec![Vec::new(); others.len()]);
        for _ in 0..rounds {
            references.push(seconds(first.1));
            for (times, (_, perft)) in times.iter_mut().zip(others) {
                times.push(seconds(|| self.count(perft)));
            }
        }
        let best = |times: &[f64]| times.iter().copied().fold(f64::INFINITY, f64::min);
        println!("{} depth {}: {} {:.3} s", P::NAME, self.1, first.0, best(&references));
        for (times, (name, _)) in times.iter().zip(others) {
            let (time, rate) = (best(times), self.2 as f64 / best(times) / 1e9);
            let ratio = best(&references) / time;
            let median = median(references.iter().zip(times).map(|(a, b)| a / b).collect());
            println!("  {name:10}{time:.3} s {rate:6.2} G/s {ratio:6.2}x, median {median:.2}x");
        }
    }
}

fn seconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn backends() -> Vec<(String, Perft)> {
    let setting = |backend: Backend| (backend.to_string(), Perft::new().with_backend(backend));
    Backend::available().map(setting).collect()
}

fn two_threads() -> (String, Perft) {
    ("2-threads".to_owned(), Perft::new().with_threads(2))
}

fn ratios(program: &OsString) {
    CHECKERS_12.compare(7, ("baseline", &|| CHECKERS_12.count_with_program(program)), &backends());
    UGOLKI_7.compare(7, ("baseline", &|| UGOLKI_7.count_with_program(program)), &backends());
    CHECKERS_13.compare(21, ("1 thread", &|| CHECKERS_13.count(&Perft::new())), &[two_threads()]);
    UGOLKI_8.compare(21, ("1 thread", &|| UGOLKI_8.count(&Perft::new())), &[two_threads()]);
    if env::var_os("PERFT_DEEP").is_some() {
        let baseline = seconds(|| CHECKERS_14.count_with_program(program));
        let hashed = seconds(|| CHECKERS_17.count(&two_threads().1.with_table_mib(4096)));
        println!("checkers depth 14: baseline {baseline:.1} s");
        println!("checkers depth 17: 2 threads and 4 GiB {hashed:.1} s");
    }
}

fn main() {
    if let Some(program) = env::var_os("PERFT_BASELINE") {
        return ratios(&program);
    }
    let criterion = Criterion::default().sample_size(10).warm_up_time(Duration::from_millis(200));
    let mut criterion = criterion.measurement_time(Duration::from_secs(2)).configure_from_args();
    let mut settings = backends();
    settings.push(two_threads());
    CHECKERS_12.bench(&mut criterion, "checkers-12", &settings);
    UGOLKI_7.bench(&mut criterion, "ugolki-7", &settings);

    let mixed = "W:Wa1,b1,c2,d3,e4,f5,g6,b3,d5:Bc4,e2,e6,f3,f7,g4,h7,b5,d7";
    let mixed = Tree(mixed.parse::<Ugolki>().unwrap(), 5, 116_410_019);
    mixed.bench(&mut criterion, "ugolki-mixed-5", &backends());

    let hashed = ("2-threads-table".to_owned(), two_threads().1.with_table_mib(256));
    CHECKERS_14.bench(&mut criterion, "checkers-14", &[hashed]);
    criterion.final_summary();
}

//! Perft's back ends beside the yardstick, as the table that ends `cargo bench`.
//!
//! The yardstick is a hand-tuned scalar perft, compiled for this CPU's bit instructions. It keeps no
//! move lists and checks no end of game, so it measures speed and is no reference for the rules.
//! All run on one thread with no table, and must have the same counts.

mod batch;
#[path = "../batch_work.rs"]
mod batch_work;
mod checkers;
#[path = "../positions.rs"]
mod positions;
#[path = "../timing.rs"]
mod timing;
mod ugolki;

use std::{cell::OnceCell, env, hint::black_box, iter};

use board_core::{Checkers, Position, Rng, Ugolki};
use board_host::cpu::Baseline;
use perft::{Backend, Perft};

const ROUNDS: usize = 5;

/// Each set bit as a word of its own.
#[inline(always)]
fn bits(mut set: u64) -> impl Iterator<Item = u64> {
    iter::from_fn(move || {
        let lowest = set & set.wrapping_neg();
        set ^= lowest;
        (lowest != 0).then_some(lowest)
    })
}

/// The yardstick of the module `$game`, at the best scalar level of this CPU.
macro_rules! yardstick {
    ($game:ident) => {
        |position, depth| {
            #[cfg(target_arch = "x86_64")]
            if let Some(cpu) = board_host::cpu::Avx2::detect() {
                return $game::perft(cpu, position, depth);
            }
            $game::perft(Baseline, position, depth)
        }
    };
}

fn row<P: Position>(name: &str, positions: &[P], depth: u32, yardstick: fn(&P, u32) -> u64) {
    let leaves = OnceCell::new();
    let count_all = |count: &dyn Fn(&P) -> u128| {
        let found: u128 = black_box(positions).iter().map(count).sum();
        assert_eq!(found, *leaves.get_or_init(|| found), "{name}");
    };
    let by_yardstick = || count_all(&|position| yardstick(position, depth).into());
    let by_backend = |backend: Backend| {
        let perft = Perft::new().with_backend(backend);
        move || count_all(&|position| perft.count(position, depth).unwrap().leaves())
    };
    let backends: Vec<_> = Backend::available().map(by_backend).collect();
    let mut contestants: Vec<&dyn Fn()> = vec![&by_yardstick];
    contestants.extend(backends.iter().map(|backend| backend as &dyn Fn()));

    let times = timing::best_of(ROUNDS, &contestants);
    print!("{name:22}");
    for time in &times {
        let rate = *leaves.get().unwrap() as f64 / time.as_secs_f64() / 1e9;
        print!("{rate:9.2} {:>7}", format!("({:.1}x)", times[0].div_duration_f64(*time)));
    }
    println!();
}

/// One position from each of some random games, from the opening to the ending.
fn checkers_games() -> Vec<Checkers> {
    let mut rng = Rng::new(4);
    let at_ply = |ply| Checkers::START.playout(&mut rng).nth(ply).map(|(_, position)| position);
    (10..60).filter_map(at_ply).collect()
}

fn main() {
    // As with the other benchmarks, an argument picks those whose name has it.
    let mut filters = env::args().skip(1).filter(|argument| !argument.starts_with('-'));
    if filters.next().is_some_and(|filter| !"yardstick".contains(&filter)) {
        return;
    }
    println!("\nPerft: billions of leaves a second on one thread, with no table\n");
    print!("{:22}{:>17}", "", "yardstick");
    Backend::available().for_each(|backend| print!("{backend:>17}"));
    println!();
    row("Checkers, from games", &checkers_games(), 9, yardstick!(checkers));
    row("Ugolki, armies mixed", &positions::mixed(Ugolki::START), 5, yardstick!(ugolki));
    row("Checkers, the start", &[Checkers::START], 12, yardstick!(checkers));
    row("Ugolki, the start", &[Ugolki::START], 7, yardstick!(ugolki));

    batch::table();
}

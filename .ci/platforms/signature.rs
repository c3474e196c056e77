//! One number for the nodes, scores and moves of a few searches with the trained networks, which
//! must be the same on every platform. It is built as a program, and as a WebAssembly module.

use board_host::cpu::InstructionSet;
use search::{
    Depth, Engine, Limits, Playable,
    board_core::{Checkers, Game, Key, Notation, Rng, Ugolki},
};

fn searches<P: Playable + Notation>(rules: &str, plies: u32) -> u64 {
    let mut engine = Engine::<P>::with_table_mib(Default::default(), 1).unwrap();
    let limits = Limits::depth(Depth::new(plies).unwrap());
    let start = *P::new_game(None, rules).unwrap().start();
    let mut signature = 0;
    for (_, position) in start.playout(&mut Rng::new(1)).step_by(5).take(6) {
        let report = engine.search(&Game::new(position), &limits);
        let facts = format!("{} {:?} {:?}", report.nodes(), report.lines(), report.best());
        signature = facts.bytes().fold(signature, |sum, byte| Key::of([sum, byte.into()]).get());
    }
    signature
}

#[unsafe(no_mangle)]
pub extern "C" fn signature() -> u64 {
    let checkers = searches::<Checkers>("", 11);
    let ugolki = searches::<Ugolki>("tournament", 7);
    Key::of([checkers, ugolki]).get()
}

#[unsafe(no_mangle)]
pub extern "C" fn has_vectors() -> bool {
    !matches!(InstructionSet::best(), InstructionSet::Baseline(_))
}

fn main() {
    println!("{} {}", signature(), if has_vectors() { "vectors" } else { "scalar" });
}

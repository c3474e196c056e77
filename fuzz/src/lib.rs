//! What each fuzz target holds true of any input. The test here runs the files in `seeds/`, which
//! include every input that has ever failed.

pub mod answer;
pub mod book;
pub mod checkerboard;
pub mod command_line;
pub mod database;
pub mod fen;
pub mod generators;
pub mod hub;
pub mod library_status;
pub mod link;
pub mod moves;
pub mod openings;
pub mod pdn;
pub mod pdn_growth;
pub mod puzzle;
pub mod rules;
pub mod session;
pub mod suite;
pub mod tree;

#[path = "../../crates/board-core/tests/rules/naive/mod.rs"]
mod naive;

use std::fmt::Display;

// The file that `command_line` includes looks for it here.
use board_arena::EntrantError;

/// An error must say something, briefly, and must not drive a terminal.
#[track_caller]
fn assert_printable(error: impl Display) {
    let message = error.to_string();
    assert!((1..20_000).contains(&message.len()), "{message:?}");
    assert!(!message.contains(char::is_control), "{message:?}");
}

#[test]
fn every_seed_passes() {
    type Check = fn(&[u8]);
    // `pdn_growth` measures time, which only a fuzzer may.
    let targets: &[(&str, Check)] = &[
        ("answer", answer::check),
        ("book", book::check),
        ("checkerboard", checkerboard::check),
        ("command_line", command_line::check),
        ("database", database::check),
        ("fen", fen::check),
        ("generators", generators::check),
        ("hub", hub::check),
        ("library_status", library_status::check),
        ("link", link::check),
        ("moves", moves::check),
        ("openings", openings::check),
        ("pdn", pdn::check),
        ("puzzle", puzzle::check),
        ("rules", rules::check),
        ("session", session::check),
        ("suite", suite::check),
        ("tree", tree::check),
    ];
    for (name, check) in targets {
        let seeds = std::fs::read_dir(format!("{}/seeds/{name}", env!("CARGO_MANIFEST_DIR")));
        for path in seeds.unwrap().map(|seed| seed.unwrap().path()) {
            println!("{}", path.display());
            check(&std::fs::read(path).unwrap());
        }
    }
}

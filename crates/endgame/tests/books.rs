//! The databases against the results that six problem books give.

use std::{env, path::PathBuf};

use board_core::{Oracle, Position, Side, Verdict};
use board_endgame::{Builder, Databases};
use board_pdn::{AnyRecord, Reader};

const BOOKS: [&str; 6] = ["beginner", "borderclassics", "bridges", "gem", "goulds", "lpc"];

/// The number of problems with up to 2, 3, ... 6 pieces.
const COVERED: [usize; 5] = [0, 1, 105, 193, 496];

/// The problems that have another result in the file: book, number in the file, pieces.
/// docs/endgames.md goes through them.
const MISTAKES: &[(&str, usize, usize)] = &[
    ("borderclassics", 11, 6),
    ("gem", 110, 6),
    ("gem", 111, 6),
    ("gem", 147, 5),
    ("goulds", 32, 5),
    ("goulds", 102, 5),
    ("goulds", 202, 6),
];

/// Uses the databases in `BOARD_ENDGAMES`, or else builds those for five pieces.
#[test]
#[ignore = "needs the folder that BOARD_CORPUS names"]
fn corpus_problems_have_the_books_results() {
    let corpus = PathBuf::from(env::var_os("BOARD_CORPUS").expect("BOARD_CORPUS is not set"));
    let scratch = tempfile::tempdir().unwrap();
    let installed = env::var_os("BOARD_ENDGAMES").map(PathBuf::from).filter(|dir| dir.exists());
    let dir = installed.unwrap_or_else(|| {
        Builder::new(5).with_distances(0).plan(scratch.path()).unwrap().run(|_| {}).unwrap();
        scratch.path().into()
    });
    let databases = Databases::open_up_to(&dir, 6).unwrap();

    let (mut covered, mut disagreements) = (0, Vec::new());
    for book in BOOKS {
        let reader = Reader::open(corpus.join(format!("pdn_standard/succeed/{book}.pdn"))).unwrap();
        // A few problems are set up with a man on its crowning row, and cannot be read.
        for entry in reader.filter_map(Result::ok) {
            let AnyRecord::Checkers(record) = entry.record() else { panic!("{book} is checkers") };
            let position = *record.game().start();
            let Some(exact) = databases.probe(&position) else { continue };
            if position.occupied().is_empty() {
                continue;
            }
            let for_black = match record.tag("Result") {
                Some("1-0") => Verdict::Win,
                Some("0-1") => Verdict::Loss,
                Some("1/2-1/2") => Verdict::Draw,
                other => panic!("{book} {} has the result {other:?}", entry.number()),
            };
            let claimed =
                if position.side_to_move() == Side::Black { for_black } else { -for_black };
            covered += 1;
            if claimed != exact.verdict() {
                disagreements.push((book, entry.number(), position.occupied().len()));
            }
        }
    }
    let expected = MISTAKES.iter().filter(|&&(_, _, pieces)| pieces <= databases.pieces());
    assert_eq!(disagreements, expected.copied().collect::<Vec<_>>());
    assert_eq!(covered, COVERED[databases.pieces() - 2]);
}

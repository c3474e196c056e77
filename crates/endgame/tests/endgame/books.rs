//! The databases against the results that six problem books give, and Kingsrow's.

use std::{env, fs, path::PathBuf, sync::LazyLock};

use board_core::{Checkers, Oracle, Position, Side, Verdict};
use board_endgame::{Builder, Databases, OnDemand};
use board_pdn::{AnyRecord, Reader};

/// The number of problems with up to 2, 3, ... 6 pieces.
const COVERED: [usize; 5] = [0, 1, 105, 193, 496];

/// The problems that have another result in the file, by their numbers there. They are known for
/// up to six pieces, and up to four a side. docs/endgames.md goes through them.
const MISTAKES: [(&str, &[usize]); 6] = [
    ("beginner", &[]),
    ("borderclassics", &[11, 80, 92]),
    ("bridges", &[16, 26, 55, 92, 93, 187, 234]),
    ("gem", &[110, 111, 147]),
    ("goulds", &[32, 102, 135, 139, 141, 149, 202, 210, 223, 224]),
    ("lpc", &[13, 64]),
];

/// The databases in `BOARD_ENDGAMES`, or else those for five pieces.
static DATABASES: LazyLock<Databases> = LazyLock::new(|| {
    if let Some(dir) = env::var_os("BOARD_ENDGAMES").map(PathBuf::from).filter(|dir| dir.exists()) {
        return OnDemand::default().open(dir).unwrap();
    }
    let scratch = tempfile::tempdir().unwrap();
    Builder::new(5).with_distances(0).plan(scratch.path()).unwrap().run(|_| {}).unwrap();
    Databases::open(scratch.path()).unwrap()
});

fn corpus() -> PathBuf {
    env::var_os("BOARD_CORPUS").expect("BOARD_CORPUS is not set").into()
}

#[test]
#[ignore = "needs the folder that BOARD_CORPUS names"]
fn corpus_positions_have_kingsrows_values() {
    let table = fs::read_to_string(corpus().join("kingsrow_values.tsv")).unwrap();
    let mut agreed = [0; 11];
    for row in table.lines().skip(1) {
        let [fen, _, result] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let position: Checkers = fen.parse().unwrap();
        let pieces = position.occupied().len();
        match DATABASES.try_probe(&position).unwrap() {
            Some(exact) => assert_eq!(exact.verdict().to_string(), result, "{fen}"),
            None if pieces > DATABASES.pieces() => continue,
            None => panic!("{fen} is not covered"),
        }
        agreed[pieces] += 1;
    }
    println!("By the number of pieces, so many agree: {agreed:?}");
    assert!(agreed[2..=DATABASES.most_pieces()].iter().all(|&count| count > 0));
}

#[test]
#[ignore = "needs the folder that BOARD_CORPUS names"]
fn corpus_problems_have_the_books_results() {
    let (corpus, databases) = (corpus(), &*DATABASES);
    let mut covered = [0; 9];
    for (book, mistakes) in MISTAKES {
        let reader = Reader::open(corpus.join(format!("pdn_standard/succeed/{book}.pdn"))).unwrap();
        // A few problems are set up with a man on its crowning row, and cannot be read.
        for entry in reader.filter_map(Result::ok) {
            let AnyRecord::Checkers(record) = entry.record() else { panic!("{book} is checkers") };
            let position = *record.game().start();
            let Some(exact) = databases.probe(&position) else { continue };
            let pieces = position.occupied().len();
            let is_even = Side::BOTH.into_iter().all(|side| position.pieces(side).len() <= 4);
            if pieces == 0 || pieces > 6 && !is_even {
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
            covered[pieces] += 1;
            let is_mistaken = mistakes.contains(&entry.number());
            assert_eq!(claimed != exact.verdict(), is_mistaken, "{book} {}", entry.number());
        }
    }
    println!("By the number of pieces, so many are covered: {covered:?}");
    let complete = databases.pieces().min(6);
    assert_eq!(covered[..=complete].iter().sum::<usize>(), COVERED[complete - 2]);
}

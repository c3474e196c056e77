//! Real files, from the folder that `BOARD_CORPUS` names.

use std::{env, fs, path::PathBuf};

use board_core::Checkers;
use board_pdn::{AnyRecord, BadGame, Fault, GoodGame, Reader};

const PROBLEM_BOOKS: [&str; 6] = ["goulds", "bridges", "borderclassics", "gem", "lpc", "beginner"];

fn path(name: &str) -> PathBuf {
    PathBuf::from(env::var_os("BOARD_CORPUS").expect("BOARD_CORPUS is not set")).join(name)
}

/// The good and the bad games of a file. Each good one must read back as it is written.
fn games(name: &str) -> (Vec<GoodGame>, Vec<BadGame>) {
    let (mut good, mut bad) = (Vec::new(), Vec::new());
    for game in crate::common::read(fs::read(path(name)).unwrap()) {
        match game {
            Ok(entry) => {
                assert_eq!(
                    crate::common::only(entry.record().to_string()).record(),
                    entry.record()
                );
                good.push(entry);
            }
            Err(fault) => bad.push(*fault),
        }
    }
    (good, bad)
}

fn standard(name: &str) -> (Vec<GoodGame>, Vec<BadGame>) {
    games(&format!("pdn_standard/succeed/{name}.pdn"))
}

#[test]
#[ignore = "needs BOARD_CORPUS"]
fn corpus_archive_is_all_legal() {
    let (good, bad) = games("OCA_2.0.pdn");
    assert_eq!((good.len(), bad.len()), (22_621, 0));
    let (mut plies, mut past_repetition) = (0, 0);
    for entry in good {
        let AnyRecord::Checkers(record) = entry.record() else { panic!("{entry:?}") };
        let mut game = record.game();
        plies += game.moves().len();
        let mut earlier = std::iter::from_fn(|| game.undo().map(|_| game.occurrences()));
        past_repetition += usize::from(earlier.any(|occurrences| occurrences >= 3));
        assert_eq!(entry.warnings(), []);
    }
    assert_eq!((plies, past_repetition), (1_158_096, 38));
}

#[test]
#[ignore = "needs BOARD_CORPUS"]
fn corpus_tinsley_has_one_bad_game() {
    let (good, bad) = games("tinsley.pdn");
    let [bad] = &bad[..] else { panic!("{bad:?}") };
    assert_eq!((good.len(), bad.number, bad.plies), (723, 541, 122));
    assert_eq!(bad.fault.to_string(), "32-28 is refused: there is no piece on 32");
}

#[test]
#[ignore = "needs BOARD_CORPUS"]
fn corpus_openings_are_positions() {
    let openings = Reader::open(path("11_man_english.pdn")).unwrap().games::<Checkers>();
    assert_eq!(openings.map(Result::unwrap).count(), 2400);
}

#[test]
#[ignore = "needs BOARD_CORPUS"]
fn corpus_american_files_of_the_standard() {
    let (good, bad): (Vec<_>, Vec<_>) = PROBLEM_BOOKS.map(standard).into_iter().unzip();
    let (good, bad) = (good.concat(), bad.concat());
    let failing = |cause| bad.iter().filter(|bad| bad.to_string().contains(cause)).count();
    assert_eq!((good.len(), failing("crowning row"), failing("no list")), (1025, 6, 1));

    for (name, count, warned) in [
        ("inferno", 68, &[][..]),
        ("Tricks traps and shots", 91, &[57, 90]),
        ("Principles of Strategy", 16, &[]),
        ("OCA_2.0", 43, &[]),
    ] {
        let (good, bad) = standard(name);
        let with_warnings = good.iter().filter(|entry| !entry.warnings().is_empty());
        assert_eq!(with_warnings.map(GoodGame::number).collect::<Vec<_>>(), warned, "{name}");
        assert_eq!((good.len(), bad), (count, vec![]), "{name}");
    }
}

#[test]
#[ignore = "needs BOARD_CORPUS"]
fn corpus_other_variants_are_named() {
    for name in
        ["DUTCH96H", "090417ronde12", "Cat.B1", "Campionato Assoluto 2005", "ussr1947", "mrcd2007"]
    {
        let (_, bad) = standard(name);
        let is_named =
            |bad: &&BadGame| bad.resembles.is_some() || matches!(bad.fault, Fault::OtherVariant(_));
        let named = bad.iter().filter(is_named).count();
        assert!(named > 0 && named * 10 >= bad.len() * 9, "{name}: {named} of {}", bad.len());
    }
}

use std::{error::Error, fs};

use board_book::{
    Book, BookError, FormatError, Stop,
    board_core::{Checkers, Notation, Position, Ugolki},
};

use crate::{grown, quick};

fn with_right_checksum(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.truncate(bytes.len() - 4);
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

#[test]
fn a_saved_book_opens_with_its_rules_and_values() {
    let start = *Ugolki::new_game(None, "home=3x4,tournament").unwrap().start();
    let book = grown(start, 40);
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("книга.book");
    Book::<Ugolki>::new().save(&path).unwrap();
    book.save(&path).unwrap();
    let opened = Book::<Ugolki>::open(&path).unwrap();
    assert_eq!((opened.len(), opened.moves(&start)), (40, book.moves(&start)));
    assert_eq!(opened.score(&Ugolki::START), None);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    assert!(matches!(book.save(folder.path()), Err(BookError::Write(..))));
}

#[test]
fn a_file_of_another_kind_is_refused_by_name_and_kept() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("club.pdn");
    for bytes in [b"1. 11-15 *".to_vec(), Book::<Ugolki>::new().to_bytes()] {
        fs::write(&path, &bytes).unwrap();
        let error = Book::<Checkers>::new().save(&path).unwrap_err();
        assert!(error.to_string().ends_with("club.pdn"));
        assert!(error.source().unwrap().to_string().contains("not an opening book of this game"));
        assert_eq!(fs::read(&path).unwrap(), bytes);
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
#[cfg(unix)]
fn a_second_writer_is_refused_under_any_name_until_the_first_is_done() {
    let folder = tempfile::tempdir().unwrap();
    let [path, link] = ["my.book", "link.book"].map(|name| folder.path().join(name));
    std::os::unix::fs::symlink(&path, &link).unwrap();
    let first = board_book::BookFile::<Checkers>::lock(&path).unwrap();
    for name in [&path, &link] {
        assert!(matches!(board_book::BookFile::<Checkers>::lock(name), Err(BookError::Busy(..))));
    }
    drop(first);
    grown(Checkers::START, 3).save(&link).unwrap();
    assert!(link.is_symlink());
    assert_eq!(Book::<Checkers>::open(&path).unwrap().len(), 3);
}

#[test]
fn any_changed_or_missing_byte_is_refused() {
    let bytes = grown(Checkers::START, 30).to_bytes();
    for at in 0..bytes.len() {
        assert!(Book::<Checkers>::from_bytes(&bytes[..at]).is_err());
        let mut changed = bytes.clone();
        changed[at] ^= 0x10;
        assert!(Book::<Checkers>::from_bytes(&changed).is_err());
        // Behind a right checksum it may be another sound book, which must then be whole.
        if let Ok(book) = Book::<Checkers>::from_bytes(&with_right_checksum(changed)) {
            assert_eq!(Book::<Checkers>::from_bytes(&book.to_bytes()).unwrap().len(), book.len());
        }
    }
}

#[test]
fn an_error_names_the_file_and_the_cause() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.book");
    let cause = |bytes: &[u8]| {
        fs::write(&path, bytes).unwrap();
        let error = Book::<Checkers>::open(&path).unwrap_err();
        assert!(error.to_string().ends_with("mine.book"));
        error.source().unwrap().to_string()
    };
    let mut bytes = Book::<Checkers>::new().to_bytes();
    assert_eq!(cause(b"1. 11-15"), "it is not an opening book");
    assert_eq!(cause(&bytes[..15]), "it is damaged or cut short");
    assert_eq!(cause(&Book::<Ugolki>::new().to_bytes()), r#"it is for "ugolki", not "checkers""#);
    bytes[8] = 3;
    assert_eq!(cause(&with_right_checksum(bytes)), FormatError::Version(3).to_string());
}

/// The files in `golden/` are never changed, only added to.
#[test]
fn a_book_of_version_1_opens_whole() {
    let book = Book::<Ugolki>::from_bytes(include_bytes!("golden/version-1.book")).unwrap();
    let moves = book.moves(&Ugolki::START).into_iter();
    let moves: Vec<_> =
        moves.map(|it| format!("{} {} {}", it.mv(), it.score(), it.plies())).collect();
    assert_eq!(book.len(), 30);
    assert_eq!(moves, ["b3-d3 +0.38 2", "c2-c4 +0.34 2", "c3-d3 +0.33 2", "c3-c4 +0.29 1"]);
}

#[test]
fn a_checkers_book_of_version_1_opens_whole() {
    let book = Book::<Checkers>::from_bytes(include_bytes!("golden/checkers.book")).unwrap();
    let moves = book.moves(&Checkers::START).into_iter();
    let moves: Vec<_> = moves.map(|it| format!("{} {}", it.mv(), it.score())).collect();
    assert_eq!((book.len(), moves.len()), (229, 7));
    assert_eq!(moves[..3], ["11-15 +0.00", "10-15 -0.05", "10-14 -0.07"]);
}

#[test]
fn a_book_of_version_2_opens_whole() {
    let book = Book::<Ugolki>::from_bytes(include_bytes!("golden/version-2.book")).unwrap();
    assert_eq!((book.len(), book.rule_lists().len()), (40, 2));
    let listed = |rules| {
        let moves = book.moves(Ugolki::new_game(None, rules).unwrap().start());
        let listed = moves.iter().map(|it| format!("{} {} {}", it.mv(), it.score(), it.plies()));
        listed.take(2).collect::<Vec<_>>()
    };
    assert_eq!(
        [listed("tournament"), listed("home=4x3")].concat(),
        ["c2-c4 +0.22 2", "b3-d3 +0.22 2", "c3-d3 +0.65 2", "b4-d4 +0.49 1"]
    );
}

#[test]
fn a_book_of_version_1_becomes_symmetric_when_it_grows() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("old.book");
    let bytes = include_bytes!("golden/version-1.book");
    fs::write(&path, bytes).unwrap();
    let old = Book::<Ugolki>::open(&path).unwrap();
    assert_eq!(old.to_bytes(), bytes);

    let mut book = old.clone();
    quick().grow(&mut book, &[], 0, &Stop::new(), |_| {}).unwrap();
    book.save(&path).unwrap();
    let book = Book::<Ugolki>::open(&path).unwrap();
    assert!(book.len() < old.len() && book.unsearched() == 0);
    let mut reached = vec![Ugolki::START];
    while let Some(position) = reached.pop() {
        assert!(book.score(&position).is_some(), "{position} is lost");
        reached.extend(old.moves(&position).iter().map(|it| position.play_unchecked(it.mv())));
    }
    let after = |mv: &str| book.score(&Ugolki::START.play_unchecked(mv.parse().unwrap()));
    assert_eq!(after("c3-c4"), after("c3-d3"));
}

#[test]
fn a_book_says_which_rules_it_is_for() {
    let start = |rules| *Ugolki::new_game(None, rules).unwrap().start();
    let before_no_copying = "equalize,leave-by=40,limit=80";
    let mut book = grown(start(before_no_copying), 2);
    book.merge(&grown(Ugolki::START, 1));
    assert_eq!(book.check_rules(&start(before_no_copying).at_move(30)), Ok(()));
    assert_eq!(
        book.check_rules(&start("tournament")).unwrap_err().to_string(),
        "the book is for \"equalize,leave-by=40,limit=80\" and the basic rules, \
         not for \"equalize,leave-by=40,limit=80,no-copying=10\""
    );
}

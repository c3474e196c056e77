//! A record is refused as a puzzle, or is one that can be solved and written back.

use board_pdn::{AnyRecord, Reader, Record};
use board_study::{Answer, Attempt, Puzzle, StudyGame};

use crate::assert_printable;

pub fn check(input: &[u8]) {
    for game in Reader::new(input).take(4).flatten() {
        match game.record() {
            AnyRecord::Checkers(record) => check_record(record),
            AnyRecord::Ugolki(record) => check_record(record),
        }
    }
}

fn check_record<P: StudyGame>(record: &Record<P>) {
    let puzzle = match Puzzle::from_record(record) {
        Ok(puzzle) => puzzle,
        Err(error) => return assert_printable(error),
    };
    let again = Puzzle::from_record(&puzzle.to_record()).unwrap();
    assert_eq!((again.id(), again.solution()), (puzzle.id(), puzzle.solution()));

    let mut attempt = Attempt::new(puzzle);
    while let Some(mv) = attempt.hint() {
        assert_ne!(attempt.play(mv).unwrap(), Answer::Wrong);
        assert!(attempt.game().moves().len() <= again.solution().len());
    }
}

//! A game from another crate needs only a notation to be recorded.

use std::fmt;

use board_core::{Game, Key, MoveError, Notation, Outcome, Position, Reason, Side, StartError};
use board_pdn::{Mark, Reader, Record, Tree};

/// Take one or two sticks; whoever cannot move has lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Sticks(u8, Side);

impl Position for Sticks {
    type Move = u8;

    fn side_to_move(&self) -> Side {
        self.1
    }
    fn for_each_move(&self, visit: impl FnMut(u8)) {
        (1..=self.0.min(2)).for_each(visit);
    }
    fn play_unchecked(&self, taken: u8) -> Sticks {
        Sticks(self.0 - taken, !self.1)
    }
    fn outcome(&self) -> Option<Outcome> {
        (self.0 == 0).then_some(Outcome::win(!self.1, Reason::NoMoves))
    }
    fn key(&self) -> Key {
        Key::of([self.0.into(), self.1 as u64])
    }
}

impl fmt::Display for Sticks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&"|".repeat(self.0.into()))
    }
}

impl Notation for Sticks {
    const NAME: &'static str = "sticks";

    fn new_game(fen: Option<&str>, _: &str) -> Result<Game<Sticks>, StartError> {
        Ok(Game::new(Sticks(fen.map_or(5, |fen| fen.len() as u8), Side::Black)))
    }
    fn parse_move(&self, text: &str) -> Result<u8, MoveError> {
        let taken = text.parse().ok().filter(|&taken| self.is_legal(taken));
        taken.ok_or_else(|| MoveError::Illegal(text.into()))
    }
}

#[test]
fn it_is_written_and_read_back() {
    let mut record = Record::new(&Sticks::new_game(None, "").unwrap());
    [2, 1, 2].into_iter().try_for_each(|taken| record.push(taken)).unwrap();
    record.set_mark(0, Mark::GOOD).unwrap();
    record.add_comment(0, "Leave three.").unwrap();
    record.add_variation(1, &[2, 1]).unwrap();
    let text = record.to_string();
    let expected = "[Result \"1-0\"]\n[Variant \"Sticks\"]\n\n\
                    1. 2! {Leave three.} 1 (1... 2 2. 1) 2. 2 *\n";
    assert_eq!(text, expected);
    assert_eq!(Tree::from(&record).to_record().unwrap(), record);

    let set_up = Record::new(&Sticks::new_game(Some("|||"), "").unwrap());
    let file = format!("{text}\n{set_up}\n{text}");
    let read: Result<Vec<_>, _> = Reader::new(file.as_bytes()).records_as().collect();
    assert_eq!(read.unwrap(), [record.clone(), set_up, record]);
}

#[test]
fn faults_are_named() {
    let file = "1. 2 3 *\n[GameType \"21\"] 1. 11-15 *";
    let read = Reader::new(file.as_bytes()).records_as::<Sticks>();
    let faults: Vec<_> = read.map(|entry| entry.unwrap_err().to_string()).collect();
    assert!(faults[0].starts_with("game 1, line 1, ply 2: 3 is refused"), "{faults:?}");
    assert_eq!(faults[1], "game 2, line 2: the tags name the game \"21\", not sticks");
}

#[cfg(feature = "serde")]
#[test]
fn serde_keeps_counters_that_its_notation_lacks() {
    let tree = Tree::new(&Game::resumed(Sticks(4, Side::Black), 7, 40));
    let stored = serde_json::to_string(&tree).unwrap();
    assert_eq!(serde_json::from_str::<Tree<Sticks>>(&stored).unwrap(), tree);
}

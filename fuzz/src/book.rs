//! The input is a book's file without its checksum, which is added so that the reader gets past
//! it. A book that opens can be played from, and is saved whole.

use board_core::{Checkers, Game, Notation, Ugolki};
use board_play::board_book::{Book, BookGame};

use crate::assert_printable;

pub fn check(input: &[u8]) {
    let file = [input, &crc32fast::hash(input).to_le_bytes()].concat();
    check_as(&file, Checkers::START);
    check_as(&file, Ugolki::START);
}

fn check_as<P: Notation + BookGame>(file: &[u8], start: P) {
    let book = match Book::<P>::from_bytes(file) {
        Ok(book) => book,
        Err(error) => return assert_printable(error),
    };
    let mut game = Game::new(start);
    while let Some(mv) = book.choose(&game, 0) {
        game.play(mv).unwrap();
    }
    let saved = Book::<P>::from_bytes(&book.to_bytes()).unwrap();
    assert_eq!((saved.len(), saved.moves(&start)), (book.len(), book.moves(&start)));
}

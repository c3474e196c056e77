//! The crate as its users call it.

mod collections;
mod corpus;
mod diagrams;
mod puzzles;
mod review;

use board_study::{
    board_core::{Game, Notation},
    board_play::{Language, Words},
};

fn game<P: Notation>(fen: Option<&str>, moves: &str) -> Game<P> {
    let mut game = P::new_game(fen, "").unwrap();
    game.play_all(moves).unwrap();
    game
}

fn english() -> Words {
    Words::new(Language::English)
}

fn russian() -> Words {
    Words::new(Language::Russian)
}

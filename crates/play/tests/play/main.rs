//! The library as a front end uses it.

mod computer;
mod correspondence;
mod link_format;
mod session;
mod stored;
mod table;
mod teaching;
mod ugolki;
mod words;

use board_play::{Session, TableGame};

/// A session after `moves`, from `fen` or, if that is empty, from the usual start.
fn session<P: TableGame>(fen: &str, rules: &str, moves: &str) -> Session<P> {
    let mut game = P::new_game(Some(fen).filter(|fen| !fen.is_empty()), rules).unwrap();
    game.play_all(moves).unwrap();
    Session::new(game)
}

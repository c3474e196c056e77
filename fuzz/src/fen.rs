//! A FEN is refused, or gives a game that its own FEN starts again.

use board_core::{Checkers, Notation, Ugolki, ugolki::Setup};

use crate::assert_printable;

pub fn check(input: &[u8]) {
    let text = String::from_utf8_lossy(input);
    restart::<Checkers>(&text, "");
    restart::<Ugolki>(&text, "");
    restart::<Ugolki>(&text, "home=triangle,tournament,blockade");
    match text.parse::<Ugolki>() {
        Ok(position) => assert_eq!(format!("{position:#}").parse(), Ok(position)),
        Err(error) => assert_printable(error),
    }
    if let Err(error) = text.parse::<Setup>() {
        assert_printable(error);
    }
}

fn restart<P: Notation>(fen: &str, rules: &str) {
    match P::new_game(Some(fen), rules) {
        Ok(game) => {
            assert_eq!(game.position().outcome().is_some(), game.position().count_moves() == 0);
            assert_eq!(P::new_game(Some(&P::start_fen(&game)), &P::rule_list(&game)), Ok(game));
        }
        Err(error) => assert_printable(error),
    }
}

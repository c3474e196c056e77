//! A rule list is refused, or gives rules that their own list gives again.

use board_core::{Checkers, Notation, Ugolki};

use crate::assert_printable;

pub fn check(input: &[u8]) {
    let list = String::from_utf8_lossy(input);
    restart::<Checkers>(&list);
    restart::<Ugolki>(&list);
}

fn restart<P: Notation>(list: &str) {
    match P::new_game(None, list) {
        Ok(game) => assert_eq!(P::new_game(None, &P::rule_list(&game)), Ok(game)),
        Err(error) => assert_printable(error),
    }
}

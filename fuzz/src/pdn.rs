//! Each game of a file is refused, or is legal and reads back the same once written.

use board_pdn::{AnyRecord, Reader};

use crate::assert_printable;

pub fn check(input: &[u8]) {
    for (read, number) in Reader::new(input).zip(1..) {
        let game = match read {
            Ok(game) => game,
            Err(error) => {
                assert_printable(error);
                continue;
            }
        };
        assert_eq!(game.number(), number);
        game.warnings().iter().for_each(assert_printable);

        let written = game.record().to_string();
        assert!(
            !written.contains(|it: char| it.is_control() && !"\n\t".contains(it)),
            "{written:?}"
        );
        let again: Vec<_> = Reader::new(written.as_bytes()).collect();
        let [Ok(again)] = &*again else { panic!("{written:?} is read as {again:?}") };
        assert_eq!(again.record().to_string(), written);
        match (game.record(), again.record()) {
            (AnyRecord::Checkers(first), AnyRecord::Checkers(second)) => {
                assert_eq!((first.game(), first.items()), (second.game(), second.items()));
            }
            (AnyRecord::Ugolki(first), AnyRecord::Ugolki(second)) => {
                assert_eq!((first.game(), first.items()), (second.game(), second.items()));
            }
            _ => panic!("{written:?} is read as the other game"),
        }
    }
}

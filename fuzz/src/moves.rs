//! The input is a FEN and, after a line end, moves. Each is refused, or is legal and reads back.

use board_core::{Board, Checkers, Game, Ugolki, checkers, ugolki};

use crate::assert_printable;

pub fn check(input: &[u8]) {
    let text = String::from_utf8_lossy(input);
    let (fen, line) = text.split_once('\n').unwrap_or(("", &text));
    play::<Checkers>(fen.parse().unwrap_or_default(), line);
    play::<Ugolki>(fen.parse().unwrap_or_default(), line);
    if let Ok(mv) = line.parse::<checkers::Move>() {
        assert_eq!(mv.to_string().parse(), Ok(mv));
        try_anywhere::<Checkers>(fen.parse().unwrap_or_default(), mv);
    }
    if let Ok(mv) = line.parse::<ugolki::Move>() {
        assert_eq!(mv.to_string().parse(), Ok(mv));
        try_anywhere::<Ugolki>(fen.parse().unwrap_or_default(), mv);
    }
}

fn play<P: Board>(start: P, line: &str) {
    let mut game = Game::new(start);
    if let Err(error) = game.play_all(line) {
        assert_printable(error);
        assert_eq!(game, Game::new(start));
    }
    let mut position = start;
    for text in line.split(',') {
        match position.parse_move(text) {
            Ok(mv) => {
                assert_eq!(position.parse_move(&mv.to_string()), Ok(mv));
                position = position.play(mv).unwrap();
            }
            Err(error) => assert_printable(error),
        }
    }
}

fn try_anywhere<P: Board>(position: P, mv: P::Move) {
    assert_eq!(position.route(mv).is_ok(), position.is_legal(mv));
    if let Err(error) = position.play(mv) {
        assert_printable(error);
    }
}

//! No text, list of squares or foreign move makes the library panic or accept nonsense.

use std::hint::black_box;

use board_core::{Board, Checkers, Square, Ugolki, checkers, ugolki};
use proptest::{
    prelude::*,
    sample::{Index, select},
};

use crate::strategies::{self, any_move, seeded};

/// Valid text of every kind, which a few edits turn into near misses.
const SAMPLES: &[&str] = &[
    "",
    "B:W18-20,K27:B12,K22:H3:F9.",
    "W:Wa1,b1,c1,a2,b2,c2,a3,b3,c3:Bf6,g6,h6,f7,g7,h7,f8,g8,h8:F65535",
    "11-15 22x15x8",
    "c3-e3-e5",
    "b2b4",
    "home=3x4,leave-by=40,no-copying=5,blockade,tournament",
    "repetitions=off,quiet-plies=9",
];

fn text() -> impl Strategy<Value = String> {
    let likely: Vec<char> = "WBKHFRxach0123789:,-=;. \"\0\n×сİ".chars().collect();
    let letter = prop::option::of(prop_oneof![4 => select(likely), 1 => any::<char>()]);
    let edits = prop::collection::vec((any::<Index>(), 0..3_usize, letter), 0..6);
    (select(SAMPLES), edits).prop_map(|(sample, edits)| {
        let mut letters: Vec<char> = sample.chars().collect();
        for (place, removed, letter) in edits {
            let start = place.index(letters.len() + 1);
            letters.splice(start..letters.len().min(start + removed), letter);
        }
        letters.into_iter().collect()
    })
}

fn assert_printable(error: impl ToString) {
    let message = error.to_string();
    assert!(!message.is_empty() && message.len() < 1000 && !message.contains(char::is_control));
}

fn assert_reads_or_refuses<P: Board + Default>(text: &str) {
    for game in [P::new_game(Some(text), ""), P::new_game(None, text)] {
        match game {
            Ok(game) => {
                assert_eq!(P::new_game(Some(&P::start_fen(&game)), &P::rule_list(&game)), Ok(game))
            }
            Err(error) => assert_printable(error),
        }
    }
    match P::default().parse_move(text) {
        Ok(mv) => assert!(P::default().is_legal(mv)),
        Err(error) => assert_printable(error),
    }
    board_core::Game::<P>::default().play_all(text).unwrap_or_else(assert_printable);
}

fn assert_survives<P: Board>(mut position: P, foreign: Vec<P::Move>, squares: &[Square]) {
    let mut wrecked = position;
    for mv in foreign {
        if let Ok(Some(mv)) = position.enter(squares).map(|entry| entry.finished()) {
            assert!(position.is_legal(mv));
        }
        // Only the position that a legal move gives is promised to make sense.
        let is_legal = position.legal_moves().contains(&mv);
        assert_eq!(position.is_legal(mv), is_legal);
        assert_eq!(position.route(mv).is_ok(), is_legal);
        match position.play(mv) {
            Ok(after) => assert!(is_legal && after == position.play_unchecked(mv)),
            Err(refusal) => {
                assert!(!is_legal);
                assert_printable(refusal);
            }
        }
        wrecked = wrecked.play_unchecked(mv);
        assert_answers_without_panic(wrecked, mv);
        let Some(&next) = position.legal_moves().last() else { break };
        position = position.play_unchecked(next);
    }
}

/// A position after an unchecked move may be nonsense, but it still answers, and is still drawn.
fn assert_answers_without_panic<P: Board>(position: P, foreign: P::Move) {
    black_box((position.outcome(), position.key(), position.count_moves(), position.turned()));
    assert!(format!("{position:?}").contains(&position.to_string()));
    assert_eq!(position.diagram().to_string().lines().count(), 9);
    for &mv in position.legal_moves().iter().take(3).chain([&foreign]) {
        black_box((position.route(mv).ok(), position.parse_move(&mv.to_string()).ok()));
        assert_eq!(P::action_move(P::action(mv)), Some(mv));
    }
}

fn squares() -> impl Strategy<Value = Vec<Square>> {
    prop::collection::vec(select(Square::all().collect::<Vec<_>>()), 0..4)
}

proptest! {
    #![proptest_config(seeded(20_000))]

    #[test]
    fn any_text(text in text()) {
        assert_reads_or_refuses::<Checkers>(&text);
        assert_reads_or_refuses::<Ugolki>(&text);
        text.parse::<checkers::Move>().map_or_else(assert_printable, drop);
        text.parse::<checkers::Square>().map_or_else(assert_printable, drop);
        text.parse::<ugolki::Move>().map_or_else(assert_printable, drop);
        text.parse::<Ugolki>().map_or_else(assert_printable, drop);
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn foreign_checkers_moves(
        position in strategies::checkers(),
        moves in prop::collection::vec(any_move::<Checkers>(), 30),
        squares in squares(),
    ) {
        assert_survives(position, moves, &squares);
    }

    #[test]
    fn foreign_ugolki_moves(
        position in strategies::ugolki(),
        moves in prop::collection::vec(any_move::<Ugolki>(), 30),
        squares in squares(),
    ) {
        assert_survives(position, moves, &squares);
    }
}

#[test]
fn very_long_text_gets_a_short_refusal() {
    for text in ["9", "11-15x", "B:W21,", "c3", ":", "é"].map(|unit| unit.repeat(50_000)) {
        assert_reads_or_refuses::<Checkers>(&text);
        assert_reads_or_refuses::<Ugolki>(&text);
    }
}

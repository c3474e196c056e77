//! When a book's move is trusted.

use board_book::{
    Book, Builder, Stop,
    board_core::{Checkers, Game, Notation, Position, Ugolki},
};

const KINGS: &str = "W:WK15,K26:BK1,K2";

fn book_of(fen: &str, nodes: u64) -> Book<Checkers> {
    let mut book = Book::new();
    let builder = Builder::default().with_nodes(nodes.try_into().unwrap()).with_threads(1);
    builder.grow(&mut book, &[fen.parse().unwrap()], 60, &Stop::new(), |_| {}).unwrap();
    book
}

#[test]
fn the_book_is_left_where_a_draw_rule_is_in_sight() {
    let book = book_of(KINGS, 20_000);
    let is_followed = |counter: &str, rules, moves| {
        let mut game = Checkers::new_game(Some(&format!("{KINGS}{counter}")), rules).unwrap();
        game.play_all(moves).unwrap();
        book.choose(&game, 0).is_some()
    };
    assert!(is_followed("", "", "") && is_followed(":H61", "quiet-plies=off", ""));
    assert!(!is_followed(":H61", "", "") && !is_followed(":H79", "", ""));
    assert!(!is_followed("", "quiet-plies=20", ""));

    let there_and_back = "26-30 1-5 30-26 5-1";
    assert!(is_followed("", "repetitions=off", there_and_back));
    assert!(!is_followed("", "", there_and_back));
}

#[test]
fn an_opening_of_men_is_followed_under_any_draw_rules() {
    let game = Checkers::new_game(None, "repetitions=2,quiet-plies=10").unwrap();
    assert_eq!(Book::checkers().choose(&game, 1), Book::checkers().choose(&Game::default(), 1));
    assert!(Book::checkers().choose(&game, 1).is_some());
}

#[test]
fn an_ugolki_position_is_in_the_book_only_at_its_own_distance_from_the_deadlines() {
    let start = *Ugolki::new_game(None, "equalize,leave-by=40,limit=80").unwrap().start();
    assert!(Book::ugolki().choose(&Game::new(start), 0).is_some());
    assert_eq!(Book::ugolki().score(&start.at_move(38)), None);
}

#[test]
fn a_line_is_best_play_to_the_edge_of_the_book() {
    let book = Book::checkers();
    let first = book.moves(&Checkers::START)[0];
    let line = book.line(&Checkers::START, first);
    let end = line.moves().iter().fold(Checkers::START, |at, &mv| at.play(mv).unwrap());
    assert_eq!((line.moves().len(), line.score()), (first.plies().into(), first.score()));
    assert!(book.score(&end).is_some());
}

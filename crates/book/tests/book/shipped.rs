use std::collections::HashSet;

use board_book::{
    Book, Openings,
    board_core::{Checkers, Game, Notation, Position, Ugolki},
};

/// The game for as long as both sides play from the book.
fn book_line<P: Position>(book: &Book<P>, mut game: Game<P>, seed: u64) -> Vec<P> {
    while let Some(mv) = book.choose(&game, seed) {
        let best = book.score(game.position()).unwrap().hundredths();
        game.play(mv).unwrap();
        assert!(best + book.score(game.position()).unwrap().hundredths() <= 1);
    }
    game.positions().to_vec()
}

fn assert_varied_but_repeatable<P: Position>(book: &Book<P>, game: Game<P>) {
    let lines: HashSet<_> = (0..50).map(|seed| book_line(book, game.clone(), seed)).collect();
    assert!(lines.len() >= 2, "{}", lines.len());
    assert!(lines.contains(&book_line(book, game, 7)));
}

#[test]
fn the_seed_varies_play_among_equal_moves() {
    assert_varied_but_repeatable(Book::checkers(), Game::default());
    assert_varied_but_repeatable(Book::ugolki(), Game::default());
    assert!(Book::ugolki().choose(&Ugolki::new_game(None, "tournament").unwrap(), 1).is_some());
    let other_home = Ugolki::new_game(None, "home=3x4").unwrap();
    assert_eq!(Book::ugolki().choose(&other_home, 1), None);
}

#[test]
fn the_checkers_book_has_a_move_for_every_ballot() {
    assert!(Book::checkers().len() >= 50_000);
    for ballot in Openings::checkers().ballots() {
        let mut game = Game::new(Checkers::START);
        game.play_all(ballot.moves()).unwrap();
        assert!(!Book::checkers().moves(game.position()).is_empty(), "{}", ballot.moves());
    }
}

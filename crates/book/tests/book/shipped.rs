use std::collections::HashSet;

use board_book::{
    Book, BookGame, Openings,
    board_core::{Checkers, Game, Notation, Ugolki},
};

/// The game for as long as both sides play from the book, each within its allowance, and the
/// hundredths that they have given up.
fn book_line<P: BookGame>(book: &Book<P>, mut game: Game<P>, seed: u64) -> (Vec<P>, i32) {
    let allowance = i32::from(P::ALLOWANCE);
    let mut spent = [0; 2];
    while let Some(mv) = book.choose(&game, seed) {
        let spent = &mut spent[game.moves().len() % 2];
        let best = book.score(game.position()).unwrap().hundredths();
        game.play(mv).unwrap();
        let loss = best + book.score(game.position()).unwrap().hundredths();
        *spent += loss;
        assert!(loss <= 1 || *spent <= allowance, "{loss} of {spent}");
    }
    (game.positions().to_vec(), spent[0] + spent[1])
}

/// How many different lines 50 seeds give, at a mean loss of at most 0.12 for a side.
fn openings<P: BookGame>(book: &Book<P>, game: Game<P>) -> usize {
    let lines: Vec<_> = (0..50).map(|seed| book_line(book, game.clone(), seed)).collect();
    assert_eq!(lines[7], book_line(book, game, 7));
    let mean_loss = lines.iter().map(|(_, spent)| spent).sum::<i32>() / (2 * 50);
    assert!(mean_loss <= 12, "{mean_loss}");
    HashSet::<_>::from_iter(lines).len()
}

#[test]
fn the_seed_varies_checkers_among_equal_moves() {
    assert!(openings(Book::checkers(), Game::default()) >= 2);
}

#[test]
fn fifty_seeds_give_ten_openings_of_ugolki_under_each_set_of_rules() {
    let counts = [
        "",
        "tournament",
        "equalize,leave-by=40,limit=80",
        "home=3x4",
        "home=3x4,tournament",
        "home=4x3",
        "home=4x3,tournament",
    ]
    .map(|rules| (rules, openings(Book::ugolki(), Ugolki::new_game(None, rules).unwrap())));
    assert!(counts.iter().all(|&(_, count)| count >= 10), "{counts:?}");
    assert_eq!(openings(Book::ugolki(), Ugolki::new_game(None, "home=2x2").unwrap()), 1);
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

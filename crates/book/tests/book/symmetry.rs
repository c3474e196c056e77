//! An Ugolki position and its mirror image.

use board_book::{
    Book, BookGame, Stop,
    board_core::{Notation, Position, Rng, Side, Square, Ugolki, ugolki::Move},
};

use crate::{grown, quick};

fn start(rules: &str) -> Ugolki {
    *Ugolki::new_game(None, rules).unwrap().start()
}

fn mirrored(mv: Move) -> Move {
    let image = |square: Square| Square::new(square.rank(), square.file()).unwrap();
    Move::new(image(mv.from()), image(mv.to()))
}

/// Follows every book line from `position`, and its image from `image`.
fn assert_alike(book: &Book<Ugolki>, position: Ugolki, image: Ugolki) {
    assert!(book.score(&position).is_some() && book.score(&position) == book.score(&image));
    let (moves, images) = (book.moves(&position), book.moves(&image));
    assert_eq!(moves.len(), images.len());
    for it in moves {
        let twin = images.iter().find(|twin| twin.mv() == mirrored(it.mv())).unwrap();
        assert_eq!((it.score(), it.plies()), (twin.score(), twin.plies()));
        assert_alike(book, position.play_unchecked(it.mv()), image.play_unchecked(twin.mv()));
    }
}

#[test]
fn a_line_and_its_mirror_image_have_one_value() {
    for (rules, mirrored_rules) in [
        ("tournament", "tournament"),
        ("home=triangle,diagonal,limit=50", "home=triangle,diagonal,limit=50"),
        ("home=3x4,tournament", "home=4x3,tournament"),
        ("home=4x3,limit=50", "home=3x4,limit=50"),
    ] {
        let book = Book::from_bytes(&grown(start(rules), 30).to_bytes()).unwrap();
        assert_eq!((book.len(), book.check_rules(&start(mirrored_rules))), (30, Ok(())));
        assert_alike(&book, start(rules), start(mirrored_rules));
    }
}

#[test]
fn an_oblong_home_is_not_its_own_image() {
    let line = start("home=3x4").playout(&mut Rng::new(3)).take(60).collect::<Vec<_>>();
    assert!(line.iter().all(|(_, position)| position.canonical() == *position));
}

#[test]
fn no_book_move_loses_by_copying() {
    let (mut book, start) = (Book::new(), start("home=2x2,no-copying=2"));
    quick().with_drop_out(1_000).grow(&mut book, &[start], 250, &Stop::new(), |_| {}).unwrap();
    let (mut reached, mut temptations) = (vec![start], 0);
    while let Some(position) = reached.pop() {
        let ends = |&mv: &Move| position.play_unchecked(mv).outcome().is_some();
        let moves: Vec<_> = book.moves(&position).iter().map(|it| it.mv()).collect();
        assert!(!moves.iter().any(ends));
        if position.legal_moves().iter().any(ends) {
            temptations += 1;
            assert_eq!(position.side_to_move(), Side::Black);
            assert!(book.score(&position).unwrap().hundredths() > -9_000);
        }
        reached.extend(moves.iter().map(|&mv| position.play_unchecked(mv)));
    }
    assert!(temptations > 0);
}

//! The computer's moves, its answers to offers, and its databases.

use std::{fs, path::Path};

use board_play::{
    Answer, AnySession, AssemblyError, BookSource, Computer, Endgames, EngineSettings, FullEngine,
    GameKind, Level, Seat, Seats, TableGame,
    board_book::{self, Book, Stop},
    board_core::{Checkers, Game, Notation, Side, Ugolki},
    board_endgame::Builder,
    search::{Limits, Score},
};

use crate::session;

fn black_at(level: Level) -> Seats {
    Seats::PEOPLE.with(Side::Black, Seat::Computer(level))
}

fn black_accepts<P: TableGame>(fen: &str) -> bool {
    let mut session = session::<P>(fen, "", "");
    session.set_seats(black_at(Level::Beginner));
    session.offer_draw(Side::White).unwrap();
    Computer::default().answer_draw_offer(&mut session).unwrap();
    assert_eq!(session.draw_offer(), None);
    session.outcome().is_some()
}

#[test]
fn a_draw_is_taken_when_behind_or_in_an_even_ending() {
    assert!(!black_accepts::<Checkers>("") && !black_accepts::<Ugolki>(""));
    for to_move in ["W", "B"] {
        assert!(black_accepts::<Checkers>(&format!("{to_move}:W21-32:B1-10")));
        assert!(black_accepts::<Checkers>(&format!("{to_move}:WK32,K28:BK1,K5")));
        assert!(!black_accepts::<Checkers>(&format!("{to_move}:WK32:BK1,K5,K2")));
    }
    let white_is_far_ahead = "W:Wd5,e5,e6,g5,f5,e7,d7,h5,d8:Bf6,g6,h6,f7,g7,h7,f8,g8,h8";
    assert!(black_accepts::<Ugolki>(white_is_far_ahead));
}

#[test]
fn one_computer_plays_both_games_to_the_end() {
    let mut computer = Computer::default().with_full_strength(Limits::nodes(2_000));
    for (kind, rules) in [(GameKind::Checkers, ""), (GameKind::Ugolki, "home=2x2")] {
        let mut session = AnySession::new(kind, None, rules).unwrap();
        session.set_seats(black_at(Level::Max).with(Side::White, Seat::Computer(Level::Beginner)));
        while session.play_computer(&mut computer, || false).unwrap().is_some() {
            assert!(session.moves().len() < 500);
        }
        assert_eq!(session.outcome().unwrap().winner(), Some(Side::Black));
    }
}

#[test]
fn an_endless_search_ends_by_its_callback_or_on_an_only_move() {
    let mut computer = Computer::default().with_full_strength(Limits::NONE);
    for (moves, stops) in [("", true), ("11-15 22-18", false)] {
        let mut session = session::<Checkers>("", "", moves);
        session.set_seats(black_at(Level::Max));
        assert!(computer.choose_move(&session, || stops).unwrap().is_some());
    }
}

#[test]
fn the_full_engine_is_put_together_only_for_full_strength() {
    let nowhere = Endgames::Folder(Path::new(env!("CARGO_TARGET_TMPDIR")).join("no-such-folder"));
    let settings = EngineSettings::default().with_endgames(nowhere);
    assert!(settings.check::<Checkers>().is_err() && settings.check::<Ugolki>().is_ok());

    let mut computer = Computer::new(settings);
    let mut session = session::<Checkers>("", "", "");
    session.set_seats(black_at(Level::Hard));
    assert!(computer.choose_move(&session, || false).unwrap().is_some());
    assert!(matches!(computer.hint(&session, || false), Err(AssemblyError::Databases(_))));
}

#[test]
fn a_named_folder_must_have_sound_databases() {
    let folder = tempfile::tempdir().unwrap();
    let settings = EngineSettings::default().with_endgames(Endgames::Folder(folder.path().into()));
    let open = || FullEngine::<Checkers>::new(settings.clone(), |fault| panic!("{fault}"));
    assert!(matches!(open(), Err(AssemblyError::NoDatabases(_))));

    Builder::new(2).plan(folder.path()).unwrap().run(|_| {}).unwrap();
    let kings = Game::new("B:WK32:BK1".parse().unwrap());
    let mut engine = open().unwrap();
    assert!(engine.set_endgames(Endgames::Folder(folder.path().join("none"))).is_err());
    assert_eq!(engine.settings(), &settings);
    for engine in [&mut engine.sibling().unwrap(), &mut engine] {
        assert_eq!(
            engine.think(&kings, &Limits::nodes(100), || false, |_| {}).score(),
            Score::Draw
        );
    }

    for file in fs::read_dir(folder.path()).unwrap() {
        fs::write(file.unwrap().path(), "damaged").unwrap();
    }
    assert!(matches!(open(), Err(AssemblyError::Databases(_))));
}

/// An engine whose book has been grown from `game`.
fn engine_with_book<P: TableGame>(game: &Game<P>, nodes: u64) -> FullEngine<P> {
    let (mut book, folder) = (Book::new(), tempfile::tempdir().unwrap());
    let builder = board_book::Builder::default().with_nodes(nodes.try_into().unwrap());
    let builder = builder.with_threads(1).with_drop_out(1);
    builder.grow(&mut book, &[*game.position()], 60, &Stop::new(), |_| {}).unwrap();
    assert!(book.choose(game, 0).is_some());
    let path = folder.path().join("my.book");
    book.save(&path).unwrap();
    FullEngine::new(EngineSettings::default().with_book(BookSource::File(path)), drop).unwrap()
}

fn think<P: TableGame>(
    engine: &mut FullEngine<P>,
    game: &Game<P>,
    limits: Limits,
) -> Answer<P::Move> {
    engine.think(game, &limits, || false, |_| {})
}

#[test]
fn the_book_gives_way_to_a_search_near_the_forty_move_draw_and_below_full_strength() {
    let game =
        |counter| Checkers::new_game(Some(&format!("W:WK15,K26:BK1,K2{counter}")), "").unwrap();
    let mut engine = engine_with_book(&game(""), 20_000).sibling().unwrap();
    assert!(matches!(think(&mut engine, &game(""), Limits::NONE), Answer::Book(_)));
    let easy = Limits::level(Level::Easy, 0);
    assert!(matches!(think(&mut engine, &game(""), easy), Answer::Search(_)));

    let late = think(&mut engine, &game(":H61"), Limits::nodes(1_000));
    assert!(matches!(late, Answer::Search(_)), "{late:?}");

    let one_way = Checkers::new_game(Some("W:WK11,K14,K26:BK1,K2:H61"), "").unwrap();
    let late = think(&mut engine, &one_way, Limits::nodes(3_000_000));
    assert!(matches!(late, Answer::Search(_)) && late.best() == "26-22".parse().ok(), "{late:?}");
}

#[test]
fn the_book_gives_way_to_a_search_near_a_deadline() {
    let game = Ugolki::new_game(None, "limit=9").unwrap();
    let answer = think(&mut engine_with_book(&game, 300), &game, Limits::nodes(100));
    assert!(matches!(answer, Answer::Search(_)));
}

#[test]
fn the_book_is_followed_while_black_is_warned_of_copying() {
    let mut game = Ugolki::new_game(None, "no-copying=3").unwrap();
    game.play_text("c3-d3").unwrap();
    assert!(game.position().deadline().is_some());
    let answer = think(&mut engine_with_book(&game, 300), &game, Limits::nodes(100));
    assert!(matches!(answer, Answer::Book(_)));
}

/// A server shares these between its threads.
const _: () = {
    const fn is_shareable<T: Send + Sync>() {}
    is_shareable::<(AnySession, Computer)>();
};

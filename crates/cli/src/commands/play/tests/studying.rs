//! Lists of games, the viewer, ballots and puzzles.

use std::fs;

use board_core::Checkers;
use board_study::{Attempt, Puzzle};

use super::*;
use crate::commands::play::{
    list_screen::ListScreen,
    preferences::{Opened, Purpose},
    puzzles::PuzzleChoice,
};

const GAMES: &str = r#"[Event "Club night"] [Black "Ann"] [White "Bob"] [Result "1-0"]
1. 11-15 {The usual move.} 23-19 (22-18 {An exchange.} 15x22) 2. 8-11? 1-0
[Event "Broken"] 1. 11-20 *
[Event "Final&#27;[2J"] [Black "Вера"] [White "Ann"] [Result "1/2-1/2"] 1. 9-13 1/2-1/2"#;

fn list() -> Player<ListScreen> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("club.pdn");
    fs::write(&path, GAMES).unwrap();
    let mut preferences = against(SideChoice::First, Level::Easy);
    let Ok(Opened::List(library)) = preferences.open(&path) else { panic!("no list") };
    Player::new(ListScreen::new(library, preferences, Theme::Plain))
}

fn started<S>(player: &mut Player<S>) -> Player<GameScreen<Checkers>> {
    let Some(Exit::Play(start)) = player.exit.take() else { panic!("no game") };
    let board_core::PerGame::Checkers(session) = start.session.into() else {
        panic!("not checkers")
    };
    begun(session, start.seating)
}

fn begun<P: StudyGame + Recordable>(
    session: Session<P>,
    seating: crate::commands::play::preferences::Seating,
) -> Player<GameScreen<P>> {
    let game = LocalGame::begin(session, seating, two_players(), None).unwrap();
    Player::new(GameScreen::new(game, Worker::new(Computer::default()), Theme::Plain))
}

#[test]
fn a_file_of_many_games_is_a_list_that_can_be_searched() {
    let mut list = list();
    list.sees("has 2 games. 1 more cannot be read").sees("Ann - Bob").sees("Final\\u{1b}[2J");
    assert_eq!(list.types("вера").sees("Вера - Ann").count("Bob"), 0);
    list.types("x\n").sees("No game is found.");
    assert!(list.exit.is_none());
    started(list.keys(&[KeyCode::Esc]).types("3\n")).sees("Black: Вера").sees("Edinburgh");
}

#[test]
fn a_game_is_read_with_its_notes_and_variations_and_played_on() {
    let mut reader = started(list().clicks("Ann - Bob"));
    for text in ["White: Bob", "Club night", "Result: 1-0", "usual", "exchange.", "2. 8-11?"] {
        reader.sees(text);
    }
    reader.keys(&[KeyCode::Right, KeyCode::Right, KeyCode::Down, KeyCode::Enter]);
    reader.sees("Single Corner").sees("Your move, Black: you must capture.");

    reader.keys(&[KeyCode::F(3)]).clicks("23-19").keys(&[KeyCode::Enter]).sees("Your move, Black.");

    let mut reader = started(list().clicks("Ann - Bob"));
    reader.types("v").waits_for("End the review");
    reader.keys(&[KeyCode::Esc]).sees("Result: 1-0").keys(&[KeyCode::Esc]);
    assert!(matches!(reader.exit, Some(Exit::BackToList)));
}

#[test]
fn the_menu_draws_a_ballot() {
    let mut menu = Player::new(Menu::new(two_players(), Theme::Plain));
    started(menu.clicks("Ballot").keys(&[KeyCode::Enter]))
        .sees(" is drawn: ")
        .sees("White to move");
}

fn solve_the_first_puzzle<P: StudyGame + Recordable>() {
    let mut seating =
        two_players().start(AnySession::new(GameKind::Ugolki, None, "").unwrap()).seating;
    seating.purpose = Purpose::Puzzles(PuzzleChoice::default());
    let mut player = begun::<P>(Session::new(P::new_game(None, "").unwrap()), seating);
    let mut attempt = Attempt::new(Puzzle::<P>::shipped().remove(0));
    player.sees("Puzzle 1 of").types("<").sees("numbered from 1");

    let is_wrong = |&mv: &P::Move| attempt.clone().play(mv) == Ok(board_study::Answer::Wrong);
    let wrong = attempt.game().position().legal_moves().into_iter().find(is_wrong).unwrap();
    let words = two_players().words;
    let answer = words.phrase(&attempt.play(wrong).unwrap());
    player.types(&format!("{wrong}\n")).sees(&answer).types("i").sees("Hint: try");
    while let Some(mv) = attempt.hint() {
        let answer = words.phrase(&attempt.play(mv).unwrap());
        player.types(&format!("{mv}\n")).sees(&answer);
    }
    player.clicks("Next puzzle").sees("Puzzle 2 of").types("q");
    assert!(matches!(player.exit, Some(Exit::Quit)));
}

#[test]
fn a_puzzle_refuses_a_wrong_move_and_answers_a_right_one() {
    solve_the_first_puzzle::<Checkers>();
    solve_the_first_puzzle::<Ugolki>();
    let mut menu = Player::new(Menu::new(in_russian(two_players()), Theme::Plain));
    started(menu.sees("Выход").clicks("Задачи")).sees("Puzzle 1 of");
}

//! Games that are kept although nobody has saved them.

use std::{fs, path::Path};

use super::*;
use crate::commands::play::{keeper::Shelf, resume_screen::ResumeScreen};

fn kept_on(shelf: &Shelf, start: Start) -> Player<GameScreen<Checkers>> {
    let board_core::PerGame::Checkers(session) = start.session.into() else {
        panic!("not checkers")
    };
    let game = LocalGame::begin(session, start.seating, two_players(), Some(shelf.clone()));
    Player::new(GameScreen::new(game.unwrap(), Worker::new(Computer::default()), Theme::Plain))
}

fn new_game(shelf: &Shelf) -> Player<GameScreen<Checkers>> {
    kept_on(shelf, two_players().start_new(GameKind::Checkers, "").unwrap())
}

fn offer(shelf: &Shelf) -> Player<ResumeScreen> {
    let game = shelf.interrupted().unwrap();
    Player::new(ResumeScreen::new(shelf.clone(), game, Exit::Menu, two_players(), Theme::Plain))
}

fn games_in(folder: &Path) -> Vec<String> {
    fs::read_dir(folder).unwrap().flat_map(|entry| fs::read_to_string(entry?.path())).collect()
}

#[test]
fn an_interrupted_game_is_offered_until_it_is_left_on_purpose() {
    let folder = tempfile::tempdir().unwrap();
    let shelf = Shelf::at(folder.path());
    new_game(&shelf).types("11-15\n23-19\n").look();

    let exit = offer(&shelf).sees("Checkers, after 1 move.").types("y").exit.take();
    let Some(Exit::Play(start)) = exit else { panic!("no game") };
    let mut player = kept_on(&shelf, *start);
    player.sees("23-19").types("8-11\n").look();
    assert_eq!(games_in(&folder.path().join("unfinished")).len(), 1);
    assert_eq!(shelf.interrupted().unwrap().session.moves(), ["11-15", "23-19", "8-11"]);

    player.types("q").sees("save it first?").types("n");
    assert!(shelf.interrupted().is_none());
}

#[test]
fn a_game_that_is_turned_down_is_put_aside() {
    let folder = tempfile::tempdir().unwrap();
    let shelf = Shelf::at(folder.path());
    new_game(&shelf).types("11-15\n").look();
    assert!(matches!(offer(&shelf).types("n").sees("stays in").types("\n").exit, Some(Exit::Menu)));
    assert!(shelf.interrupted().is_none() && games_in(folder.path())[0].contains("11-15"));
}

#[test]
fn playing_on_from_a_finished_game_keeps_it() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = new_game(&Shelf::at(folder.path()));
    player.types("11-15\n23-19\nzyw").sees("The game is over.").keys(&[KeyCode::Home]).look();
    assert!(games_in(folder.path()).is_empty());
    player.types("9-13\n").sees("The finished game is kept");
    let [finished] = &games_in(folder.path())[..] else { panic!("not one game") };
    assert!(finished.contains("resignation") && finished.contains("11-15 23-19"), "{finished}");
}

//! `board play`, by line. The full screen has its tests beside its code.

mod common;

use std::fs;

use common::{Run, board, board_with_input};

fn play(args: &[&str], input: &str) -> Run {
    board_with_input(&[&["play"], args].concat(), input.as_bytes())
}

#[track_caller]
fn assert_in_order(run: &Run, expected: &[&str]) {
    expected.iter().fold(run.stdout.as_str(), |rest, text| match rest.split_once(text) {
        Some((_, after)) => after,
        None => panic!("{text:?} does not follow in\n{}{}", run.stdout, run.stderr),
    });
}

#[test]
fn two_players_are_told_the_rules_and_the_end() {
    let input =
        "\u{feff}14-10\r\n\nfly\x1b\nmoves\n14-18\n23-19\n23x14\n1-5\nundo\nredo\nquit\n9-14\n";
    let run = play(&["checkers", "--two-players", "--fen", "B:W23:B14"], input);
    assert_in_order(
        &run,
        &[
            "A man moves and captures forward only.",
            "\"fly\\u{1b}\" is not a move",
            "14-17 14-18\n",
            "White to move, and must capture.",
            "A capture is compulsory: 23x14.",
            "White wins: Black has no pieces left.",
            "The game is over.",
            "Took back 23x14.",
            "Played 23x14 again.",
        ],
    );
    assert!(run.status == 0 && run.stdout.ends_with("no pieces left.\n"));
}

#[test]
fn the_computer_answers_and_changes_sides() {
    let input = "ugolki\nb3-d3\nundo\nswap\ncomputer off\nlevel hard\nhint\nresign\nnew checkers\n";
    assert_in_order(
        &play(&["--level", "easy"], input),
        &[
            "Which game?",
            "Black played",
            "Took back b3-d3 and",
            "You now play Black",
            "White played",
            "Two players",
            "The level is now hard.",
            "Hint: ",
            "White wins: Black resigned.",
            "Checkers.",
        ],
    );
}

#[test]
fn a_seed_fixes_the_lots_and_the_game() {
    let game = |seed: &str| {
        play(
            &["checkers", "--level", "easy", "--side", "random", "--seed", seed],
            &"swap\n".repeat(12),
        )
        .stdout
    };
    let games = ["1", "2", "3", "4", "5", "6", "7", "8"].map(game);
    assert_eq!(games[0], game("1"));
    assert!(games[1..].iter().all(|other| *other != games[0]));
    for side in ["White", "Black"] {
        assert!(games.iter().any(|game| game.contains(&format!("The lots give you {side}."))));
    }
}

#[test]
fn a_saved_game_comes_back_with_its_rules_players_and_end() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("our game.pdn").display().to_string();
    let args = ["ugolki", "--rules", "diagonal", "--side", "black", "--level", "easy"];
    assert_eq!(play(&args, &format!("resign\nsave {file}\n")).status, 0);
    let saved = fs::read_to_string(&file).unwrap();
    assert!(saved.contains("[Result \"1-0\"]") && saved.contains("[Level \"easy\"]"), "{saved}");

    let run = play(&["--load", &file], &format!("save {file}\nundo\nf6-e5\n"));
    assert_in_order(&run, &["Black resigned", "taken back", "Black played f6-e5", "White played"]);
    assert_eq!(fs::read_to_string(&file).unwrap(), saved);
    board(&["play", "checkers", "--load", &file]).assert_refused("the other game");
}

#[test]
fn saving_keeps_notes_and_spares_an_archive() {
    let folder = tempfile::tempdir().unwrap();
    let [archive, copy] =
        ["all.pdn", "one.pdn"].map(|name| folder.path().join(name).display().to_string());
    let games = "9-14 *\n[Event \"Final\"] 11-15 {the usual} *";
    fs::write(&archive, games).unwrap();
    let run = play(&["--load", &archive, "--game", "2"], &format!("save {archive}\nsave {copy}\n"));
    assert_in_order(&run, &["Loaded game 2 of", "holds several games", "Saved to"]);
    assert_eq!((run.status, fs::read_to_string(&archive).unwrap().as_str()), (1, games));
    let copy = fs::read_to_string(&copy).unwrap();
    assert!(copy.contains("Final") && copy.contains("11-15 {the usual}"), "{copy}");
}

#[test]
fn unusable_input_is_refused() {
    board(&["play", "--load", "no-such.pdn"]).assert_refused("cannot read no-such.pdn");
    board(&["play", "--rules", "diagonal"]).assert_refused("name the game");
    board(&["play", "ugolki", "--rules", "fly"]).assert_refused("no rule option");
    board(&["play", "ugolki", "--threads", "100000"]).assert_refused("thread");
    for (args, input) in [(&[][..], "11-15\n".into()), (&["checkers"], "1".repeat(5000))] {
        assert_eq!(play(args, &input).status, 2);
    }
}

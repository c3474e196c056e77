//! `board play`, by line. The full screen has its tests beside its code.

use std::{
    fs,
    io::{BufRead, BufReader, Write},
    process::Stdio,
};

use crate::common::{Run, board, board_with_input, command};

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
    assert_in_order(&run, &["Loaded game 2 of", "kept as", "Saved to"]);
    let kept = folder.path().join("all.old.pdn");
    assert_eq!((run.status, fs::read_to_string(kept).unwrap().as_str()), (0, games));
    let copy = fs::read_to_string(&copy).unwrap();
    assert!(copy.contains("Final") && copy.contains("11-15 {the usual}"), "{copy}");
}

#[test]
fn unusable_input_is_refused() {
    board(&["play", "--load", "no-such.pdn"]).assert_refused("cannot read no-such.pdn");
    board(&["play", "--rules", "diagonal"]).assert_refused("name the game");
    board(&["play", "ugolki", "--rules", "fly"]).assert_refused("no rule option");
    board(&["play", "ugolki", "--threads", "100000"]).assert_refused("thread");
    assert_eq!(play(&[], "11-15\n").status, 2);
}

#[test]
fn a_line_that_is_too_long_is_passed_over() {
    let run =
        play(&["checkers", "--two-players"], &format!("11-15\n{}\n23-19\n", "1".repeat(9000)));
    assert_in_order(&run, &["played 11-15", "longer than 4096 bytes", "White played 23-19"]);
    assert!(run.status == 0 && !run.stdout.contains("is not a move"));
}

#[test]
fn looking_and_the_flags_leave_a_finished_game_as_it_is() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("resigned.pdn").display().to_string();
    let resigned = include_str!("../cases/resigned.pdn");
    fs::write(&file, resigned).unwrap();
    let flags = ["--load", &file, "--side", "white", "--clock", "5"];
    let run = play(&flags, &format!("goto 2\nback\nswap\nlevel hard\nsave {file}\n"));
    assert_in_order(&run, &["White resigned", "Black to move", "The game is over.", "Saved"]);
    assert_eq!(fs::read_to_string(&file).unwrap(), resigned);
}

#[test]
fn a_game_that_is_killed_is_offered_at_the_next_start() {
    let folder = tempfile::tempdir().unwrap();
    let start = || {
        let mut command = command(&["play", "checkers", "--two-players"]);
        command.env("BOARD_GAMES", folder.path());
        command
    };
    let mut first = start().stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    first.stdin.as_mut().unwrap().write_all(b"11-15\n23-19\n").unwrap();
    let mut said = BufReader::new(first.stdout.take().unwrap()).lines();
    assert!(said.any(|line| line.unwrap().contains("played 23-19")));
    first.kill().and_then(|()| first.wait()).unwrap();

    let second = crate::common::run(start(), b"9-13\nresume\n8-11\n");
    assert_in_order(&second, &["left unfinished: Checkers", "goes on", "Black played 8-11"]);
    assert_in_order(&crate::common::run(start(), b"resume\n"), &["No game was left unfinished."]);
}

#[test]
fn notes_stay_on_a_game_that_is_played_on() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("notes.pdn").display().to_string();
    fs::write(&file, "{Intro} 11-15! {best} 23-19 (22-18 {sharp}) 8-11 {usual} *").unwrap();
    play(&["--load", &file, "--two-players"], &format!("undo\n9-14\n22-17\nsave {file}\n"));
    let saved = fs::read_to_string(&file).unwrap().replace('\n', " ");
    let moves =
        "{Intro} 1. 11-15! {best} 23-19 (1... 22-18 {sharp}) 2. 9-14 (2. 8-11 {usual}) 22-17 *";
    assert!(saved.contains(moves), "{saved}");
}

#[test]
fn offers_clocks_positions_and_earlier_moves_work_by_line() {
    let input = "draw\ndecline\nf6-e5\nmoves\n22-17\ngoto 1\ngoto 9\nfen\nfen B:WK32:BK1:H9\n1-5\nfen\n\
                 clock off\nclock soon\nanalyse\ndraw\naccept\n";
    assert_in_order(
        &play(&["checkers", "--two-players", "--clock", "90+30", "--side", "random"], input),
        &[
            "to the player on the left.",
            "Time left: White 1:30:00, Black 1:30:00.",
            "Black offers a draw. White, enter accept or decline.",
            "White declines the draw.",
            "Black played f6-e5.",
            "Black 1:30:30.",
            "a3-b4 c3-b4",
            "White played 22-17.",
            "The game has no such move.",
            "B:W21,22,23",
            "W:WK32:BK5:H10:F1\n",
            "no clock now",
            "\"soon\" is not a clock",
            "For White, depth",
            "Draw by agreement.",
        ],
    );
}

#[test]
fn teaching_is_on_for_a_beginner_and_can_be_switched() {
    let warns = |flags: &[&str], input: &str| {
        let run = play(&[&["checkers", "--fen", "B:W23:B14"], flags].concat(), input);
        run.stdout.contains("Careful") && !run.stdout.contains("played")
    };
    assert!(warns(&["--level", "beginner"], "14-18\n") && warns(&["--teach"], "14-18\n"));
    assert!(!warns(&["--level", "beginner", "--no-teach"], "14-18\n"));
    assert!(!warns(&["--level", "beginner"], "teach off\n14-18\n"));
    assert!(!warns(&["--level", "easy"], "14-18\n"));
}

#[test]
fn russian_comes_from_the_flag_or_the_locale_and_leaves_no_english() {
    let input = "помощь\nходы\nс3-в4\nи3-в3\nа6-а5\nгтвщ\nуровень легкий\nуровень\nсовет\nразбор\n\
                 открыть нет.pdn\nпозиция Ы\nсдаться\nф1-ф2\n";
    let flags = ["ugolki", "--two-players", "--teach"];
    let run = play(&[&flags[..], &["--lang", "ru"]].concat(), input);
    assert_in_order(
        &run,
        &[
            "Уголки.",
            "дом соперника",
            "не по диагонали",
            "Чёрные сыграли f6-f5.",
            "Отменено: f6-f5.",
        ],
    );
    assert_in_order(
        &run,
        &["лёгкий.", "Совет: ", "Такого файла", "чёрные сдались", "Партия окончена"],
    );
    let is_english =
        |word: &&str| word.len() > 3 && word.bytes().all(|it| it.is_ascii_alphabetic());
    let english: Vec<&str> =
        run.stdout.split(|it: char| !it.is_alphanumeric()).filter(is_english).collect();
    assert_eq!(english, [""; 0]);

    let in_russia = |args: &[&str]| {
        let mut command = command(args);
        command.env("LC_ALL", "").env("LC_MESSAGES", "").env("LANG", "ru_RU.UTF-8");
        crate::common::run(command, b"")
    };
    assert!(in_russia(&["play", "checkers"]).stdout.contains("Ход чёрных."));
    assert!(in_russia(&["play", "checkers", "--lang=en"]).stdout.contains("Black to move."));
    assert!(in_russia(&["play", "--help"]).stdout.contains("Играть вдвоём"));
    in_russia(&["play", "ugolki", "--rules", "fly"]).assert_refused("ошибка: Правила «fly» нет.");
    in_russia(&["moves", "ugolki", "--rules", "fly"]).assert_refused("error: there is no rule");
}

#[test]
fn a_file_of_many_games_is_listed_and_stepped_through() {
    let folder = tempfile::tempdir().unwrap();
    let [path, copy] = ["club.pdn", "copy.pdn"].map(|name| folder.path().join(name));
    let games = "[Black \"Ann\"] 9-13 *\n[Event \"Final\"] [Black \"Bob\"] [Result \"1-0\"]\n\
                 11-15 {Usual.} 23-19 (22-18 {An exchange.} 15x22) 8-11 1-0";
    fs::write(&path, games).unwrap();
    let input = format!("games bob\ngame 7\ngame 2\nnext\nnext\nback\nsave {}\n", copy.display());
    assert_in_order(
        &play(&["--load", path.to_str().unwrap()], &input),
        &[
            "has 2 games.\n     1. Ann - ?, *\n     2. Bob - ?, 1-0  Final\n",
            "Loaded game 1 of",
            "has 2 games.\n     2. Bob",
            "no game with that number",
            "Black: Bob\nFinal\nResult: 1-0\nOld Faithful, ballot 126\n",
            "1. 11-15 Usual.\n",
            "1... 23-19 ( 1... 22-18 An exchange. 2. 15x22 )\n",
            "1. 11-15 Usual.\n",
        ],
    );
    assert!(fs::read_to_string(copy).unwrap().contains(") 2. 8-11 *"));
}

#[test]
fn a_ballot_is_drawn_by_the_seed_and_openings_are_named() {
    let drawn = |seed| {
        let run = play(&["--ballot", "--seed", seed], "");
        run.stdout.lines().find(|line| line.starts_with("Ballot ")).unwrap().to_owned()
    };
    assert_eq!(drawn("1"), drawn("1"));
    assert_ne!(drawn("1"), drawn("2"));
    play(&["ugolki", "--ballot"], "").assert_refused("only checkers has ballots");
    let run = play(&["checkers", "--two-players"], "11-15\n23-18\n");
    assert_in_order(&run, &["played 11-15. Opening: Old Faithful.", "Opening: Cross."]);
}

#[test]
fn full_strength_plays_from_the_book_at_once() {
    // A search would take an hour.
    let run = play(&["checkers", "--level", "max", "--side", "white", "--time", "3600000"], "");
    assert_in_order(&run, &["Black played"]);
}

#[test]
fn puzzles_come_built_in_or_from_a_file() {
    let run = play(&["ugolki"], "puzzle 9999\npuzzle\nhint\npuzzle\npuzzle 300\n");
    assert_in_order(
        &run,
        &["numbered from 1", "Puzzle 1 of", "Hint: ", "Puzzle 2 of", "Puzzle 300 of"],
    );

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.pdn");
    let name = path.to_str().unwrap();
    fs::write(
        &path,
        "[Puzzle \"win\"] [Grade \"easy\"] [FEN \"B:W23:B5,9,15\"] 15-18 23x14 9x18 *",
    )
    .unwrap();
    let run = play(&["--puzzles", name], "15-19\n15-18\n9x18\n");
    assert_in_order(&run, &["Puzzle 1 of 1", "23x14", "Enter puzzle for the next one."]);
    fs::write(&path, "11-15 *").unwrap();
    play(&["--puzzles", name], "").assert_refused("no Puzzle tag");
}

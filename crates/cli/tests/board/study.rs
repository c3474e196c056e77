//! `board find`, `explore`, `puzzles`, `diagram`, and `analyse` over a file or from a book.

use std::fs;

use crate::common::{Run, board, board_with_input};
use serde_json::{Value, json};

const GAMES: &str = r#"
[Black "Ann Lee"] [White "Bob"] 9-13 22-18 12-16 {sharp} 24-20 1-0
[Black "Bob"] [White "Ann Lee"] 12-16 22-18 9-13 18-14 1/2-1/2
[Black "Bob"] [White "Cy"] 11-15 23-19 0-1
[Variant "Ugolki"] [White "Ann Lee"] c3-c4 f6-f5 0-1
"#;

fn over(input: &str, command: &str, args: &[&str]) -> Run {
    board_with_input(&[&[command, "-"], args].concat(), input.as_bytes())
}

fn column(run: &Run, key: &str) -> Value {
    run.json().iter().map(|object| object[key].clone()).collect()
}

#[test]
fn games_are_found_by_position_player_and_result() {
    let found = |args: &[&str]| column(&over(GAMES, "find", &[args, &["--json"]].concat()), "game");
    assert_eq!(found(&["--moves", "9-13 22-18 12-16"]), json!([1, 2]));
    assert_eq!(found(&["--moves", "c3-c4"]), json!([4]));
    assert_eq!(found(&["--player", "lee"]), json!([1, 2, 4]));
    assert_eq!(found(&["--player", "lee", "--result", "loss"]), json!([4]));
    assert_eq!(found(&["--player", "lee", "--kind", "checkers"]), json!([1, 2]));

    let first = &over(GAMES, "find", &["--moves", "9-13", "--json"]).json()[0];
    assert_eq!((&first["ply"], &first["tags"]["White"]), (&json!(1), &json!("Bob")));
    over(GAMES, "find", &["--moves", "9-20"]).assert_refused("neither game");
    over(GAMES, "find", &["--result", "3-0"]).assert_refused("is no result");
    over("", "find", &[]).assert_refused("there is no game");
}

#[test]
fn found_games_are_written_whole_but_never_over_their_source() {
    let folder = tempfile::tempdir().unwrap();
    let [source, target] =
        ["all.pdn", "found.pdn"].map(|it| folder.path().join(it).display().to_string());
    fs::write(&source, GAMES).unwrap();
    board(&["find", &source, "--player", "bob", "--write", &source]).assert_refused("also read");
    board(&["find", &source, "missing.pdn"]).assert_refused("cannot read missing.pdn");

    assert_eq!(board(&["find", &source, &source, "--result", "1-0", "--write", &target]).status, 0);
    let written = fs::read_to_string(&target).unwrap();
    assert_eq!(written.matches("12-16 {sharp}").count(), 2);
    let nothing = board(&["find", &source, "--player", "nobody", "--write", &target]);
    assert!(nothing.stdout.contains("was not written"), "{nothing:?}");
    assert_eq!(fs::read_to_string(&target).unwrap(), written);
}

#[test]
fn explore_counts_results_for_the_side_to_move_and_goes_on_past_a_bad_game() {
    let input = format!("[Event \"Bad\"] 9-13 9-14 *\n{GAMES}");
    let run = over(&input, "explore", &["--moves", "9-13 22-18 12-16", "--json"]);
    let expected = json!([
        { "move": "18-14", "games": 1, "wins": 0, "draws": 1, "losses": 0 },
        { "move": "24-20", "games": 1, "wins": 0, "draws": 0, "losses": 1 },
    ]);
    let mut moves = run.json()[0]["moves"].as_array().unwrap().clone();
    moves.sort_by_key(|it| it["move"].to_string());
    assert_eq!(json!(moves), expected);
    assert!(run.status == 1 && run.stderr.contains("game 1, line 1, ply 2"), "{run:?}");
}

#[test]
fn explore_takes_the_game_from_the_file() {
    assert_eq!(over(GAMES, "explore", &["--json"]).json()[0]["games"], 3);
    let run = over("[Variant \"Ugolki\"] c3-c4 1-0", "explore", &[]);
    assert!(run.stdout.contains("c3-c4") && run.stdout.contains("100%"), "{run:?}");
}

#[test]
fn puzzles_are_found_and_written_as_games() {
    let game =
        "[Event \"Club\"] [FEN \"W:W18,19,23,25,27,31:B1,6,10,11,12,20\"] 18-15 11x18 23x7 *";
    let run = over(game, "puzzles", &["--nodes", "50000", "--json"]);
    let puzzle = &run.json()[0];
    assert_eq!((&puzzle["game"], &puzzle["task"]), (&json!(1), &json!("win")));
    assert_eq!(
        (&puzzle["fen"], &puzzle["solution"][0]),
        (&json!("W:W18,19,23,25,27,31:B1,6,10,11,12,20"), &json!("18-15"))
    );

    let written = over(game, "puzzles", &["--nodes", "50000", "--write", "-"]).stdout;
    assert!(written.contains("[Puzzle \"win\"]") && written.contains("Club"), "{written}");
    assert_eq!(over(&written, "replay", &[]).status, 0);
}

fn each(input: &[u8], args: &[&str]) -> Run {
    let fixed = ["analyse", "checkers", "--each", "-", "--nodes", "3000", "--hash", "1", "--json"];
    board_with_input(&[&fixed, args].concat(), input)
}

#[test]
fn each_line_is_analysed_in_order_whatever_the_threads_and_a_bad_one_is_reported() {
    let list = "# Mine\nB:W23:B14\n\n12 nonsense\n\"W:W21-32:B1-12\"\tstart\nW:W:B1\nB:W99:B1\n";
    let run = each(list.as_bytes(), &["--threads", "3"]);
    assert_eq!((run.status, column(&run, "line")), (1, json!([2, 4, 5, 6, 7])));
    let objects = run.json();
    assert_eq!(objects[0]["best"], "14-17");
    assert_eq!(objects[3]["outcome"]["winner"], "black");
    assert!(objects[4]["error"].as_str().unwrap().starts_with("line 7: "));

    let utf16: Vec<u8> =
        list.replace('\n', "\r\n").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let alone = each(&utf16, &["--threads", "1", "--encoding", "utf-16le"]);
    assert_eq!(column(&alone, "lines"), column(&run, "lines"));
    each(b"\n", &[]).assert_refused("there is no position");
}

#[test]
fn each_game_is_analysed_at_its_end() {
    let run = each(GAMES.as_bytes(), &[]);
    assert_eq!((run.status, column(&run, "game")), (1, json!([1, 2, 3, 4])));
    let end = &board(&["moves", "checkers", "--moves", "11-15 23-19", "--json"]).json()[0];
    assert_eq!(run.json()[2]["fen"], end["fen"]);
}

#[test]
fn the_book_answers_only_when_it_is_asked_and_knows() {
    let from_book = |args: &[&str]| {
        let fixed = ["analyse", "checkers", "--nodes", "1000", "--json"];
        let object = board(&[&fixed, args].concat()).json().remove(0);
        assert_eq!(object["book"] == true, object["nodes"] == 0);
        object["book"] == true
    };
    assert!(from_book(&["--book"]));
    assert!(!from_book(&[]) && !from_book(&["--book", "none"]));
    assert!(!from_book(&["--book", "--fen", "B:W23:B14"]));
}

#[test]
fn a_diagram_shows_the_route_of_a_move_and_keeps_its_caption_as_text() {
    let draw =
        |args: &[&str]| board(&[&["diagram", "checkers", "--fen", "W:W22:B11,18"], args].concat());
    let svg = draw(&["--arrow", "22x8", "--caption", "<b>&"]).stdout;
    assert_eq!(svg, draw(&["--arrow", "c3-e5-g7", "--caption", "<b>&"]).stdout);
    assert!(svg.starts_with("<svg") && svg.contains("&lt;b&gt;&amp;") && svg.contains("polyline"));

    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("board.svg").display().to_string();
    let printed = draw(&["--write", &file, "--json"]).json().remove(0);
    assert_eq!(printed["svg"], fs::read_to_string(file).unwrap());
    draw(&["--arrow", "22-33"]).assert_refused("\"33\" is no square");
    draw(&["--arrow", "22"]).assert_refused("needs a second square");
}

#[test]
fn players_are_found_as_files_name_them_or_else_the_nearest_are_named() {
    let (red, accents) =
        (include_str!("../cases/red-tag.pdn"), include_str!("../cases/player-name.pdn"));
    for (file, flags, games) in [
        (red, &["--player", "Hale"][..], 2),
        (red, &["--player", "T. Hale", "--result", "win"], 1),
        (accents, &["--player", "Muller"], 1),
        (accents, &["--player", "A. Berg"], 1),
        (accents, &["--player", "A. Berg", "--result", "win"], 0),
    ] {
        let [found, explored] =
            ["find", "explore"].map(|it| over(file, it, &[flags, &["--json"]].concat()));
        assert_eq!((found.json().len(), &explored.json()[0]["games"]), (games, &json!(games)));
        assert_eq!(found.stderr + &explored.stderr, "");
    }
    assert!(over(red, "find", &[]).stdout.contains("Hale, Tom - Marsh, Ida"));
    for command in ["find", "explore"] {
        let run = over(accents, command, &["--player", "Mueller"]);
        assert!(run.stderr.ends_with("the nearest are: Müller, José\n"), "{run:?}");
    }
}

#[test]
fn a_search_says_where_a_main_line_is_in_doubt() {
    let run = over("11-15 23-19 I expected 9-14 here. 0-1", "find", &[]);
    assert!(run.stderr.contains("game 1, line 1: 9-14 stands in a sentence"), "{run:?}");
}

#[test]
fn puzzles_of_both_games_come_in_the_order_of_the_file_whatever_the_threads() {
    let shot = "[FEN \"W:W18,19,23,25,27,31:B1,6,10,11,12,20\"] 18-15 11x18 23x7 *\n";
    let file = format!("{shot}{}", "c3-c4 *\n9-14 *\n".repeat(15)).repeat(2);
    for threads in ["1", "3"] {
        let flags = ["--nodes", "20000", "--hash", "1", "--threads", threads, "--json"];
        assert_eq!(column(&over(&file, "puzzles", &flags), "game"), json!([1, 32]));
    }
}

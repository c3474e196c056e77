//! Habits of books, sites and other programs, each with a file in `cases/` or a line of its own.

mod prose;

use std::fs;

use crate::common::{bad, moves, only, read, written};
use board_core::{Checkers, Side};
use board_pdn::{AnyRecord, Fault, GoodGame, MAX_GAME_BYTES, Record};

fn case(name: &str) -> GoodGame {
    only(fs::read(format!("{}/tests/cases/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap())
}

fn warnings(game: &GoodGame) -> String {
    game.warnings().iter().map(ToString::to_string).collect::<Vec<_>>().join("\n")
}

fn checkers(game: &GoodGame) -> &Record<Checkers> {
    let AnyRecord::Checkers(record) = game.record() else { panic!("{game:?}") };
    record
}

fn main_lines(text: &str) -> Vec<String> {
    read(text).iter().map(|game| moves(game.as_ref().unwrap())).collect()
}

#[test]
fn a_tag_twice_in_a_header_makes_no_second_game() {
    let game = case("second-event.pdn");
    assert_eq!(moves(&game), "10-14 24-19 6-10 22-17");
    assert_eq!(warnings(&game), "line 4: a second Event tag is kept as a comment");
    for header in [
        "[Event \"a\"]\n[FEN \"B:W32:B1\"]\n[Event \"b\"]\n[Site \"c\"]",
        "[Event \"a\"]\n\n[FEN \"B:W32:B1\"]\n\n[Event \"b\"]",
        "[FEN \"B:W32:B1\"]\n[Event \"a\"]\n[FEN \"B:W32:B1\"]",
    ] {
        assert_eq!(moves(&only(format!("{header}\n1-5"))), "1-5", "{header}");
    }
}

#[test]
fn a_star_before_a_move_marks_it() {
    let game = case("star-before.pdn");
    assert_eq!(written(&game).1, "1. 10-15 23-18 2. 7-10 27-23 3. 9-14 $7 *");
    for text in ["11-15 *22-18", "1. 11-15 1... * 22-18", "11-15, *22 18", "1. 11-15\n*22-18 *"] {
        assert_eq!(written(&only(text)).1, "1. 11-15 22-18 $7 *", "{text}");
    }
    assert_eq!(written(&only("[Event \"a\"] *11-15 (*9-14)")).1, "1. 11-15 $7 (1. 9-14 $7) *");
    assert_eq!(moves(&only("1. 11-15 * 22-18 2. 15x22")), "11-15 22-18 15x22");
    assert!(warnings(read("11-15 23-19 * 9-14")[0].as_ref().unwrap()).contains("the * ends this"));
}

#[test]
fn a_fen_needs_no_tag() {
    let game = checkers(&case("bare-fen.txt")).game();
    assert_eq!(game.position().to_string(), "W:W20,21,23,31:B12,13,14");
    for fen in [
        "B:W21-24:B9,10",
        "B : W 21, 22, 23, 24 : B 9, 10",
        "[FEN \"B:W21-24:B9,10\"]\nB:W21-24:B9,10.",
        "FEN: B:W21-24:B9,10",
        "FEN \"B:W21-24:B9,10\"",
        "Position:B:W21-24:B9,10",
        "Problem 1-2\nb:w21, 22, 23, 24 :b9, 10.",
        "[B:W21-24:B9,10:H0:F1]",
        "[Event \"a\"]\nR:W21-24:R9,10",
    ] {
        let game = checkers(&only(format!("{fen}\n10-14"))).game();
        assert_eq!(game.position().to_string(), "W:W21,22,23,24:B9,14", "{fen}");
    }
    assert_eq!(main_lines("B:W32:B1\n1-5\nW:W32:B1\nB:W32:B2 2-6"), ["1-5", "", "2-6"]);
    assert_eq!(main_lines("11-15 giving W:W21-32:B1-10,12,15 23-19"), ["11-15 23-19"]);
    assert_eq!(main_lines("B: Ryan, W: Banks\n11-15"), ["11-15"]);
    assert!(matches!(bad("B:W21,99:B9\n9-14").fault, Fault::Start(_)));
    assert!(warnings(&only("{B:W21:B9} 9-14")).contains("give it a tag"));
}

#[test]
fn a_semicolon_begins_a_comment_or_parts_moves() {
    let game = case("semicolon.pdn");
    assert_eq!(written(&game).1, "1. 10-15 21-17 2. 9-13 {I expected 17-14 here} *");
    for (text, is_doubtful) in [
        ("11-15 ; not 24-20 (or 1-0 {\n23-19", false),
        ("; 9-14\n11-15\n ;24-20\n23-19", false),
        ("11-15 (9-14 ; then 22-18) 23-19", false),
        ("11-15; not 24-20\n23-19", true),
        ("11-15 ; 24-20 is weak\n23-19", true),
        ("11-15; 23-19", false),
        ("11-15 ; 23-19A ;", false),
        ("11-15 is best; then 23-19", true),
    ] {
        let game = only(text);
        assert_eq!(moves(&game), "11-15 23-19", "{text}");
        assert_eq!(!game.warnings().is_empty(), is_doubtful, "{text}");
    }
    for text in ["11-15; 23-19; 8-11 and so on", "11-15; 23-19 8-11 and so on"] {
        assert_eq!(moves(&only(text)), "11-15 23-19 8-11");
    }
}

#[test]
fn a_notes_letter_or_number_is_kept_and_costs_no_move() {
    let lettered = "1. 10-14 24-19 2. 6-10 22-17 {A} 3. 9-13 28-24 *";
    assert_eq!(written(&case("spaced-note.txt")).1, lettered);
    let numbered = "1. 10-14 24-19 {1} 2. 6-10 22-17 {A} 3. 9-13 {2} 28-24 *";
    assert_eq!(written(&case("note-number.txt")).1, numbered);
    for (text, note) in [
        ("22 17a", "{a}"),
        ("22 17---B", "{B}"),
        ("22 17---12", "{12}"),
        ("22-17--3", "{3}"),
        ("22-17 --- 3", "{3}"),
        ("22-17---3.", "{3}"),
        ("22 17[C]", "{C}"),
        ("22 17*", "$7"),
        ("2217A", "{A}"),
    ] {
        let game = only(format!("11-15 {text} 8-11"));
        assert_eq!(written(&game).1, format!("1. 11-15 22-17 {note} 2. 8-11 *"), "{text}");
    }
    assert_eq!(moves(&only("11-15, 22 17.")), "11-15 22-17");
    assert_eq!(moves(&only("11 15A 22 17AB 8 11---C 17 13")), "11-15 22-17 8-11 17-13");
}

#[test]
fn a_result_is_checked_and_counted_in_single_points() {
    let warning = warnings(&case("wrong-result.pdn"));
    assert!(warning.starts_with("line 5: the result 0-1 is not that of the last position. Black"));
    assert_ne!(warnings(&only("[FEN \"B:W15:B10\"] 10x19 1/2-1/2")), "");
    assert_eq!(warnings(&only("[FEN \"B:W15:B10\"][Result \"1-0\"] 10x19 2-0")), "");
    for (given, kept) in [("2-0", "1-0"), ("0-2", "0-1"), ("1-1", "1/2-1/2"), ("0-0", "0-0")] {
        for text in [format!("11-15 {given}"), format!("[Result \"{given}\"] 11-15 *")] {
            assert_eq!(checkers(&only(text)).tag("Result"), Some(kept));
        }
    }
}

#[test]
fn where_white_opens_the_winner_stays_the_same() {
    let winner = |game_type: &str, rest: &str| {
        let tags = "[White \"Winner\"][Black \"Loser\"][Result \"1-0\"]";
        let game = only(format!("[GameType \"{game_type}\"]{tags} {rest}"));
        let side = checkers(&game).result().unwrap().winner().unwrap();
        assert_eq!(checkers(&game).tag(&side.to_string()), Some("Winner"), "{rest}");
        assert_eq!(game.warnings().len(), 1);
        (side, moves(&game))
    };
    for (game_type, text) in [
        ("21,W,8,8,A0,0", "c3-d4 f6-g5"),
        ("21,W,8,8,N2,0", "22-18 11-16"),
        ("21,w", "11-15 22-17"),
    ] {
        assert_eq!(winner(game_type, text), (Side::Black, "11-15 22-17".into()));
    }
    let set_up = winner("21,W,8,8,A0,0", "[FEN \"W:Wc3:Bd4\"] c3:e5");
    assert_eq!(set_up, (Side::White, "22x15".into()));
    assert_eq!(only("[GameType \"21,B,8,8,N1,0\"] 11-15").warnings(), []);
}

#[test]
fn ugolki_is_read_with_its_home_in_front() {
    assert_eq!(moves(&case("ugolki-net.txt")), "c2-c4 f7-f5 a3-a4 h6-h5");
    let games = read("3x3>c2-c4\n4x4>d4-d5,e5-e4\n3x4>d3-d4");
    let tags: Vec<_> = games.iter().map(|game| written(game.as_ref().unwrap()).0).collect();
    let rules = ["", "[Rules \"home=4x4\"]", "[Rules \"home=3x4\"]"];
    assert_eq!(tags, rules.map(|rules| format!("[Variant \"Ugolki\"]{rules}")));
    assert!(bad("5x5>e5-e6").to_string().contains("home"));
}

#[test]
fn ugolki_from_the_other_corners_is_mirrored() {
    let game = case("ugolki-other-corners.pdn");
    assert_eq!(moves(&game), "c3-e3 f6-d6 b3-b5 g6-g4");
    assert!(warnings(&game).contains("h1 and a8"));
    let fen = "[FEN \"W:Wf1,g1,h1,f2,g2,h2,f3,g3,h3:Ba6,b6,c6,a7,b7,c7,a8,b8,c8\"]";
    for text in ["f3-f4 c6-c5", "c6-c5 f3-f4", &format!("{fen} f3-f4 c6-c5")] {
        let game = only(format!("[Variant \"Ugolki\"] {text}"));
        assert_eq!((moves(&game).as_str(), game.warnings().len()), ("c3-c4 f6-f5", 1), "{text}");
    }
}

#[test]
fn ravens_format_is_read() {
    let game = case("raven.rcf");
    let text = "{A quiet start: 10-14} 1. 10-14 24-19 {A common answer.} *";
    assert_eq!(written(&game), ("[GameType \"21\"]".into(), text.into()));
    let ending =
        "<setup>\nwhite_first\nblack_men 18\nwhite_kings 22\n<moves>\n22-15;. Wins,\n1-0.\n";
    let (tags, text) = written(&only(ending));
    assert!(tags.contains("W:WK22:B18") && text == "1. 22x15 {Wins,} {1-0.} *", "{tags} {text}");
    assert_eq!(main_lines(&ending.repeat(2)), ["22x15", "22x15"]);
}

#[test]
fn a_variation_from_its_own_position_is_kept_as_a_comment() {
    let own = "/FEN \"B:W32:B1\"/ 1-5";
    let game = only(format!("({own}) 11-15 (9-14 ({own}) 22-18) 23-19"));
    let expected = format!("{{{own}}} 1. 11-15 (1. 9-14 {{{own}}} 22-18) 23-19 *");
    assert_eq!((written(&game).1, game.warnings().len()), (expected, 2));
}

#[test]
fn a_clock_command_stays_whole() {
    for text in
        ["11-15 {Slow.\n[%emt 0:01:05]}", "11-15\n[%emt 0:01:05]", "11-15 {\n[%emt 0:01:05]}"]
    {
        let game = only(format!("{text} 23-19"));
        assert!(written(&game).1.ends_with("[%emt 0:01:05]} 23-19 *"), "{:?}", written(&game));
    }
}

#[test]
fn checkerboard_finds_no_stray_quote_or_bracket() {
    let game = only(
        "[White \"Дмитрий – 1\"][Site \"6\\\" board\"] 11-15 (9-14 {a (b)}) {[c] \"d\"} 23-19",
    );
    let tags = r#"[White "Дмитрий – 1"][Site "6&#34; board"][GameType "21"]"#;
    let text = "1. 11-15 (1. 9-14 {a &#40;b&#41;}) {[c] &#34;d&#34;} 23-19 *";
    assert_eq!(written(&game), (tags.into(), text.into()));
    assert_eq!(only(game.record().to_string()).record(), game.record());

    let flat = checkers(&game).for_checkerboard().to_string();
    assert!(flat.starts_with("[White \"&#1044;митрий &#8211; 1\"]"), "{flat}");
    assert_eq!(checkers(&only(flat)).tag("White"), Some("Дмитрий – 1"));
}

#[test]
fn untagged_games_after_an_oversized_one_are_read() {
    let words = "word ".repeat(MAX_GAME_BYTES / 4);
    let results = "won 1-0 *\n".repeat(MAX_GAME_BYTES / 4);
    for long in [
        format!("11-15 {words} *\n"),
        format!("11-15 {{{results}}} 23-19 1/2-1/2 "),
        format!("1. 11-15 {words}\n\n"),
    ] {
        let games = read(format!("{long}1. 9-14 *\n10-14 *"));
        let [Err(first), Ok(second), Ok(third)] = &games[..] else { panic!("{}", games.len()) };
        assert_eq!(first.fault, Fault::TooLong);
        assert_eq!([moves(second), moves(third)], ["9-14", "10-14"]);
    }
}

/// Each took minutes while a look ahead had no bound.
#[test]
fn long_runs_of_one_habit_are_read() {
    for unit in ["Cross 11-15 23-18 *\n", "Cross 11-15 1-0 won\n", "1. 1115 * "] {
        assert!(read(unit.repeat(30_000)).len() >= 30_000, "{unit}");
    }
    assert_eq!(read(format!("1.{}{}", " ".repeat(400_000), "7 ".repeat(200_000))).len(), 1);
}

#[test]
fn tags_that_are_not_understood_come_back_as_they_were() {
    let tags = concat!(
        r#"[Result "0-0"][TimeControl "40/7200:3600+60"][TimeControlWhite "*180"]"#,
        r#"[WhiteTime "1.36"][BlackClock "600"][Termination "abandoned"][Rules "3-move"]"#,
        r#"[Redaction "x"][GameType "21"]"#
    );
    for tags in [tags.into(), tags.replace("0-0", "1+ - 1-"), tags.replace("0-0", "+/-")] {
        let game = only(format!("{tags} 11-15 *"));
        assert_eq!((written(&game).0, warnings(&game)), (tags, String::new()));
        let record = checkers(&game);
        assert_eq!(record.result(), None);
        assert_eq!(board_pdn::Tree::from(&record.clone()).to_record().unwrap(), record.clone());
    }
    assert_eq!(written(&only("[Variant \"Yard\"] c3-c4")).1, "{Variant: Yard} 1. c3-c4 *");
}

#[test]
fn red_is_black_unless_it_plays_black() {
    let first = read(fs::read("tests/cases/red-tag.pdn").unwrap()).remove(0).unwrap();
    assert_eq!(checkers(&first).tag("Black"), Some("Hale, Tom"));
    for (given, meant) in [
        (r#"[RED "a"][RedElo "1"][White "b"]"#, r#"[Black "a"][BlackElo "1"][White "b"]"#),
        (r#"[Black "?"][Red "a"]"#, r#"[Black "a"]"#),
        (r#"[Black "a"][Red "b"][RedElo "1"]"#, r#"[Black "a"][White "b"][WhiteElo "1"]"#),
        (r#"[Black "a"][Red "b"][White "c"]"#, r#"[Black "a"][Red "b"][White "c"]"#),
    ] {
        assert_eq!(written(&only(format!("{given} 11-15"))).0, format!("{meant}[GameType \"21\"]"));
    }
}

#[test]
fn ugolki_with_no_rules_tag_is_read_under_those_that_fit() {
    use board_core::{Game, Notation, Position, Rng, Ugolki};

    let twelve = case("ugolki-twelve-men.pdn");
    assert!(written(&twelve).0.contains("home=3x4") && warnings(&twelve).contains("home=3x4"));
    assert!(twelve.warnings()[0].is_doubt());

    for rules in ["home=3x4", "home=4x3", "home=4x4", "home=triangle", "home=2x2"] {
        let mut game: Game<Ugolki> = Ugolki::new_game(None, rules).unwrap();
        let mut rng = Rng::new(7);
        for _ in 0..120 {
            game.play(game.position().random_move(&mut rng).unwrap()).unwrap();
        }
        let text: Vec<_> = game.moves().iter().map(ToString::to_string).collect();
        assert!(written(&only(text.join(" "))).0.contains(rules), "{rules}");
    }
    let race = "[FEN \"W:Wf5,g6,h6,f7,g7,h7,f8,g8,h8:Ba1,b1,c1,a2,b2,c2,a3,b3,c4\"] f5-f6 c4-c3";
    assert!(written(&only(race)).0.contains("[Rules \"equalize\"]"));

    for text in ["b2-b4 g7-g5 d2-e2 e7-d7 a8-a7", "[Rules \"diagonal\"] b2-b4 g7-g5 d2-e2 e7-d7"] {
        assert!(bad(text).to_string().contains("[Rules \"home=3x4"), "{}", bad(text));
    }
    assert_eq!(bad("c3-c4 f6-f5 a8-a7").better_rules, None);
}

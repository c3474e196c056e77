//! Files as people and other programs save them.

use crate::common::{moves, only, read, written};
use board_core::{Checkers, Ugolki};
use board_pdn::Reader;

const MOVES: &str = "11-15 22-18 15x22 25x18 8-11 29-25 4-8";

#[test]
fn untidy_move_lists_give_the_same_moves() {
    for text in [
        "1. 11-15 22-18 2. 15x22 25x18 3. 8-11 29-25 4. 4-8 *",
        "11-15 22-18 15x22 25x18 8-11 29-25 4-8",
        "1.11-15,22-18;2.15x22,25x18;3.8-11,29-25;4.4-8.",
        "1) 11-15 22-18\n2) 15x22 25x18\n3) 8-11 29-25\n4) 4-8",
        "1: 11-15 22-18 2: 15:22 25:18 3: 8-11 29-25 4: 4-8",
        "1\t11-15\t22-18\n2\t15x22\t25x18\n3\t8-11\t29-25\n4\t4-8",
        "7. 11-15 7... 22-18 1. 15x22 1. ... 25x18 9. 8-11 … 29-25 3. 4-8",
        "1. 11x15 22x18 2. 15-22 25-18 3. 08-11 29-25 4. 04-08",
        "1. 11 - 15 22- 18 2. 15 x 22 25X18 3.  8-\n11 29-25 4.  4- 8",
        "1. 11-15 - 22-18 2. 15x22 - 25x18 3. 8-11 - 29-25 4. 4-8",
        "1.\u{a0}11–15 22—18 2. 15×22 25х18 3. 8‑11\u{200b} 29−25 4. 4→8 ½–½",
        "1. 1115 2218 2. 1522 2518 3. 811 2925 4. 48",
        "1. 11 15 22 18 2. 15 22 25 18 3. 8 11 29 25 4. 4 8",
        "1. 11-15! 22-18?! 2. 15x22* 25x18(!) 3. 8-11 $1 29-25 ‼ 4. 4-8*",
        "1. 11-15Old 22-18(Single corner)2. 15x22[forced]25x18 Black:8-11 29-25;4-8\x1a",
        "Moves: 11-15 22-18 15x22 25x18 8-11 29-25 4-8 and Black won in 1946.",
        "Games 1-10, score 1-0\n\n1. 11-15 22-18 2. 15x22 25x18 3. 8-11 29-25 4. 4-8",
        "1. f6-e5 c3-d4 2. e5xc3 b2xd4 3. g7-f6 a1-b2 4. h8-g7",
        "1. c3-d4 f6-e5 2. d4:f6 g7:e5 3. b2-c3 h8-g7 4. a1-b2",
        "1. C3D4 f6e5 2. d4f6 g7е5 3. b2-с3 h8-g7 4. а1-b2",
    ] {
        assert_eq!(moves(&only(text)), MOVES, "{text}");
    }
}

#[test]
fn a_capture_is_read_by_its_ends_or_hop_by_hop() {
    for capture in ["22x8", "22-8", "22x15x8", "22-15-8", "22x15 15x8", "22x15, 15x8", "c3:e5:g7"] {
        assert_eq!(moves(&only(format!("[FEN \"W:W22:B1,11,18\"] {capture} 1-5"))), "22x15x8 1-5");
    }
    for chain in ["a3-e3", "a3-c3-e3", "a3-c3 c3-e3"] {
        let game = format!("[Variant \"Ugolki\"] c3-d3 f6-f5 {chain} f5-f4");
        assert_eq!(moves(&only(game)), "c3-d3 f6-f5 a3-e3 f5-f4");
    }
}

#[test]
fn an_ambiguous_capture_is_settled_only_by_the_rest_of_the_game() {
    let game = "[FEN \"W:W30:B25,26,17,18\"]\n1. 30x14 ";
    let entry = only(format!("{game} (30x21x14 18-22) 25-29"));
    assert_eq!(moves(&entry), "30x23x14 25-29");
    let [warning] = entry.warnings() else { panic!("{entry:?}") };
    assert!(warning.to_string().starts_with("line 2: 30x14 is ambiguous, and is read as 30x23x14"));
    assert_eq!(written(&entry).1, "1. 30x23x14 (1. 30x21x14 18-22) 25-29 *");

    for (fen, rest) in [("W:W30:B25,26,17,18", ""), ("W:W30:B1,25,26,17,18", "1-5")] {
        let bad = crate::common::bad(&format!("[FEN \"{fen}\"] 30x14 {rest}"));
        assert!(bad.to_string().contains("could be 30x21x14 or 30x23x14"), "{bad}");
    }
}

#[test]
fn every_usual_encoding_and_line_end_gives_the_same_records() {
    for (name, code_page) in [
        ("José Müller, Besançon – l’été", encoding_rs::WINDOWS_1252),
        ("Сергей Фадеев, первенство города", encoding_rs::WINDOWS_1251),
        ("Сергей Фадеев, первенство города", encoding_rs::KOI8_R),
    ] {
        // Long enough for characters and line ends to straddle the reader's blocks.
        let game = format!("[Event \"{name}\"]\n\n1. 11-15 {{{name}\nagain}} 22-18 *\n\n");
        let clean = game.repeat(1500);
        let windows = clean.replace('\n', "\r\n");
        let units = || "\u{feff}".encode_utf16().chain(windows.encode_utf16());
        let expected = read(&clean);
        assert!(expected[1499].as_ref().unwrap().record().to_string().contains(name));
        for saved in [
            windows.clone().into_bytes(),
            clean.replace('\n', "\r").into_bytes(),
            clean.replace('\n', " \n").into_bytes(),
            format!("\u{feff}{game}").repeat(1500).into_bytes(),
            units().flat_map(u16::to_le_bytes).collect(),
            units().flat_map(u16::to_be_bytes).collect(),
            code_page.encode(&windows).0.into_owned(),
        ] {
            assert!(read(&saved) == expected, "{:?}", &saved[..40]);
        }
    }
}

#[test]
fn loose_tags_are_tidied() {
    for tag in [
        "[Event \"Club night\"]",
        "[ event  \"Club night\" ]",
        "[EVENT\"Club night\"]",
        "[Event: “Club night”]",
        "[Event='Club night']",
        "[Event Club night]",
        "[Event \"Club night\"",
        "[Event \"Club night]",
        "[Event \"Club\nnight\"]",
        "Our club, 2024-01-05\nOpenings: 11-15\n=====\n[Event \"Club night\"]",
        "% exported\n{a note}\n[Event \"Club night\"]",
    ] {
        let entry = only(format!("{tag}\n[Round \"2\"][result \"½–½\"]\n{MOVES}"));
        let tags = r#"[Event "Club night"][Round "2"][Result "1/2-1/2"][GameType "21"]"#;
        assert_eq!((written(&entry).0.as_str(), moves(&entry).as_str()), (tags, MOVES), "{tag}");
    }
    let entry = only("[Black \"Al \"Ace\" Day\"]\n[Site \"C:\\\"]\n[my-tag \"a\\\"b\"]");
    let tags = r#"[Black "Al \"Ace\" Day"][Site "C:&#92;"][My_tag "a&#34;b"][GameType "21"]"#;
    assert_eq!(written(&entry).0, tags);
}

#[test]
fn games_are_parted_with_or_without_terminators() {
    for (text, expected) in [
        ("[Event \"a\"] 11-15\n[Event \"b\"] 9-14", ["11-15", "9-14"]),
        ("11-15 1-0 9-14 0-1", ["11-15", "9-14"]),
        ("11-15 1-0 * {gone}\n\nGame 2\n[Event \"b\"] 9-14 *\nThe end, 1946.", ["11-15", "9-14"]),
        ("[Event \"a\"] 11-15 [White resigns] 1-0 [White left]\n9-14", ["11-15", "9-14"]),
        ("[White \"a\"]\n\n[White to move second] 11-15 * 9-14", ["11-15", "9-14"]),
        ("1. 11-15 22-18 2. 15x22\n\n1. 9-14", ["11-15 22-18 15x22", "9-14"]),
        ("[FEN \"B:W32:B1\"]\n[FEN \"B:W32:B2\"] 2-6", ["", "2-6"]),
        ("[Event \"a\"]\n[Site \"a\"]\n[Event \"b\"]\n[Site \"b\"]\n9-14", ["", "9-14"]),
        ("[Event \"a\"]\n[Site \"a\"]\n\n[Event \"b\"]\n9-14", ["", "9-14"]),
        ("1. 1115 2218 *\n1. 9 14 *", ["11-15 22-18", "9-14"]),
        ("Cross 11-15 23-18 *\n[Event \"b\"] 9-14", ["11-15 23-18", "9-14"]),
        ("3. Openings\n\n1. 11-15 2. 22-18 * /FEN \"B:W32:B2\"/ 2-6", ["11-15 22-18", "2-6"]),
    ] {
        let games: Vec<_> = read(text).iter().map(|game| moves(game.as_ref().unwrap())).collect();
        assert_eq!(games, expected, "{text}");
    }
    assert!(read(" \n").is_empty() && read("Only prose, from 1946.").is_empty());
}

#[test]
fn notes_are_kept() {
    let entry = only(
        "{Start} 1. 11-15 {best} ! (9-14 $2 (10-14?? 22-18) 22-18 draws) 22-18(!?!) (see p. 12) \
         2. 15x22* [forced] 25x18Oops. 1-0 {time}",
    );
    let (tags, text) = written(&entry);
    assert_eq!(tags, r#"[Result "1-0"][GameType "21"]"#);
    assert_eq!(
        text,
        "{Start} 1. 11-15! {best} (1. 9-14 $2 (1. 10-14?? 22-18) 22-18 {draws}) 22-18!?! \
         {see p. 12} 2. 15x22 $7 {forced} 25x18 {Oops.} {time} *"
    );
    assert_eq!(entry.warnings(), []);
}

#[test]
fn whatever_may_hide_a_move_is_warned_of() {
    for (text, warning) in [
        ("11-15 22-18 (9-14 9-13)", "a variation is kept as a comment, as 9-14 is refused"),
        ("11-15 22", "\"22\" is kept as a comment"),
        ("11-15 22/18", "\"22/18\" is kept as a comment"),
        ("11-15 {oh 22-18 15x22 {no} 23-19", "its own } may be missing"),
        ("Opening 9-14\n1. 11-15", "\"Opening 9-14\" is read as a title"),
        ("[Result \"1-0\"] 11-15 0-1", "the moves end in 0-1, but the Result tag says 1-0"),
    ] {
        let warnings = format!(
            "{:?}",
            only(text).warnings().iter().map(ToString::to_string).collect::<Vec<_>>()
        );
        assert!(warnings.replace('\\', "").contains(warning), "{text}: {warnings}");
    }
}

#[test]
fn ugolki_is_known_by_its_tag_or_by_its_moves() {
    for tag in ["[Variant \"Ugolki\"]", "[GameType \"corners\"]", "[Variant \"Уголки\"]", ""]
    {
        let entry = only(format!("{tag} [Rules \"tournament\"] 1. b3-d3 f6-f5"));
        let tags = r#"[Variant "Ugolki"][Rules "equalize,leave-by=40,limit=80,no-copying=10"]"#;
        assert_eq!(written(&entry), (tags.into(), "1. b3-d3 f6-f5 *".into()));
    }
    assert_eq!(written(&only("[Rules \"3-move\"] 9-14")).0, r#"[Rules "3-move"][GameType "21"]"#);
}

#[test]
fn games_of_one_kind_can_be_asked_for() {
    let text = "11-15 * b3-d3 *".as_bytes();
    let checkers: Vec<_> = Reader::new(text).games::<Checkers>().collect();
    assert_eq!(checkers[0].as_ref().unwrap().moves().len(), 1);
    let refusal = checkers[1].as_ref().unwrap_err().to_string();
    assert_eq!(refusal, "game 2, line 1: this is a game of ugolki, not of checkers");
    assert!(Reader::new(text).games::<Ugolki>().nth(1).unwrap().is_ok());
}

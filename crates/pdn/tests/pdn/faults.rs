//! Bad games, other variants and limits.

use std::io::{self, Read};

use crate::common::{bad, moves, only, read};
use board_pdn::{Fault, MAX_GAME_BYTES, MAX_ITEMS, MAX_NESTING, MAX_TAGS, ReadError, Reader};

#[test]
fn a_bad_game_says_where_and_the_next_is_still_read() {
    let games = read("9-14 *\n\n[Event \"b\"]\n1. 10-14 23-18\n2. 11-15 22-17 *\n\n12-16 *");
    assert_eq!(
        games[1].as_ref().unwrap_err().to_string(),
        "game 2, line 5, ply 3: 11-15 is refused: a capture is compulsory: 14x23. Position: \
         B:W18,21,22,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,11,12,14. Legal moves: 14x23"
    );
    let last = games[2].as_ref().unwrap();
    assert_eq!((last.number(), moves(last).as_str()), (3, "12-16"));
}

#[test]
fn damage_fails_its_own_game_only() {
    for (text, cause) in [
        ("11-15 22-l8", "22-l8 is refused"),
        ("11-15 22- *", "22- is refused"),
        ("11-15 22-188", "there is no square \"188\""),
        ("11-15 33-28", "there is no square \"33\""),
        ("1. 11-15 22-18 2. 15", "15 is refused"),
        ("11-15 15-19", "ply 2"),
        ("c3-d4 b2-c3", "b2-c3 (8-11) is refused"),
        ("11-15 {open 22-18 *", "the comment that opens here is never closed"),
        ("11-15 (9-14 22-18 *", "the bracket that opens here is never closed"),
        ("[Site \"x 11-15\n[Round \"1\"]\n11-15", "the tag that opens here is never closed"),
        ("11-15 {a {b} c}", "comments do not nest"),
        ("11-15 /FEN \"B:W32:B2\"/ 2-6", "set up in mid-game"),
        ("[FEN \"B:W1:B2\"] *", "on its crowning row"),
        ("[Variant \"Ugolki\"] [Rules \"fly\"] *", "there is no rule option \"fly\""),
        ("b3-d3 f6-e5", "never diagonally"),
    ] {
        let games = read(format!("[Event \"a\"]\n{text}\n\n[Event \"b\"]\n9-14 {{fine}} *"));
        let [Err(first), Ok(second)] = &games[..] else { panic!("{text}: {games:?}") };
        assert!(first.to_string().contains(cause) && first.resembles.is_none(), "{text}: {first}");
        assert_eq!(moves(second), "9-14");
    }
}

#[test]
fn another_variant_is_named() {
    for (text, name) in [
        ("[GameType \"20,W,10,10,N2,0\"] 32-28", "this is international draughts"),
        ("[GameType \"25\"] c3-d4", "this is Russian draughts"),
        ("[Variant \"Frisian\"] 32-28", "this is Frisian draughts"),
        ("[GameType \"77\"] 11-15", "this is game type \"77\""),
        ("1. 32-28 19-23", "looks like international draughts"),
        ("[FEN \"W:W31-50:B1-20\"]", "looks like international draughts"),
        ("1. 21-17 12-15", "looks like Italian draughts"),
        ("[FEN \"W:WKa1:Bh8\"] a1-e5", "looks like Russian"),
        ("[FEN \"W:We5:Bd4\"] e5:c3", "looks like Russian"),
    ] {
        assert!(bad(text).to_string().contains(name), "{text}: {}", bad(text));
    }
}

#[test]
fn input_in_messages_cannot_drive_a_terminal() {
    for text in ["[GameType \"\x1b[2J\"]", "[FEN \"\x1b[2J\"]", "1-\u{202e}"] {
        assert!(bad(text).to_string().is_ascii() && !bad(text).to_string().contains('\x1b'));
    }
}

#[test]
fn limits_are_exact_and_later_games_survive_them() {
    let nested = |depth| format!("11-15 {}{}", "(9-14 ".repeat(depth), ")".repeat(depth));
    let shuffle =
        |plies: usize| format!("[FEN \"B:WK32:BK1\"] {}", "1-5 32-28 5-1 28-32 ".repeat(plies / 4));
    only(nested(MAX_NESTING));
    only(shuffle(MAX_ITEMS));
    let tagged = |tags| (0..tags).map(|n| format!("[T{n} \"a\"]")).collect::<String>() + "9-14 *";
    only(only(tagged(MAX_TAGS)).record().to_string());
    for (text, fault) in [
        (nested(MAX_NESTING + 1), Fault::TooDeep),
        (format!("11-15 {}", "(".repeat(100_000)), Fault::TooDeep),
        (shuffle(MAX_ITEMS + 4), Fault::TooManyItems),
        (tagged(MAX_TAGS + 1), Fault::TooManyTags),
        (format!("11-15 {}", "word ".repeat(MAX_GAME_BYTES / 2)), Fault::TooLong),
    ] {
        let games = read(format!("{text}\n[Event \"b\"] 9-14 * 9-19"));
        let [Err(first), Ok(_), Err(last)] = &games[..] else { panic!("{fault}") };
        assert_eq!((&first.fault, last.number, last.line), (&fault, 3, 2));
    }
}

#[test]
fn endless_input_is_refused_without_being_read_to_its_end() {
    let first = |byte| Reader::new(b"11-15 {".chain(io::repeat(byte))).next().unwrap().unwrap_err();
    assert!(matches!(first(b'a'), ReadError::Game(bad) if bad.fault == Fault::TooLong));
    let zeros = Reader::new(io::repeat(0)).collect::<Vec<_>>();
    assert!(
        matches!(&zeros[..], [Err(ReadError::Io(cause))] if cause.to_string().contains("not text"))
    );
}

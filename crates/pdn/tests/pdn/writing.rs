//! What is written reads back the same, and saving is atomic.

use std::fs;

use crate::common::{only, written};
use board_core::{Checkers, Game, Notation, Outcome, Reason, Side, Ugolki};
use board_pdn::{AnyRecord, EditError, Mark, Reader, Record, Recordable, Writer};
use proptest::{prelude::*, test_runner::RngSeed};

/// Text made of all that means something in a file.
fn awkward_text() -> impl Strategy<Value = String> {
    let pieces = prop::sample::select(vec![
        "{",
        "}",
        "(",
        ")",
        "[",
        "]",
        "\"",
        "\\",
        "\n",
        "\r",
        " ",
        "\t",
        "%",
        "*",
        "1-0",
        "11-15",
        "22-18",
        "c3",
        "1.",
        "2",
        "x",
        "-",
        "!",
        "$1",
        "&#",
        "125;",
        "&",
        "\x1b",
        "\0",
        "\u{202e}",
        "\u{a0}",
        "\u{feff}",
        "é",
        "½",
        "[Event \"x\"]",
        "[FEN ",
        "/FEN",
        "/",
        "word",
    ]);
    prop::collection::vec(pieces, 0..16).prop_map(|pieces| pieces.concat())
}

fn annotated<P: Recordable>(mut game: Game<P>, choices: &[usize], text: &str) -> Record<P> {
    let mut alternatives = Vec::new();
    for choice in choices {
        let moves = game.position().legal_moves();
        let Some(&first) = moves.first() else { break };
        alternatives.push(first);
        game.play(moves[choice % moves.len()]).unwrap();
    }
    let mut record = Record::new(&game).with_tag("Event", text).unwrap();
    for (index, &alternative) in alternatives.iter().enumerate().step_by(5) {
        record.add_variation(index, &[alternative]).unwrap();
        record.add_comment(index, text).unwrap();
        record.set_mark(index, Mark::BLUNDER).unwrap();
    }
    assert_eq!(record.game(), game);
    record
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::with_cases(1000)
    })]

    #[test]
    fn records_read_back_the_same(
        choices in prop::collection::vec(0..64_usize, 0..60),
        text in awkward_text(),
        fen in prop::sample::select(vec![None, Some("W:WK30,K31:B9,10,11,17,18,19,25,26:H3:F12")]),
    ) {
        let checkers = annotated(Checkers::new_game(fen, "repetitions=off").unwrap(), &choices, &text);
        let ugolki = annotated(Ugolki::new_game(None, "home=3x4,limit=20").unwrap(), &choices, &text);
        for record in [AnyRecord::Checkers(checkers), AnyRecord::Ugolki(ugolki)] {
            let file = record.to_string();
            prop_assert_eq!(file.find(['\x1b', '\r', '\0', '\u{202e}']), None);
            let entry = only(&file);
            prop_assert_eq!((entry.record(), entry.warnings()), (&record, &[][..]), "{}", file);
        }
    }

    #[test]
    fn any_text_that_reads_is_stable_once_written(start in awkward_text(), end in awkward_text()) {
        for entry in Reader::new(format!("{start} 11-15 {end}").as_bytes()).flatten() {
            prop_assert_eq!(&only(entry.record().to_string()).into_record(), entry.record());
        }
    }
}

#[test]
fn a_set_up_game_is_numbered_from_whites_move() {
    let (tags, moves) = written(&only("[fen \"B:W22,32:B1,18.\"] 18x25 32-28 1-5"));
    assert_eq!(tags, r#"[GameType "21"][FEN "B:W22,32:B1,18"]"#);
    assert_eq!(moves, "1... 18x25 2. 32-28 1-5 *");
}

#[test]
fn one_to_nil_is_a_win_for_the_side_that_opens() {
    let win = Some(Outcome::win(Side::White, Reason::Resignation));
    assert_eq!(
        Record::new(&Game::new(Checkers::START)).with_result(win).tag("result"),
        Some("0-1")
    );
    assert_eq!(Record::new(&Game::new(Ugolki::START)).with_result(win).tag("result"), Some("1-0"));
}

#[test]
fn bad_edits_are_refused() {
    let mut game = Game::new(Checkers::START);
    let opening = game.play_text("11-15").unwrap();
    let mut record = Record::new(&game);
    assert!(matches!(record.clone().with_tag("a]b", ""), Err(EditError::TagName(_))));
    assert!(matches!(record.clone().with_tag("fen", ""), Err(EditError::DerivedTag(_))));
    assert_eq!(record.add_comment(1, ""), Err(EditError::NoSuchMove(1)));
    assert!(matches!(record.add_variation(0, &[opening, opening]), Err(EditError::Move(_))));
    assert_eq!(record, Record::new(&game));
}

#[test]
fn an_unfinished_save_leaves_the_earlier_file_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.pdn");
    fs::write(&path, "11-15 *").unwrap();
    let mut writer = Writer::create(&path).unwrap();
    for _ in 0..1000 {
        writer.write(&Record::new(&Game::new(Checkers::START))).unwrap();
    }
    drop(writer);
    assert_eq!(fs::read_to_string(&path).unwrap(), "11-15 *");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    assert!(Writer::create(folder.path()).is_err());
}

/// Whether saving the games of `new` over `old` keeps a copy, which must then be `old` itself.
fn keeps_a_copy(old: &str, new: &str) -> bool {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.pdn");
    fs::write(&path, old).unwrap();
    let mut writer = Writer::create(&path).unwrap();
    for game in Reader::new(new.as_bytes()) {
        writer.write_any(game.unwrap().record()).unwrap();
    }
    let kept = writer.finish().unwrap();
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1 + kept.iter().count());
    kept.inspect(|kept| assert_eq!(fs::read_to_string(kept).unwrap(), old)).is_some()
}

const LONG: &str = "11-15 23-19 8-11 22-17 4-8 17-13";

#[test]
fn the_same_games_are_saved_again_with_no_copy() {
    for (old, new) in [
        ("11-15 23-19 *", "11-15 23-19 *"),
        ("11-15 *", "[Event \"a\"] 11-15! {Best.} 23-19 (22-18) 1-0"),
        ("11-15 {Good.} *", "11-15 {Best.} *"),
        ("11-15 23-19 8-11 {Hm.} *", "11-15 *"),
        (&format!("{LONG} 15-18 24-20 *"), &format!("{LONG} 9-14 *")),
        (LONG, &format!("9-14 ({LONG}) *")),
        ("9-14 * 11-15 * 11-15 * 10-14 *", "10-14 * 11-15 23-19 * 12-16 * 9-14 *"),
        ("[Variant \"Ugolki\"] c3-c4 *", "[Rules \"leave-by=40\"] c3-c4 f6-f5 *"),
    ] {
        assert!(!keeps_a_copy(old, new), "{old} / {new}");
    }
}

#[test]
fn a_file_is_kept_if_the_new_one_lacks_any_of_its_games() {
    for (old, new) in [
        ("11-15 *", ""),
        ("11-15 *", "9-14 *"),
        ("11-15 23-19 *", "11-15 22-18 *"),
        ("11-15 *", "[Event \"a\"] *"),
        (LONG, "11-15 23-19 *"),
        ("11-15 23-19 1-0", "11-15 23-19 8-11 *"),
        ("11-15 23-19 1-0", "11-15 1-0"),
        ("[White \"Ann\"] 11-15 *", "[White \"Bob\"] 11-15 *"),
        ("[FEN \"B:W30:B11\"] 11-15 *", "11-15 *"),
        ("11-15 {A week's analysis.} 23-19 *", "11-15 23-19 *"),
        ("11-15 * 11-15 23-19 *", "11-15 23-19 *"),
        ("11-15 * 9-14 9-13 *", "11-15 *"),
        ("[GameType \"20\"] 32-28 *", "11-15 *"),
    ] {
        assert!(keeps_a_copy(old, new), "{old} / {new}");
    }
}

#[test]
fn a_file_of_another_kind_is_replaced_only_on_demand() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("notes");
    for other in [
        "Buy milk.",
        "Try 11-15 23-19 on Tuesday.",
        "1-2 eggs\n3-4 apples",
        "[remote \"origin\"]",
        "<svg></svg>",
        "BOARDBOK\x01\0\x08checkers",
    ] {
        fs::write(&path, other).unwrap();
        let refusal = Writer::create(&path).expect_err(other);
        assert_eq!(refusal.kind(), std::io::ErrorKind::AlreadyExists);
        assert_eq!(Writer::overwrite(&path).unwrap().finish().unwrap(), None);
        assert_eq!(fs::read(&path).unwrap(), b"");
    }
}

#[test]
fn a_repeated_tag_is_written_once_and_loses_no_text() {
    let game = only(r#"[GameType "21"][Site "a"][Round "1"][Site "a"][site "b"] 11-15 *"#);
    assert_eq!(game.warnings()[0].to_string(), "line 1: a second Site tag is kept as a comment");
    let expected = (r#"[Site "a"][Round "1"][GameType "21"]"#, r#"{site "b"} 1. 11-15 *"#);
    assert_eq!(written(&game), (expected.0.into(), expected.1.into()));
    assert_eq!(written(&only(game.record().to_string())), written(&game));
}

#[test]
fn a_record_that_could_not_be_read_back_is_left_out() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.pdn");
    let mut game = Game::new(Checkers::START);
    game.play_text("11-15").unwrap();
    let plain = Record::new(&game);
    let mut wordy = plain.clone();
    wordy.add_comment(0, &"word ".repeat(250_000)).unwrap();
    let tagged = (0..300).try_fold(plain.clone(), |it, n| it.with_tag(&format!("T{n}"), "x"));

    let mut writer = Writer::create(&path).unwrap();
    assert!(writer.write(&wordy).unwrap_err().to_string().contains("1048576 bytes"));
    assert!(writer.write(&tagged.unwrap()).unwrap_err().to_string().contains("256 tags"));
    writer.write(&plain).unwrap();
    writer.finish().unwrap();
    assert_eq!(std::fs::read_to_string(path).unwrap(), plain.to_string());
}

#[test]
fn a_result_reads_back_with_its_reason() {
    use board_pdn::board_core::{Outcome, Reason, Side};

    let mut game = Checkers::new_game(Some("W:W22:B18"), "").unwrap();
    let read_back = |record: &Record<Checkers>| {
        let text = record.to_string();
        Reader::new(text.as_bytes()).records::<Checkers>().next().unwrap().unwrap().result()
    };
    let mut record = Record::new(&game);
    for result in [
        Some(Outcome::win(Side::Black, Reason::Resignation)),
        Some(Outcome::win(Side::White, Reason::Other)),
        Some(Outcome::win(Side::White, Reason::Timeout)),
        Some(Outcome::draw(Reason::Agreement)),
        Some(Outcome::draw(Reason::Other)),
        None,
    ] {
        record.set_result(result);
        assert_eq!(read_back(&record), result);
    }
    for (termination, reason) in [("time forfeit", Reason::Timeout), ("resignation", Reason::Other)]
    {
        let tagged = record.clone().with_tag("Termination", termination).unwrap();
        let won = tagged.with_result(Some(Outcome::win(Side::White, Reason::Other)));
        assert_eq!(read_back(&won), Some(Outcome::win(Side::White, reason)));
    }
    game.play_text("22x15").unwrap();
    assert_eq!(read_back(&Record::new(&game)), Some(Outcome::win(Side::White, Reason::NoPieces)));
}

#[test]
fn a_record_is_cut_and_played_on_with_the_notes_that_remain() {
    let text = r#"[Site "x"][Result "0-1"] 11-15! {a} 23-19 {b} (22-18) 8-11 {c} *"#;
    let mut record = Reader::new(text.as_bytes()).records::<Checkers>().next().unwrap().unwrap();
    record.truncate(3);
    assert_eq!(record.tag("Result"), Some("0-1"));
    record.truncate(2);
    record.push(record.game().position().parse_move("9-13").unwrap()).unwrap();
    assert_eq!(record.remove_notes(0).unwrap().len(), 2);
    record.remove_tag("site");
    let expected =
        "[Result \"*\"]\n[GameType \"21\"]\n\n1. 11-15 23-19 {b} (1... 22-18) 2. 9-13 *\n";
    assert_eq!(record.to_string(), expected);
}

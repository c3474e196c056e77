//! The worked examples of `cases.tsv`.

use board_core::{Checkers, Game, Notation, Outcome, Reason, Side, Ugolki};

fn assert_row<P: Notation>(fen: &str, play: &str, expect: &str, why: &str) {
    let game = P::new_game(Some(fen).filter(|&fen| fen != "start"), "");
    let words: Vec<&str> = play.split(' ').filter(|&word| word != "-").collect();
    let Some((last, earlier)) = words.split_last() else {
        return match game {
            Ok(game) => assert_state(&game, expect, why),
            Err(_) => assert_eq!(expect, "error", "{why}"),
        };
    };
    let mut game = game.unwrap();
    for word in earlier {
        game.play_text(word).unwrap();
        assert_eq!(game.outcome(), None, "not one ply sooner: {why}");
    }
    let before = game.clone();
    if game.play_text(last).is_err() {
        return assert_eq!((expect, game), ("error", before), "{why}");
    }
    assert_state(&game, expect, why);
    game.undo();
    assert_eq!((game.position(), game.outcome()), (before.position(), None), "{why}");
}

fn assert_state<P: Notation>(game: &Game<P>, expect: &str, why: &str) {
    let (kind, expected) = expect.split_once(": ").expect(why);
    let moves_from = |origin: &str| {
        let mut moves: Vec<_> =
            game.position().legal_moves().iter().map(|mv| format!("{mv}")).collect();
        moves.retain(|mv| mv.starts_with(origin));
        moves.sort();
        moves.join(" ")
    };
    let found = match kind {
        "fen" => game.position().to_string(),
        "moves" => moves_from(""),
        "outcome" => game.outcome().map_or("none".into(), |outcome| outcome.to_string()),
        "winner" => {
            let winner = game.outcome().expect(why).winner();
            winner.map_or("none".into(), |side| side.to_string().to_lowercase())
        }
        _ => moves_from(kind.strip_prefix("moves from ").unwrap()),
    };
    assert_eq!(found, expected, "{why}");
}

#[test]
fn every_row_holds() {
    let rows: Vec<_> = include_str!("cases.tsv").lines().skip(1).collect();
    assert_eq!(rows.len(), 30);
    for row in rows {
        match *row.split('\t').collect::<Vec<_>>() {
            ["checkers", fen, play, expect, why] => assert_row::<Checkers>(fen, play, expect, why),
            ["ugolki", fen, play, expect, why] => assert_row::<Ugolki>(fen, play, expect, why),
            _ => panic!("{row} is no case"),
        }
    }
}

#[test]
fn under_equalize_black_has_one_move_to_draw() {
    let fen = "W:We6,g6,h6,f7,g7,h7,f8,g8,h8:Ba1,b1,c1,a2,b2,c2,a3,b3,d3";
    let outcome = |line| {
        let mut game = Ugolki::new_game(Some(fen), "equalize").unwrap();
        game.play_all(line).unwrap();
        game.outcome()
    };
    assert_eq!(outcome("e6-f6"), None);
    assert_eq!(outcome("e6-f6 d3-c3"), Some(Outcome::draw(Reason::GoalFilled)));
    assert_eq!(outcome("e6-f6 d3-d2"), Some(Outcome::win(Side::White, Reason::GoalFilled)));
}

#[test]
fn deadlines_fall_after_blacks_move() {
    for (rules, reason) in [("leave-by=2", Reason::StayedHome), ("limit=2", Reason::MoveLimit)] {
        let mut game = Ugolki::new_game(None, rules).unwrap();
        game.play_all("c3-c4 f6-f5 c4-c5").unwrap();
        assert_eq!(game.outcome(), None);
        game.play_text("f5-f4").unwrap();
        assert_eq!(game.outcome(), Some(Outcome::draw(reason)));
    }
}

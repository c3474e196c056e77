//! A game keeps the rules that it was played under.

use board_core::{Notation, Outcome, Reason, Side, Ugolki};
use board_pdn::{AnyRecord, Record};

use crate::common::only;

fn read(text: &str) -> Record<Ugolki> {
    let AnyRecord::Ugolki(record) = only(text).record().clone() else { panic!("{text}") };
    record
}

/// The file is as f605ef0 wrote it under `tournament`, which then allowed copying.
#[test]
fn an_earlier_tournament_game_may_be_copied_past_move_ten() {
    let record = read(include_str!("../golden/copied.pdn"));
    assert_eq!(record.start().rules().to_string(), "equalize,leave-by=40,limit=80");
    assert_eq!((record.moves().count(), record.result()), (24, None));
}

#[test]
fn a_copy_and_a_blockade_keep_their_results() {
    let at_the_door = Some("W:Wa1,b1,a2,f7:Bg6,h7,g8,h8");
    for (fen, rules, line, reason) in [
        (None, "tournament,no-copying=1", "c3-c4 f6-f5", Reason::Copied),
        (at_the_door, "home=2x2,blockade", "f7-g7", Reason::GoalFilled),
    ] {
        let mut game = Ugolki::new_game(fen, rules).unwrap();
        game.play_all(line).unwrap();
        let text = Record::new(&game).to_string();
        assert!(text.contains("[Result \"1-0\"]") && !text.contains("tournament"), "{text}");
        let record = read(&text);
        assert_eq!(record.start(), game.start());
        assert_eq!(record.result(), Some(Outcome::win(Side::White, reason)));
    }
}

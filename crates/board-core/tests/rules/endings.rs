//! `no-copying` and `blockade`, and their place among Ugolki's endings.

use board_core::{
    Notation, Outcome, Reason,
    Side::{self, Black, White},
    Ugolki,
};

use crate::naive;

const COPIED: Option<Outcome> = Some(Outcome::win(White, Reason::Copied));

const fn filled_by(side: Side) -> Option<Outcome> {
    Some(Outcome::win(side, Reason::GoalFilled))
}

/// A line is refused if the game ends before its last move.
#[track_caller]
fn outcome(fen: Option<&str>, rules: &str, line: &str) -> Option<Outcome> {
    let mut game = Ugolki::new_game(fen, rules).unwrap();
    game.play_all(line).unwrap();
    naive::ugolki::assert_agree(game.position());
    game.outcome()
}

#[test]
fn copying_is_judged_after_one_move_of_blacks_alone() {
    let after = |line| outcome(None, "no-copying=2", line);
    assert_eq!(after("c3-c4 f6-f5"), None);
    assert_eq!(after("c3-c4 f6-f5 c4-c5 f5-f4"), COPIED);
    assert_eq!(after("c3-c4 f6-f5 c4-c5 f5-e5"), None);
    assert_eq!(after("c3-c4 f6-f5 c4-c5 f5-e5 c5-d5 e5-e4"), None);
    assert_eq!(COPIED.unwrap().to_string(), "White wins: Black copied White's moves");
}

#[test]
fn a_copy_is_the_board_turned_half_round_however_it_came_about() {
    assert_eq!(outcome(None, "no-copying=2", "c3-c4 h6-h5 a3-a4 f6-f5"), COPIED);
    // The image in the a8-h1 diagonal.
    assert_eq!(outcome(None, "no-copying=1", "c3-c4 f6-e6"), None);
}

#[test]
fn a_copier_loses_a_tournament_game_at_move_ten() {
    let line = "c3-c4 f6-f5 c4-c3 f5-f6 ".repeat(5);
    assert_eq!(outcome(None, "tournament", &line), COPIED);
    assert_eq!(outcome(None, "equalize,leave-by=40,limit=80", &line), None);
}

#[test]
fn a_set_up_is_judged_by_its_move_number_and_turn() {
    let men = "Wa1,b1,c1,a2,b2,c2,a3,b3,c4:Bf5,g6,h6,f7,g7,h7,f8,g8,h8";
    let at = |side, number| outcome(Some(&format!("{side}:{men}:F{number}")), "no-copying=10", "");
    assert_eq!([at('B', 10), at('W', 11), at('B', 11), at('W', 12)], [None, COPIED, None, None]);
}

#[test]
fn copying_is_judged_after_a_filled_goal_and_before_the_deadlines() {
    let last_steps = Some("W:We6,g6,h6,f7,g7,h7,f8,g8,h8:Ba1,b1,c1,a2,b2,c2,a3,b3,d3");
    let both_filled = Some(Outcome::draw(Reason::GoalFilled));
    assert_eq!(outcome(last_steps, "equalize,no-copying=1", "e6-f6 d3-c3"), both_filled);
    assert_eq!(outcome(None, "no-copying=1,leave-by=1,limit=1", "c3-c4 f6-f5"), COPIED);
}

#[test]
fn a_blockade_needs_a_full_goal_and_one_man_who_has_arrived() {
    assert_eq!(outcome(None, "blockade", ""), None);
    let at_the_door = Some("W:Wa1,b1,c1,a2,b2,c2,a3,b3,e6:Bh5,g6,h6,f7,g7,h7,f8,g8,h8");
    assert_eq!(outcome(at_the_door, "blockade", "e6-f6"), filled_by(White));
    assert_eq!(outcome(at_the_door, "", "e6-f6"), None);
    let two_holes = Some("W:Wa1,b1,c1,a2,b2,c2,a3,b3,e6:Bh5,g6,h4,f7,g7,h7,f8,g8,h8");
    assert_eq!(outcome(two_holes, "blockade", "e6-f6"), None);
}

#[test]
fn a_man_who_goes_back_home_can_fill_the_opponents_goal() {
    let black_to_move = "B:Wd3,d4,e4,h6,f7,g7,h7,f8,g8:Be6,g6,h8,a1,b1,c1,a2,b2,c2";
    let white_to_move = "W:Wd3,b3,a1,h8,g8,f8,h7,g7,f7:Be6,e5,d5,a3,c2,b2,a2,c1,b1";
    for rules in ["blockade", "blockade,equalize"] {
        assert_eq!(outcome(Some(black_to_move), rules, "e6-f6"), filled_by(White));
        assert_eq!(outcome(Some(white_to_move), rules, "d3-c3"), filled_by(Black));
    }
}

#[test]
fn blacks_extra_move_may_lift_a_blockade() {
    let fen = Some("W:We6,g6,h6,f7,g7,h7,d4,g8,h8:Bf8,a1,b1,c1,a2,b2,c2,a3,e3");
    let after = |line| outcome(fen, "blockade,equalize", line);
    assert_eq!(after("e6-f6"), None);
    assert_eq!(after("e6-f6 e3-d3"), filled_by(White));
    assert_eq!(after("e6-f6 f8-e8"), None);
    assert_eq!(after("e6-f6 f8-e8 d4-d5"), None);
}

#[test]
fn two_blockades_draw_under_equalize_before_leave_by_is_judged() {
    let fen = Some("W:We6,g6,h6,f7,g7,h7,f8,g8,a1:Bh8,b1,c1,a2,b2,c2,a3,b3,d3");
    let after = |line| outcome(fen, "blockade,equalize,leave-by=1", line);
    assert_eq!(after("e6-f6 d3-c3"), Some(Outcome::draw(Reason::GoalFilled)));
    assert_eq!(after("e6-f6 d3-d4"), filled_by(White));
}

//! Goals, warnings and the closing note.

use board_play::{
    Language, Words,
    board_core::{Checkers, Notation, Side, Ugolki},
    teaching::{self, Goal},
};

use crate::session;

#[test]
fn goals_come_in_order_and_each_is_praised_once() {
    let after = |moves| {
        let session = session::<Ugolki>("", "", moves);
        (
            teaching::goal_just_reached(session.game()),
            teaching::next_goal(session.game(), Side::White),
        )
    };
    assert_eq!(after("c3-d3"), (Some(Goal::BringOut), Some(Goal::Chain)));
    assert_eq!(after("c3-d3 f6-f5 c1-d1"), (None, Some(Goal::Chain)));
    assert_eq!(after("c3-d3 f6-f5 a3-e3"), (Some(Goal::Chain), Some(Goal::Arrive)));

    let crowned = session::<Checkers>("B:W26,12:B22", "", "22x31");
    assert_eq!(teaching::goal_just_reached(crowned.game()), Some(Goal::Crown));
    assert_eq!(teaching::next_goal(crowned.game(), Side::Black), None);
}

#[test]
fn goals_fit_a_position_that_was_set_up() {
    let kings = |moves| session::<Checkers>("B:WK29,K32:BK1,K4", "", moves);
    assert_eq!(teaching::next_goal(kings("").game(), Side::Black), Some(Goal::Capture));
    assert_eq!(teaching::goal_just_reached(kings("1-5").game()), None);

    let late = "W:Wf8,g8,h8,f7,g7,h7,h6,g5,d4:Ba1,b1,c1,a2,b2,c2,a3,d3,e3";
    let eighth = session::<Ugolki>(late, "", "g5-g6");
    assert_eq!(teaching::goal_just_reached(eighth.game()), None);
    assert_eq!(teaching::next_goal(eighth.game(), Side::White), Some(Goal::Chain));
}

#[test]
fn only_a_needless_loss_is_a_gift() {
    let gift = |fen: &str, moves: &str, mv: &str| {
        let position = *session::<Checkers>(fen, "", moves).position();
        teaching::gift(&position, position.parse_move(mv).unwrap()).map(|gift| gift.pieces)
    };
    assert_eq!(gift("", "11-15 23-19", "12-16"), Some(1));
    assert_eq!(gift("B:W23:B14,6,1", "", "14-18"), Some(1));
    assert_eq!(gift("B:W23:B14,9,4", "", "14-18"), Some(2));
    // An exchange, and a loss that no move avoids.
    assert_eq!(gift("", "11-15", "22-18"), None);
    assert_eq!(gift("B:W22,23:B14", "", "14-18"), None);

    let start = Ugolki::START;
    assert_eq!(teaching::gift(&start, start.parse_move("c3-d3").unwrap()), None);
}

#[test]
fn the_closing_note_has_the_best_jump_and_the_winners_last_man() {
    let moves = "c5-d5 d4-d3 d5-d6 d3-d2 d6-e6 d2-c2 e6-g6 c2-c1 g6-g7";
    let session = session::<Ugolki>("W:Wh8,g8,h7,c5:Ba1,b1,f6,d4", "home=2x2", moves);
    let note = teaching::closing_note(session.game());
    assert_eq!(
        Words::new(Language::English).phrase(&note),
        "Best jump: White's e6-g6 at move 4. Last to arrive: White's man from c5, on g7 after 5 moves."
    );

    let note =
        teaching::closing_note(crate::session::<Checkers>("W:W22:B11,18", "", "22x8").game());
    assert_eq!(
        Words::new(Language::Russian).phrase(&note),
        "Лучший прыжок: 22x15x8 у белых, ход 1, 2 прыжка подряд."
    );
}

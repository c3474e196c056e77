//! The bitboards against the naive generators.

use std::collections::HashSet;

use board_core::{
    Board, Outcome, Position, Reason,
    Side::{Black, White},
    Ugolki,
};
use proptest::{prelude::*, strategy::ValueTree, test_runner::TestRunner};

use crate::{
    naive,
    strategies::{checkers, seeded, ugolki},
};

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn checkers_moves_results_and_outcomes_agree(position in checkers()) {
        naive::checkers::assert_agree(&position);
        naive::checkers::assert_agree(&position.turned());
    }
}

#[test]
fn ugolki_moves_results_and_outcomes_agree_and_every_rule_comes_up() {
    let (mut runner, positions) = (TestRunner::new(seeded(0)), ugolki());
    let (mut outcomes, mut barred) = (HashSet::new(), 0);
    for _ in 0..4000 {
        let position = positions.new_tree(&mut runner).unwrap().current();
        barred += u32::from(naive::ugolki::assert_agree(&position));
        outcomes.extend(position.outcome());
    }
    assert!(barred > 10, "must-leave barred a move in only {barred} positions");
    for reason in [Reason::GoalFilled, Reason::StayedHome, Reason::MoveLimit] {
        let all = [Outcome::win(White, reason), Outcome::win(Black, reason), Outcome::draw(reason)];
        assert!(all.iter().all(|outcome| outcomes.contains(outcome)), "{reason:?}");
    }
    assert!(outcomes.contains(&Outcome::win(White, Reason::Copied)));
}

#[test]
fn moves_that_make_and_break_a_blockade_agree() {
    let is_blockaded = |position: &Ugolki, side| {
        position.has_filled(side) && position.arrived(side) != position.men(side)
    };
    let (mut runner, positions) = (TestRunner::new(seeded(0)), ugolki());
    let mut changes = HashSet::new();
    for _ in 0..4000 {
        let before = positions.new_tree(&mut runner).unwrap().current();
        for after in before.legal_moves().into_iter().map(|mv| before.play_unchecked(mv)) {
            for side in [White, Black] {
                if is_blockaded(&before, side) != is_blockaded(&after, side) {
                    naive::ugolki::assert_agree(&after);
                    changes.insert((before.side_to_move(), side, is_blockaded(&after, side)));
                }
            }
        }
    }
    // Either side fills either goal, and only Black's extra move can empty one.
    let fills = [White, Black].map(|mover| [White, Black].map(|side| (mover, side, true)));
    assert_eq!(changes, fills.into_iter().flatten().chain([(Black, White, false)]).collect());
}

#[test]
fn a_side_that_is_walled_in_loses() {
    let fen = "W:Wa1,b1,c1,d1,e1,f1,g1,h1,a2,b2,c2,d2,e2,f2,g2,h2:\
               Ba3,b3,c3,d3,e3,f3,g3,h3,a4,b4,c4,d4,e4,f4,g4,h4:F9";
    for rules in ["", "diagonal", "must-leave", "limit=8"] {
        let position: Ugolki = format!("{fen};home=4x4,{rules}").parse().unwrap();
        naive::ugolki::assert_agree(&position);
        assert_eq!(position.outcome(), Some(Outcome::win(Black, Reason::NoMoves)));
    }
}

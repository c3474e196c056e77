//! How the engine plays Ugolki, under each rule option.

use crate::common::{depth, engine, play_out, wander};
use search::{
    Evaluator, Level, Limits, Score, UgolkiEvaluator,
    board_core::{Game, Guide, Notation, Outcome, Reason, Side, Ugolki, ugolki::Move},
};

fn game(fen: &str, rules: &str) -> Game<Ugolki> {
    Ugolki::new_game(Some(fen), rules).unwrap()
}

fn best(game: &Game<Ugolki>) -> (String, Score) {
    let report = engine().search(game, &depth(6));
    (report.best().unwrap().to_string(), report.score())
}

#[test]
fn equalize_turns_a_win_by_one_ply_into_a_draw() {
    let fen = "W:We6,g6,h6,f7,g7,h7,f8,g8,h8:Ba1,b1,c1,a2,b2,c2,a3,b3,d3";
    assert_eq!(best(&game(fen, "")), ("e6-f6".into(), Score::Win { plies: 1 }));
    let mut game = game(fen, "equalize");
    assert_eq!(best(&game), ("e6-f6".into(), Score::Draw));
    game.play_text("e6-f6").unwrap();
    assert_eq!(best(&game), ("d3-c3".into(), Score::Draw));
}

#[test]
fn the_last_man_leaves_home_before_the_deadline() {
    let fen = "W:Wa1,e5,f5,g5,h5,e6,e7,e8,d8:Bd4,e4,f4,g4,h4,e3,e2,e1,f1:F37";
    let mut game = game(fen, "tournament");
    play_out(&mut game, [Limits::nodes(3_000); 2], 8);
    assert_eq!(game.outcome(), None);
    assert!(game.position().at_home(Side::White).is_empty());
}

#[test]
fn at_the_limit_an_arrival_counts_for_more_than_a_long_jump() {
    let fen = "B:Wf6,d5,e4,a5,a6,a7,a8,b8,c8:Bc3,a4,e5,h1,h2,h3,h4,g1,g2:F9";
    assert_eq!(best(&game(fen, "limit=9")), ("a4-a3".into(), Score::Win { plies: 1 }));
}

#[test]
fn every_home_and_level_ends_with_a_filled_goal() {
    let lists = [
        "",
        "must-leave",
        "diagonal",
        "home=3x4",
        "home=4x4",
        "home=triangle,diagonal",
        "home=4x3",
        "home=2x2",
        "home=4x4,diagonal",
    ];
    for (rules, seed) in lists.into_iter().zip(0..) {
        for levels in
            [[Level::Easy, Level::Beginner], [Level::Normal, Level::Max], [Level::Max, Level::Easy]]
        {
            let mut game = wander(Ugolki::new_game(None, rules).unwrap(), 2, seed);
            play_out(&mut game, levels.map(|it| Limits::nodes(1_500).with_level(it, seed)), 240);
            let reason = game.outcome().map(Outcome::reason);
            assert_eq!(reason, Some(Reason::GoalFilled), "{levels:?} {:#}", game.position());
        }
    }
}

#[test]
fn where_the_homes_touch_a_man_at_home_does_not_hide_a_lead_in_the_race() {
    let white = "e6,e7,e8,f6,f7,f8,g7,g8,h8,f4,g4,h4,d7,d6,c8,h3";
    let black = "e5,a1,a2,a3,b1,b2,b3,c1,c2,c3,d1,d2,e3,e2,c5,b5";
    let game = game(&format!("W:W{white}:B{black}"), "home=4x4,diagonal");
    assert!(UgolkiEvaluator::default().evaluate(game.position()) < -100);
}

#[test]
fn a_side_that_is_far_behind_goes_on_racing() {
    for seed in 0..10 {
        let mut game = game("W:Wg1,e2,h2,d3,f3,f6,b8,d8,g8:Ba1,c1,d1,a2,b3,e3,b4,c4,c5", "");
        play_out(&mut game, [Limits::level(Level::Easy, seed); 2], 100);
        assert_eq!(game.outcome().map(Outcome::reason), Some(Reason::GoalFilled), "{seed}");
    }
}

#[test]
fn it_lets_out_a_man_that_it_has_walled_in() {
    let mut game = game("W:Wf6,g6,h6,f7,g7,h7,f8,g8,e8:Bh8,a1,b1,c1,a2,b2,c2,a3,b3", "");
    play_out(&mut game, [Limits::nodes(3_000); 2], 60);
    assert_eq!(game.outcome().map(Outcome::reason), Some(Reason::GoalFilled));
}

struct Advises(&'static str);

impl Guide<Ugolki> for Advises {
    fn advise(&mut self, _: &Ugolki, _: u64, _: &mut dyn FnMut() -> bool) -> Option<Move> {
        self.0.parse().ok()
    }
}

#[test]
fn a_guide_chooses_the_move_unless_that_costs_a_result() {
    let level = "W:We6,g6,h6,f7,g7,h7,f8,g8,h8:Ba1,b1,c1,a2,b2,c2,a3,b3,d3";
    let ahead = "W:We6,g6,h6,f7,g7,h7,f8,g8,h8:Ba1,b1,c1,a2,b2,c2,a3,b3,h1";
    let far_from_the_end = "W:Wa1,g6,h6,f7,g7,h7,f8,g8,h8:Ba8,b8,a7,b7,a6,h1,g1,h2,g2";
    let guided = |fen, advice| {
        let mut engine = engine();
        engine.set_guide(Some(Box::new(Advises(advice))));
        engine.search(&game(fen, ""), &depth(4)).best().unwrap().to_string()
    };
    assert_eq!(guided(far_from_the_end, "g6-g5"), "g6-g5");
    assert_eq!(guided(ahead, "e6-e5"), "e6-f6");
    assert_eq!(guided(level, "e6-e5"), "e6-f6");
    assert_eq!(guided(level, "a1-h8"), "e6-f6");
}

#[test]
fn it_does_not_stay_at_home_to_deny_a_win() {
    let fen = "B:We6,g6,h6,f7,g7,h7,f8,g8,h8:Bf6,b1,c1,a2,b2,c2,a5,b5,h1";
    let mut game = game(fen, "");
    play_out(&mut game, [Limits::nodes(5_000); 2], 6);
    assert_eq!(game.outcome(), Some(Outcome::win(Side::White, Reason::GoalFilled)));
}

#[test]
fn against_a_man_that_stays_at_home_it_fills_the_rest() {
    let cases = [
        ("W:Wa1,b1,c1,a2,b2,c2,a3,b3,c3:Bh8,a8,a7,a6,b8,h1,g1,f1,h2", ["h2-h3", "h3-h2"]),
        ("W:Wf4,f5,d6,e6,e7,g7,h7,g8,h8:Bf6,a1,b1,c1,a2,b2,c2,a3,b3", ["b3-c3", "c3-b3"]),
        ("W:Wf4,f5,d6,e6,e7,g7,h7,g8,h8:Bf6,a1,b1,c1,a2,d1,d2,a4,b4", ["b4-c4", "c4-b4"]),
    ];
    for ((fen, idle_moves), nodes) in cases.into_iter().flat_map(|it| [(it, 2_000), (it, 5_000)]) {
        let (mut game, mut engine) = (game(fen, ""), engine());
        for turn in 0..70 {
            game.play(engine.search(&game, &Limits::nodes(nodes)).best().unwrap()).unwrap();
            game.play_text(idle_moves[turn % 2]).unwrap();
        }
        let last_turns = game.positions().iter().rev().take(30);
        let arrived: Vec<usize> = last_turns.map(|it| it.arrived(Side::White).len()).collect();
        assert!(arrived.contains(&8) && arrived.iter().all(|&men| men >= 7), "{fen}: {arrived:?}");
    }
}

#[test]
fn no_level_loses_by_copying() {
    let mut game = Ugolki::new_game(None, "no-copying=1").unwrap();
    game.play_text("b3-d3").unwrap();
    for (&level, seed) in Level::ALL.iter().cycle().zip(0..60) {
        let mv =
            engine().search(&game, &Limits::nodes(500).with_level(level, seed)).best().unwrap();
        assert_ne!(mv.to_string(), "g6-e6");
    }
}

#[test]
fn equalize_favours_black_and_a_mirrored_home_is_judged_alike() {
    let value = |position: &Ugolki| UgolkiEvaluator::default().evaluate(position);
    let start = |rules| *Ugolki::new_game(None, rules).unwrap().position();
    assert!((25..=100).contains(&(value(&start("")) - value(&start("equalize")))));
    let oblong = *wander(Ugolki::new_game(None, "home=3x4").unwrap(), 9, 1).position();
    assert_eq!(value(&oblong), value(&oblong.mirrored()));
}

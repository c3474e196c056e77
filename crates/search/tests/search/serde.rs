//! The stored forms of reports, scores, levels and limits.

use std::time::Duration;

use crate::common::{depth, engine};
use search::{
    Clock, Level, Limits, Line, Report, Score,
    board_core::{Checkers, Notation, checkers::Move},
};
use serde_json::{Value, from_value, json, to_value};

#[test]
fn scores_and_levels_keep_their_forms() {
    let scores =
        [Score::Estimate(-25), Score::Win { plies: 3 }, Score::Loss { plies: 2 }, Score::Draw];
    let stored = json!([{"estimate": -25}, {"win": {"plies": 3}}, {"loss": {"plies": 2}}, "draw"]);
    assert_eq!(to_value(scores).unwrap(), stored);
    assert_eq!(from_value::<[Score; 4]>(stored).unwrap(), scores);
    for &level in Level::ALL {
        assert_eq!(to_value(level).unwrap(), level.to_string());
        assert_eq!(from_value::<Level>(level.to_string().into()).unwrap(), level);
    }
}

#[test]
fn a_report_comes_back_equal() {
    let game = Checkers::new_game(Some("W:W22:B11,18"), "").unwrap();
    let report = engine().search(&game, &depth(3));
    let stored = to_value(&report).unwrap();
    assert_eq!(stored["lines"][0]["score"], json!({"win": {"plies": 1}}));
    assert_eq!(from_value::<Report<Move>>(stored).unwrap(), report);
    assert!(from_value::<Line<Move>>(json!({"score": "draw", "moves": []})).is_err());
}

#[test]
fn limits_come_back_equal_and_may_leave_fields_out() {
    let clock = Clock::new(Duration::MAX).with_increment(Duration::from_nanos(1));
    let limits = depth(9).with_clock(clock).with_level(Level::Beginner, u64::MAX);
    assert_eq!(from_value::<Limits>(to_value(limits).unwrap()).unwrap(), limits);
    assert_eq!(from_value::<Limits>(json!({"nodes": 500})).unwrap(), Limits::nodes(500));
}

#[test]
fn bad_limits_are_refused_with_their_cause() {
    let cases = [
        (json!({"depth": 0}), "from 1 to 120"),
        (json!({"depth": 121}), "from 1 to 120"),
        (json!({"lines": 0}), "nonzero"),
        (json!({"node": 500}), "unknown field `node`"),
        (json!({"level": "expert"}), "beginner"),
    ];
    for (stored, cause) in cases {
        let refusal = from_value::<Limits>(stored).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn released_values_read_whole() {
    let golden: Value = serde_json::from_str(include_str!("golden/values.json")).unwrap();
    let clock = Clock::new(Duration::from_secs(300)).with_increment(Duration::from_secs(3));
    let limits = depth(9)
        .with_nodes(500)
        .with_move_time(Duration::from_millis(1500))
        .with_clock(clock.with_moves_to_go(20))
        .with_lines(3.try_into().unwrap())
        .with_level(Level::Beginner, 7)
        .with_only_move_at_once(true);
    assert_eq!(from_value::<Limits>(golden["limits"].clone()).unwrap(), limits);

    let report: Report<Move> = from_value(golden["report"].clone()).unwrap();
    assert_eq!((report.score(), report.depth(), report.nodes()), (Score::Estimate(12), 3, 40));
    let lines: Vec<_> = report.lines().iter().map(|it| (it.score(), it.moves().len())).collect();
    assert_eq!(lines, [(Score::Estimate(12), 3), (Score::Loss { plies: 8 }, 1)]);
    assert_eq!(report.best().unwrap().to_string(), "11-15");
}

#[test]
fn a_level_that_was_stored_by_its_index_keeps_its_meaning() {
    use serde::{Deserialize, de::value};

    let read = |index| Level::deserialize(value::U32Deserializer::<value::Error>::new(index));
    let levels = [Level::Easy, Level::Normal, Level::Hard, Level::Max, Level::Beginner];
    assert_eq!([0, 1, 2, 3, 4].map(read), levels.map(Ok));
}

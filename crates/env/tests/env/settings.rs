//! Opponents, shaped rewards and starts.

use std::{collections::HashSet, num::NonZeroU16};

use board_env::{
    Learnable, Opponent, Settings,
    board_core::{
        Checkers, Notation, Position, Side, Ugolki,
        ugolki::{Home, Rules},
    },
    search::Level,
};

use crate::{positions, settings, started, step_at_random};

/// The wins and the losses of random actions.
fn results<P: Learnable>(settings: Settings<P>, games: usize, steps: usize) -> [usize; 2] {
    let (mut env, mut storage) = started(settings, games);
    let mut rewards = Vec::new();
    for _ in 0..steps {
        step_at_random(&mut env, &mut storage);
        rewards.extend_from_slice(&storage.rewards);
    }
    [1.0, -1.0].map(|result| rewards.iter().filter(|&&reward| reward == result).count())
}

#[test]
fn the_engine_beats_random_actions() {
    for level in [Level::Normal, Level::Max] {
        let against = settings::<Checkers>(None, "").with_opponent(Opponent::engine(level, 500));
        let [wins, losses] = results(against, 4, 60);
        assert!(wins == 0 && losses >= 4, "{wins} wins and {losses} losses");
    }
}

#[test]
fn the_caller_keeps_its_side() {
    for side in [None, Some(Side::White), Some(Side::Black)] {
        let against = settings::<Checkers>(None, "").with_opponent(Opponent::random());
        let (mut env, mut storage) = started(against.with_side(side), 32);
        for _ in 0..60 {
            let movers: HashSet<_> = positions(&env).iter().map(Checkers::side_to_move).collect();
            assert_eq!(movers, side.map_or(Side::BOTH.into(), |side| [side].into()));
            step_at_random(&mut env, &mut storage);
        }
    }
}

#[test]
fn shaped_rewards_add_up_to_the_lead() {
    let against = settings::<Ugolki>(None, "").with_opponent(Opponent::random());
    let (mut env, mut storage) = started(against.with_side(Some(Side::White)).with_shaping(2.0), 1);
    let mut sum = 0.0;
    for _ in 0..30 {
        step_at_random(&mut env, &mut storage);
        sum += storage.rewards[0];
    }
    assert!(sum != 0.0 && (sum - 2.0 * positions(&env)[0].lead()).abs() < 1e-4);
}

#[test]
fn a_capture_pays_the_side_that_makes_it() {
    let capture = settings::<Checkers>(Some("W:W22:BK18,1"), "").with_shaping(12.0);
    let (mut env, mut storage) = started(capture, 1);
    step_at_random(&mut env, &mut storage);
    assert_eq!(storage.rewards, [1.5]);
}

#[test]
fn the_filled_goal_is_the_greatest_lead() {
    for &home in Home::ALL {
        let rules = Rules::BASIC.with_home(home);
        let [white, black] = Side::BOTH.map(|side| home.goal(side));
        let placed = |white| Ugolki::from_bitboards(white, black, Side::White, rules).unwrap();
        assert!(placed(white).lead().abs() < 1e-5);
        for from in white {
            for to in !(white | black) {
                assert!(placed(white ^ from.into() | to.into()).lead() < -1e-3, "{from}-{to}");
            }
        }
    }
}

#[test]
fn random_ugolki_has_winners_only_near_the_goal() {
    let tournament = settings::<Ugolki>(None, "limit=10");
    assert_eq!(results(tournament.clone(), 64, 19), [0, 0]);
    assert!(results(tournament.with_near_goal(NonZeroU16::new(1)), 64, 19)[0] > 0);
}

#[test]
fn a_start_near_the_goal_is_unfinished_and_within_reach() {
    let near = settings::<Ugolki>(None, "tournament").with_near_goal(NonZeroU16::new(2));
    let starts = positions(&started(near, 100).0);
    for start in &starts {
        assert_eq!((start.outcome(), start.rules()), (None, Rules::TOURNAMENT));
        assert!(Side::BOTH.iter().all(|&side| start.arrived(side).len() >= 7));
    }
    assert!(starts.iter().collect::<HashSet<_>>().len() > 90);
}

#[test]
fn each_start_is_drawn() {
    let other = Checkers::new_game(Some("W:W22:B1"), "").unwrap();
    let both = settings(None, "").with_more_starts([other.clone()]);
    let drawn: HashSet<_> = positions(&started(both, 32).0).into_iter().collect();
    assert_eq!(drawn, [Checkers::START, *other.position()].into());
}

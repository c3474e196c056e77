//! What is refused changes nothing.

use std::num::NonZeroU16;

use board_env::{
    EnvError, Opponent, Settings, Stop, Storage,
    board_core::{Action, Checkers, Notation, Side},
    search::Level,
};

use crate::{positions, settings, started, step_at_random};

fn usual() -> Settings<Checkers> {
    settings(None, "")
}

#[test]
fn the_first_illegal_action_is_named() {
    let (mut env, mut storage) = started(usual().with_threads(2), 1200);
    let before = storage.clone();
    let mut actions = env.random_actions();
    actions[1100] = Action::new(1426);
    let refusal = env.step(&actions, storage.buffers()).unwrap_err();
    assert_eq!(refusal, EnvError::OutOfRange { game: 1100, action: 1426, last: 1425 });
    actions[600] = Action::new(0);
    let refusal = env.step(&actions, storage.buffers()).unwrap_err().to_string();
    assert!(refusal.starts_with("action 0 is illegal in game 600, at B:W21,"), "{refusal}");
    assert!(storage == before && positions(&env) == [Checkers::START; 1200]);
}

#[test]
fn lengths_and_order_are_checked() {
    let mut env = usual().build(2).unwrap();
    let mut storage = Storage::new(&env);
    let actions = env.random_actions();
    assert_eq!(env.step(&actions, storage.buffers()), Err(EnvError::NotReset));
    env.reset(storage.buffers()).unwrap();
    let refusal = env.step(&actions[1..], storage.buffers()).unwrap_err();
    assert_eq!(refusal.to_string(), "the length of actions must be 2, not 1");
    storage.masks.pop();
    let refusal = env.step(&actions, storage.buffers()).unwrap_err();
    assert_eq!(refusal.to_string(), "the length of masks must be 2852, not 2851");
}

#[test]
fn wrong_settings_are_named() {
    let refusal = |settings: Settings<Checkers>, games| settings.build(games).unwrap_err();
    assert_eq!(refusal(usual(), 0), EnvError::NoGames);
    assert_eq!(refusal(usual(), usize::MAX), EnvError::OutOfMemory(usize::MAX));
    assert_eq!(refusal(usual().with_threads(0), 1), EnvError::Threads(0));
    assert!(matches!(refusal(usual().with_shaping(f32::NAN), 1), EnvError::Shaping(_)));
    assert_eq!(refusal(usual().with_side(Some(Side::White)), 1), EnvError::SideWithoutOpponent);
    assert_eq!(
        refusal(usual().with_near_goal(NonZeroU16::new(1)), 1),
        EnvError::NoGoal("checkers")
    );
    assert!(matches!(refusal(settings(Some("B:W5:B"), ""), 1), EnvError::FinishedStart { .. }));
    let other_rules = Checkers::new_game(None, "repetitions=off");
    assert!(matches!(refusal(usual().with_more_starts(other_rules), 1), EnvError::MixedRules(..)));
}

#[test]
fn a_start_must_let_the_caller_move() {
    let mut env =
        settings::<Checkers>(Some("W:W22:B18"), "").with_random_plies(1).build(1).unwrap();
    assert_eq!(env.reset(Storage::new(&env).buffers()), Err(EnvError::NoStart));
}

#[test]
fn a_stopped_step_is_as_if_it_never_was() {
    let against = usual().with_opponent(Opponent::engine(Level::Easy, 2000));
    let (mut env, mut storage) = started(against.clone(), 4);
    let (mut twin, mut twin_storage) = started(against, 4);
    let stop = Stop::new();
    stop.stop();
    let actions = env.random_actions();
    assert_eq!(env.step_with(&actions, storage.buffers(), &stop), Err(EnvError::Stopped));
    assert_eq!(env.reset_with(storage.buffers(), &stop), Err(EnvError::Stopped));
    env.step(&actions, storage.buffers()).unwrap();
    step_at_random(&mut twin, &mut twin_storage);
    assert!(storage == twin_storage);
}

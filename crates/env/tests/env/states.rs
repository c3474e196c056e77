//! States, snapshots, and actions that a policy chooses.

use board_env::{
    Autoreset, EnvError, Learnable, Opponent, Settings, State, States, Stop, Storage,
    board_core::{Action, Checkers, Game, Notation, Rng, Ugolki},
    search::Level,
};

use crate::{positions, settings, started, step_at_random};

const KINGS: Option<&str> = Some("B:WK32,K28:BK1,K5:H50");

fn assert_follow_games<P: Learnable>(start: Game<P>) {
    let (mut games, mut rng) = (vec![start; 40], Rng::new(1));
    let (mut states, mut ended) = (States::of(&games), 0);
    for _ in 0..60 {
        let indices: Vec<usize> =
            (0..40).map(|index| if index < 30 { index } else { rng.below(40) }).collect();
        states = states.gather(&indices).unwrap();
        games = indices.iter().map(|&index| games[index].clone()).collect();
        let legal = states.legal_actions();
        let actions: Vec<_> =
            legal.iter().map(|legal| legal.get(rng.below(legal.len().min(3))).copied()).collect();
        for ((game, action), legal) in games.iter_mut().zip(&actions).zip(legal.iter()) {
            assert_eq!(legal.len(), game.outcome().map_or(game.position().count_moves(), |_| 0));
            match *action {
                Some(action) => game.play(game.position().move_for(action).unwrap()).unwrap(),
                None => ended += 1,
            }
        }
        states.apply(&actions).unwrap();
        assert!(states.iter().copied().eq(games.iter().map(State::of)));
        assert!(states.iter().copied().eq(states.games().map(|game| State::of(&game))));
    }
    assert!(ended > 0);
}

#[test]
fn states_keep_their_history_through_copies() {
    for rules in ["", "repetitions=2", "repetitions=off", "quiet-plies=off"] {
        assert_follow_games(Checkers::new_game(KINGS, rules).unwrap());
    }
    assert_follow_games(Ugolki::new_game(None, "limit=20").unwrap());
}

#[test]
fn a_refused_call_changes_no_state() {
    let mut states = States::of(&vec![Game::new(Checkers::START); 2]);
    let legal = states.legal_actions().iter().flatten().next().copied();
    let refusal = states.apply(&[legal, Some(Action::new(0))]);
    assert!(matches!(refusal, Err(EnvError::Illegal { game: 1, .. })));
    let other = States::of(&vec![Checkers::new_game(KINGS, "").unwrap(); 2]);
    assert_eq!(states.scatter(&[0, 2], &other), Err(EnvError::NoSuchGame { index: 2, games: 2 }));
    assert!(states.iter().all(|state| *state.position() == Checkers::START));
}

#[test]
fn a_snapshot_goes_on_as_its_environment_does() {
    let kings = || settings::<Checkers>(KINGS, "").with_random_plies(2);
    let all: [Settings<Checkers>; 4] = [
        kings(),
        kings().with_autoreset(Autoreset::NextStep).with_max_plies(9.try_into().ok()),
        kings().with_opponent(Opponent::random()),
        kings().with_opponent(Opponent::engine(Level::Easy, 50)),
    ];
    for settings in all {
        let (mut env, mut storage) = started(settings.clone().with_seed(4), 12);
        (0..19).for_each(|_| step_at_random(&mut env, &mut storage));
        let mut copy = settings.build(12).unwrap();
        copy.restore(&env.snapshot()).unwrap();
        let mut copied = Storage::new(&copy);
        for _ in 0..40 {
            step_at_random(&mut env, &mut storage);
            step_at_random(&mut copy, &mut copied);
            assert!(storage == copied);
        }
    }
}

#[test]
fn actions_are_drawn_by_the_softmax_of_the_legal_logits() {
    let (mut env, _) = started(settings::<Checkers>(None, ""), 6000);
    let legal = env.legal_actions().iter().next().unwrap().to_vec();
    let logits = [2_f32.ln() * 2.0, 0.0, -1e30, f32::NEG_INFINITY, -1e30, -1e30, -1e30];
    let logit = |_, action| logits[legal.iter().position(|&it| it == action).unwrap()];
    for (temperature, share) in [(0.0, 1.0), (1.0, 0.8), (2.0, 2.0 / 3.0)] {
        let chosen = env.choose(logit, temperature).unwrap();
        let count = |place: usize| chosen.iter().filter(|&&it| it == legal[place]).count();
        assert_eq!(count(0) + count(1), 6000);
        assert!((count(0) as f64 / 6000.0 - share).abs() < 0.02, "{temperature}");
    }
    assert_eq!(env.choose(logit, -1.0), Err(EnvError::Temperature(-1.0)));
    assert_eq!(
        env.choose(|game, _| if game < 200 { 0.0 } else { f32::NAN }, 1.0),
        Err(EnvError::Logits(200))
    );
}

#[test]
fn a_forfeited_game_waits_for_its_own_reset() {
    let settings =
        settings::<Checkers>(None, "").with_autoreset(Autoreset::Disabled).with_forfeits(true);
    let (mut env, mut storage) = started(settings, 2);
    let actions = [env.random_actions()[0], Action::new(0)];
    env.step(&actions, storage.buffers()).unwrap();
    assert_eq!((&*storage.rewards, &*storage.terminated), (&[0.0, -1.0][..], &[false, true][..]));
    let actions = env.random_actions();
    assert_eq!(env.step(&actions, storage.buffers()), Err(EnvError::Ended(1)));

    let before = positions(&env);
    env.reset_only(&[false, true], storage.buffers(), &Stop::new()).unwrap();
    assert_eq!(positions(&env), [before[0], Checkers::START]);
    assert_eq!(storage.masks.iter().filter(|&&it| it == 1).count(), 14);
    step_at_random(&mut env, &mut storage);
}

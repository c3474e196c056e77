//! What a step writes.

use std::{collections::HashSet, num::NonZeroU32};

use board_env::{
    Autoreset, Learnable, Opponent, Settings, State,
    board_core::{Board, Checkers, Game, Notation, Piece, Position, Reason, Side, Square, Ugolki},
    search::Level,
};

use crate::{positions, settings, started, step_at_random};

fn plane(holds: impl Fn(Square) -> bool) -> Vec<u8> {
    Square::all().map(|square| holds(square).into()).collect()
}

fn view<P: Board>(position: &P) -> P {
    if position.side_to_move() == P::FIRST_TO_MOVE { *position } else { position.turned() }
}

fn checkers_planes(game: &Game<Checkers>) -> Vec<u8> {
    let view = view(game.position());
    let pieces = [Side::Black, Side::White].map(|side| [Piece::man(side), Piece::king(side)]);
    let board = pieces.as_flattened().iter().map(|&it| plane(|at| view.piece_at(at) == Some(it)));
    let rules = game.draw_rules();
    let quiet = rules.quiet_plies().map_or(0, |_| game.quiet_plies());
    let repetitions = rules.repetitions().map_or(0, |_| game.occurrences() as u32 - 1);
    let second = game.position().side_to_move() == Side::White;
    let counters = [second.into(), quiet % 256, quiet / 256, repetitions];
    board.chain(counters.map(|count| vec![count as u8; 64])).flatten().collect()
}

fn ugolki_planes(game: &Game<Ugolki>) -> Vec<u8> {
    let view = view(game.position());
    let sets = Side::BOTH.map(|side| [view.men(side), view.rules().home().goal(side)]);
    let board = sets.as_flattened().iter().map(|set| plane(|square| set.contains(square)));
    let deadlines = [view.rules().leave_by(), view.rules().limit(), view.rules().no_copying()];
    let last = deadlines.into_iter().flatten().max().unwrap_or(0);
    let number = view.move_number().unwrap_or(0).min(last + 1);
    let second = game.position().side_to_move() == Side::Black;
    let counters = [second.into(), number % 256, number / 256];
    board.chain(counters.map(|count| vec![count as u8; 64])).flatten().collect()
}

fn mask<P: Board>(game: &Game<P>) -> Vec<u8> {
    let is_turned = game.position().side_to_move() != P::FIRST_TO_MOVE;
    let mut mask = vec![0; P::ACTIONS];
    for mv in game.position().legal_moves() {
        mask[P::action(if is_turned { P::turned_move(mv) } else { mv }).index()] = 1;
    }
    mask
}

/// Plays beside a `Game` for each, and returns the reasons for which games ended.
fn follow<P: Learnable>(start: Game<P>, planes: fn(&Game<P>) -> Vec<u8>) -> HashSet<Reason> {
    let (mut env, mut storage) = started(Settings::new(start.clone()), 16);
    let mut games = vec![start.clone(); env.games()];
    let bounds = P::plane_bounds(&start);
    let mut reasons = HashSet::new();
    for step in 0..200 {
        let actions = env.random_actions();
        storage.observations.fill(9);
        if step % 7 == 0 {
            storage.masks.fill(9);
        }
        env.step(&actions, storage.buffers()).unwrap();
        for (index, game) in games.iter_mut().enumerate() {
            let actor = game.position().side_to_move();
            game.play(game.position().move_for(actions[index]).unwrap()).unwrap();
            let winner = game.outcome().and_then(|outcome| outcome.winner());
            let reward = winner.map_or(0.0, |winner| if winner == actor { 1.0 } else { -1.0 });
            assert_eq!(storage.rewards[index], reward);
            assert_eq!(storage.terminated[index], game.outcome().is_some());
            assert!(!storage.truncated[index]);
            assert_eq!(env.final_state(index).copied(), game.outcome().map(|_| State::of(game)));
            if let Some(outcome) = game.outcome() {
                reasons.insert(outcome.reason());
                *game = start.clone();
            }
            let observation = storage.observations.chunks(P::PLANES.len() * 64).nth(index).unwrap();
            assert_eq!(observation, planes(game), "{}", game.fen());
            assert!(observation.chunks(64).zip(&bounds).all(|(plane, most)| plane[0] <= *most));
            assert_eq!(storage.masks.chunks(P::ACTIONS).nth(index).unwrap(), mask(game));
        }
    }
    reasons
}

#[test]
fn checkers_follows_the_rules() {
    let follow = |fen, rules| follow(Checkers::new_game(fen, rules).unwrap(), checkers_planes);
    assert!(follow(None, "").contains(&Reason::NoPieces));
    let kings = Some("B:WK32,K29:BK1,K4:H60");
    assert!(follow(kings, "").is_superset(&[Reason::Repetition, Reason::NoProgress].into()));
    assert!(!follow(kings, "repetitions=off").contains(&Reason::Repetition));
    assert!(!follow(kings, "repetitions=2,quiet-plies=off").contains(&Reason::NoProgress));
    assert!(follow(Some("B:WK32:BK1:H250"), "quiet-plies=270").contains(&Reason::NoProgress));
    assert!(follow(Some("W:WK26:B14,15,22,23"), "").contains(&Reason::NoPieces));
}

#[test]
fn a_start_keeps_its_repetitions() {
    let mut start = Checkers::new_game(Some("B:WK32:BK1"), "").unwrap();
    start.play_all("1-5 32-28 5-1 28-32 1-5 32-28 5-1").unwrap();
    assert!(follow(start, checkers_planes).contains(&Reason::Repetition));
}

#[test]
fn ugolki_follows_the_rules() {
    let follow = |fen, rules| follow(Ugolki::new_game(fen, rules).unwrap(), ugolki_planes);
    assert!(follow(None, "").is_empty());
    assert!(follow(None, "home=4x4").is_empty());
    assert!(follow(None, "tournament").contains(&Reason::StayedHome));
    assert!(follow(None, "home=3x4,diagonal,limit=20").contains(&Reason::MoveLimit));
    assert!(follow(None, "home=2x2,no-copying=1").contains(&Reason::Copied));
    let at_the_door = Some("W:Wa1,b1,a2,f7:Bg6,h7,g8,h8");
    assert!(follow(at_the_door, "home=2x2,blockade").contains(&Reason::GoalFilled));
    let last_men = Some("W:Wb2,g8,h8,f7:Bg6,a1,b1,a3:F250");
    assert!(follow(last_men, "home=2x2,must-leave,limit=260").contains(&Reason::MoveLimit));
}

#[test]
fn threads_and_neighbours_change_no_game() {
    let run = |settings: Settings<Checkers>, games, steps| {
        let (mut env, mut storage) = started(settings.with_random_plies(4), games);
        (0..steps).for_each(|_| step_at_random(&mut env, &mut storage));
        storage
    };
    let opponents = [(Opponent::random(), 700, 50), (Opponent::engine(Level::Easy, 2000), 6, 30)];
    for (opponent, games, steps) in opponents {
        let usual = settings(None, "").with_opponent(opponent).with_seed(3);
        let alone = run(usual.clone(), games, steps);
        assert!(alone == run(usual.clone().with_threads(3), games, steps));
        assert!(alone != run(usual.clone().with_seed(4), games, steps));
        assert!(run(usual.clone(), games, 0).masks.starts_with(&run(usual, 2, 0).masks));
    }
}

#[test]
fn reseeding_gives_the_games_of_a_new_environment() {
    let usual = settings::<Ugolki>(None, "").with_random_plies(6);
    let (mut env, mut storage) = started(usual.clone(), 8);
    let first = positions(&env);
    env.reset(storage.buffers()).unwrap();
    assert_ne!(positions(&env), first);
    env.reseed(5);
    env.reset(storage.buffers()).unwrap();
    assert_eq!(positions(&env), positions(&started(usual.with_seed(5), 8).0));
}

#[test]
fn truncation_is_no_termination() {
    let short = |rules| settings::<Ugolki>(None, rules).with_max_plies(NonZeroU32::new(4));
    for (rules, is_terminated) in [("", false), ("limit=2", true)] {
        let (mut env, mut storage) = started(short(rules), 1);
        for ply in 1..=8 {
            step_at_random(&mut env, &mut storage);
            let ends = ply % 4 == 0;
            assert_eq!(storage.terminated, [ends && is_terminated]);
            assert_eq!(storage.truncated, [ends && !is_terminated]);
        }
        assert_eq!(env.final_state(0).unwrap().outcome().is_some(), is_terminated);
    }
}

#[test]
fn the_next_step_can_be_the_one_that_starts_again() {
    let last_move = settings::<Checkers>(Some("W:W22:B18"), "");
    let (mut env, mut storage) = started(last_move.with_autoreset(Autoreset::NextStep), 1);
    let at_start = storage.clone();
    step_at_random(&mut env, &mut storage);
    assert_eq!((storage.rewards[0], storage.terminated[0]), (1.0, true));
    assert!(!storage.masks.contains(&1));
    step_at_random(&mut env, &mut storage);
    assert!(storage == at_start);
}

//! What the search's tests share.

use search::{
    Depth, Engine, Evaluator, Limits, Playable, Report,
    board_core::{Game, Key, Position},
};

pub fn depth(plies: u32) -> Limits {
    Limits::depth(Depth::new(plies).unwrap())
}

pub fn small_engine<P: Position, E: Evaluator<P>>(evaluator: E) -> Engine<P, E> {
    Engine::with_table_mib(evaluator, 1).unwrap()
}

pub fn engine<P: Playable>() -> Engine<P> {
    small_engine(P::Evaluator::default())
}

/// `game` after up to `plies` moves that `seed` picks, short of any that would end it.
pub fn wander<P: Position>(mut game: Game<P>, plies: u64, seed: u64) -> Game<P> {
    for ply in 0..plies {
        let moves = game.position().legal_moves();
        game.play(moves[Key::of([seed, ply]).get() as usize % moves.len()]).unwrap();
        if game.outcome().is_some() {
            game.undo();
        }
    }
    game
}

/// Plays until the game ends or has `max_plies`, with White's limits and Black's.
pub fn play_out<P: Playable>(game: &mut Game<P>, limits: [Limits; 2], max_plies: usize) {
    let mut engines = [engine::<P>(), engine::<P>()];
    while game.outcome().is_none() && game.moves().len() < max_plies {
        let side = game.position().side_to_move() as usize;
        game.play(engines[side].search(game, &limits[side]).best().unwrap()).unwrap();
    }
}

#[track_caller]
pub fn assert_legal<P: Position>(game: &Game<P>, report: &Report<P::Move>) {
    assert!(report.best().is_some());
    for line in report.lines() {
        let mut game = game.clone();
        line.moves().iter().for_each(|&mv| game.play(mv).unwrap());
    }
}

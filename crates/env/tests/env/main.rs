//! The environment, against `Game` and plain loops over the squares.

mod refusals;
mod settings;
mod states;
mod stepping;
mod symmetry;

use board_env::{Env, Learnable, Settings, Storage};

fn settings<P: Learnable>(fen: Option<&str>, rules: &str) -> Settings<P> {
    Settings::new(P::new_game(fen, rules).unwrap())
}

fn started<P: Learnable>(settings: Settings<P>, games: usize) -> (Env<P>, Storage) {
    let mut env = settings.build(games).unwrap();
    let mut storage = Storage::new(&env);
    env.reset(storage.buffers()).unwrap();
    (env, storage)
}

fn step_at_random<P: Learnable>(env: &mut Env<P>, storage: &mut Storage) {
    let actions = env.random_actions();
    env.step(&actions, storage.buffers()).unwrap();
}

fn positions<P: Learnable>(env: &Env<P>) -> Vec<P> {
    (0..env.games()).map(|index| *env.state(index).unwrap().position()).collect()
}

//! Makes the shipped puzzles afresh, from the engine's games against itself.
//!
//! `cargo run --release -p board-study --example make_puzzles` writes them to this crate's
//! `puzzles` folder. Every search has a fixed size, so each run of a release gives the same files.

use std::{collections::HashSet, error::Error, fs, path::Path, sync::Arc};

use board_endgame::{Builder, Databases};
use board_study::{
    Grade, Puzzle, PuzzleFinder, StudyGame, Task,
    board_core::{Checkers, Game, Oracle, Rng, Side, Square, Ugolki},
    search::{Engine, Level, Limits},
};
use rayon::prelude::*;

const CONFIRMATION: Limits = Limits::nodes(1_000_000);
const DATABASE_PIECES: usize = 5;
const RANDOM_PLIES: usize = 4;
const GAMES_AT_ONCE: u64 = 40;

/// How the puzzles of one game are made.
struct Recipe {
    /// Each game has one player of each level, so that there are errors to punish.
    levels: [Level; 2],
    most_plies: usize,
    wanted: [(Task, usize); 2],
}

const CHECKERS: Recipe = Recipe {
    levels: [Level::Normal, Level::Hard],
    most_plies: 60,
    wanted: [(Task::Win, 240), (Task::Save, 90)],
};

const UGOLKI: Recipe = Recipe {
    levels: [Level::Normal, Level::Normal],
    most_plies: 140,
    wanted: [(Task::Ladder, 180), (Task::Finish, 150)],
};

fn main() -> Result<(), Box<dyn Error>> {
    write::<Ugolki>(&UGOLKI, None)?;

    let folder = tempfile::tempdir()?;
    Builder::new(DATABASE_PIECES).plan(folder.path())?.run(|_| {})?;
    write::<Checkers>(&CHECKERS, Some(Arc::new(Databases::open(folder.path())?)))
}

fn write<P: StudyGame + Default>(
    recipe: &Recipe,
    oracle: Option<Arc<dyn Oracle<P>>>,
) -> Result<(), Box<dyn Error>> {
    let mut puzzles = collect(recipe, oracle.as_ref());
    puzzles.sort_by_key(|puzzle| (puzzle.grade(), puzzle.start().position().key().get()));
    let records: Vec<_> = puzzles.iter().map(|puzzle| puzzle.to_record().to_string()).collect();
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("puzzles/{}.pdn", P::NAME));
    Ok(fs::write(path, records.join("\n"))?)
}

fn collect<P: StudyGame + Default>(
    recipe: &Recipe,
    oracle: Option<&Arc<dyn Oracle<P>>>,
) -> Vec<Puzzle<P>> {
    let mut puzzles: Vec<Puzzle<P>> = Vec::new();
    let mut seen = HashSet::new();
    let mut games = 0;
    let wanted_in_all: usize = recipe.wanted.iter().map(|(_, count)| count).sum();
    while puzzles.len() < wanted_in_all {
        let has_room = |puzzles: &[Puzzle<P>], &(task, count): &(Task, usize)| {
            puzzles.iter().filter(|puzzle| puzzle.task() == task).count() < count
        };
        let open = |puzzles: &[Puzzle<P>]| -> Vec<Task> {
            recipe.wanted.iter().filter(|it| has_room(puzzles, it)).map(|&(task, _)| task).collect()
        };
        let tasks = open(&puzzles);
        let seeds = (games..games + GAMES_AT_ONCE).into_par_iter();
        let found: Vec<_> =
            seeds.flat_map(|seed| from_one_game(recipe, &tasks, oracle, seed)).collect();
        games += GAMES_AT_ONCE;
        for puzzle in found {
            if open(&puzzles).contains(&puzzle.task()) && seen.insert(own_army(&puzzle)) {
                puzzles.push(puzzle);
            }
        }
        report(recipe, &puzzles, games);
    }
    puzzles
}

fn from_one_game<P: StudyGame + Default>(
    recipe: &Recipe,
    tasks: &[Task],
    oracle: Option<&Arc<dyn Oracle<P>>>,
    seed: u64,
) -> Vec<Puzzle<P>> {
    let mut engine = Engine::<P>::default();
    engine.set_oracle(oracle.cloned());
    let mut game = Game::<P>::default();
    let mut rng = Rng::new(seed);
    while game.outcome().is_none() && game.moves().len() < recipe.most_plies {
        let level = recipe.levels[(game.moves().len() + seed as usize) % 2];
        let mv = match game.moves().len() {
            ..RANDOM_PLIES => game.position().random_move(&mut rng),
            _ => engine.search(&game, &Limits::level(level, seed)).best(),
        };
        game.play(mv.expect("the game is not over")).expect("the move is legal");
    }
    let mut finder = PuzzleFinder::new(&CONFIRMATION).with_tasks(tasks);
    finder.in_game(&game, &mut engine, || false).into_iter().map(|(_, puzzle)| puzzle).collect()
}

/// The solver's pieces, as White has them. Two puzzles that share these feel the same.
fn own_army<P: StudyGame>(puzzle: &Puzzle<P>) -> Vec<bool> {
    let start = puzzle.start().position();
    let position = if puzzle.side() == Side::White { *start } else { start.turned() };
    let is_own = |square| position.piece_at(square).is_some_and(|it| it.side == Side::White);
    Square::all().map(is_own).collect()
}

fn report<P: StudyGame>(recipe: &Recipe, puzzles: &[Puzzle<P>], games: u64) {
    let counts = recipe.wanted.map(|(task, _)| {
        let count =
            |&grade| puzzles.iter().filter(|it| (it.task(), it.grade()) == (task, grade)).count();
        format!("{} {:?}", task.name(), Grade::ALL.iter().map(count).collect::<Vec<_>>())
    });
    eprintln!("{}, {games} games, by grade: {}", P::NAME, counts.join(", "));
}

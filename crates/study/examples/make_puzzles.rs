//! Makes the shipped puzzles afresh, from the engine's games against itself.
//!
//! `cargo run --release -p board-study --example make_puzzles` writes them to this crate's
//! `puzzles` folder. Every search has a fixed size, so each run of a release gives the same files.
//! With the argument `checkers` or `ugolki`, it makes that game's alone.

use std::{collections::HashSet, env, error::Error, fs, num::NonZeroUsize, path::Path, sync::Arc};

use board_endgame::{Builder, Databases};
use board_study::{
    Grade, Puzzle, PuzzleFinder, StudyGame, Task,
    board_core::{Checkers, Game, GameKind, Oracle, Rng, Side, Square, Ugolki},
    search::{Engine, Level, Limits},
};
use rayon::prelude::*;

const CONFIRMATION: Limits = Limits::nodes(400_000);
const DATABASE_PIECES: usize = 4;
const RANDOM_PLIES: usize = 4;
const GAMES_AT_ONCE: u64 = 40;

/// Enough to keep a game of checkers even.
const QUICK_MOVE: Limits = Limits::nodes(3_000);
const SHALLOW: Limits = Limits::nodes(1_200).with_lines(NonZeroUsize::new(2).unwrap());
/// In hundredths of a man, between the best move and the next.
const PROMISING_GAP: i32 = 75;
/// Puzzles from the same stretch of a game look alike.
const PLIES_APART: usize = 8;

type Found<P> = Vec<Puzzle<P>>;
type Search<P> = fn(&Game<P>, &mut PuzzleFinder<P>, &mut Engine<P>) -> Found<P>;

/// How the puzzles of one game are made.
struct Recipe<P: StudyGame> {
    player: fn(seed: u64) -> Limits,
    most_plies: usize,
    search: Search<P>,
    wanted: [(Task, usize); 2],
}

const CHECKERS: Recipe<Checkers> = Recipe {
    player: |_| QUICK_MOVE,
    most_plies: 50,
    search: after_slips,
    wanted: [(Task::Win, 260), (Task::Save, 60)],
};

const UGOLKI: Recipe<Ugolki> = Recipe {
    player: |seed| Limits::level(Level::Normal, seed),
    most_plies: 140,
    search: as_played,
    wanted: [(Task::Ladder, 250), (Task::Finish, 70)],
};

fn main() -> Result<(), Box<dyn Error>> {
    let only: Option<GameKind> = env::args().nth(1).map(|name| name.parse()).transpose()?;
    if only != Some(GameKind::Checkers) {
        write::<Ugolki>(&UGOLKI, None)?;
    }
    if only != Some(GameKind::Ugolki) {
        let folder = tempfile::tempdir()?;
        Builder::new(DATABASE_PIECES).plan(folder.path())?.run(|_| {})?;
        write::<Checkers>(&CHECKERS, Some(Arc::new(Databases::open(folder.path())?)))?;
    }
    Ok(())
}

fn write<P: StudyGame + Default>(
    recipe: &Recipe<P>,
    oracle: Option<Arc<dyn Oracle<P>>>,
) -> Result<(), Box<dyn Error>> {
    let mut puzzles = collect(recipe, oracle.as_ref());
    puzzles.sort_by_key(|puzzle| (puzzle.grade(), puzzle.start().position().key().get()));
    let records: Vec<_> = puzzles.iter().map(|puzzle| puzzle.to_record().to_string()).collect();
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("puzzles/{}.pdn", P::NAME));
    Ok(fs::write(path, records.join("\n"))?)
}

fn collect<P: StudyGame + Default>(
    recipe: &Recipe<P>,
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
    recipe: &Recipe<P>,
    tasks: &[Task],
    oracle: Option<&Arc<dyn Oracle<P>>>,
    seed: u64,
) -> Vec<Puzzle<P>> {
    let mut engine = Engine::<P>::default();
    engine.set_oracle(oracle.cloned());
    let mut game = Game::<P>::default();
    let mut rng = Rng::new(seed);
    while game.outcome().is_none() && game.moves().len() < recipe.most_plies {
        let mv = match game.moves().len() {
            ..RANDOM_PLIES => game.position().random_move(&mut rng),
            _ => engine.search(&game, &(recipe.player)(seed)).best(),
        };
        game.play(mv.expect("the game is not over")).expect("the move is legal");
    }
    let mut finder = PuzzleFinder::new(&CONFIRMATION).with_tasks(tasks);
    (recipe.search)(&game, &mut finder, &mut engine)
}

fn as_played<P: StudyGame>(
    game: &Game<P>,
    finder: &mut PuzzleFinder<P>,
    engine: &mut Engine<P>,
) -> Found<P> {
    finder.in_game(game, engine, || false).into_iter().map(|(_, puzzle)| puzzle).collect()
}

/// A sound game has few puzzles, so this looks after each move that could have been played in it.
fn after_slips<P: StudyGame>(
    game: &Game<P>,
    finder: &mut PuzzleFinder<P>,
    engine: &mut Engine<P>,
) -> Found<P> {
    let mut found = Vec::new();
    let mut positions = game.positions().iter().skip(PLIES_APART);
    while let Some(position) = positions.next() {
        let examine = |mv| {
            let slipped = Game::new(position.play_unchecked(mv));
            is_promising(&slipped, engine).then(|| finder.examine(&slipped, engine, || false))?
        };
        if let Some(puzzle) = position.legal_moves().into_iter().find_map(examine) {
            found.push(puzzle);
            positions.nth(PLIES_APART);
        }
    }
    found
}

fn is_promising<P: StudyGame>(game: &Game<P>, engine: &mut Engine<P>) -> bool {
    if !game.position().must_capture().is_empty() {
        return false;
    }
    let report = engine.search(game, &SHALLOW);
    let [best, next] = report.lines() else { return false };
    best.score().hundredths() - next.score().hundredths() >= PROMISING_GAP
}

/// The solver's pieces, as White has them. Two puzzles that share these feel the same.
fn own_army<P: StudyGame>(puzzle: &Puzzle<P>) -> Vec<bool> {
    let start = puzzle.start().position();
    let position = if puzzle.side() == Side::White { *start } else { start.turned() };
    let is_own = |square| position.piece_at(square).is_some_and(|it| it.side == Side::White);
    Square::all().map(is_own).collect()
}

fn report<P: StudyGame>(recipe: &Recipe<P>, puzzles: &[Puzzle<P>], games: u64) {
    let counts = recipe.wanted.map(|(task, _)| {
        let count =
            |&grade| puzzles.iter().filter(|it| (it.task(), it.grade()) == (task, grade)).count();
        format!("{} {:?}", task.name(), Grade::ALL.iter().map(count).collect::<Vec<_>>())
    });
    eprintln!("{}, {games} games, by grade: {}", P::NAME, counts.join(", "));
}

//! Finding puzzles in games.

use std::fmt;

use board_core::Game;
use search::{Engine, Limits};

use super::{combination, racing};
use crate::{Puzzle, StudyGame, Task, analyst::Analyst};

/// Finds positions in which one move is right, and is not obvious.
///
/// ```
/// use board_study::board_core::{Checkers, Notation};
/// use board_study::{PuzzleFinder, Task, search::{Engine, Limits}};
///
/// let game = Checkers::new_game(Some("W:W18,19,23,25,27,31:B1,6,10,11,12,20"), "")?;
/// let mut finder = PuzzleFinder::new(&Limits::nodes(50_000));
/// let puzzle = finder.examine(&game, &mut Engine::default(), || false).unwrap();
/// assert_eq!(puzzle.task(), Task::Win);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct PuzzleFinder<P: StudyGame> {
    limits: Limits,
    tasks: Vec<Task>,
    /// Has no databases and next to no memory, so that it meets each position as a solver does.
    novice: Engine<P>,
}

impl<P: StudyGame> PuzzleFinder<P> {
    /// A finder that spots puzzles by short searches, and confirms each move of their solutions by
    /// one within `limits`, which must set a limit.
    pub fn new(limits: &Limits) -> PuzzleFinder<P> {
        let novice = Engine::with_table_mib(P::Evaluator::default(), 1).unwrap_or_default();
        PuzzleFinder { limits: *limits, tasks: P::TASKS.to_vec(), novice }
    }

    /// Looks for these kinds of puzzle, in place of the game's [own](StudyGame::TASKS).
    #[must_use]
    pub fn with_tasks(self, tasks: &[Task]) -> PuzzleFinder<P> {
        PuzzleFinder { tasks: tasks.to_vec(), ..self }
    }

    /// The puzzle in the current position of `game`, if there is one and `should_stop` never
    /// returns `true`.
    pub fn examine(
        &mut self,
        game: &Game<P>,
        engine: &mut Engine<P>,
        mut should_stop: impl FnMut() -> bool,
    ) -> Option<Puzzle<P>> {
        self.examine_with(game, &mut Analyst::new(engine, &mut should_stop))
    }

    /// The puzzles of a whole game, each with the plies played before it, as far as they are found
    /// before `should_stop` returns `true`. None is a part of the one before.
    pub fn in_game(
        &mut self,
        game: &Game<P>,
        engine: &mut Engine<P>,
        mut should_stop: impl FnMut() -> bool,
    ) -> Vec<(usize, Puzzle<P>)> {
        let analyst = &mut Analyst::new(engine, &mut should_stop);
        let plies = game.moves().len();
        let mut game = game.clone();
        while game.undo().is_some() {}

        let mut found: Vec<(usize, Puzzle<P>)> = Vec::new();
        for ply in 0..=plies {
            if analyst.is_stopped() {
                break;
            }
            let is_inside = found.last().is_some_and(|(at, last)| ply < at + last.solution.len());
            // A move that is overlooked stays on the board.
            let is_new = |puzzle: &Puzzle<P>| {
                let mut recent = found.iter().rev().take(2);
                recent.all(|(_, earlier)| earlier.solution[0] != puzzle.solution[0])
            };
            if !is_inside && let Some(puzzle) = self.examine_with(&game, analyst).filter(is_new) {
                found.push((ply, puzzle));
            }
            game.redo();
        }
        found
    }

    fn examine_with(&mut self, game: &Game<P>, analyst: &mut Analyst<'_, P>) -> Option<Puzzle<P>> {
        if game.outcome().is_some() {
            return None;
        }
        // The solver knows nothing of the moves before.
        let game = &Game::new(*game.position()).with_draw_rules(game.draw_rules());
        let PuzzleFinder { limits, tasks, novice } = self;
        let wants = |task| tasks.contains(&task);
        let finish = || wants(Task::Finish).then(|| racing::finish(game))?;
        let ladder = || wants(Task::Ladder).then(|| racing::ladder(game))?;
        finish().or_else(ladder).or_else(|| {
            let is_wanted = wants(Task::Win) || wants(Task::Save);
            is_wanted.then(|| combination::find(game, tasks, analyst, novice, limits))?
        })
    }
}

impl<P: StudyGame> fmt::Debug for PuzzleFinder<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PuzzleFinder").field("limits", &self.limits).finish_non_exhaustive()
    }
}

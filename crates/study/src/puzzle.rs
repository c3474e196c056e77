//! A position with a task and its solution.

mod attempt;
mod combination;
mod finder;
mod racing;
mod stored;

use board_core::{Game, Side};
use board_pdn::Reader;
use board_play::{Phrase, Words, say};

use crate::{Judgement, StudyGame, words};
pub use attempt::{Answer, Attempt};
pub use finder::PuzzleFinder;
pub use stored::PuzzleError;

/// What a puzzle asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Task {
    /// The one move that wins, and what follows from it.
    Win,
    /// The one move that does not lose.
    Save,
    /// The chain of jumps that takes a man furthest towards the goal.
    Ladder,
    /// Filling the goal in the fewest moves.
    Finish,
    /// A better move than one that a review has marked.
    Improve,
}

impl Task {
    const ALL: [Task; 5] = [Task::Win, Task::Save, Task::Ladder, Task::Finish, Task::Improve];

    /// The name in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Task::Win => "win",
            Task::Save => "save",
            Task::Ladder => "ladder",
            Task::Finish => "finish",
            Task::Improve => "improve",
        }
    }
}

/// How hard a puzzle is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Grade {
    Easy,
    Medium,
    Hard,
}

impl Grade {
    /// Every grade, the easiest first.
    pub const ALL: &[Grade] = &[Grade::Easy, Grade::Medium, Grade::Hard];

    /// The name in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Grade::Easy => "easy",
            Grade::Medium => "medium",
            Grade::Hard => "hard",
        }
    }

    /// The grade of a `difficulty`, given the least that is medium and the least that is hard.
    fn by(difficulty: usize, medium: usize, hard: usize) -> Grade {
        Grade::ALL[usize::from(difficulty >= medium) + usize::from(difficulty >= hard)]
    }
}

impl Phrase for Grade {
    fn phrase(&self, words: Words) -> String {
        say!(words::own(words), &format!("grade-{}", self.name()))
    }
}

/// A position with a task, to be solved in an [`Attempt`].
///
/// ```
/// use board_study::board_play::{Language, Words};
/// use board_study::{Grade, Puzzle, board_core::Checkers};
///
/// let first = &Puzzle::<Checkers>::shipped()[0];
/// assert_eq!(first.grade(), Grade::Easy);
/// println!("{}: {}", first.start().fen(), first.prompt(Words::new(Language::English)));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle<P: StudyGame> {
    start: Game<P>,
    task: Task,
    grade: Grade,
    /// Legal moves, of which the solver has the first and the last.
    solution: Vec<P::Move>,
    /// The moves that are as good as the last one.
    other_endings: Vec<P::Move>,
}

impl<P: StudyGame> Puzzle<P> {
    /// A puzzle in the current position of `game`, without its history.
    fn new(game: &Game<P>, task: Task, grade: Grade, solution: Vec<P::Move>) -> Puzzle<P> {
        let start = Game::new(*game.position()).with_draw_rules(game.draw_rules());
        Puzzle { start, task, grade, solution, other_endings: Vec::new() }
    }

    pub(crate) fn improving(
        game: &Game<P>,
        best: P::Move,
        other_endings: Vec<P::Move>,
        fault: Judgement,
    ) -> Puzzle<P> {
        let grade = match fault {
            Judgement::Blunder => Grade::Easy,
            Judgement::Mistake => Grade::Medium,
            _ => Grade::Hard,
        };
        Puzzle { other_endings, ..Puzzle::new(game, Task::Improve, grade, vec![best]) }
    }

    /// The puzzles that come with the game, the easiest first. Each call reads them afresh.
    pub fn shipped() -> Vec<Puzzle<P>> {
        let records = Reader::new(P::puzzle_records().as_bytes()).records_as::<P>();
        records.filter_map(|record| Puzzle::from_record(&record.ok()?).ok()).collect()
    }

    /// The position, as a game with no moves.
    pub fn start(&self) -> &Game<P> {
        &self.start
    }

    /// The side that the solver plays.
    pub fn side(&self) -> Side {
        self.start.position().side_to_move()
    }

    /// What is asked for.
    pub fn task(&self) -> Task {
        self.task
    }

    /// How hard it is.
    pub fn grade(&self) -> Grade {
        self.grade
    }

    /// The moves of both sides. The solver has the first and the last.
    pub fn solution(&self) -> &[P::Move] {
        &self.solution
    }

    /// A name for links and lists of solved puzzles. It comes from the position and the task alone,
    /// so it is the same in every release.
    pub fn id(&self) -> String {
        format!("{}-{:016x}", self.task.name(), self.start.position().key().get())
    }

    /// The task as a sentence, such as `White to move and win.`
    pub fn prompt(&self, words: Words) -> String {
        let message = format!("puzzle-{}", self.task.name());
        let moves = self.solution.len().div_ceil(2);
        say!(words::own(words), &message, side = self.side(), moves = moves)
    }
}

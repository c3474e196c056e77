//! A puzzle as a PDN record, which any program can open.

use board_core::excerpt;
use board_pdn::{Item, Record};
use thiserror::Error;

use crate::{Grade, Puzzle, StudyGame, Task};

const TASK_TAG: &str = "Puzzle";
const GRADE_TAG: &str = "Grade";

/// Why a record is no puzzle.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum PuzzleError {
    /// The record has no `Puzzle` tag.
    #[error("the game has no Puzzle tag; `board puzzles` finds the puzzles in games")]
    NoTask,
    /// The `Puzzle` tag names no [`Task`].
    #[error("\"{0}\" is no kind of puzzle: the kinds are win, save, ladder, finish and improve")]
    Task(String),
    /// The `Grade` tag names no [`Grade`].
    #[error("\"{0}\" is no grade: the grades are easy, medium and hard")]
    Grade(String),
    /// The record has no moves, or ends with the opponent's.
    #[error("a puzzle's moves must begin and end with a move of the solver")]
    Solution,
}

impl<P: StudyGame> Puzzle<P> {
    /// The puzzle as a game. Its tags give the task and the grade, its main line is the solution,
    /// and each move that is as good as the last one is a variation of that.
    pub fn to_record(&self) -> Record<P> {
        const SOUND: &str = "a puzzle has legal moves, and its tags have plain names";
        let mut game = self.start.clone();
        self.solution.iter().try_for_each(|&mv| game.play(mv)).expect(SOUND);
        let mut record = Record::new(&game);
        record.set_tag(TASK_TAG, self.task.name()).expect(SOUND);
        record.set_tag(GRADE_TAG, self.grade.name()).expect(SOUND);
        for &other in &self.other_endings {
            record.add_variation(self.solution.len() - 1, &[other]).expect(SOUND);
        }
        record
    }

    /// The puzzle that [`to_record`](Self::to_record) wrote. With no `Grade` tag, it is medium.
    ///
    /// # Errors
    /// What makes the record no puzzle.
    pub fn from_record(record: &Record<P>) -> Result<Puzzle<P>, PuzzleError> {
        let is_named = |name: &str, value: &str| name.eq_ignore_ascii_case(value.trim());
        let task = record.tag(TASK_TAG).ok_or(PuzzleError::NoTask)?;
        let task = (Task::ALL.into_iter().find(|it| is_named(it.name(), task)))
            .ok_or_else(|| PuzzleError::Task(excerpt(task)))?;
        let grade = record.tag(GRADE_TAG).unwrap_or(Grade::Medium.name());
        let grade = (Grade::ALL.iter().find(|it| is_named(it.name(), grade)))
            .ok_or_else(|| PuzzleError::Grade(excerpt(grade)))?;

        let solution: Vec<_> = record.moves().collect();
        if solution.len().is_multiple_of(2) {
            return Err(PuzzleError::Solution);
        }
        let mut game = record.game();
        while game.undo().is_some() {}
        let notes = record.items().iter().rev().take_while(|it| !matches!(it, Item::Move(_)));
        let mut other_endings: Vec<_> = notes.filter_map(lone_move).collect();
        other_endings.reverse();
        Ok(Puzzle { other_endings, ..Puzzle::new(&game, task, *grade, solution) })
    }
}

/// The move of a variation that has nothing else, not even a mark against it.
fn lone_move<M: Copy>(item: &Item<M>) -> Option<M> {
    let Item::Variation(items) = item else { return None };
    let [Item::Move(mv)] = items[..] else { return None };
    Some(mv)
}

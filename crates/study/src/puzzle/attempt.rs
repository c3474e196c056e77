//! Solving a puzzle, move by move.

use board_core::{Game, MoveError};
use board_play::{Phrase, Words, say};

use crate::{Puzzle, StudyGame, Task, words};

/// Someone's try at a [`Puzzle`]. Any equally good move is accepted, and no engine is needed.
///
/// ```
/// use board_study::{Answer, Attempt, Puzzle, board_core::Ugolki};
///
/// let mut attempt = Attempt::new(Puzzle::<Ugolki>::shipped().remove(0));
/// while let Some(mv) = attempt.hint() {
///     assert_ne!(attempt.play(mv)?, Answer::Wrong);
/// }
/// assert!(attempt.is_solved());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Attempt<P: StudyGame> {
    puzzle: Puzzle<P>,
    game: Game<P>,
    /// The moves that are right now; none once the puzzle is solved.
    accepted: Vec<P::Move>,
    misses: usize,
}

/// What comes of a legal move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer<M> {
    /// The move was not played.
    Wrong,
    /// The move was played, and there is more to find.
    Right {
        /// The opponent's move, which was played too.
        reply: M,
    },
    /// The move was played, and was the last.
    Solved,
}

impl<M: std::fmt::Display> Phrase for Answer<M> {
    fn phrase(&self, words: Words) -> String {
        let words = words::own(words);
        match self {
            Answer::Wrong => say!(words, "answer-wrong"),
            Answer::Right { reply } => say!(words, "answer-right", reply = words.notation(reply)),
            Answer::Solved => say!(words, "answer-solved"),
        }
    }
}

impl<P: StudyGame> Attempt<P> {
    /// A try from the puzzle's first move.
    pub fn new(puzzle: Puzzle<P>) -> Attempt<P> {
        let game = puzzle.start.clone();
        let mut attempt = Attempt { puzzle, game, accepted: Vec::new(), misses: 0 };
        attempt.accepted = attempt.right_moves();
        attempt
    }

    /// The puzzle.
    pub fn puzzle(&self) -> &Puzzle<P> {
        &self.puzzle
    }

    /// The right moves so far, with the replies.
    pub fn game(&self) -> &Game<P> {
        &self.game
    }

    /// Whether there is nothing more to find.
    pub fn is_solved(&self) -> bool {
        self.accepted.is_empty()
    }

    /// The number of wrong moves so far.
    pub fn misses(&self) -> usize {
        self.misses
    }

    /// A right move; `None` once the puzzle is solved.
    pub fn hint(&self) -> Option<P::Move> {
        self.accepted.first().copied()
    }

    /// Judges `mv`, and plays it if it is right. A solved puzzle takes no more moves, and answers
    /// [`Answer::Solved`] again.
    ///
    /// # Errors
    /// The rule that the move breaks. That counts as no miss.
    pub fn play(&mut self, mv: P::Move) -> Result<Answer<P::Move>, MoveError> {
        if self.is_solved() {
            return Ok(Answer::Solved);
        }
        self.game.position().play(mv)?;
        if !self.accepted.contains(&mv) {
            self.misses += 1;
            return Ok(Answer::Wrong);
        }
        self.game.play(mv)?;
        self.accepted.clear();
        let Some(reply) = self.reply() else { return Ok(Answer::Solved) };
        self.game.play(reply)?;
        self.accepted = self.right_moves();
        Ok(if self.is_solved() { Answer::Solved } else { Answer::Right { reply } })
    }

    /// The solution's move at this point, if it has one that can be played.
    fn planned(&self) -> Option<P::Move> {
        let planned = self.puzzle.solution.get(self.game.moves().len()).copied();
        planned.filter(|&mv| self.game.position().is_legal(mv))
    }

    fn reply(&self) -> Option<P::Move> {
        let goes_on = self.game.moves().len() < self.puzzle.solution.len();
        // Another way to finish may, at worst, stand in the way of the planned reply.
        self.planned().or_else(|| self.game.position().nth_move(0).filter(|_| goes_on))
    }

    /// The solution's own move comes first.
    fn right_moves(&self) -> Vec<P::Move> {
        let planned = self.planned();
        let race =
            (self.puzzle.task == Task::Finish).then(|| self.game.position().race()).flatten();
        if let Some(mut moves) = race.map(|race| race.first_moves).filter(|it| !it.is_empty()) {
            moves.sort_by_key(|&mv| Some(mv) != planned);
            return moves;
        }
        let is_last = self.game.moves().len() + 1 == self.puzzle.solution.len();
        let others = self.puzzle.other_endings.iter().copied().filter(|_| is_last);
        planned.into_iter().chain(others).collect()
    }
}

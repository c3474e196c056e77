//! Judging each move of a game.

mod judged_move;
mod notes;
mod reviewer;
mod tactic;
mod turning_point;

use std::num::NonZeroUsize;

use board_core::{Game, Side};
use board_pdn::{EditError, Record};
use board_play::{Words, say};
use search::{Engine, Limits, Line};

use crate::{Puzzle, StudyGame, analyst::Analyst, standing, words};
pub use judged_move::{JudgedMove, Judgement};
pub use reviewer::Reviewer;
pub use tactic::Tactic;

/// For a review during play. A count of positions gives the same verdicts on every machine.
pub const QUICK_REVIEW: Limits = Limits::nodes(200_000);

/// A game with the engine's judgement of each move.
///
/// ```
/// use board_study::board_core::{Checkers, Notation};
/// use board_study::{Judgement, Review, search::{Engine, Limits}};
///
/// let mut game = Checkers::new_game(Some("B:W23:B14"), "")?;
/// game.play_all("14-18 23x14")?;
///
/// let review = Review::of(&game, &mut Engine::default(), &Limits::nodes(5_000));
/// assert_eq!(review.moves()[0].judgement(), Judgement::Blunder);
/// assert_eq!(review.moves()[0].best_line()[0].to_string(), "14-17");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Review<P: StudyGame> {
    game: Game<P>,
    moves: Vec<JudgedMove<P>>,
    /// For a closer look at a position.
    deeper: Limits,
}

impl<P: StudyGame> Review<P> {
    /// Searches each position within `limits`, which must set one. For progress and stopping, use
    /// a [`Reviewer`].
    pub fn of(game: &Game<P>, engine: &mut Engine<P>, limits: &Limits) -> Review<P> {
        let mut reviewer = Reviewer::new(game, limits);
        loop {
            if let Some(review) = reviewer.step(engine, || false) {
                return review;
            }
        }
    }

    /// Every move of the game, in order.
    pub fn moves(&self) -> &[JudgedMove<P>] {
        &self.moves
    }

    /// The indices of the moves that have a mark.
    pub fn faults(&self) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.moves.len()).filter(|&index| self.moves[index].judgement.is_fault())
    }

    /// The index of the move where the loser went wrong; `None` if the engine sees no loser at the
    /// end, or the game was lost before its first move.
    pub fn turning_point(&self) -> Option<usize> {
        self.moves.iter().position(JudgedMove::is_turning_point)
    }

    /// The [`standing`] of `side` after each move, for a graph.
    pub fn standings(&self, side: Side) -> Vec<f64> {
        let score = |it: &JudgedMove<P>| if it.side() == side { it.score } else { -it.score };
        self.moves.iter().map(|judged| standing::<P>(score(judged))).collect()
    }

    /// How many of the moves of `side` are so judged.
    pub fn count(&self, side: Side, judgement: Judgement) -> usize {
        self.moves.iter().filter(|it| it.side() == side && it.judgement == judgement).count()
    }

    /// The faults of `side`, as in `Black: 2 mistakes, 1 blunder`.
    pub fn tally(&self, side: Side, words: Words) -> String {
        say!(
            words::own(words),
            "review-tally",
            side = side,
            inaccuracies = self.count(side, Judgement::Inaccuracy),
            mistakes = self.count(side, Judgement::Mistake),
            blunders = self.count(side, Judgement::Blunder),
        )
    }

    /// Adds a mark, a comment and a variation for each fault, in the place of any earlier review's.
    /// The author's notes stay, and so does the author's mark.
    ///
    /// # Errors
    /// A record of another game, which is then unchanged.
    pub fn annotate(&self, record: &mut Record<P>, words: Words) -> Result<(), EditError> {
        let mut annotated = record.clone();
        for (index, judged) in self.moves.iter().enumerate() {
            if record.moves().nth(index) != Some(judged.played) {
                return Err(EditError::NoSuchMove(index));
            }
            notes::write(&mut annotated, index, judged, words)?;
        }
        *record = annotated;
        Ok(())
    }

    /// The fault at `index` as a puzzle, which any move solves that would have had no mark.
    ///
    /// It is `None` for a move that is no fault, or once `should_stop` returns `true`.
    pub fn retry(
        &self,
        index: usize,
        engine: &mut Engine<P>,
        mut should_stop: impl FnMut() -> bool,
    ) -> Option<Puzzle<P>> {
        let judged = self.moves.get(index).filter(|it| it.judgement.is_fault())?;
        let game = before(&self.game, index);
        let every_move = self.deeper.with_lines(NonZeroUsize::new(game.position().count_moves())?);
        let report = Analyst::new(engine, &mut should_stop).search(&game, &every_move)?;

        let best = judged.best_line[0];
        let advised = report.lines().iter().find(|line| line.moves()[0] == best);
        let bar = advised.map_or(judged.best_score, Line::score);
        // A turning point may have given away less than an inaccuracy does.
        let slack = P::THRESHOLDS.inaccuracy().min(judged.loss() / 2.0);
        let is_as_good = |line: &&Line<P::Move>| {
            standing::<P>(bar) - standing::<P>(line.score()) < slack
                && ![best, judged.played].contains(&line.moves()[0])
        };
        let others = report.lines().iter().filter(is_as_good).map(|line| line.moves()[0]);
        Some(Puzzle::improving(&game, best, others.collect(), judged.judgement))
    }
}

/// `game` as it was before the move at `index`.
fn before<P: StudyGame>(game: &Game<P>, index: usize) -> Game<P> {
    let mut game = game.clone();
    while game.moves().len() > index {
        game.undo();
    }
    game
}

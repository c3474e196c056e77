//! What study needs to know of a game, beyond playing it.

use board_play::TableGame;
use search::Score;

use crate::Task;

/// A game that can be reviewed, searched for in records, and made into puzzles.
///
/// A [`TableGame`] needs an empty `impl`.
pub trait StudyGame: TableGame {
    /// What a move must give away to be marked.
    const THRESHOLDS: Thresholds = Thresholds::new(0.15, 0.25, 0.5, 0.5);

    /// The kinds of puzzle to look for.
    const TASKS: &[Task] = &[Task::Win, Task::Save];

    /// The puzzles that come with the game, as PDN.
    fn puzzle_records() -> &'static str {
        ""
    }

    /// Whether a reader would call the two positions the same, whatever the rules say of their end.
    fn looks_like(&self, other: &Self) -> bool {
        self == other
    }

    /// In a race game, the squares by which the legal move `mv` brings its man nearer to the goal.
    fn headway(&self, mv: Self::Move) -> i32 {
        let _ = mv;
        0
    }

    /// Whether the armies have passed each other, so that each races alone.
    fn is_pure_race(&self) -> bool {
        false
    }

    /// The shortest ways for the side to move to finish, left alone, if the end is near.
    fn race(&self) -> Option<Race<Self::Move>> {
        None
    }
}

/// The shortest ways to the goal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Race<M> {
    pub(crate) length: usize,
    pub(crate) first_moves: Vec<M>,
}

impl<M> Race<M> {
    /// A race of `length` moves, which can begin with any of `first_moves`.
    pub fn new(length: usize, first_moves: Vec<M>) -> Race<M> {
        Race { length, first_moves }
    }
}

/// The limits of a review, on the scale of [`standing`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Thresholds {
    inaccuracy: f64,
    mistake: f64,
    blunder: f64,
    lost: f64,
}

impl Thresholds {
    /// The least that each kind of fault gives away, and how far behind a side has lost.
    pub const fn new(inaccuracy: f64, mistake: f64, blunder: f64, lost: f64) -> Thresholds {
        Thresholds { inaccuracy, mistake, blunder, lost }
    }

    /// The least that an inaccuracy gives away.
    pub const fn inaccuracy(self) -> f64 {
        self.inaccuracy
    }

    /// The least that a mistake gives away.
    pub const fn mistake(self) -> f64 {
        self.mistake
    }

    /// The least that a blunder gives away.
    pub const fn blunder(self) -> f64 {
        self.blunder
    }

    /// A side that is so far behind has lost.
    pub const fn lost(self) -> f64 {
        self.lost
    }

    /// A side that is less far behind can hold the game.
    pub(crate) const fn holdable(self) -> f64 {
        self.lost / 2.0
    }

    /// A side that is less far behind has nothing to explain.
    pub(crate) const fn even(self) -> f64 {
        self.lost / 4.0
    }
}

/// A score from -1, for lost, to 1, for won. On this scale, a slip in a game that is decided
/// anyway counts for little.
///
/// ```
/// use board_study::{board_core::Checkers, search::Score, standing};
///
/// assert_eq!(standing::<Checkers>(Score::Draw), 0.0);
/// assert_eq!(standing::<Checkers>(Score::Loss { plies: 9 }), -1.0);
/// ```
pub fn standing<P: TableGame>(score: Score) -> f64 {
    (f64::from(score.hundredths()) / f64::from(P::CLEAR_LEAD)).tanh()
}

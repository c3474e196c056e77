//! What a search found.

use std::{cmp::Ordering, fmt, ops::Neg};

use board_core::Verdict;
use smallvec::SmallVec;

use crate::value::{self, Value};

/// A line of play. Most are short: all but the best few at the root, and all of a level's.
pub type Moves<M> = SmallVec<[M; 8]>;

/// How well the side to move stands: an estimate, or a proven result.
///
/// Better scores compare greater, and negating one gives the opponent's view.
///
/// ```
/// use search::Score;
///
/// assert!(Score::Win { plies: 3 } > Score::Win { plies: 9 });
/// assert!(-Score::Win { plies: 3 } < Score::Estimate(-500));
/// assert_eq!(Score::Estimate(25).to_string(), "+0.25");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
pub enum Score {
    /// A judgement, in hundredths of a man in checkers and of about one move in Ugolki. It is
    /// beyond 9,000 where a database has a win that a draw rule might still take away.
    Estimate(i16),
    /// A forced win.
    Win {
        /// The game is over within so many plies.
        plies: u16,
    },
    /// A forced loss.
    Loss {
        /// The game is over within so many plies.
        plies: u16,
    },
    /// Each side can hold the other to a draw.
    Draw,
}

impl Score {
    pub(crate) fn from_value(value: Value) -> Score {
        let plies = value::distance(value) as u16;
        match value {
            _ if !value::is_proven(value) => Score::Estimate(value as i16),
            1.. => Score::Win { plies },
            _ => Score::Loss { plies },
        }
    }

    /// The score as one number: a win is 30,000 less its plies, and a draw is 0.
    pub const fn hundredths(self) -> i32 {
        match self {
            Score::Estimate(hundredths) => hundredths as i32,
            Score::Win { plies } => value::WIN - plies as i32,
            Score::Loss { plies } => plies as i32 - value::WIN,
            Score::Draw => 0,
        }
    }

    /// The result, if it is proven.
    pub const fn proven(self) -> Option<Verdict> {
        match self {
            Score::Estimate(_) => None,
            Score::Win { .. } => Some(Verdict::Win),
            Score::Loss { .. } => Some(Verdict::Loss),
            Score::Draw => Some(Verdict::Draw),
        }
    }
}

impl Neg for Score {
    type Output = Score;

    fn neg(self) -> Score {
        match self {
            Score::Estimate(hundredths) => Score::Estimate(hundredths.saturating_neg()),
            Score::Win { plies } => Score::Loss { plies },
            Score::Loss { plies } => Score::Win { plies },
            Score::Draw => Score::Draw,
        }
    }
}

impl Ord for Score {
    fn cmp(&self, other: &Score) -> Ordering {
        (self.hundredths(), self.proven()).cmp(&(other.hundredths(), other.proven()))
    }
}

impl PartialOrd for Score {
    fn partial_cmp(&self, other: &Score) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let unit = |plies| if plies == 1 { "ply" } else { "plies" };
        f.pad(&match *self {
            Score::Estimate(hundredths) => format!("{:+.2}", f64::from(hundredths) / 100.0),
            Score::Win { plies } => format!("win in {plies} {}", unit(plies)),
            Score::Loss { plies } => format!("loss in {plies} {}", unit(plies)),
            Score::Draw => "draw".into(),
        })
    }
}

/// A move, the play that the engine expects after it, and its score.
///
/// A line with a proven score runs to the end of the game, or to a draw that can be claimed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(bound(deserialize = "M: serde::Deserialize<'de>")))]
pub struct Line<M> {
    pub(crate) score: Score,
    #[cfg_attr(feature = "serde", serde(deserialize_with = "crate::serde_checks::line_moves"))]
    pub(crate) moves: Moves<M>,
}

impl<M> Line<M> {
    /// A line that does not come from a search, such as a book's.
    pub fn new(score: Score, first: M, rest: impl IntoIterator<Item = M>) -> Line<M> {
        Line { score, moves: std::iter::once(first).chain(rest).collect() }
    }

    /// The score, for the side that plays the first move.
    pub const fn score(&self) -> Score {
        self.score
    }

    /// One or more moves, each legal after the one before.
    pub fn moves(&self) -> &[M] {
        &self.moves
    }
}

/// The result of a search, or its state after an iteration.
///
/// ```
/// use search::board_core::{Checkers, Notation};
/// use search::{Engine, Limits, Score};
///
/// let mut game = Checkers::new_game(Some("B:WK32:BK23,K19"), "")?;
/// let report = Engine::<Checkers>::default().search(&game, &Limits::nodes(200_000));
/// assert!(matches!(report.score(), Score::Win { .. }));
///
/// for &mv in report.lines()[0].moves() {
///     game.play(mv)?;
/// }
/// assert!(game.outcome().is_some());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Report<M> {
    pub(crate) lines: Vec<Line<M>>,
    pub(crate) score: Score,
    pub(crate) depth: u32,
    pub(crate) nodes: u64,
}

impl<M: Copy> Report<M> {
    /// The move to play; `None` only where there is no legal move.
    pub fn best(&self) -> Option<M> {
        self.lines.first()?.moves.first().copied()
    }

    /// The position's score, for the side to move, which is that of the first line. A finished
    /// position has its result.
    pub const fn score(&self) -> Score {
        self.score
    }

    /// The best lines, the best one first.
    pub fn lines(&self) -> &[Line<M>] {
        &self.lines
    }

    /// The deepest iteration that was completed, in plies; 0 if there was none.
    pub const fn depth(&self) -> u32 {
        self.depth
    }

    /// The positions visited, by all threads.
    pub const fn nodes(&self) -> u64 {
        self.nodes
    }
}

//! Checking someone else's move generator against this one.
//!
//! A check puts questions to the generator: the divide of a position at some depth. `plan` chooses
//! them, `examiner` asks them and `compare` marks the answers. `narrow` follows a wrong answer to
//! the smallest position that shows it, and `diagnose` names the rule that is broken. What is
//! particular to a game is in its `Rulebook`.

mod answer;
mod checkers;
mod compare;
mod diagnose;
mod examiner;
mod fault;
mod narrow;
mod plan;
mod rulebook;
mod spelling;
mod ugolki;

use std::{
    fmt::Display,
    time::{Duration, Instant},
};

pub use answer::{Answer, NoAnswer};
pub use fault::Fault;
pub use rulebook::Checkable;

use crate::Perft;
use examiner::Examiner;

/// A check of your move generator against this one. It finds the smallest position in which the
/// two differ, and names the rule that is broken.
///
/// The generator is a closure that takes a depth, a FEN and some moves. It plays the moves from the
/// FEN, and returns each legal move there with the leaves at that depth.
///
/// ```
/// use perft::{Check, Perft, board_core::{Checkers, Notation}};
///
/// fn my_divide(depth: u32, fen: &str, moves: &[&str]) -> Vec<(String, u128)> {
///     let mut game = Checkers::new_game(Some(fen), "").unwrap();
///     game.play_all(&moves.join(" ")).unwrap();
///     let count = Perft::new().count(game.position(), depth).unwrap();
///     count.divide().iter().map(|(mv, leaves)| (mv.to_string(), *leaves)).collect()
/// }
///
/// Check::new(Checkers::START).run(my_divide).unwrap();
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Check<P> {
    start: P,
    has_suite: bool,
    random_positions: usize,
    seed: u64,
    depth: Option<u32>,
    time: Option<Duration>,
}

impl<P: Checkable> Check<P> {
    /// A check of the whole game that opens with `start`, under its rule options: first a suite
    /// that reaches every rule, and then random positions.
    pub fn new(start: P) -> Check<P> {
        Check { start, has_suite: true, random_positions: 80, seed: 0, depth: None, time: None }
    }

    /// A check of the tree below `position` alone.
    pub fn only(position: P) -> Check<P> {
        Check { has_suite: false, random_positions: 0, ..Check::new(position) }
    }

    /// The number of random positions, which is 80 unless the check is of one position.
    pub fn with_random_positions(self, random_positions: usize) -> Check<P> {
        Check { random_positions, ..self }
    }

    /// Chooses other random positions. One seed gives the same ones throughout a release.
    pub fn with_seed(self, seed: u64) -> Check<P> {
        Check { seed, ..self }
    }

    /// Counts the first position to this depth, and no other deeper. It is brought within 1 to
    /// [`Perft::MAX_DEPTH`]. Without it, each tree is kept small enough for a slow generator.
    pub fn with_depth(self, depth: u32) -> Check<P> {
        Check { depth: Some(depth.clamp(1, Perft::MAX_DEPTH)), ..self }
    }

    /// Looks for faults no longer than this. One that has been found is still narrowed down.
    pub fn with_time(self, time: Duration) -> Check<P> {
        Check { time: Some(time), ..self }
    }

    /// Checks `generator`, whose moves may be anything that displays in a usual spelling. The moves
    /// that it is given to play are in its own spelling.
    ///
    /// # Errors
    /// The first fault that is found. A panic in the generator is one.
    pub fn run<D, M, N>(
        &self,
        mut generator: impl FnMut(u32, &str, &[&str]) -> D,
    ) -> Result<Agreement, Box<Fault>>
    where
        D: IntoIterator<Item = (M, N)>,
        M: Display,
        N: TryInto<u128>,
    {
        self.try_run(|depth, fen, moves| Answer::catching(|| generator(depth, fen, moves)))
    }

    /// The same as [`run`](Self::run), for a generator that may fail, such as another program.
    ///
    /// ```no_run
    /// use std::process::Command;
    ///
    /// use perft::{Answer, Check, NoAnswer, board_core::Checkers};
    ///
    /// let checked = Check::new(Checkers::START).try_run(|depth, fen, moves| {
    ///     let arguments = [&depth.to_string(), fen, &moves.join(" ")];
    ///     let output = Command::new("./my-perft").args(arguments).output();
    ///     let output = output.map_err(|error| NoAnswer::Fatal(error.to_string()))?;
    ///     Answer::parse(&String::from_utf8_lossy(&output.stdout))
    /// });
    /// ```
    ///
    /// # Errors
    /// The first fault that is found, which may be a question with no answer.
    pub fn try_run(
        &self,
        mut generator: impl FnMut(u32, &str, &[&str]) -> Result<Answer, NoAnswer>,
    ) -> Result<Agreement, Box<Fault>> {
        let deadline = self.time.and_then(|time| Instant::now().checked_add(time));
        let mut examiner = Examiner::new(&mut generator);
        let is_late = || deadline.is_some_and(|deadline| Instant::now() >= deadline);
        for (index, trial) in plan::essential(self).iter().enumerate() {
            if index > 0 && is_late() {
                return Ok(examiner.agreement());
            }
            examiner.examine(trial)?;
        }
        for trial in plan::further(self).take_while(|_| !is_late()) {
            examiner.examine(&trial)?;
        }
        Ok(Agreement { is_complete: true, ..examiner.agreement() })
    }
}

/// What a check covered, in which it found no fault.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Agreement {
    /// The different positions that were counted from.
    pub positions: usize,
    /// The leaves of all the counts.
    pub leaves: u128,
    /// The greatest depth of a count.
    pub depth: u32,
    /// Whether the generator lists one move for captures that lead to the same position.
    pub merges: bool,
    /// False if the time ran out before the end of the suite, or short of the depth asked for.
    pub is_complete: bool,
}

//! How long a player may think.

use std::time::Duration;

use search::{Clock, Limits};

use crate::MatchError;

/// A search by nodes that takes this long has hung.
const UNTIMED_PATIENCE: Duration = Duration::from_secs(600);

/// What each player has for its moves. The default is 30 ms a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TimeControl {
    /// This time for each move. A move that overruns it by more than the match's grace loses.
    MoveTime(Duration),
    /// A Fischer clock, which has no grace.
    Clock {
        /// The time for the game, or in a [`Turn`](crate::Turn) what is left of it.
        time: Duration,
        /// Added before each move.
        increment: Duration,
    },
    /// This many nodes for each move, which nobody checks. A move that takes ten minutes loses.
    Nodes(u64),
}

impl Default for TimeControl {
    fn default() -> TimeControl {
        TimeControl::MoveTime(Duration::from_millis(30))
    }
}

impl TimeControl {
    /// The same, as a search takes it.
    pub fn limits(self) -> Limits {
        match self {
            TimeControl::MoveTime(time) => Limits::move_time(time),
            TimeControl::Clock { time, increment } => {
                Limits::clock(Clock::new(time.saturating_add(increment)).with_increment(increment))
            }
            TimeControl::Nodes(nodes) => Limits::nodes(nodes),
        }
    }

    pub(crate) fn is_timed(self) -> bool {
        !matches!(self, TimeControl::Nodes(_))
    }

    pub(crate) fn check(self) -> Result<(), MatchError> {
        let (what, amount, most) = match self {
            TimeControl::Nodes(nodes) => ("the nodes a move", nodes.into(), u64::MAX),
            _ => {
                let time = self.patience(Duration::ZERO).as_micros().div_ceil(1000);
                ("the time in milliseconds", time, u32::MAX.into())
            }
        };
        let is_usable = (1..=most.into()).contains(&amount);
        if is_usable { Ok(()) } else { Err(MatchError::OutOfRange { what, most }) }
    }

    /// How long the next move may take.
    pub(crate) fn patience(self, grace: Duration) -> Duration {
        match self {
            TimeControl::MoveTime(time) => time.saturating_add(grace),
            TimeControl::Clock { time, increment } => time.saturating_add(increment),
            TimeControl::Nodes(_) => UNTIMED_PATIENCE,
        }
    }

    /// What is left after a move that took `spent`.
    pub(crate) fn after(self, spent: Duration) -> TimeControl {
        let TimeControl::Clock { time, increment } = self else { return self };
        TimeControl::Clock { time: time.saturating_add(increment).saturating_sub(spent), increment }
    }
}

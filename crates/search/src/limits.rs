//! When a search ends.

use std::{fmt, num::NonZeroUsize, str::FromStr, time::Duration};

use crate::{DepthError, Level};

/// A search depth in plies, from 1 to [`Depth::MAX`].
///
/// ```
/// use search::Depth;
///
/// assert_eq!("12".parse(), Depth::new(12));
/// assert!(Depth::new(0).is_err());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "serde", serde(transparent))]
pub struct Depth(pub(crate) u8);

impl Depth {
    /// The deepest search.
    pub const MAX: Depth = Depth(120);

    /// A depth of `plies`.
    ///
    /// # Errors
    /// Zero, or more than [`Depth::MAX`].
    pub const fn new(plies: u32) -> Result<Depth, DepthError> {
        if plies >= 1 && plies <= Depth::MAX.get() {
            Ok(Depth(plies as u8))
        } else {
            Err(DepthError)
        }
    }

    /// The number of plies.
    pub const fn get(self) -> u32 {
        self.0 as u32
    }
}

impl fmt::Display for Depth {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Depth {
    type Err = DepthError;

    fn from_str(plies: &str) -> Result<Depth, DepthError> {
        Depth::new(plies.parse().map_err(|_| DepthError)?)
    }
}

/// The game clock of the side to move. The engine decides how much of it to spend.
///
/// ```
/// use std::time::Duration;
/// use search::{Clock, Limits};
///
/// let five_plus_three = Clock::new(Duration::from_secs(300)).with_increment(Duration::from_secs(3));
/// assert_ne!(Limits::clock(five_plus_three), Limits::NONE);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub struct Clock {
    pub(crate) remaining: Duration,
    #[cfg_attr(feature = "serde", serde(default))]
    pub(crate) increment: Duration,
    pub(crate) moves_to_go: Option<u32>,
}

impl Clock {
    /// The time for the rest of the game. This move never takes all of it.
    pub const fn new(remaining: Duration) -> Clock {
        Clock { remaining, increment: Duration::ZERO, moves_to_go: None }
    }

    /// Time that is added for each later move.
    #[must_use]
    pub const fn with_increment(self, increment: Duration) -> Clock {
        Clock { increment, ..self }
    }

    /// The moves, this one included, until the clock is filled again.
    #[must_use]
    pub const fn with_moves_to_go(self, moves: u32) -> Clock {
        Clock { moves_to_go: Some(moves), ..self }
    }

    /// The time that a move usually gets. Where the engine has no clock, as in WebAssembly, stop
    /// the search after it.
    pub fn share(self) -> Duration {
        crate::timer::budget(self).0
    }
}

/// What a search is asked for. It ends at the first limit that it reaches.
///
/// ```
/// use std::time::Duration;
/// use search::Limits;
///
/// let limits = Limits::move_time(Duration::from_millis(100)).with_nodes(50_000);
/// assert_ne!(limits, Limits::NONE);
/// ```
///
/// Bare WebAssembly has no clock, so the limits of time do not exist there.
///
/// With the `serde` feature, a field that is left out sets no limit. An unknown field is an error,
/// since a misspelt limit would leave the search without an end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default = "crate::serde_checks::no_limits"))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub struct Limits {
    pub(crate) depth: Option<Depth>,
    pub(crate) nodes: Option<u64>,
    #[cfg_attr(feature = "serde", serde(deserialize_with = "crate::serde_checks::time_limit"))]
    pub(crate) move_time: Option<Duration>,
    #[cfg_attr(feature = "serde", serde(deserialize_with = "crate::serde_checks::time_limit"))]
    pub(crate) clock: Option<Clock>,
    pub(crate) lines: NonZeroUsize,
    pub(crate) level: Level,
    pub(crate) seed: u64,
    pub(crate) only_move_at_once: bool,
}

impl Limits {
    /// Searches until it is stopped, the result is proven, or [`Depth::MAX`] is reached.
    pub const NONE: Limits = Limits {
        depth: None,
        nodes: None,
        move_time: None,
        clock: None,
        lines: NonZeroUsize::MIN,
        level: Level::Max,
        seed: 0,
        only_move_at_once: false,
    };

    /// Searches to a depth.
    pub const fn depth(depth: Depth) -> Limits {
        Limits::NONE.with_depth(depth)
    }

    /// Visits at most `nodes` positions; with more threads, a few thousand more.
    pub const fn nodes(nodes: u64) -> Limits {
        Limits::NONE.with_nodes(nodes)
    }

    /// Thinks for at most `time`.
    #[cfg(not(target_os = "unknown"))]
    pub const fn move_time(time: Duration) -> Limits {
        Limits::NONE.with_move_time(time)
    }

    /// Thinks for a fitting share of the clock.
    #[cfg(not(target_os = "unknown"))]
    pub const fn clock(clock: Clock) -> Limits {
        Limits::NONE.with_clock(clock)
    }

    /// Plays at a level. [`Level::Max`] sets no limit, so add one; the others need none.
    pub const fn level(level: Level, seed: u64) -> Limits {
        Limits::NONE.with_level(level, seed)
    }

    /// Adds a limit on the depth.
    #[must_use]
    pub const fn with_depth(self, depth: Depth) -> Limits {
        Limits { depth: Some(depth), ..self }
    }

    /// Adds a limit on the positions visited.
    #[must_use]
    pub const fn with_nodes(self, nodes: u64) -> Limits {
        Limits { nodes: Some(nodes), ..self }
    }

    /// Adds a limit on the time.
    #[must_use]
    #[cfg(not(target_os = "unknown"))]
    pub const fn with_move_time(self, time: Duration) -> Limits {
        Limits { move_time: Some(time), ..self }
    }

    /// Adds a game clock.
    #[must_use]
    #[cfg(not(target_os = "unknown"))]
    pub const fn with_clock(self, clock: Clock) -> Limits {
        Limits { clock: Some(clock), ..self }
    }

    /// Asks for the best `lines` moves, each with its own score, in place of one.
    #[must_use]
    pub const fn with_lines(self, lines: NonZeroUsize) -> Limits {
        Limits { lines, ..self }
    }

    /// Holds the engine to a level. Below [`Level::Max`], the move depends on the game and the
    /// seed alone, unless another limit cuts it short. Use one seed for a game, and another for
    /// the next.
    #[must_use]
    pub const fn with_level(self, level: Level, seed: u64) -> Limits {
        Limits { level, seed, ..self }
    }

    /// Whether to answer after one ply where there is only one move to choose from. That suits
    /// play; analysis wants the score of a full search.
    #[must_use]
    pub const fn with_only_move_at_once(self, at_once: bool) -> Limits {
        Limits { only_move_at_once: at_once, ..self }
    }

    /// The number of lines that is asked for.
    pub const fn lines(&self) -> NonZeroUsize {
        self.lines
    }

    /// The level that is asked for, and its seed.
    pub const fn level_and_seed(&self) -> (Level, u64) {
        (self.level, self.seed)
    }
}

//! Game clocks, which are told the time and never read it.

use std::{fmt, str::FromStr, time::Duration};

use board_core::{Side, excerpt};
use thiserror::Error;

/// Room for a correspondence game.
const LONGEST: Duration = Duration::from_secs(1000 * 24 * 3600);

/// The time that each side starts with, and what it gains with each move.
///
/// It parses from and displays as minutes, and then seconds for each move.
///
/// ```
/// use std::time::Duration;
/// use board_play::TimeControl;
///
/// let blitz: TimeControl = "5+3".parse()?;
/// assert_eq!(Some(blitz), TimeControl::new(Duration::from_secs(300), Duration::from_secs(3)));
/// assert_eq!("0.5".parse::<TimeControl>()?.to_string(), "0.5+0");
/// # Ok::<(), board_play::TimeControlError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct TimeControl {
    initial: Duration,
    increment: Duration,
}

/// Text that is no [`TimeControl`].
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("\"{text}\" is not a clock: give the minutes, and any seconds for each move, as in 5+3")]
#[non_exhaustive]
pub struct TimeControlError {
    /// The text, shortened and safe to print.
    pub text: String,
}

impl TimeControl {
    /// `initial` for the game, and `increment` more after each move. `None` if `initial` is under a
    /// millisecond, or either is over 1,000 days.
    pub fn new(initial: Duration, increment: Duration) -> Option<TimeControl> {
        let is_playable = initial.as_millis() > 0 && initial.max(increment) <= LONGEST;
        is_playable.then_some(TimeControl { initial, increment })
    }

    /// The time that each side starts with.
    pub const fn initial(self) -> Duration {
        self.initial
    }

    /// The time that a side gains after each of its moves.
    pub const fn increment(self) -> Duration {
        self.increment
    }
}

/// A decimal number of units that are `unit_seconds` long, to the millisecond.
pub(crate) fn parse_duration(number: &str, unit_seconds: u32) -> Option<Duration> {
    let number = number.trim().replace(',', ".");
    let is_decimal = number.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
    let seconds = number.parse::<f64>().ok().filter(|_| is_decimal)? * f64::from(unit_seconds);
    Some(Duration::from_millis((seconds * 1000.0).round() as u64)).filter(|&time| time <= LONGEST)
}

impl FromStr for TimeControl {
    type Err = TimeControlError;

    fn from_str(text: &str) -> Result<TimeControl, TimeControlError> {
        let (minutes, seconds) = text.split_once('+').unwrap_or((text, "0"));
        let read = || TimeControl::new(parse_duration(minutes, 60)?, parse_duration(seconds, 1)?);
        read().ok_or_else(|| TimeControlError { text: excerpt(text) })
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for TimeControl {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(serde::Deserialize)]
        #[serde(rename = "TimeControl")]
        struct Unchecked {
            initial: Duration,
            increment: Duration,
        }

        let Unchecked { initial, increment } = Unchecked::deserialize(deserializer)?;
        TimeControl::new(initial, increment)
            .ok_or_else(|| serde::de::Error::custom("a clock has from 1 ms to 1,000 days"))
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let minutes = self.initial.as_millis() as f64 / 60_000.0;
        let seconds = self.increment.as_millis() as f64 / 1000.0;
        f.pad(&format!("{minutes}+{seconds}"))
    }
}

/// Both sides' clocks, as they stood at the last [`Session::tick`](crate::Session::tick).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Clocks {
    control: TimeControl,
    /// White's, then Black's.
    remaining: [Duration; 2],
    /// What the side to move has used in this turn.
    used: Duration,
    /// `None` while the clocks are stopped.
    last_tick: Option<Duration>,
}

impl Clocks {
    pub(crate) const fn new(control: TimeControl) -> Clocks {
        Clocks::resumed(control, [control.initial; 2])
    }

    pub(crate) const fn resumed(control: TimeControl, remaining: [Duration; 2]) -> Clocks {
        Clocks { control, remaining, used: Duration::ZERO, last_tick: None }
    }

    /// The time control.
    pub const fn control(&self) -> TimeControl {
        self.control
    }

    /// The time that `side` has left.
    pub const fn remaining(&self, side: Side) -> Duration {
        self.remaining[side as usize]
    }

    /// Charges `side` with the time since the last tick. A time that runs backwards counts as none.
    pub(crate) fn tick(&mut self, side: Side, now: Duration) {
        let last_tick = self.last_tick.unwrap_or(now);
        let elapsed = now.saturating_sub(last_tick).min(self.remaining(side));
        self.remaining[side as usize] -= elapsed;
        self.used = self.used.saturating_add(elapsed);
        self.last_tick = Some(now.max(last_tick));
    }

    pub(crate) fn stop(&mut self) {
        self.last_tick = None;
    }

    /// When the time of `side` runs out, if the clocks are running.
    pub(crate) fn flag_fall(&self, side: Side) -> Option<Duration> {
        self.last_tick.map(|last_tick| last_tick.saturating_add(self.remaining(side)))
    }

    pub(crate) fn finish_move(&mut self, side: Side) {
        self.used = Duration::ZERO;
        self.add(side, self.control.increment);
    }

    /// Gives `side` back what it has used in this turn. A side with nothing even then starts anew.
    pub(crate) fn refund_turn(&mut self, side: Side) {
        let used = std::mem::take(&mut self.used);
        self.add(side, used);
        if self.remaining(side).is_zero() {
            self.add(side, self.control.initial);
        }
    }

    fn add(&mut self, side: Side, time: Duration) {
        self.remaining[side as usize] = self.remaining(side).saturating_add(time);
    }
}

//! Draws that depend on a game's history.

use alloc::{format, string::String, vec::Vec};
use core::{num::NonZeroU16, str::FromStr};

use crate::{RulesError, text};

/// When a draw can be claimed.
///
/// As a rule list, `repetitions=N` and `quiet-plies=N` change [`DrawRules::CHECKERS`], and `off`
/// for `N` switches one off.
///
/// ```
/// use board_core::DrawRules;
///
/// let rules: DrawRules = "repetitions=off,quiet-plies=100".parse()?;
/// assert_eq!(rules, DrawRules::NONE.with_quiet_plies(Some(100))?);
/// # Ok::<(), board_core::RulesError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DrawRules {
    repetitions: Option<NonZeroU16>,
    quiet_plies: Option<NonZeroU16>,
}

/// A rule option that takes a count.
struct Count {
    name: &'static str,
    least: u16,
    expected: &'static str,
}

const REPETITIONS: Count =
    Count { name: "repetitions", least: 2, expected: "a number from 2 to 65535, or off" };
const QUIET_PLIES: Count =
    Count { name: "quiet-plies", least: 1, expected: "a number from 1 to 65535, or off" };

impl Count {
    fn refuse(&self, value: &str) -> RulesError {
        let Count { name, expected, .. } = *self;
        RulesError::BadValue { name, expected, value: text::excerpt(value) }
    }

    fn check(&self, count: Option<u16>) -> Result<Option<NonZeroU16>, RulesError> {
        match count {
            Some(count) if count < self.least => Err(self.refuse(&format!("{count}"))),
            _ => Ok(count.and_then(NonZeroU16::new)),
        }
    }

    fn parse(&self, value: &str) -> Result<Option<NonZeroU16>, RulesError> {
        match value {
            "off" => Ok(None),
            _ => self.check(Some(text::number(value).ok_or_else(|| self.refuse(value))?)),
        }
    }
}

impl DrawRules {
    /// No draw can be claimed.
    pub const NONE: DrawRules = DrawRules { repetitions: None, quiet_plies: None };

    /// The third occurrence of a position, or 80 plies with no capture and no man moved.
    pub const CHECKERS: DrawRules =
        DrawRules { repetitions: NonZeroU16::new(3), quiet_plies: NonZeroU16::new(80) };

    /// Draws when a position comes up for the `count`th time; `None` is never.
    ///
    /// # Errors
    /// A count below 2.
    pub fn with_repetitions(self, count: Option<u16>) -> Result<DrawRules, RulesError> {
        Ok(DrawRules { repetitions: REPETITIONS.check(count)?, ..self })
    }

    /// Draws after `count` plies with no irreversible move; `None` is never.
    ///
    /// # Errors
    /// A count of 0.
    pub fn with_quiet_plies(self, count: Option<u16>) -> Result<DrawRules, RulesError> {
        Ok(DrawRules { quiet_plies: QUIET_PLIES.check(count)?, ..self })
    }

    /// The occurrence of a position that draws.
    pub fn repetitions(self) -> Option<u16> {
        self.repetitions.map(NonZeroU16::get)
    }

    /// The number of plies with no irreversible move that draws.
    pub fn quiet_plies(self) -> Option<u16> {
        self.quiet_plies.map(NonZeroU16::get)
    }

    /// The options that turn the rules of checkers into these.
    pub(crate) fn to_list(self) -> String {
        let usual = DrawRules::CHECKERS;
        let options = [
            (REPETITIONS.name, self.repetitions, usual.repetitions),
            (QUIET_PLIES.name, self.quiet_plies, usual.quiet_plies),
        ];
        let changed = options.into_iter().filter(|(_, count, usual)| count != usual);
        let written = changed.map(|(name, count, _)| match count {
            Some(count) => format!("{name}={count}"),
            None => format!("{name}=off"),
        });
        written.collect::<Vec<_>>().join(",")
    }
}

impl FromStr for DrawRules {
    type Err = RulesError;

    fn from_str(list: &str) -> Result<DrawRules, RulesError> {
        let (mut repetitions, mut quiet_plies) = (None, None);
        for (name, value) in text::options(list) {
            let (option, given) = match name.as_str() {
                "repetitions" => (REPETITIONS, &mut repetitions),
                "quiet-plies" => (QUIET_PLIES, &mut quiet_plies),
                _ => {
                    let known = "repetitions=N and quiet-plies=N, where N may be off";
                    return Err(RulesError::Unknown { name: text::excerpt(&name), known });
                }
            };
            text::set_once(given, option.parse(&value.unwrap_or_default())?, option.name)?;
        }
        Ok(DrawRules {
            repetitions: repetitions.unwrap_or(DrawRules::CHECKERS.repetitions),
            quiet_plies: quiet_plies.unwrap_or(DrawRules::CHECKERS.quiet_plies),
        })
    }
}

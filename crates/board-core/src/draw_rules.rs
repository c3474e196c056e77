//! Draws that depend on a game's history.

use alloc::string::String;
use core::{num::NonZeroU16, str::FromStr};

use crate::{Affects, RuleOption, RuleValues, RulesError, rule_option};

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

const REPETITIONS: RuleOption = RuleOption {
    name: "repetitions",
    values: RuleValues::Count { least: 2, default: 3 },
    affects: Affects::Claims,
};
const QUIET_PLIES: RuleOption = RuleOption {
    name: "quiet-plies",
    values: RuleValues::Count { least: 1, default: 80 },
    affects: Affects::Claims,
};
pub(crate) const OPTIONS: [RuleOption; 2] = [REPETITIONS, QUIET_PLIES];

impl DrawRules {
    /// No draw can be claimed.
    pub const NONE: DrawRules = DrawRules { repetitions: None, quiet_plies: None };

    /// The third occurrence of a position, or 80 plies with no capture and no man moved.
    pub const CHECKERS: DrawRules = DrawRules {
        repetitions: NonZeroU16::new(REPETITIONS.default()),
        quiet_plies: NonZeroU16::new(QUIET_PLIES.default()),
    };

    /// Draws when a position comes up for the `count`th time; `None` is never.
    ///
    /// # Errors
    /// A count below 2.
    pub fn with_repetitions(self, count: Option<u16>) -> Result<DrawRules, RulesError> {
        Ok(DrawRules { repetitions: NonZeroU16::new(REPETITIONS.check(count)?), ..self })
    }

    /// Draws after `count` plies with no irreversible move; `None` is never.
    ///
    /// # Errors
    /// A count of 0.
    pub fn with_quiet_plies(self, count: Option<u16>) -> Result<DrawRules, RulesError> {
        Ok(DrawRules { quiet_plies: NonZeroU16::new(QUIET_PLIES.check(count)?), ..self })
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
        rule_option::list(
            &OPTIONS,
            [self.repetitions(), self.quiet_plies()].map(|it| it.unwrap_or(0)),
        )
    }
}

impl FromStr for DrawRules {
    type Err = RulesError;

    fn from_str(list: &str) -> Result<DrawRules, RulesError> {
        let [repetitions, quiet_plies] =
            rule_option::parse(list, &OPTIONS, &[])?.map(NonZeroU16::new);
        Ok(DrawRules { repetitions, quiet_plies })
    }
}

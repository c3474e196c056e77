//! Rule options as data: what parsers, help, menus and forms know of them.

use alloc::{
    format,
    string::{String, ToString},
    vec,
    vec::Vec,
};
use core::fmt;

use crate::{RulesError, text};

const ON: &str = "on";
const OFF: &str = "off";
/// Well below the move number at which a position stops counting.
const LATEST_MOVE: u16 = 10_000;

/// One option of a game's rule list. It displays as its usage, such as `limit=N`.
///
/// ```
/// use board_core::{Notation, Ugolki};
///
/// let limit = Ugolki::RULE_OPTIONS.iter().find(|option| option.name == "limit").unwrap();
/// assert_eq!(limit.usual_values(), ["off", "80"]);
/// assert_eq!(limit.entry("80"), "limit=80");
/// assert_eq!(limit.value_in("diagonal,limit=60"), "60");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RuleOption {
    /// As a rule list writes it.
    pub name: &'static str,
    /// What it takes, and its default.
    pub values: RuleValues,
    /// The part of the game that it changes.
    pub affects: Affects,
}

/// The values of a [`RuleOption`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RuleValues {
    /// `on` or `off`. Its name alone means `on`.
    Switch,
    /// One of these words. The first is the default.
    Choice(&'static [&'static str]),
    /// A move number from 1 to 10,000, or `off`, which is the default.
    MoveNumber {
        /// The number that players mostly agree on.
        usual: u16,
    },
    /// A count, or `off`.
    Count {
        /// The smallest that makes sense.
        least: u16,
        /// The count where none is given.
        default: u16,
    },
}

/// The part of a game that a [`RuleOption`] changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Affects {
    /// Where the pieces start and where they must go.
    Board,
    /// Which moves are legal while the game is on.
    Moves,
    /// When a position ends the game, and who has won.
    Ending,
    /// The draws that a game's history lets a player claim.
    Claims,
}

/// An option's value as a number: 0 for off, 1 for on, or the place of a choice.
pub(crate) type Setting = u16;

impl RuleOption {
    /// Every choice or, for a number, the usual ones. The default is first.
    pub fn usual_values(&self) -> Vec<String> {
        let settings = match self.values {
            RuleValues::Switch => vec![0, 1],
            RuleValues::Choice(words) => (0..words.len() as Setting).collect(),
            RuleValues::MoveNumber { usual } => vec![0, usual],
            RuleValues::Count { default, .. } => vec![default, 0],
        };
        settings.into_iter().map(|setting| self.value(setting)).collect()
    }

    /// What a rule list says to give this option `value`; nothing for the default.
    pub fn entry(&self, value: &str) -> String {
        match self.values {
            _ if value == self.value(self.default()) => String::new(),
            RuleValues::Switch if value == ON => self.name.into(),
            _ => format!("{}={value}", self.name),
        }
    }

    /// Its value in a list that [`Game::rules`](crate::Game::rules) has written.
    pub fn value_in(&self, list: &str) -> String {
        let given = text::options(list).find(|(name, _)| name == self.name);
        given.map_or_else(|| self.value(self.default()), |(_, value)| value.unwrap_or(ON.into()))
    }

    pub(crate) const fn default(&self) -> Setting {
        if let RuleValues::Count { default, .. } = self.values { default } else { 0 }
    }

    fn value(&self, setting: Setting) -> String {
        match (self.values, setting) {
            (RuleValues::Choice(words), _) => words[usize::from(setting)].into(),
            (_, 0) => OFF.into(),
            (RuleValues::Switch, _) => ON.into(),
            _ => setting.to_string(),
        }
    }

    pub(crate) fn parse(&self, value: Option<&str>) -> Result<Setting, RulesError> {
        let given = value.unwrap_or_default();
        let number_in = |least, most| text::number(given).filter(|n| (least..=most).contains(n));
        let setting = match self.values {
            RuleValues::Choice(words) => {
                (0..).zip(words).find(|(_, word)| word.eq_ignore_ascii_case(given)).map(|it| it.0)
            }
            _ if given == OFF => Some(0),
            RuleValues::Switch => (value.is_none() || given == ON).then_some(1),
            RuleValues::MoveNumber { .. } => number_in(1, LATEST_MOVE),
            RuleValues::Count { least, .. } => number_in(least, Setting::MAX),
        };
        let RuleOption { name, values: expected, .. } = *self;
        setting.ok_or_else(|| RulesError::BadValue { name, expected, value: text::excerpt(given) })
    }

    /// The setting for a number that a program gives; `None` is off.
    pub(crate) fn check(&self, number: Option<u16>) -> Result<Setting, RulesError> {
        number.map_or(Ok(0), |number| self.parse(Some(&number.to_string())))
    }
}

impl fmt::Display for RuleOption {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)?;
        match self.values {
            RuleValues::Switch => Ok(()),
            RuleValues::Choice(words) => write!(f, "={}", words.join("|")),
            RuleValues::MoveNumber { .. } => f.write_str("=N"),
            RuleValues::Count { .. } => f.write_str("=N|off"),
        }
    }
}

impl fmt::Display for RuleValues {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            RuleValues::Switch => f.write_str("on or off"),
            RuleValues::Choice(words) => {
                let mut words = words.to_vec();
                words.sort_unstable();
                let last = words.pop().unwrap_or_default();
                write!(f, "{} or {last}", words.join(", "))
            }
            RuleValues::MoveNumber { .. } => {
                write!(f, "a move number from 1 to {LATEST_MOVE}, or off")
            }
            RuleValues::Count { least, .. } => write!(f, "a number from {least} to 65535, or off"),
        }
    }
}

/// A name for a whole rule list, and that list.
pub type RulePreset = (&'static str, &'static str);

/// A rule list as an error names it.
pub fn rules_in_words(list: &str) -> String {
    if list.is_empty() { "the basic rules".into() } else { format!("\"{list}\"") }
}

pub(crate) fn usage(options: &[RuleOption], presets: &[RulePreset]) -> String {
    let presets = presets.iter().map(|&(name, _)| name.into());
    options.iter().map(RuleOption::to_string).chain(presets).collect::<Vec<_>>().join(", ")
}

/// The setting of each of `options` in `list`. One that is named takes the place of a preset's.
pub(crate) fn parse<const N: usize>(
    list: &str,
    options: &[RuleOption; N],
    presets: &[RulePreset],
) -> Result<[Setting; N], RulesError> {
    let mut given = [None; N];
    let mut others = options.map(|option| option.default());
    for (name, value) in text::options(list) {
        if let Some(index) = options.iter().position(|option| option.name == name) {
            let setting = options[index].parse(value.as_deref())?;
            if *given[index].get_or_insert(setting) != setting {
                return Err(RulesError::Conflict(options[index].name));
            }
        } else if let Some(&(name, list)) = presets.iter().find(|preset| preset.0 == name) {
            let switch = RuleOption { name, values: RuleValues::Switch, ..options[0] };
            if switch.parse(value.as_deref())? != 0 {
                others = parse(list, options, &[])?;
            }
        } else {
            let known = usage(options, presets);
            return Err(RulesError::Unknown { name: text::excerpt(&name), known });
        }
    }
    Ok(core::array::from_fn(|index| given[index].unwrap_or(others[index])))
}

/// The list that gives `options` these settings, with no default in it.
pub(crate) fn list<const N: usize>(options: &[RuleOption; N], settings: [Setting; N]) -> String {
    let entries = options.iter().zip(settings).map(|(it, setting)| it.entry(&it.value(setting)));
    entries.filter(|entry| !entry.is_empty()).collect::<Vec<_>>().join(",")
}

//! The options that Ugolki players agree on before a game.

use core::{fmt, str::FromStr};

use super::{Home, home};
use crate::{
    Affects, RuleOption, RulePreset, RuleValues, RulesError,
    rule_option::{self, Setting},
};

/// One of the options of [`Rules`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each is described at its method of `Rules`")]
pub enum Rule {
    Home,
    Diagonal,
    MustLeave,
    Equalize,
    LeaveBy,
    Limit,
    NoCopying,
    Blockade,
}

/// In the order of the enum, which is the order in which a list names them.
const TABLE: [(Rule, &str, RuleValues, Affects); 8] = [
    (Rule::Home, "home", RuleValues::Choice(home::NAMES), Affects::Board),
    (Rule::Diagonal, "diagonal", RuleValues::Switch, Affects::Moves),
    (Rule::MustLeave, "must-leave", RuleValues::Switch, Affects::Moves),
    (Rule::Equalize, "equalize", RuleValues::Switch, Affects::Ending),
    (Rule::LeaveBy, "leave-by", RuleValues::MoveNumber { usual: 40 }, Affects::Ending),
    (Rule::Limit, "limit", RuleValues::MoveNumber { usual: 80 }, Affects::Ending),
    (Rule::NoCopying, "no-copying", RuleValues::MoveNumber { usual: 10 }, Affects::Ending),
    (Rule::Blockade, "blockade", RuleValues::Switch, Affects::Ending),
];

pub(super) const PRESETS: &[RulePreset] =
    &[("tournament", "equalize,leave-by=40,limit=80,no-copying=10")];

pub(super) const OPTIONS: [RuleOption; TABLE.len()] = {
    let mut options = [Rule::Home.option(); TABLE.len()];
    let mut index = 0;
    while index < TABLE.len() {
        assert!(TABLE[index].0 as usize == index);
        options[index] = TABLE[index].0.option();
        index += 1;
    }
    options
};

impl Rule {
    /// Its name, its values and what it affects.
    pub const fn option(self) -> RuleOption {
        let (_, name, values, affects) = TABLE[self as usize];
        RuleOption { name, values, affects }
    }
}

/// The rule options of a game of Ugolki. They parse from and display as a comma-separated list,
/// which is empty for the basic rules.
///
/// ```
/// use board_core::ugolki::{Home, Rules};
///
/// let rules: Rules = "home=3x4,diagonal".parse()?;
/// assert_eq!(rules, Rules::BASIC.with_home(Home::ThreeByFour).with_diagonal(true));
/// assert_eq!(Rules::TOURNAMENT.to_string(), "equalize,leave-by=40,limit=80,no-copying=10");
/// # Ok::<(), board_core::RulesError>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Rules(u64);

/// Where each option's setting lies in the word: its lowest bit, and its width. Keys are made from
/// the word, so these never move.
const FIELDS: [(u32, u32); TABLE.len()] =
    [(36, 3), (32, 1), (33, 1), (34, 1), (16, 16), (0, 16), (40, 16), (35, 1)];

impl Rules {
    /// Nine men a side, no diagonals, and the first to fill the goal wins.
    pub const BASIC: Rules = Rules(0);

    /// `equalize,leave-by=40,limit=80,no-copying=10`, under which nobody can stall, or draw by
    /// copying.
    pub const TOURNAMENT: Rules = Rules::BASIC
        .with_equalize(true)
        .with(Rule::LeaveBy, 40)
        .with(Rule::Limit, 80)
        .with(Rule::NoCopying, 10);

    /// The shape of the homes.
    #[inline(always)]
    pub const fn home(self) -> Home {
        Home::at(self.setting(Rule::Home))
    }

    /// Whether steps and jumps also go diagonally.
    #[inline(always)]
    pub const fn diagonal(self) -> bool {
        self.setting(Rule::Diagonal) != 0
    }

    /// Whether a player who can take a man out of their home is barred from any move that leaves
    /// one man at home and all the others in the goal.
    #[inline(always)]
    pub const fn must_leave(self) -> bool {
        self.setting(Rule::MustLeave) != 0
    }

    /// Whether Black has one more move, to draw with, when White fills the goal.
    #[inline(always)]
    pub const fn equalize(self) -> bool {
        self.setting(Rule::Equalize) != 0
    }

    /// The Black move from which on a man in its own home loses.
    #[inline(always)]
    pub fn leave_by(self) -> Option<u16> {
        Some(self.setting(Rule::LeaveBy)).filter(|&deadline| deadline != 0)
    }

    /// The Black move after which the side with more men in the goal wins.
    #[inline(always)]
    pub fn limit(self) -> Option<u16> {
        Some(self.setting(Rule::Limit)).filter(|&deadline| deadline != 0)
    }

    /// The Black move after which Black loses if each of its men stands opposite a White one.
    #[inline(always)]
    pub fn no_copying(self) -> Option<u16> {
        Some(self.setting(Rule::NoCopying)).filter(|&check| check != 0)
    }

    /// Whether a goal counts as filled once it has no empty square, and a man of the arriving side.
    #[inline(always)]
    pub const fn blockade(self) -> bool {
        self.setting(Rule::Blockade) != 0
    }

    /// Sets [`home`](Self::home).
    #[must_use]
    pub const fn with_home(self, home: Home) -> Rules {
        self.with(Rule::Home, home as Setting)
    }

    /// Sets [`diagonal`](Self::diagonal).
    #[must_use]
    pub const fn with_diagonal(self, on: bool) -> Rules {
        self.with(Rule::Diagonal, on as Setting)
    }

    /// Sets [`must_leave`](Self::must_leave).
    #[must_use]
    pub const fn with_must_leave(self, on: bool) -> Rules {
        self.with(Rule::MustLeave, on as Setting)
    }

    /// Sets [`equalize`](Self::equalize).
    #[must_use]
    pub const fn with_equalize(self, on: bool) -> Rules {
        self.with(Rule::Equalize, on as Setting)
    }

    /// Sets [`leave_by`](Self::leave_by).
    ///
    /// # Errors
    /// A move number outside 1 to 10,000.
    pub fn with_leave_by(self, move_number: Option<u16>) -> Result<Rules, RulesError> {
        Ok(self.with(Rule::LeaveBy, Rule::LeaveBy.option().check(move_number)?))
    }

    /// Sets [`limit`](Self::limit).
    ///
    /// # Errors
    /// A move number outside 1 to 10,000.
    pub fn with_limit(self, move_number: Option<u16>) -> Result<Rules, RulesError> {
        Ok(self.with(Rule::Limit, Rule::Limit.option().check(move_number)?))
    }

    /// Sets [`no_copying`](Self::no_copying).
    ///
    /// # Errors
    /// A move number outside 1 to 10,000.
    pub fn with_no_copying(self, move_number: Option<u16>) -> Result<Rules, RulesError> {
        Ok(self.with(Rule::NoCopying, Rule::NoCopying.option().check(move_number)?))
    }

    /// Sets [`blockade`](Self::blockade).
    #[must_use]
    pub const fn with_blockade(self, on: bool) -> Rules {
        self.with(Rule::Blockade, on as Setting)
    }

    /// Whether every option but the `known` ones is as in [`BASIC`](Self::BASIC). A fast path asks
    /// this, so that an option that it has never heard of takes the plain path.
    ///
    /// ```
    /// use board_core::ugolki::{Rule, Rules};
    ///
    /// assert!(!Rules::TOURNAMENT.uses_only(&[Rule::Home, Rule::Equalize]));
    /// assert!(Rules::TOURNAMENT.without_endings().uses_only(&[]));
    /// ```
    #[inline(always)]
    pub fn uses_only(self, known: &[Rule]) -> bool {
        known.iter().fold(self, |rules, &rule| rules.with(rule, 0)) == Rules::BASIC
    }

    /// These rules without the options that only [end](Affects::Ending) a game: all that decides
    /// the moves of a game that is still on.
    #[inline(always)]
    #[must_use]
    pub fn without_endings(self) -> Rules {
        let endings = TABLE.iter().filter(|row| matches!(row.3, Affects::Ending));
        endings.fold(self, |rules, row| rules.with(row.0, 0))
    }

    #[inline(always)]
    const fn setting(self, rule: Rule) -> Setting {
        let (shift, width) = FIELDS[rule as usize];
        (self.0 >> shift & ((1 << width) - 1)) as Setting
    }

    #[inline(always)]
    const fn with(self, rule: Rule, setting: Setting) -> Rules {
        Rules(self.0 ^ ((self.setting(rule) ^ setting) as u64) << FIELDS[rule as usize].0)
    }

    /// Whether a rule needs the move number.
    #[inline(always)]
    pub(super) const fn counts_moves(self) -> bool {
        self.with(Rule::LeaveBy, 0).with(Rule::Limit, 0).with(Rule::NoCopying, 0).0 != self.0
    }

    /// The options as a key's word, whose bits from 40 up are shared with the turn. So `no-copying`,
    /// which lies there, is spread over the whole word.
    #[inline(always)]
    pub(super) const fn keyed(self) -> u64 {
        (self.setting(Rule::NoCopying) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ self.0
    }

    #[inline(always)]
    pub(super) const fn packed(self) -> u64 {
        self.0
    }

    #[inline(always)]
    pub(super) const fn from_packed(word: u64) -> Rules {
        Rules(word)
    }
}

impl FromStr for Rules {
    type Err = RulesError;

    /// An explicit `leave-by`, `limit` or `no-copying` takes the place of the one in `tournament`.
    fn from_str(list: &str) -> Result<Rules, RulesError> {
        let settings = TABLE.iter().zip(rule_option::parse(list, &OPTIONS, PRESETS)?);
        Ok(settings.fold(Rules::BASIC, |rules, (row, setting)| rules.with(row.0, setting)))
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&rule_option::list(&OPTIONS, TABLE.map(|row| self.setting(row.0))))
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rules({self})")
    }
}

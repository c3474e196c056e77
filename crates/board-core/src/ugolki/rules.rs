//! The options that Ugolki players agree on before a game.

use alloc::{format, string::String};
use core::{fmt, num::NonZeroU16, str::FromStr};

use super::Home;
use crate::{RulesError, text};

/// The rule options of a game of Ugolki. They parse from and display as a comma-separated list,
/// which is empty for the basic rules.
///
/// ```
/// use board_core::ugolki::{Home, Rules};
///
/// let rules: Rules = "home=3x4,diagonal".parse()?;
/// assert_eq!(rules, Rules::BASIC.with_home(Home::ThreeByFour).with_diagonal(true));
/// assert_eq!(Rules::TOURNAMENT.to_string(), "equalize,leave-by=40,limit=80");
/// # Ok::<(), board_core::RulesError>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Rules {
    home: Home,
    switches: u8,
    leave_by: Option<NonZeroU16>,
    limit: Option<NonZeroU16>,
}

const DIAGONAL: u8 = 1;
const MUST_LEAVE: u8 = 2;
const EQUALIZE: u8 = 4;

/// Well below the move number at which a position stops counting.
const LATEST_DEADLINE: u16 = 10_000;

impl Rules {
    /// Nine men a side, no diagonals, and the first to fill the goal wins.
    pub const BASIC: Rules =
        Rules { home: Home::ThreeByThree, switches: 0, leave_by: None, limit: None };

    /// `equalize,leave-by=40,limit=80`, under which nobody can stall.
    pub const TOURNAMENT: Rules = Rules {
        leave_by: NonZeroU16::new(40),
        limit: NonZeroU16::new(80),
        ..Rules::BASIC.with_equalize(true)
    };

    /// The shape of the homes.
    #[inline(always)]
    pub const fn home(self) -> Home {
        self.home
    }

    /// Whether steps and jumps also go diagonally.
    #[inline(always)]
    pub const fn diagonal(self) -> bool {
        self.switches & DIAGONAL != 0
    }

    /// Whether a player who can take a man out of their home is barred from any move that leaves
    /// one man at home and all the others in the goal.
    #[inline(always)]
    pub const fn must_leave(self) -> bool {
        self.switches & MUST_LEAVE != 0
    }

    /// Whether Black has one more move, to draw with, when White fills the goal.
    #[inline(always)]
    pub const fn equalize(self) -> bool {
        self.switches & EQUALIZE != 0
    }

    /// The Black move from which on a man in its own home loses.
    #[inline(always)]
    pub fn leave_by(self) -> Option<u16> {
        self.leave_by.map(NonZeroU16::get)
    }

    /// The Black move after which the side with more men in the goal wins.
    #[inline(always)]
    pub fn limit(self) -> Option<u16> {
        self.limit.map(NonZeroU16::get)
    }

    /// Sets [`home`](Self::home).
    #[must_use]
    pub const fn with_home(self, home: Home) -> Rules {
        Rules { home, ..self }
    }

    /// Sets [`diagonal`](Self::diagonal).
    #[must_use]
    pub const fn with_diagonal(self, on: bool) -> Rules {
        self.switched(DIAGONAL, on)
    }

    /// Sets [`must_leave`](Self::must_leave).
    #[must_use]
    pub const fn with_must_leave(self, on: bool) -> Rules {
        self.switched(MUST_LEAVE, on)
    }

    /// Sets [`equalize`](Self::equalize).
    #[must_use]
    pub const fn with_equalize(self, on: bool) -> Rules {
        self.switched(EQUALIZE, on)
    }

    /// Sets [`leave_by`](Self::leave_by).
    ///
    /// # Errors
    /// A move number outside 1 to 10,000.
    pub fn with_leave_by(self, move_number: Option<u16>) -> Result<Rules, RulesError> {
        let leave_by = move_number.map(|number| deadline("leave-by", &format!("{number}")));
        Ok(Rules { leave_by: leave_by.transpose()?, ..self })
    }

    /// Sets [`limit`](Self::limit).
    ///
    /// # Errors
    /// A move number outside 1 to 10,000.
    pub fn with_limit(self, move_number: Option<u16>) -> Result<Rules, RulesError> {
        let limit = move_number.map(|number| deadline("limit", &format!("{number}")));
        Ok(Rules { limit: limit.transpose()?, ..self })
    }

    const fn switched(self, switch: u8, on: bool) -> Rules {
        Rules {
            switches: if on { self.switches | switch } else { self.switches & !switch },
            ..self
        }
    }

    /// Whether a rule needs the move number.
    #[inline(always)]
    pub(super) const fn counts_moves(self) -> bool {
        self.leave_by.is_some() || self.limit.is_some()
    }

    /// The options in 40 bits, for a key.
    #[inline(always)]
    pub(super) fn packed(self) -> u64 {
        let (leave_by, limit) = (self.leave_by().unwrap_or(0), self.limit().unwrap_or(0));
        let options = (self.home as u64) << 4 | u64::from(self.switches);
        options << 32 | u64::from(leave_by) << 16 | u64::from(limit)
    }
}

fn deadline(name: &'static str, digits: &str) -> Result<NonZeroU16, RulesError> {
    let number = text::number(digits).filter(|&number| number <= LATEST_DEADLINE);
    number.and_then(NonZeroU16::new).ok_or_else(|| RulesError::BadValue {
        name,
        expected: "a move number from 1 to 10000",
        value: text::excerpt(digits),
    })
}

impl FromStr for Rules {
    type Err = RulesError;

    /// An explicit `leave-by` or `limit` takes the place of the one in `tournament`.
    fn from_str(list: &str) -> Result<Rules, RulesError> {
        let (mut home, mut leave_by, mut limit) = (None, None, None);
        let (mut switches, mut defaults) = (0, Rules::BASIC);
        for (name, value) in text::options(list) {
            let given = value.as_deref().unwrap_or_default();
            let mut switch_on = |switch: u8, name| {
                switches |= switch;
                let refusal = |value: &String| RulesError::BadValue {
                    name,
                    expected: "no value",
                    value: text::excerpt(value),
                };
                value.as_ref().map(refusal).map_or(Ok(()), Err)
            };
            match name.as_str() {
                "home" => text::set_once(&mut home, given.parse()?, "home"),
                "leave-by" => {
                    text::set_once(&mut leave_by, deadline("leave-by", given)?, "leave-by")
                }
                "limit" => text::set_once(&mut limit, deadline("limit", given)?, "limit"),
                "diagonal" => switch_on(DIAGONAL, "diagonal"),
                "must-leave" => switch_on(MUST_LEAVE, "must-leave"),
                "equalize" => switch_on(EQUALIZE, "equalize"),
                "tournament" => {
                    defaults = Rules::TOURNAMENT;
                    switch_on(defaults.switches, "tournament")
                }
                _ => Err(RulesError::Unknown {
                    name: text::excerpt(&name),
                    known: "home=SHAPE, diagonal, must-leave, equalize, leave-by=N, limit=N \
                            and tournament",
                }),
            }?;
        }
        Ok(Rules {
            home: home.unwrap_or_default(),
            switches,
            leave_by: leave_by.or(defaults.leave_by),
            limit: limit.or(defaults.limit),
        })
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let options = [
            (self.home != Home::default()).then(|| format!("home={}", self.home)),
            self.diagonal().then(|| "diagonal".into()),
            self.must_leave().then(|| "must-leave".into()),
            self.equalize().then(|| "equalize".into()),
            self.leave_by.map(|number| format!("leave-by={number}")),
            self.limit.map(|number| format!("limit={number}")),
        ];
        text::write_joined(f, options.into_iter().flatten(), ",")
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rules({self})")
    }
}

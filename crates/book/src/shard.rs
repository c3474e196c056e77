//! Dividing a book's growth among machines.

use std::{fmt, str::FromStr};

use board_core::Position;

use crate::ShardError;

/// One of several parts of a book's growth, written as `2/8`.
///
/// ```
/// use board_book::Shard;
///
/// assert_eq!("2/8".parse(), Shard::new(2, 8));
/// assert!(Shard::new(9, 8).is_err());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    part: u16,
    parts: u16,
}

impl Shard {
    /// Shard `part` of `parts`, counted from 1.
    ///
    /// # Errors
    /// A part outside 1 to `parts`.
    pub const fn new(part: u16, parts: u16) -> Result<Shard, ShardError> {
        if part >= 1 && part <= parts { Ok(Shard { part, parts }) } else { Err(ShardError) }
    }

    /// Whether the lines that leave the common book at `position` are this shard's.
    pub(crate) fn has(self, position: &impl Position) -> bool {
        position.key().get() % u64::from(self.parts) == u64::from(self.part - 1)
    }

    /// The size to which this shard grows a book of `base` positions, for `positions` in all.
    pub(crate) fn goal(self, base: usize, positions: usize) -> usize {
        base + positions.saturating_sub(base).div_ceil(self.parts.into())
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.part, self.parts)
    }
}

impl FromStr for Shard {
    type Err = ShardError;

    fn from_str(text: &str) -> Result<Shard, ShardError> {
        let (part, parts) = text.split_once('/').ok_or(ShardError)?;
        let number = |text: &str| text.trim().parse().map_err(|_| ShardError);
        Shard::new(number(part)?, number(parts)?)
    }
}

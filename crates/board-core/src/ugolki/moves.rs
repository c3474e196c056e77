//! An Ugolki move.

use core::{fmt, str::FromStr};

use crate::{MoveError, Square, text};

/// A man's origin and destination, whatever its route. It displays as `c3-e5`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move {
    from: Square,
    to: Square,
}

impl Move {
    pub(super) const EXAMPLE: &str = "c3-e5";

    /// The move between two squares, which a position may or may not allow.
    #[inline(always)]
    pub const fn new(from: Square, to: Square) -> Move {
        Move { from, to }
    }

    /// The move between two bits.
    #[inline(always)]
    pub(super) fn between(from: u32, to: u32) -> Move {
        Move::new(Square::from_bit(from), Square::from_bit(to))
    }

    /// The square that the man leaves.
    #[inline(always)]
    pub const fn from(self) -> Square {
        self.from
    }

    /// The square on which the man ends.
    #[inline(always)]
    pub const fn to(self) -> Square {
        self.to
    }

    /// The move reflected in the a1-h8 diagonal.
    #[inline(always)]
    #[must_use]
    pub const fn mirrored(self) -> Move {
        Move::new(self.from.mirrored(), self.to.mirrored())
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.from, self.to)
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Move {
    type Err = MoveError;

    /// Reads two squares. A full route needs a position to be checked against:
    /// see [`Notation::parse_move`](crate::Notation::parse_move).
    fn from_str(text: &str) -> Result<Move, MoveError> {
        match *text::route(text, Move::EXAMPLE)? {
            [from, to] => Ok(Move { from, to }),
            _ => Err(MoveError::Unreadable { text: text::excerpt(text), example: Move::EXAMPLE }),
        }
    }
}

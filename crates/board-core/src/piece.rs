//! Sides and their pieces.

use core::{fmt, ops::Not};

/// One of the two players. Black moves first in checkers, White in Ugolki.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
pub enum Side {
    /// Starts at the bottom of a diagram.
    White,
    /// Starts at the top of a diagram. Also called Red in checkers.
    Black,
}

impl Side {
    /// The side whose number is the lowest bit of `turn`.
    #[inline(always)]
    pub(crate) const fn of_turn(turn: u64) -> Side {
        if turn & 1 == Side::White as u64 { Side::White } else { Side::Black }
    }

    /// White, then Black.
    pub const BOTH: [Side; 2] = [Side::White, Side::Black];

    /// The other side; the same as `!side`.
    #[inline]
    #[must_use]
    pub const fn opponent(self) -> Side {
        match self {
            Side::White => Side::Black,
            Side::Black => Side::White,
        }
    }

    pub(crate) const fn letter(self) -> char {
        match self {
            Side::White => 'W',
            Side::Black => 'B',
        }
    }
}

impl Not for Side {
    type Output = Side;

    #[inline]
    fn not(self) -> Side {
        self.opponent()
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Side::White => "White",
            Side::Black => "Black",
        })
    }
}

/// What a piece is. Ugolki has only men.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
pub enum Role {
    /// An uncrowned piece.
    Man,
    /// A crowned piece in checkers.
    King,
}

/// A man or king of one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Piece {
    /// Whose piece it is.
    pub side: Side,
    /// Man or king.
    pub role: Role,
}

impl Piece {
    /// A man of `side`.
    pub const fn man(side: Side) -> Piece {
        Piece { side, role: Role::Man }
    }

    /// A king of `side`.
    pub const fn king(side: Side) -> Piece {
        Piece { side, role: Role::King }
    }

    /// `w` or `b` for a man, `W` or `B` for a king.
    pub const fn letter(self) -> char {
        match self.role {
            Role::Man => self.side.letter().to_ascii_lowercase(),
            Role::King => self.side.letter(),
        }
    }
}

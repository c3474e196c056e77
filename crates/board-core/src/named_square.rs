//! The squares that errors point to.

use core::fmt;

use crate::{Square, checkers};

/// A square in an error, which displays in the notation of its game.
///
/// ```
/// use board_core::{Checkers, MoveError, Notation};
///
/// let Err(MoveError::NoPiece(empty)) = Checkers::START.parse_move("14-18") else { panic!() };
/// assert_eq!((empty.to_string(), empty.square()), ("14".into(), "c5".parse()?));
/// # Ok::<(), board_core::SquareError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NamedSquare(Name);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Name {
    Algebraic(Square),
    Numbered(checkers::Square),
}

impl NamedSquare {
    /// Where it is on the board.
    pub fn square(self) -> Square {
        match self.0 {
            Name::Algebraic(square) => square,
            Name::Numbered(square) => square.into(),
        }
    }
}

impl From<Square> for NamedSquare {
    fn from(square: Square) -> NamedSquare {
        NamedSquare(Name::Algebraic(square))
    }
}

impl From<checkers::Square> for NamedSquare {
    fn from(square: checkers::Square) -> NamedSquare {
        NamedSquare(Name::Numbered(square))
    }
}

impl fmt::Display for NamedSquare {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Name::Algebraic(square) => square.fmt(f),
            Name::Numbered(square) => square.fmt(f),
        }
    }
}

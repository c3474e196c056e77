//! The 64 squares of the board.

use core::{fmt, str::FromStr};

use crate::{SquareError, text};

/// A square from a1 to h8, ordered from a1 along each rank.
///
/// ```
/// use board_core::Square;
///
/// let square: Square = "c3".parse()?;
/// assert_eq!((square.file(), square.rank()), (2, 2));
/// assert_eq!(square.offset(2, 0), "e3".parse().ok());
/// # Ok::<(), board_core::SquareError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

impl Square {
    /// The square on a file and rank, each counted from 0; `None` off the board.
    pub const fn new(file: u8, rank: u8) -> Option<Square> {
        if file < 8 && rank < 8 { Some(Square(rank * 8 + file)) } else { None }
    }

    /// The square with this [`index`](Self::index); `None` above 63.
    pub const fn from_index(index: usize) -> Option<Square> {
        if index < 64 { Some(Square(index as u8)) } else { None }
    }

    /// Every square, from a1 along each rank.
    pub fn all() -> impl DoubleEndedIterator<Item = Square> + Clone {
        (0..64).map(Square)
    }

    #[inline]
    pub(crate) const fn from_bit(index: u32) -> Square {
        Square(index as u8 & 63)
    }

    /// 0 for a1, 1 for b1, up to 63 for h8.
    #[inline]
    pub const fn index(self) -> usize {
        (self.0 & 63) as usize
    }

    /// 0 for the a-file, up to 7.
    #[inline]
    pub const fn file(self) -> u8 {
        self.0 % 8
    }

    /// 0 for the first rank, up to 7.
    #[inline]
    pub const fn rank(self) -> u8 {
        self.0 / 8
    }

    /// Whether checkers is played on this square.
    pub const fn is_dark(self) -> bool {
        self.file() % 2 == self.rank() % 2
    }

    /// The square so many files to the right and ranks up; `None` off the board.
    pub const fn offset(self, files: i8, ranks: i8) -> Option<Square> {
        Square::new(self.file().wrapping_add_signed(files), self.rank().wrapping_add_signed(ranks))
    }

    /// The square's place when the board is turned half round.
    #[inline]
    #[must_use]
    pub const fn turned(self) -> Square {
        Square(63 - self.0)
    }

    /// The square reflected in the a1-h8 diagonal.
    #[inline(always)]
    #[must_use]
    pub const fn mirrored(self) -> Square {
        Square::from_bit(8 * self.file() as u32 + self.rank() as u32)
    }

    /// Files and ranks from here to `other`.
    pub(crate) const fn offset_to(self, other: Square) -> (i8, i8) {
        (other.file() as i8 - self.file() as i8, other.rank() as i8 - self.rank() as i8)
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.file()), self.rank() + 1)
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Square {
    type Err = SquareError;

    /// Takes either letter case, and the Cyrillic letters that look like a, B, c, e and H.
    fn from_str(name: &str) -> Result<Square, SquareError> {
        let mut letters = name.chars().map(text::fold);
        match (letters.next(), letters.next(), letters.next()) {
            (Some(file @ 'a'..='h'), Some(rank @ '1'..='8'), None) => {
                Ok(Square((rank as u8 - b'1') * 8 + (file as u8 - b'a')))
            }
            _ => Err(SquareError::NotAlgebraic(text::excerpt(name))),
        }
    }
}

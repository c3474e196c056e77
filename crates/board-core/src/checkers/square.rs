//! The 32 numbered squares, and their bits.

use core::{fmt, str::FromStr};

use crate::{BitIndex, Side, SquareError, bitboard::sealed::Layout, text};

/// Four runs of eight squares, with a gap after each.
pub(super) const BOARD: u64 = 0xff | 0xff << 9 | 0xff << 18 | 0xff << 27;

/// The row on which `side`'s men are crowned.
pub(super) const fn crowning_row(side: Side) -> u64 {
    match side {
        Side::Black => 0xf << 31,
        Side::White => 0xf,
    }
}

/// A dark square, numbered 1 to 32 from Black's side: 1 is b8 and 29 is a1.
///
/// ```
/// use board_core::checkers::Square;
///
/// let square: Square = "c3".parse()?;
/// assert_eq!(square.number(), 22);
/// assert_eq!(board_core::Square::from(square).to_string(), "c3");
/// # Ok::<(), board_core::SquareError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

impl Square {
    /// The square with this number; `None` outside 1 to 32.
    pub const fn new(number: u8) -> Option<Square> {
        match number {
            1..=32 => Some(Square(number - 1 + (number - 1) / 8)),
            _ => None,
        }
    }

    /// Every square, from 1 to 32.
    pub fn all() -> impl DoubleEndedIterator<Item = Square> + Clone {
        (1..=32).filter_map(Square::new)
    }

    /// The square's number, from 1 to 32.
    #[inline]
    pub const fn number(self) -> u8 {
        self.0 - self.0 / 9 + 1
    }

    /// The square's bit in a [`Bitboard`](super::Bitboard), from 0 to 34.
    ///
    /// Bits ascend with the numbers and skip 8, 17 and 26. Each diagonal step is then a shift by
    /// 4 or 5, to the left for Black's men, and a step off the board lands on no square.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The square's place when the board is turned half round: 33 minus its number.
    #[inline]
    #[must_use]
    pub const fn turned(self) -> Square {
        Square(34 - self.0)
    }

    #[inline]
    pub(super) const fn from_index(index: u32) -> Square {
        Square(index as u8)
    }

    #[inline]
    pub(super) const fn mask(self) -> u64 {
        1 << self.0
    }

    /// The neighbour in `direction`; `None` off the board.
    pub(super) const fn towards(self, direction: Direction) -> Option<Square> {
        let next = direction.shift(self.mask()) & BOARD;
        if next == 0 { None } else { Some(Square::from_index(next.trailing_zeros())) }
    }

    /// The square jumped and the square landed on; `None` off the board.
    pub(super) const fn jump(self, direction: Direction) -> Option<(Square, Square)> {
        let Some(over) = self.towards(direction) else { return None };
        let Some(landing) = over.towards(direction) else { return None };
        Some((over, landing))
    }
}

/// A diagonal, named as it looks with White at the bottom, in the order of the squares reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Direction {
    NorthWest,
    NorthEast,
    SouthWest,
    SouthEast,
}

impl Direction {
    pub const ALL: [Direction; 4] =
        [Direction::NorthWest, Direction::NorthEast, Direction::SouthWest, Direction::SouthEast];

    /// The two directions in which `side`'s men move.
    #[inline(always)]
    pub const fn forward(side: Side) -> [Direction; 2] {
        match side {
            Side::White => [Direction::NorthWest, Direction::NorthEast],
            Side::Black => [Direction::SouthWest, Direction::SouthEast],
        }
    }

    /// Moves every square one step. The result may have bits that are no squares.
    #[inline(always)]
    pub const fn shift(self, bits: u64) -> u64 {
        match self {
            Direction::NorthWest => bits >> 5,
            Direction::NorthEast => bits >> 4,
            Direction::SouthWest => bits << 4,
            Direction::SouthEast => bits << 5,
        }
    }

    /// Moves every square one step the other way.
    #[inline(always)]
    pub const fn unshift(self, bits: u64) -> u64 {
        self.opposite().shift(bits)
    }

    #[inline(always)]
    pub const fn opposite(self) -> Direction {
        Direction::ALL[3 - self as usize]
    }
}

impl Layout for Square {
    const BOARD: u64 = BOARD;

    #[inline]
    fn from_bit(index: u32) -> Square {
        Square::from_index(index)
    }

    #[inline]
    fn bit(self) -> u64 {
        self.mask()
    }
}

impl BitIndex for Square {}

impl crate::Bitboard<Square> {
    /// The set in 32 bits with no gaps: square `n` is bit `n - 1`.
    ///
    /// ```
    /// use board_core::{Checkers, Side, checkers::Bitboard};
    ///
    /// let men = Checkers::START.men(Side::Black);
    /// assert_eq!(men.packed(), 0xfff);
    /// assert_eq!(Bitboard::from_packed(0xfff), men);
    /// ```
    #[inline]
    pub const fn packed(self) -> u32 {
        let bits = self.bits();
        (bits & 0xff | bits >> 1 & 0xff00 | bits >> 2 & 0xff_0000 | bits >> 3 & 0xff00_0000) as u32
    }

    /// The inverse of [`packed`](Self::packed).
    #[inline]
    pub const fn from_packed(packed: u32) -> Self {
        let bits = packed as u64;
        Self::from_bits(
            bits & 0xff
                | (bits & 0xff00) << 1
                | (bits & 0xff_0000) << 2
                | (bits & 0xff00_0000) << 3,
        )
    }
}

impl From<Square> for crate::Square {
    fn from(square: Square) -> crate::Square {
        let (row, column) = ((square.number() - 1) / 4, (square.number() - 1) % 4);
        crate::Square::from_bit(u32::from((7 - row) * 8 + column * 2 + 1 - row % 2))
    }
}

impl TryFrom<crate::Square> for Square {
    type Error = SquareError;

    fn try_from(square: crate::Square) -> Result<Square, SquareError> {
        let numbered = Square::new((7 - square.rank()) * 4 + square.file() / 2 + 1);
        numbered.filter(|_| square.is_dark()).ok_or(SquareError::Light(square))
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.number())
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Square {
    type Err = SquareError;

    /// Takes a number or an algebraic name.
    fn from_str(name: &str) -> Result<Square, SquareError> {
        if name.starts_with(char::is_alphabetic) {
            return name.parse::<crate::Square>()?.try_into();
        }
        let square = text::number(name).and_then(Square::new);
        square.ok_or_else(|| SquareError::NotNumbered(text::excerpt(name)))
    }
}

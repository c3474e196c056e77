//! The shapes of an Ugolki home.

use core::{fmt, str::FromStr};

use super::Rule;
use crate::{Bitboard, RulesError, Side};

/// The corner in which White starts. Black's is the same, turned half round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Home {
    /// `3x3`: a1 to c3.
    #[default]
    ThreeByThree,
    /// `3x4`: a1 to d3.
    ThreeByFour,
    /// `4x4`: a1 to d4.
    FourByFour,
    /// `triangle`: the ten squares from a1 to the a4-d1 diagonal.
    Triangle,
    /// `4x3`: a1 to c4.
    FourByThree,
    /// `2x2`: a1 to b2, for a short game.
    TwoByTwo,
}

const fn for_both_sides(white: u64) -> [u64; 2] {
    [white, white.reverse_bits()]
}

pub(super) const NAMES: &[&str] = &["3x3", "3x4", "4x4", "triangle", "4x3", "2x2"];

const SQUARES: [[u64; 2]; 6] = [
    for_both_sides(0x07_0707),
    for_both_sides(0x0f_0f0f),
    for_both_sides(0x0f0f_0f0f),
    for_both_sides(0x0103_070f),
    for_both_sides(0x0707_0707),
    for_both_sides(0x0303),
];

impl Home {
    /// Every shape.
    pub const ALL: &[Home] = &[
        Home::ThreeByThree,
        Home::ThreeByFour,
        Home::FourByFour,
        Home::Triangle,
        Home::FourByThree,
        Home::TwoByTwo,
    ];

    /// The shape at this place in [`ALL`](Self::ALL), or the last.
    #[inline(always)]
    pub(super) const fn at(place: u16) -> Home {
        match place {
            0 => Home::ThreeByThree,
            1 => Home::ThreeByFour,
            2 => Home::FourByFour,
            3 => Home::Triangle,
            4 => Home::FourByThree,
            _ => Home::TwoByTwo,
        }
    }

    /// The shape reflected in the a1-h8 diagonal: `3x4` and `4x3` change places.
    #[must_use]
    pub const fn mirrored(self) -> Home {
        match self {
            Home::ThreeByFour => Home::FourByThree,
            Home::FourByThree => Home::ThreeByFour,
            symmetric => symmetric,
        }
    }

    /// The squares on which `side` starts.
    #[inline(always)]
    pub const fn squares(self, side: Side) -> Bitboard {
        Bitboard::from_bits(SQUARES[self as usize][side as usize])
    }

    /// The squares that `side` must fill: its opponent's home.
    #[inline(always)]
    pub const fn goal(self, side: Side) -> Bitboard {
        self.squares(side.opponent())
    }
}

impl fmt::Display for Home {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(NAMES[*self as usize])
    }
}

impl FromStr for Home {
    type Err = RulesError;

    fn from_str(name: &str) -> Result<Home, RulesError> {
        Ok(Home::at(Rule::Home.option().parse(Some(name))?))
    }
}

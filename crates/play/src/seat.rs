//! Who plays each side.

use std::ops::Index;

use board_core::{Rng, Side};
use search::Level;

/// Who plays a side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum Seat {
    /// A person.
    #[default]
    Person,
    /// The computer, at a level.
    Computer(Level),
}

impl Seat {
    /// The computer's level; `None` for a person.
    pub const fn level(self) -> Option<Level> {
        match self {
            Seat::Person => None,
            Seat::Computer(level) => Some(level),
        }
    }
}

/// The seats of both sides, indexed by [`Side`].
///
/// ```
/// use board_play::{Level, Seat, Seats, board_core::Side};
///
/// let seats = Seats::PEOPLE.with(Side::White, Seat::Computer(Level::Easy));
/// assert_eq!(seats[Side::Black], Seat::Person);
/// assert_eq!(seats.lone_person(), Some(Side::Black));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Seats {
    white: Seat,
    black: Seat,
}

impl Seats {
    /// Two people.
    pub const PEOPLE: Seats = Seats { white: Seat::Person, black: Seat::Person };

    /// The same seats, but for that of `side`.
    #[must_use]
    pub const fn with(self, side: Side, seat: Seat) -> Seats {
        match side {
            Side::White => Seats { white: seat, ..self },
            Side::Black => Seats { black: seat, ..self },
        }
    }

    /// The side of the person, where one plays against the computer.
    pub fn lone_person(self) -> Option<Side> {
        let is_alone = |&side: &Side| self[side] == Seat::Person && self[!side] != Seat::Person;
        Side::BOTH.into_iter().find(is_alone)
    }
}

impl Index<Side> for Seats {
    type Output = Seat;

    fn index(&self, side: Side) -> &Seat {
        match side {
            Side::White => &self.white,
            Side::Black => &self.black,
        }
    }
}

/// The side that the lots give to the player who draws them. The same seed gives the same side.
///
/// ```
/// use board_play::{board_core::Side, draw_lots};
///
/// let whites = (0..1000).filter(|&seed| draw_lots(seed) == Side::White).count();
/// assert!((450..550).contains(&whites));
/// ```
pub fn draw_lots(seed: u64) -> Side {
    Side::BOTH[Rng::new(seed).below(Side::BOTH.len())]
}

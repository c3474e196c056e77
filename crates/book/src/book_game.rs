//! What a book needs to know of a game, beyond its rules.

use board_core::{Checkers, Position, Side, Ugolki, ugolki::Home};

/// A game that can have a [`Book`](crate::Book). Every item has a default.
pub trait BookGame: Position {
    /// The hundredths that a side may give up in a whole game, so that its openings vary. It
    /// seldom uses much of them.
    const ALLOWANCE: u8 = 0;

    /// The position that stands for this one and for all that are the same game by symmetry.
    /// Book files depend on the choice, so it must never change.
    #[must_use]
    fn canonical(&self) -> Self {
        *self
    }
}

impl BookGame for Checkers {}

impl BookGame for Ugolki {
    /// Less leaves the 3x4 home only a few lines. A side gives up about a quarter of it.
    const ALLOWANCE: u8 = 30;

    fn canonical(&self) -> Ugolki {
        let order = |position: &Ugolki| {
            let men = Side::BOTH.map(|side| position.men(side).bits());
            (position.rules().home() == Home::FourByThree, men)
        };
        std::cmp::min_by_key(*self, self.mirrored(), order)
    }
}

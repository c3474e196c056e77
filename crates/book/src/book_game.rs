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
        let home = self.rules().home();
        let corner = home.squares(Side::White);
        let men = |position: &Ugolki| Side::BOTH.map(|side| position.men(side).bits());
        let image = match home {
            Home::FourByThree => mirror_image(self, Home::ThreeByFour),
            _ if corner.mirrored() != corner => None,
            _ => mirror_image(self, home).filter(|image| men(image) < men(self)),
        };
        image.unwrap_or(*self)
    }
}

/// The image in the a1-h8 diagonal, where the image of the home is `home`.
fn mirror_image(position: &Ugolki, home: Home) -> Option<Ugolki> {
    let [white, black] = Side::BOTH.map(|side| position.men(side).mirrored());
    let rules = position.rules().with_home(home);
    let image = Ugolki::from_bitboards(white, black, position.side_to_move(), rules).ok()?;
    Some(image.at_move(position.move_number().unwrap_or(1)))
}

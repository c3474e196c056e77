//! How a record names the squares, where it looks at the board from another side.

use std::borrow::Cow;

use super::move_text;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Viewpoint {
    Usual,
    /// The side that opens a game of checkers sits at a1. Numbers keep their meaning.
    Turned,
    /// As `Turned`, and that side starts on 21 to 32.
    Renumbered,
    /// White's Ugolki home is at h1.
    MirroredFiles,
    /// White's Ugolki home is at a8.
    MirroredRanks,
}

impl Viewpoint {
    /// `route` with the game's own names for its squares.
    pub fn route(self, route: &str) -> Cow<'_, str> {
        match (self, move_text::is_algebraic(route)) {
            (Viewpoint::Usual, _) => route.into(),
            (_, true) => self.squares(route).into(),
            (Viewpoint::Renumbered, false) => renumbered(route).into(),
            (_, false) => route.into(),
        }
    }

    /// `text` with each file's letter and each rank's digit as the game has it.
    pub fn squares(self, text: &str) -> String {
        let own = |letter| match letter {
            'a'..='h' if self != Viewpoint::MirroredRanks => {
                char::from(b'a' + (b'h' - letter as u8))
            }
            '1'..='8' if self != Viewpoint::MirroredFiles => {
                char::from(b'1' + (b'8' - letter as u8))
            }
            _ => letter,
        };
        text.chars().map(own).collect()
    }
}

fn renumbered(route: &str) -> String {
    let renumber = |square: &str| match square.parse::<u8>() {
        Ok(number @ 1..=32) => (33 - number).to_string(),
        _ => square.to_owned(),
    };
    move_text::squares(route).map(renumber).collect::<Vec<_>>().join("-")
}

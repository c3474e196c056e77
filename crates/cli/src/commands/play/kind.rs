//! What the front ends say and show differently for each game.

use board_core::{Bitboard, Checkers, Position, Side, Square, Ugolki};
use board_pdn::Recordable;

use crate::{engine::Equipped, text::counted};

pub trait Kind: Equipped + Recordable {
    const TITLE: &str;
    const EXAMPLE_MOVE: &str;
    const HOW_TO_PLAY: &str;

    /// Whether squares have numbers, which must be written on them, and not a file and rank.
    const IS_NUMBERED: bool;

    /// How far `side` has come, in a few words.
    fn tally(&self, side: Side) -> String;

    /// The side whose home `square` is in.
    fn home_at(&self, _square: Square) -> Option<Side> {
        None
    }

    /// The pieces of which one has to capture now.
    fn must_capture(&self) -> Bitboard {
        Bitboard::EMPTY
    }

    /// A rule's deadline that is near.
    fn reminder(&self) -> Option<String> {
        None
    }

    /// A legal move with every landing square.
    fn spelled_out(&self, mv: Self::Move) -> String {
        mv.to_string()
    }
}

impl Kind for Checkers {
    const TITLE: &str = "Checkers";
    const EXAMPLE_MOVE: &str = "11-15";
    const HOW_TO_PLAY: &str = "Take or block all of the other side's pieces. A man steps \
        diagonally forward, and captures by jumping. If you can capture you must, for as long as \
        that piece can go on. On the far row a man becomes a king, which also goes backwards.";
    const IS_NUMBERED: bool = true;

    fn tally(&self, side: Side) -> String {
        let men = counted(self.men(side).len(), "man", "men");
        match self.kings(side).len() {
            0 => men,
            kings => format!("{men}, {}", counted(kings, "king", "kings")),
        }
    }

    fn must_capture(&self) -> Bitboard {
        self.capturers(self.side_to_move()).iter().map(Square::from).collect()
    }
}

impl Kind for Ugolki {
    const TITLE: &str = "Ugolki";
    const EXAMPLE_MOVE: &str = "b3-d3";
    const HOW_TO_PLAY: &str = "Be the first to fill the opposite corner with your men. A man \
        steps to the next square, or jumps over a man of either colour, and may go on jumping. \
        Nothing is captured. Men go diagonally only if you chose that rule.";
    const IS_NUMBERED: bool = false;

    fn tally(&self, side: Side) -> String {
        format!("{} of {} arrived", self.arrived(side).len(), self.men(side).len())
    }

    fn home_at(&self, square: Square) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.rules().home().squares(side).contains(square))
    }

    fn reminder(&self) -> Option<String> {
        const NEAR: u16 = 10;
        let now = self.move_number()?;
        let near = |deadline: Option<u16>| {
            deadline.filter(|&deadline| deadline <= now.saturating_add(NEAR))
        };
        let is_at_home = !self.at_home(self.side_to_move()).is_empty();
        match (near(self.rules().leave_by()).filter(|_| is_at_home), near(self.rules().limit())) {
            (Some(deadline), _) => Some(format!("Leave home by move {deadline}!")),
            (None, limit) => limit.map(|limit| format!("The game ends after move {limit}.")),
        }
    }

    fn spelled_out(&self, mv: Self::Move) -> String {
        let route = board_core::Board::route(self, mv).unwrap_or_default();
        route.iter().map(Square::to_string).collect::<Vec<_>>().join("-")
    }
}

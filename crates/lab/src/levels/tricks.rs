//! The tricks that children find in Ugolki, which the rules and the engine must have an answer to.

use board_core::{Game, Position, Side, Ugolki, ugolki::Move};

/// A player that plays as `normal` among the moves that its trick allows, or all if there are none.
pub struct Trickster<P: Position> {
    pub name: &'static str,
    pub allows: fn(&Game<P>, P::Move) -> bool,
}

pub const UGOLKI: [Trickster<Ugolki>; 2] = [
    Trickster { name: "copier", allows: copies_with_impunity },
    Trickster { name: "stayer", allows: keeps_a_man_at_home },
];

fn copies_with_impunity(game: &Game<Ugolki>, mv: Move) -> bool {
    let after = game.position().play_unchecked(mv);
    let is_lost = after.outcome().is_some_and(|outcome| outcome.winner() == Some(Side::White));
    after.side_to_move() == Side::White && after.is_symmetric() && !is_lost
}

fn keeps_a_man_at_home(game: &Game<Ugolki>, mv: Move) -> bool {
    let position = game.position();
    !position.play_unchecked(mv).at_home(position.side_to_move()).is_empty()
}

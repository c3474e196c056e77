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
    let position = game.position();
    let winner = position.play_unchecked(mv).outcome().and_then(|outcome| outcome.winner());
    position.copying_move() == Some(mv) && winner != Some(Side::White)
}

fn keeps_a_man_at_home(game: &Game<Ugolki>, mv: Move) -> bool {
    let position = game.position();
    !position.play_unchecked(mv).at_home(position.side_to_move()).is_empty()
}

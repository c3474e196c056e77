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

/// Black's move that restores the symmetry, if there is one.
pub fn copy(game: &Game<Ugolki>) -> Option<Move> {
    let position = game.position();
    let last = game.moves().last().filter(|_| position.side_to_move() == Side::Black)?;
    let mv = Move::new(last.from().turned(), last.to().turned());
    position.play(mv).is_ok_and(|after| after.is_symmetric()).then_some(mv)
}

fn copies_with_impunity(game: &Game<Ugolki>, mv: Move) -> bool {
    let outcome = game.position().play_unchecked(mv).outcome();
    copy(game) == Some(mv) && outcome.is_none_or(|outcome| outcome.winner() != Some(Side::White))
}

fn keeps_a_man_at_home(game: &Game<Ugolki>, mv: Move) -> bool {
    let position = game.position();
    !position.play_unchecked(mv).at_home(position.side_to_move()).is_empty()
}

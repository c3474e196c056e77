//! Counting pieces and jumps on any board.

use board_core::{Board, Side, Square};
use board_play::TableGame;

pub(crate) fn pieces<P: Board>(position: &P, side: Side) -> usize {
    Square::all()
        .filter_map(|square| position.piece_at(square))
        .filter(|it| it.side == side)
        .count()
}

/// How many more pieces `side` has than its opponent.
pub(crate) fn lead<P: Board>(position: &P, side: Side) -> isize {
    pieces(position, side) as isize - pieces(position, !side) as isize
}

pub(crate) fn is_capture_due<P: TableGame>(position: &P) -> bool {
    !position.must_capture().is_empty()
}

/// The jumps of the legal move `mv`, by its shortest route; 0 for a step.
pub(crate) fn jumps<P: Board>(position: &P, mv: P::Move) -> usize {
    let is_jump = |hop: &&[Square]| {
        hop[0].file().abs_diff(hop[1].file()).max(hop[0].rank().abs_diff(hop[1].rank())) > 1
    };
    position.route(mv).unwrap_or_default().windows(2).filter(is_jump).count()
}

//! The placements of one side's kings, and the steps between them.

use crate::checkers::{
    build::king_moves::{KingMoves, Steps},
    king_sets::KingSets,
    material::Force,
    pieces::widen,
    sets::MAN_SQUARES,
};

/// Every set of a force's kings, by rank.
pub struct Kings<'a> {
    pub force: Force,
    /// Each set when this side is to move.
    pub as_ours: Vec<u64>,
    /// Each set when the other side is to move.
    pub as_theirs: &'static [u64],
    pub steps: &'a Steps,
    moves: &'a KingMoves,
}

impl<'a> Kings<'a> {
    pub fn new(force: Force, moves: &'a KingMoves) -> Kings<'a> {
        let sets = KingSets::of(force.kings);
        let as_ours = sets.sets.iter().copied().map(widen).collect();
        Kings { force, as_ours, as_theirs: &sets.facing, steps: moves.steps(force.kings), moves }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.as_ours.len()
    }

    /// What each set becomes when a man is crowned on `square`; `None` short of the last row.
    pub fn crowned_on(&self, square: u32) -> Option<&[u32]> {
        let number = square.trailing_zeros() as usize;
        (number >= MAN_SQUARES).then(|| self.moves.with_one_more(self.force.kings, number))
    }
}

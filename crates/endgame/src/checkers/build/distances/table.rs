//! The solver's working tables: a byte for each position, with room left for overlaps.
//!
//! Kings are ranked on the full board, whatever the men cover. A placement of the kings then has
//! the same number under every placement of the men, which makes a man's step one pass over two
//! arrays.

use board_core::{Checkers, Position};

use crate::checkers::{
    material::{Force, Material, Slice},
    pieces::{Army, Pieces},
    sets::{self, KING_SQUARES, MAN_SQUARES},
    value::Value,
};

/// The values for one placement of the men: a row for each set of the mover's kings.
pub fn block_length(material: Material) -> usize {
    sets::count(KING_SQUARES, material.ours.kings)
        * sets::count(KING_SQUARES, material.theirs.kings)
}

pub fn table_length(material: Material) -> u64 {
    material.men_placements() as u64 * block_length(material) as u64
}

/// The tables that are in memory, by [`Material::id`].
pub struct Tables(Vec<Vec<Value>>);

impl Tables {
    pub fn new() -> Tables {
        Tables(vec![Vec::new(); Material::IDS])
    }

    pub fn get(&self, material: Material) -> &[Value] {
        &self.0[material.id()]
    }

    pub fn insert(&mut self, material: Material, values: Vec<Value>) {
        self.0[material.id()] = values;
    }

    pub fn remove(&mut self, slice: Slice) {
        slice.materials().for_each(|material| self.insert(material, Vec::new()));
    }

    /// The block in which the side to move has the men `ours`, and its opponent `theirs`.
    pub fn block(&self, material: Material, ours: u32, theirs: u32) -> &[Value] {
        &self.get(material)[block_start(material, ours, theirs)..][..block_length(material)]
    }

    pub fn block_mut(&mut self, material: Material, ours: u32, theirs: u32) -> &mut [Value] {
        &mut self.0[material.id()][block_start(material, ours, theirs)..][..block_length(material)]
    }

    /// The least value among the successors of a position in which a capture is due.
    #[inline]
    pub fn least_after_capture(&self, pieces: Pieces) -> Value {
        let position = pieces.position();
        let mut least = Value::NONE;
        position.for_each_move(|mv| least = least.min(self.value(&position.play_unchecked(mv))));
        least
    }

    #[inline]
    fn value(&self, position: &Checkers) -> Value {
        let [ours, theirs] = Army::both(position);
        if ours.is_empty() {
            return Value::LOSS;
        }
        let (our_men, slot) = sets::size_and_rank(ours.men);
        let (their_men, rank) = sets::size_and_rank(theirs.men);
        let slot = slot * sets::count(MAN_SQUARES, their_men) + rank;
        let (our_kings, rank) = sets::size_and_rank(ours.kings);
        let slot = slot * sets::count(KING_SQUARES, our_kings) + rank;
        let (their_kings, rank) = sets::size_and_rank(theirs.kings);
        let slot = slot * sets::count(KING_SQUARES, their_kings) + rank;
        let ours = Force { men: our_men, kings: our_kings };
        self.get(Material { ours, theirs: Force { men: their_men, kings: their_kings } })[slot]
    }
}

fn block_start(material: Material, ours: u32, theirs: u32) -> usize {
    let rank = |men| sets::size_and_rank(men).1;
    (rank(ours) * sets::count(MAN_SQUARES, material.theirs.men) + rank(theirs))
        * block_length(material)
}

//! Merging the transpositions among the successors of neighbouring positions.

use board_core::Position;
use board_host::cpu;

use super::merger::Merger;
use crate::table::Identity;

/// About how many moves are merged and looked up together.
const MOVES: usize = 4096;

/// The successors of some parents, nearly all different. It is filled again and again.
pub(super) struct Batch<P: Position, K> {
    pub children: Vec<P>,
    /// Each move of each parent, with the parent's index.
    moves: Vec<(u32, P::Move)>,
    /// Where each move leads.
    identities: Vec<K>,
    merger: Merger<K>,
}

impl<P: Position, K: Identity> Batch<P, K> {
    pub fn new() -> Self {
        Batch { children: vec![], moves: vec![], identities: vec![], merger: Merger::new() }
    }

    /// Starts again with the first of `parents`, and takes more until it is full. Returns how many
    /// it took.
    pub fn fill(&mut self, parents: &[P], identify: impl Fn(&P) -> K) -> usize {
        let after = |&(parent, mv): &(u32, P::Move)| parents[parent as usize].play_unchecked(mv);
        cpu::with_bit_instructions(
            #[inline(always)]
            || {
                let taken = self.list_moves(parents);
                self.identities.clear();
                for mv in &self.moves {
                    self.identities.push(identify(&after(mv)));
                }
                self.merger.merge(&self.identities);
                // The last move to a child writes it, since a test for the first would be mispredicted.
                self.children.resize(self.merger.distinct.len(), parents[0]);
                for (mv, &place) in self.moves.iter().zip(&self.merger.places) {
                    self.children[place as usize] = after(mv);
                }
                taken
            },
        )
    }

    #[inline(always)]
    fn list_moves(&mut self, parents: &[P]) -> usize {
        self.moves.clear();
        for (index, parent) in parents.iter().enumerate() {
            if self.moves.len() >= MOVES {
                return index;
            }
            self.moves.extend(parent.legal_moves().iter().map(|&mv| (index as u32, mv)));
        }
        parents.len()
    }

    /// What stands for each child.
    pub fn identities(&self) -> impl Iterator<Item = K> {
        self.merger.distinct.iter().copied()
    }

    /// Adds the leaves `below` each child to those of its parents.
    pub fn back_up(&self, below: &[u128], parents: &mut [u128]) {
        for (&(parent, _), &child) in self.moves.iter().zip(&self.merger.places) {
            let leaves = &mut parents[parent as usize];
            *leaves = leaves.saturating_add(below[child as usize]);
        }
    }
}

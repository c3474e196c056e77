//! How the ranks of sets of kings change when one steps, or one is added.

use std::sync::OnceLock;

use crate::checkers::{
    MAX_PIECES,
    king_sets::KingSets,
    pieces,
    sets::{self, KING_SQUARES},
};

/// Stands for a king that is added where there is one already.
pub const TAKEN: u32 = u32::MAX;

/// The tables for each number of kings, made as they are needed.
#[derive(Default)]
pub struct KingMoves {
    steps: [OnceLock<Steps>; MAX_PIECES],
    additions: [OnceLock<Vec<Vec<u32>>>; MAX_PIECES],
}

/// For each set, those that are one step from it, whatever else is on the board. A king can step
/// back, so these are also the sets that it can have come from.
pub struct Steps {
    ranks: Vec<u32>,
    starts: Vec<u32>,
}

impl Steps {
    fn new(kings: usize) -> Steps {
        let mut steps = Steps { ranks: Vec::new(), starts: vec![0] };
        for &set in &KingSets::of(kings).sets {
            for from in pieces::squares(set) {
                let open = pieces::steps(from, true) & !set;
                steps.ranks.extend(pieces::squares(open).map(|to| rank(set ^ from ^ to)));
            }
            steps.starts.push(steps.ranks.len() as u32);
        }
        steps
    }

    #[inline(always)]
    pub fn after(&self, rank: usize) -> &[u32] {
        &self.ranks[self.starts[rank] as usize..self.starts[rank + 1] as usize]
    }
}

fn rank(set: u32) -> u32 {
    sets::size_and_rank(set).1 as u32
}

impl KingMoves {
    #[inline]
    pub fn steps(&self, kings: usize) -> &Steps {
        self.steps[kings].get_or_init(|| Steps::new(kings))
    }

    /// For each set of so many `kings`, its rank with another on the square number `square`.
    #[inline]
    pub fn with_one_more(&self, kings: usize, square: usize) -> &[u32] {
        let with = |square: usize| {
            let add =
                |&set: &u32| if set >> square & 1 == 0 { rank(set | 1 << square) } else { TAKEN };
            KingSets::of(kings).sets.iter().map(add).collect()
        };
        &self.additions[kings].get_or_init(|| (0..KING_SQUARES).map(with).collect())[square]
    }

    /// About the most memory that the tables for up to so many `kings` take, with their sets.
    pub fn bytes(kings: usize) -> u64 {
        let per_set =
            |count: usize| 32 + 24 * count + if count < kings { 4 * KING_SQUARES } else { 0 };
        (0..=kings)
            .map(|count| sets::count(KING_SQUARES, count) as u64 * per_set(count) as u64)
            .sum()
    }
}

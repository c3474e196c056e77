//! The placements of one side's kings, and the steps between them.

use crate::checkers::{
    material::Force,
    pieces::{self, facing, widen},
    sets::{self, KING_SQUARES, MAN_SQUARES},
};

/// Every set of a force's kings, by rank.
pub struct KingSets {
    pub force: Force,
    /// Each set when this side is to move.
    pub as_ours: Vec<u64>,
    /// Each set when the other side is to move.
    pub as_theirs: Vec<u64>,
    /// For each square of the last row and each set, the rank of the set with a new king there.
    /// It is `u32::MAX` where the square is taken.
    crowned: [Vec<u32>; 4],
    steps: Vec<u32>,
    step_starts: Vec<usize>,
}

impl KingSets {
    pub fn new(force: Force) -> KingSets {
        let all = sets::all(KING_SQUARES, force.kings);
        let rank = |set: u32| sets::size_and_rank(set).1 as u32;
        let (mut steps, mut step_starts) = (Vec::new(), vec![0]);
        for &set in &all {
            for from in pieces::squares(set) {
                let open = pieces::steps(from, true) & !set;
                steps.extend(pieces::squares(open).map(|to| rank(set ^ from ^ to)));
            }
            step_starts.push(steps.len());
        }
        let crowned = [0, 1, 2, 3].map(|file| {
            let king = 1 << (MAN_SQUARES + file);
            all.iter()
                .map(|set| if set & king == 0 { rank(set | king) } else { u32::MAX })
                .collect()
        });
        let view = |view: fn(u32) -> u64| all.iter().copied().map(view).collect();
        KingSets {
            force,
            as_ours: view(widen),
            as_theirs: view(facing),
            crowned,
            steps,
            step_starts,
        }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.as_ours.len()
    }

    /// The sets that are one step from this one, whatever else is on the board. A king can step
    /// back, so these are also the sets that it can have come from.
    #[inline]
    pub fn neighbours(&self, rank: usize) -> &[u32] {
        &self.steps[self.step_starts[rank]..self.step_starts[rank + 1]]
    }

    /// What each set becomes when a man is crowned on `square`; `None` short of the last row.
    pub fn crowned_on(&self, square: u32) -> Option<&[u32]> {
        let file = (square.trailing_zeros() as usize).checked_sub(MAN_SQUARES)?;
        Some(&self.crowned[file])
    }
}

//! Checking every value against its successors' values.
//!
//! The check goes through the probe and the move generator of the rules, so it shares none of the
//! solver's moves, un-moves or working tables.

use std::sync::atomic::{AtomicU64, Ordering};

use board_core::{Checkers, Exact, Oracle, Position, Verdict};
use rayon::prelude::*;

use super::{
    Databases,
    error::DatabaseError,
    material::{Material, Slice},
    pieces::{Pieces, Placements},
    value::Detail,
};

/// The results of all positions with one number of pieces, in which both sides have some.
///
/// Each placement counts once, with Black to move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Census {
    counts: [u64; 3],
    longest_win: Option<(u16, Checkers)>,
}

impl Census {
    /// The number of positions.
    pub fn positions(&self) -> u64 {
        self.counts.iter().sum()
    }

    /// The number of positions with this result for the side to move.
    pub fn count(&self, verdict: Verdict) -> u64 {
        self.counts[verdict as usize]
    }

    /// The plies of the longest win, and a position that takes so long, where distances are kept.
    pub fn longest_win(&self) -> Option<(u16, Checkers)> {
        self.longest_win
    }

    fn add(&mut self, position: Checkers, exact: Exact) {
        self.counts[exact.verdict() as usize] += 1;
        if exact.verdict() == Verdict::Win {
            self.note_win(exact.plies().map(|plies| (plies, position)));
        }
    }

    fn note_win(&mut self, win: Option<(u16, Checkers)>) {
        if win.map(|(plies, _)| plies) > self.longest_win.map(|(plies, _)| plies) {
            self.longest_win = win;
        }
    }

    fn merged(mut self, other: Census) -> Census {
        self.counts = [0, 1, 2].map(|verdict| self.counts[verdict] + other.counts[verdict]);
        self.note_win(other.longest_win);
        self
    }
}

impl Databases {
    /// Checks the value of every position with exactly `pieces` against its successors' values,
    /// on rayon's current pool. `progress` gets the share that is done, from 0 to 1.
    ///
    /// # Errors
    /// A position whose value does not follow, or a number of pieces that is not covered.
    pub fn verify(
        &self,
        pieces: usize,
        progress: impl Fn(f64) + Sync,
    ) -> Result<Census, DatabaseError> {
        if pieces > self.pieces() {
            return Err(DatabaseError::NotCovered { asked: pieces, covered: self.pieces() });
        }
        let materials: Vec<_> = Slice::all(pieces).into_iter().flat_map(Slice::materials).collect();
        let total: u64 = materials.iter().map(|material| material.slots()).sum();
        let done = AtomicU64::new(0);
        let censuses = materials.into_par_iter().map(|material| {
            let census = self.verify_table(material)?;
            let before = done.fetch_add(material.slots(), Ordering::Relaxed);
            progress((before + material.slots()) as f64 / total as f64);
            Ok(census)
        });
        censuses.try_reduce(Census::default, |a, b| Ok(a.merged(b)))
    }

    fn verify_table(&self, material: Material) -> Result<Census, DatabaseError> {
        let (placements, detail) = (Placements::new(material), self.detail(material));
        let censuses = (0..material.men_placements()).into_par_iter().map(|men| {
            let (mut census, mut wrong) = (Census::default(), None);
            placements.for_each(men, |_, pieces| {
                let position = pieces.position();
                match self.probe(&position) {
                    Some(exact) if self.follows(pieces, exact, detail) => {
                        census.add(position, exact)
                    }
                    _ => wrong = Some(position),
                }
            });
            // Among verdicts, only the few with a capture due have a distance.
            census.longest_win.take_if(|_| detail != Some(Detail::Distances));
            wrong.map_or(Ok(census), |position| Err(DatabaseError::Inconsistent(position)))
        });
        censuses.try_reduce(Census::default, |a, b| Ok(a.merged(b)))
    }

    fn follows(&self, pieces: Pieces, exact: Exact, detail: Option<Detail>) -> bool {
        let position = pieces.position();
        if detail == Some(Detail::Distances) {
            return self.by_successors(&position) == Some(exact);
        } else if pieces.has_capture() {
            // It is not stored: the probe has just worked it out from its successors.
            return true;
        }
        let mut best = Some(Verdict::Loss);
        position.for_each_move(|mv| {
            if let Some(so_far @ (Verdict::Loss | Verdict::Draw)) = best {
                let reply = self.probe(&position.play_unchecked(mv));
                best = reply.map(|reply| so_far.max(-reply.verdict()));
            }
        });
        best == Some(exact.verdict())
    }
}

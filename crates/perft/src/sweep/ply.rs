//! The positions of one ply.

use std::sync::Arc;

use board_batch::leaves::Packed;
use board_core::Side;

/// The parents that are expanded at a time, such that their successors stay in the nearest cache.
const RUN: usize = 256;

/// A ply's positions, in bins, and numbered through them. A clone shares them.
#[derive(Clone)]
pub(super) struct Ply {
    pub side: Side,
    bins: Arc<[Vec<Packed>]>,
    /// The number of positions before each bin, and in them all.
    starts: Vec<usize>,
}

impl Ply {
    pub fn new(side: Side, bins: Vec<Vec<Packed>>) -> Ply {
        let mut starts = vec![0];
        bins.iter().for_each(|bin| starts.push(starts[starts.len() - 1] + bin.len()));
        Ply { side, bins: bins.into(), starts }
    }

    pub fn len(&self) -> usize {
        self.starts[self.bins.len()]
    }

    pub fn into_starts(self) -> Vec<usize> {
        self.starts
    }

    /// Part `part` of `parts`, in runs, each with the number of its first position.
    pub fn runs(&self, part: usize, parts: usize) -> impl Iterator<Item = (usize, &[Packed])> {
        let [start, end] = [part, part + 1].map(|part| self.len() * part / parts);
        self.bins.iter().zip(&self.starts).flat_map(move |(bin, &first)| {
            let [from, to] = [start, end].map(|at| at.saturating_sub(first).min(bin.len()));
            (first + from..).step_by(RUN).zip(bin[from..to].chunks(RUN))
        })
    }
}

//! A beam search for a good race, with no proof that it is a shortest one.

use std::{iter, ops::ControlFlow};

use super::knowledge::{Child, Knowledge};

/// No army needs so many moves. A narrow beam may wander, and gives up here.
const LONGEST_RACE: usize = 80;
/// The candidates for a layer are thinned when there are this many for each place in it.
const CANDIDATES_PER_PLACE: usize = 3;
/// How many squares of lag weigh as much as one move of a lower bound.
const BOUND_WEIGHT: u16 = 2;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    /// Lower is more promising.
    score: u16,
    army: u64,
    /// Its parent's place in the layer before.
    parent: u32,
}

pub struct Beam {
    width: usize,
    /// The most promising armies after each number of moves.
    layers: Vec<Vec<Entry>>,
    /// The place in the last layer that is expanded next.
    next: usize,
    candidates: Vec<Entry>,
    /// A candidate with this score or worse would not be kept.
    cutoff: u16,
    children: Vec<Child>,
}

impl Beam {
    /// A beam of `width` armies, or of as many as `memory` holds.
    pub fn new(army: u64, width: u64, memory: u64) -> Beam {
        let width = width.min(memory / (LONGEST_RACE * size_of::<Entry>()) as u64).max(1) as usize;
        let layers = vec![vec![Entry { score: 0, army, parent: 0 }]];
        let (candidates, children) = (Vec::new(), Vec::new());
        Beam { width, layers, next: 0, candidates, cutoff: u16::MAX, children }
    }

    /// Expands one army, and improves `best` if that finishes a shorter race.
    pub fn advance(&mut self, known: &Knowledge, best: &mut Option<Vec<u64>>) -> ControlFlow<()> {
        let played = self.layers.len() - 1;
        let Some(&Entry { army, .. }) = self.layers[played].get(self.next) else {
            self.thin();
            self.layers.push(self.candidates.drain(..).collect());
            (self.next, self.cutoff) = (0, u16::MAX);
            let is_empty = self.layers[played + 1].is_empty();
            return if is_empty { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
        };
        let to_beat = best.as_ref().map_or(LONGEST_RACE, Vec::len);
        if played + usize::from(known.armies.at_least(army)) < to_beat {
            if known.armies.has(army) {
                *best = Some(self.line().into_iter().chain(known.finish(army)).collect());
            } else {
                self.expand(known, army, (to_beat - played - 2) as u8);
            }
        }
        self.next += 1;
        ControlFlow::Continue(())
    }

    fn expand(&mut self, known: &Knowledge, army: u64, moves_left: u8) {
        known.list_children(army, moves_left, &mut self.children);
        for Child { army, bounds, lag, .. } in self.children.drain(..) {
            let score = BOUND_WEIGHT * u16::from(bounds) + u16::from(lag);
            if score < self.cutoff {
                self.candidates.push(Entry { score, army, parent: self.next as u32 });
            }
        }
        if self.candidates.len() >= CANDIDATES_PER_PLACE * self.width {
            self.thin();
        }
    }

    fn thin(&mut self) {
        self.candidates.sort_unstable();
        self.candidates.dedup_by_key(|entry| entry.army);
        if let Some(first_left_out) = self.candidates.get(self.width) {
            self.cutoff = first_left_out.score;
            self.candidates.truncate(self.width);
        }
    }

    /// The army after each move that leads to the next one to be expanded.
    fn line(&self) -> Vec<u64> {
        let mut place = self.next;
        let mut layers = self.layers[1..].iter().rev();
        let ancestors = iter::from_fn(|| {
            let entry = layers.next()?[place];
            place = entry.parent as usize;
            Some(entry.army)
        });
        let mut line: Vec<u64> = ancestors.collect();
        line.reverse();
        line
    }
}

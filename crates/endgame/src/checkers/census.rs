//! Counting results.

use board_core::{Checkers, Exact, Verdict};

/// The results of the positions with one number of pieces, in which both sides have some.
///
/// Each placement counts once, with Black to move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Census {
    counts: [u64; 3],
    longest_win: Option<(u16, Checkers)>,
}

impl Census {
    /// So many losses, draws and wins.
    pub(super) fn of(counts: [u64; 3]) -> Census {
        Census { counts, longest_win: None }
    }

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

    pub(super) fn add(&mut self, position: Checkers, exact: Exact) {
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

    /// Among verdicts, only the few with a capture due have a distance.
    pub(super) fn without_distances(self) -> Census {
        Census { longest_win: None, ..self }
    }

    pub(super) fn merged(mut self, other: Census) -> Census {
        self.counts = [0, 1, 2].map(|verdict| self.counts[verdict] + other.counts[verdict]);
        self.note_win(other.longest_win);
        self
    }
}

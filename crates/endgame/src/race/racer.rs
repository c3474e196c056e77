//! The public face of the race search.

use std::{fmt, ops::ControlFlow};

use board_core::{
    Bitboard, Side, Square,
    ugolki::{Move, Rules, geometry},
};

use super::{
    course::Course,
    knowledge::Knowledge,
    search::{RaceProgress, Search},
};
use crate::Bytes;

/// Finds the shortest way for a lone Ugolki army to fill its goal.
///
/// The opponent's men are left out, so a race may cross their squares. The rules' home shape,
/// `diagonal` and `must-leave` hold; the options that end a game do not.
///
/// A racer keeps what it learns about the goal, for both sides, so later calls are quicker and a
/// call that ran out of budget is not wasted. It reads no clock and starts no thread.
///
/// ```
/// use board_core::{Side, ugolki::{Rules, Setup}};
/// use board_endgame::Racer;
///
/// let setup: Setup = "W:Wd6,g6,h6,f7,g7,h7,f8,g8,h8:B".parse()?;
/// let mut racer = Racer::new(Rules::BASIC);
/// let race = racer.shortest(Side::White, setup.men(Side::White), |_| {})?;
/// assert_eq!(format!("{race:?}"), "[d6-e6, e6-f6]");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Racer {
    rules: Rules,
    known: Knowledge,
}

/// What a limited search has found out about a race.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RaceEstimate {
    /// No race has fewer moves.
    pub at_least: usize,
    /// The shortest race that was found.
    pub best: Option<Vec<Move>>,
}

/// Why no race was found.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RaceError {
    /// The army cannot fill the goal exactly.
    #[error("{side} has {count} men, and needs {needed}: one for each square of its goal")]
    WrongArmy {
        /// Whose army it is.
        side: Side,
        /// Its number of men.
        count: usize,
        /// The number of squares in the goal.
        needed: usize,
    },
    /// The search reached its memory limit, or the system refused it memory.
    #[error("the race takes at least {at_least} moves, and cannot be solved in {limit} of memory")]
    MemoryLimit {
        /// No race has fewer moves.
        at_least: usize,
        /// The racer's limit.
        limit: Bytes,
        /// The shortest race that was found, which may not be the shortest there is.
        best: Option<Vec<Move>>,
    },
}

impl Racer {
    /// A racer for `rules`, with a memory limit of 3 GiB. It takes memory only as it needs it.
    pub fn new(rules: Rules) -> Racer {
        Racer::within(rules, Bytes::mib(3072))
    }

    /// Starts afresh, with tables that stay within about `mib` MiB and the memory that is free.
    #[must_use]
    pub fn with_memory_mib(self, mib: usize) -> Racer {
        Racer::within(self.rules, Bytes::mib(mib as u64))
    }

    pub(super) fn within(rules: Rules, limit: Bytes) -> Racer {
        Racer { rules, known: Knowledge::new(Course::new(rules), limit.or_what_is_free()) }
    }

    /// The rules that it races under.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// A shortest race for the `men` of `side`; no moves if they fill the goal already.
    /// `progress` is called thousands of times a second.
    ///
    /// # Errors
    /// An army of the wrong size, or a race that is too long to solve within the memory limit.
    pub fn shortest(
        &mut self,
        side: Side,
        men: Bitboard,
        mut progress: impl FnMut(RaceProgress),
    ) -> Result<Vec<Move>, RaceError> {
        let army = self.army(side, men)?;
        let mut watch = |state| {
            progress(state);
            ControlFlow::Continue(())
        };
        let mut search = Search::new(&mut self.known, u64::MAX, &mut watch);
        match search.run(army) {
            Ok(line) => Ok(self.moves(side, army, &line)),
            Err(_) => {
                let (at_least, best) = (search.length.into(), search.best);
                let best = best.map(|line| self.moves(side, army, &line));
                let limit = Bytes(self.known.memory_limit);
                Err(RaceError::MemoryLimit { at_least, limit, best })
            }
        }
    }

    /// A shortest race, if one is found within so many `nodes`, of which a core does about a
    /// million a second. `should_stop` is asked every 128 nodes.
    ///
    /// It is `None` when stopped, out of nodes or memory, or given an army of the wrong size.
    pub fn shortest_within(
        &mut self,
        side: Side,
        men: Bitboard,
        nodes: u64,
        mut should_stop: impl FnMut() -> bool,
    ) -> Option<Vec<Move>> {
        let army = self.army(side, men).ok()?;
        let mut watch =
            |_| if should_stop() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
        let line = Search::new(&mut self.known, nodes, &mut watch).run(army);
        Some(self.moves(side, army, &line.ok()?))
    }

    /// Bounds on the shortest race, from about so many `nodes`. They meet if it was solved.
    ///
    /// # Errors
    /// An army of the wrong size.
    pub fn estimate(
        &mut self,
        side: Side,
        men: Bitboard,
        nodes: u64,
    ) -> Result<RaceEstimate, RaceError> {
        let army = self.army(side, men)?;
        let mut watch = |_| ControlFlow::Continue(());
        let mut search = Search::new(&mut self.known, nodes, &mut watch);
        let (at_least, best) = match search.run(army) {
            Ok(line) => (line.len(), Some(line)),
            Err(_) => (search.length.into(), search.settle_for_a_beam(army)),
        };
        Ok(RaceEstimate { at_least, best: best.map(|line| self.moves(side, army, &line)) })
    }

    /// The men as White's.
    fn army(&self, side: Side, men: Bitboard) -> Result<u64, RaceError> {
        let (count, needed) = (men.len(), self.rules.home().goal(side).len());
        if count != needed {
            return Err(RaceError::WrongArmy { side, count, needed });
        }
        Ok(geometry::all_as_white(side, men).bits())
    }

    /// The moves that take `army` through the canonical armies of `line`.
    fn moves(&self, side: Side, mut army: u64, line: &[u64]) -> Vec<Move> {
        let square = |index: usize| {
            let square = Square::from_index(index).expect("a word has a square for each bit");
            geometry::as_white(side, square)
        };
        let moves = line.iter().map(|&next| {
            let hop = self.known.find_hop(army, |child| child == next);
            army ^= 1 << hop.from | 1 << hop.to;
            Move::new(square(hop.from), square(hop.to))
        });
        moves.collect()
    }
}

impl fmt::Debug for Racer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Racer").field("rules", &self.rules).finish_non_exhaustive()
    }
}

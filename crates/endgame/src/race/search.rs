//! Iterative deepening from the army, which meets a breadth-first search from the goal.

use std::ops::ControlFlow;

use super::{
    beam::Beam,
    depths::{Depths, Full},
    knowledge::{Child, Knowledge},
    profile,
    surroundings::Surroundings,
};
use crate::Bytes;

/// The nodes between two calls of the watcher.
const WATCH_INTERVAL: u64 = 128;
/// The least number of nodes that the forward search gets before the tables have their turn.
const SHORTEST_TURN: u64 = 32;
/// The forward search's nodes for each one from the goal, where no bound prunes.
const NODES_PER_GOAL_NODE: u64 = 4;
/// The nodes after which a beam search first looks for a good race. Most searches end sooner.
const FIRST_BEAM: u64 = 1 << 13;

/// How far a search has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RaceProgress {
    /// No race has fewer moves.
    pub at_least: usize,
    /// The armies whose moves have been listed.
    pub nodes: u64,
    /// The memory in use.
    pub memory: Bytes,
}

/// Why a search ended with no race.
#[derive(Clone, Copy, Debug)]
pub enum Halt {
    /// The budget ran out, or the watcher said so.
    Stopped,
    MemoryFull,
    /// Within the search only: the tables are due to grow.
    TurnOver,
}

impl From<Full> for Halt {
    fn from(_: Full) -> Halt {
        Halt::MemoryFull
    }
}

/// One search.
pub struct Search<'a> {
    known: &'a mut Knowledge,
    watch: &'a mut dyn FnMut(RaceProgress) -> ControlFlow<()>,
    budget: u64,
    nodes: u64,
    turn_ends: u64,
    /// No race is shorter.
    pub length: u8,
    /// The canonical army after each move of the shortest race found so far.
    pub best: Option<Vec<u64>>,
    next_beam: u64,
    /// The children of each army on the way to the present one.
    children: Vec<Child>,
}

impl<'a> Search<'a> {
    pub fn new(
        known: &'a mut Knowledge,
        budget: u64,
        watch: &'a mut dyn FnMut(RaceProgress) -> ControlFlow<()>,
    ) -> Search<'a> {
        // What earlier armies left must not crowd this one out.
        if known.too_few.bytes() > known.memory_limit / 8 {
            known.too_few = Depths::new();
        }
        Search {
            known,
            watch,
            budget,
            nodes: 0,
            turn_ends: 0,
            length: 0,
            best: None,
            next_beam: FIRST_BEAM,
            children: Vec::new(),
        }
    }

    /// The canonical army after each move of a shortest race.
    pub fn run(&mut self, army: u64) -> Result<Vec<u64>, Halt> {
        let army = self.known.course.canonical(army);
        let mut line = Vec::new();
        loop {
            if self.known.armies.has(army) {
                return Ok(self.known.finish(army).collect());
            }
            self.length = self.length.max(self.known.at_least(army));
            if let Some(best) = self.best.take_if(|best| best.len() == self.length.into()) {
                return Ok(best);
            }
            self.children.clear();
            match self.descend(army, self.length, &mut line) {
                Ok(true) => {
                    let finish = self.known.finish(line[0]);
                    return Ok(line.into_iter().rev().chain(finish).collect());
                }
                Ok(false) => self.length += 1,
                Err(Halt::TurnOver) => {
                    self.grow_tables()?;
                    self.run_beam(army)?;
                }
                Err(halt) => return Err(halt),
            }
        }
    }

    /// Now and then, spends a share of the work on a better race. One that is as short as the
    /// lower bound saves the last and longest round of deepening.
    fn run_beam(&mut self, army: u64) -> Result<(), Halt> {
        if self.nodes < self.next_beam {
            return Ok(());
        }
        self.next_beam = 3 * self.nodes;
        let mut beam = self.beam(army);
        loop {
            self.spend()?;
            if beam.advance(self.known, &mut self.best).is_break() {
                return Ok(());
            }
        }
    }

    /// The best race there is after [`run`](Self::run) has given up, and one more beam has run.
    pub fn settle_for_a_beam(mut self, army: u64) -> Option<Vec<u64>> {
        let mut beam = self.beam(self.known.course.canonical(army));
        while beam.advance(self.known, &mut self.best).is_continue() {}
        self.best
    }

    /// A beam that takes about a quarter of the work so far.
    fn beam(&self, army: u64) -> Beam {
        let width = self.nodes / 4 / u64::from(self.length.max(1));
        Beam::new(army, width, self.known.memory_limit / 16)
    }

    /// Accounts for one node.
    #[inline]
    fn spend(&mut self) -> Result<(), Halt> {
        if self.nodes >= self.budget {
            return Err(Halt::Stopped);
        } else if self.nodes.is_multiple_of(WATCH_INTERVAL) {
            let (at_least, memory) = (self.length.into(), Bytes(self.known.bytes()));
            if (self.watch)(RaceProgress { at_least, nodes: self.nodes, memory }).is_break() {
                return Err(Halt::Stopped);
            } else if memory.0 > self.known.memory_limit {
                return Err(Halt::MemoryFull);
            }
        }
        self.nodes += 1;
        Ok(())
    }

    /// Gives each table its share of the work so far, and the forward search a new turn.
    fn grow_tables(&mut self) -> Result<(), Halt> {
        let (course, searched) = (self.known.course, self.known.searched);
        let is_due = |table: &Surroundings, share| table.expanded() < share && table.can_grow();
        while is_due(&self.known.profiles, searched) && self.known.profiles.radius() < self.length {
            self.spend()?;
            self.known.profiles.grow(|profile, neighbours| {
                profile::list_neighbours(profile, course.has_diagonals, neighbours);
            })?;
        }
        while is_due(&self.known.armies, searched / NODES_PER_GOAL_NODE) {
            self.spend()?;
            self.known.armies.grow(|army, earlier| {
                course.for_each_hop(army, |hop| {
                    if !course.forbids(hop.army, army) {
                        earlier.push(hop.army);
                    }
                });
            })?;
        }
        self.turn_ends = searched + (searched / 8).max(SHORTEST_TURN);
        Ok(())
    }

    /// Whether `army`, which is beyond the table's radius, can finish in `moves`. If so, `line`
    /// gets the armies on the way to the table, last first.
    fn descend(&mut self, army: u64, moves: u8, line: &mut Vec<u64>) -> Result<bool, Halt> {
        if self.known.searched >= self.turn_ends {
            return Err(Halt::TurnOver);
        }
        self.spend()?;
        self.known.searched += 1;
        let (first, left) = (self.children.len(), moves - 1);
        self.known.list_children(army, left, &mut self.children);

        let armies = self.children[first..].iter().map(|child| child.army);
        if left <= self.known.armies.radius() {
            self.known.armies.warm(armies.clone());
            line.extend(armies.into_iter().find(|&next| self.known.armies.at_least(next) <= left));
        } else {
            self.known.too_few.warm(armies);
            self.children[first..].sort_unstable_by_key(|child| (child.bounds, child.lag));
            for at in first..self.children.len() {
                let next = self.children[at].army;
                if self.known.too_few.get(next) >= Some(left) {
                    continue;
                } else if self.descend(next, left, line)? {
                    line.push(next);
                    break;
                }
                self.known.too_few.set(next, left)?;
            }
        }
        self.children.truncate(first);
        Ok(!line.is_empty())
    }
}

//! A breadth-first search from the goal, which goes on a node at a time and is kept.

use std::mem;

use super::depths::{Depths, Full};

/// The nodes nearest to a goal, with their exact distances.
pub struct Surroundings {
    distances: Depths,
    /// Every node that is no further away than this is known.
    radius: u8,
    /// The nodes at the radius that are still to be expanded, and those found beyond it.
    rim: Vec<u64>,
    beyond: Vec<u64>,
    neighbours: Vec<u64>,
    expanded: u64,
    memory_limit: u64,
}

impl Surroundings {
    pub fn new(goal: u64, memory_limit: u64) -> Surroundings {
        let mut distances = Depths::new();
        distances.set(goal, 0).expect("a first entry needs no new memory");
        let (rim, beyond, neighbours) = (vec![goal], Vec::new(), Vec::new());
        Surroundings { distances, radius: 0, rim, beyond, neighbours, expanded: 0, memory_limit }
    }

    pub fn radius(&self) -> u8 {
        self.radius
    }

    /// The number of nodes that have been expanded.
    pub fn expanded(&self) -> u64 {
        self.expanded
    }

    pub fn bytes(&self) -> u64 {
        let listed = self.rim.capacity() + self.beyond.capacity();
        self.distances.bytes() + (listed * size_of::<u64>()) as u64
    }

    /// The distance of `node` if it is within the radius, and otherwise the radius plus one.
    #[inline]
    pub fn at_least(&self, node: u64) -> u8 {
        self.distances.get(node).unwrap_or(self.radius + 1)
    }

    /// Whether `node` is within the radius.
    pub fn has(&self, node: u64) -> bool {
        self.at_least(node) <= self.radius
    }

    #[inline]
    pub fn warm(&self, nodes: impl Iterator<Item = u64>) {
        self.distances.warm(nodes);
    }

    pub fn can_grow(&self) -> bool {
        !self.rim.is_empty() && self.bytes() < self.memory_limit
    }

    /// Expands one node; `list` gives the nodes from which a move leads to it.
    #[inline]
    pub fn grow(&mut self, list: impl FnOnce(u64, &mut Vec<u64>)) -> Result<(), Full> {
        let Some(&node) = self.rim.last() else { return Ok(()) };
        self.neighbours.clear();
        list(node, &mut self.neighbours);
        if self.beyond.capacity() - self.beyond.len() < self.neighbours.len() {
            // Doubling would overshoot the memory limit.
            let more = self.neighbours.len() + self.beyond.len() / 8;
            self.beyond.try_reserve_exact(more).map_err(|_| Full)?;
        }
        self.distances.warm(self.neighbours.iter().copied());
        for &neighbour in &self.neighbours {
            if self.distances.get(neighbour).is_none() {
                self.distances.set(neighbour, self.radius + 1)?;
                self.beyond.push(neighbour);
            }
        }
        self.expanded += 1;
        self.rim.pop();
        if self.rim.is_empty() {
            self.rim = mem::take(&mut self.beyond);
            self.radius += 1;
        }
        Ok(())
    }
}

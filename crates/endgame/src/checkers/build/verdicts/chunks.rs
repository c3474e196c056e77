//! Dividing a layer among threads.

use std::sync::{Mutex, PoisonError};

use crate::checkers::{grid, king_sets::STRIP, layers::Layers, material::Slice};

/// A thread takes subgames with at least so many cells at a time.
const CHUNK_CELLS: usize = 1024;

/// A layer's placements of the men, in chunks that share no word of a section.
pub struct Chunks<'a> {
    layers: &'a Layers,
    pub layer: usize,
    block_cells: usize,
    per_chunk: usize,
}

impl<'a> Chunks<'a> {
    pub fn new(slice: Slice, layers: &'a Layers, layer: usize) -> Chunks<'a> {
        let block_cells = grid::block_cells(slice.first());
        Chunks { layers, layer, block_cells, per_chunk: CHUNK_CELLS.div_ceil(block_cells) }
    }

    pub fn words(&self) -> usize {
        self.per_chunk * self.block_cells / STRIP
    }

    /// The legal placements in a chunk, each with the cell at which its block begins there.
    pub fn placements(&self, chunk: usize) -> impl Iterator<Item = (usize, [u32; 2])> {
        let numbers =
            (chunk * self.per_chunk..self.layers.placements(self.layer)).take(self.per_chunk);
        let placements =
            (0..).step_by(self.block_cells).zip(numbers.map(|it| self.layers.men(self.layer, it)));
        placements.filter(|(_, [first, second])| first & second.reverse_bits() == 0)
    }
}

/// Working memory, of which no more is made than threads use at once.
pub struct Workers<T, F> {
    idle: Mutex<Vec<Box<T>>>,
    make: F,
}

impl<T, F: Fn() -> T> Workers<T, F> {
    pub fn new(make: F) -> Workers<T, F> {
        Workers { idle: Mutex::new(Vec::new()), make }
    }

    pub fn with<R>(&self, work: impl FnOnce(&mut T) -> R) -> R {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let worker = idle().pop();
        let mut worker = worker.unwrap_or_else(|| Box::new((self.make)()));
        let result = work(&mut worker);
        idle().push(worker);
        result
    }
}

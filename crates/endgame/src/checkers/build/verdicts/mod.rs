//! Solving a slice for win, loss and draw, level by level from the most advanced men back.
//!
//! A level is written as soon as it is solved, and kept only for the one before it. The slices that
//! a crowning leads to are read back a level at a time too, so no large slice is ever whole in memory.

mod captures;
mod load;
mod matrix;
mod seeds;
mod subgame;
mod tables;

use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

pub use self::tables::Tables;
use self::{
    load::{Loader, Wanted},
    subgame::Subgame,
};
use super::{Monitor, king_moves::KingMoves};
use crate::checkers::{
    cells::Cells,
    error::DatabaseError,
    format::{SliceFile, TileWriter, Unfinished},
    grid,
    king_sets::STRIP,
    levels::{LAST_MAN_ROW, Levels, Section},
    material::{Material, Slice},
};

/// A thread takes subgames with at least so many cells at a time.
const CHUNK_CELLS: usize = 1024;

/// A level's placements of the men, in chunks that share no word of a section.
struct Chunks<'a> {
    levels: &'a Levels,
    level: usize,
    block_cells: usize,
    per_chunk: usize,
}

impl<'a> Chunks<'a> {
    fn new(slice: Slice, levels: &'a Levels, level: usize) -> Chunks<'a> {
        let block_cells = grid::block_cells(slice.first());
        Chunks { levels, level, block_cells, per_chunk: CHUNK_CELLS.div_ceil(block_cells) }
    }

    fn words(&self) -> usize {
        self.per_chunk * self.block_cells / STRIP
    }

    /// The legal placements in a chunk, each with the cell at which its block begins there.
    fn placements(&self, chunk: usize) -> impl Iterator<Item = (usize, [u32; 2])> {
        let numbers =
            (chunk * self.per_chunk..self.levels.placements(self.level)).take(self.per_chunk);
        let placements =
            (0..).step_by(self.block_cells).zip(numbers.map(|it| self.levels.men(self.level, it)));
        placements.filter(|(_, [first, second])| first & second.reverse_bits() == 0)
    }
}

/// Working memory, of which no more is made than threads use at once.
struct Workers<T, F> {
    idle: Mutex<Vec<Box<T>>>,
    make: F,
}

impl<T, F: Fn() -> T> Workers<T, F> {
    fn new(make: F) -> Workers<T, F> {
        Workers { idle: Mutex::new(Vec::new()), make }
    }

    fn with<R>(&self, work: impl FnOnce(&mut T) -> R) -> R {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let worker = idle().pop();
        let mut worker = worker.unwrap_or_else(|| Box::new((self.make)()));
        let result = work(&mut worker);
        idle().push(worker);
        result
    }
}

/// The materials that a crowning in `slice` leads to.
pub fn crowned(slice: Slice) -> impl Iterator<Item = Material> {
    slice.materials().filter_map(Material::after_crowning)
}

/// The memory that each level of `material` takes.
fn level_bytes(material: Material) -> Vec<u64> {
    let slice = Slice::of(material);
    let levels = Levels::new(slice);
    let words = |level: usize| -> u64 {
        let sections = slice.sides_with(material).map(|side| Section { level, side });
        sections.map(|section| tables::section_length(slice, &levels, section)).sum()
    };
    (0..slice.levels()).map(|level| words(level) * size_of::<Cells>() as u64).collect()
}

/// The memory that the whole table of `material` takes.
pub fn held_bytes(material: Material) -> u64 {
    level_bytes(material).into_iter().sum()
}

/// The working memory of so many `threads`, for the subgames of `slice`.
pub fn scratch_bytes(slice: Slice, threads: usize) -> u64 {
    let [ours, theirs] =
        [slice.first().ours, slice.first().theirs].map(|it| grid::padded(it.kings) as u64);
    let words = ours * theirs.div_ceil(STRIP as u64) + theirs * ours.div_ceil(STRIP as u64);
    Subgame::bytes(words) * threads.min(slice.first().men_placements()) as u64
}

/// The most that the levels take at once while `slice` is solved.
pub fn window_bytes(slice: Slice) -> u64 {
    let own: Vec<Vec<u64>> = slice.materials().map(level_bytes).collect();
    let crowned: Vec<Vec<u64>> = crowned(slice).map(level_bytes).collect();
    let at = |tables: &[Vec<u64>], level: Option<usize>| -> u64 {
        tables.iter().filter_map(|levels| levels.get(level?)).sum()
    };
    let window = |level: usize| {
        at(&own, Some(level))
            + at(&own, Some(level + 1))
            + at(&crowned, level.checked_sub(LAST_MAN_ROW))
    };
    (0..slice.levels()).map(window).max().unwrap_or(0)
}

/// Adds the whole table of `material` from its finished `file` to `tables`.
pub fn load(
    file: &SliceFile,
    material: Material,
    tables: &mut Tables,
    moves: &KingMoves,
    monitor: &mut Monitor<'_>,
) -> Result<(), DatabaseError> {
    let loader = Loader::new(file, material, Wanted::All)?;
    for level in 0..file.slice.levels() {
        monitor.check()?;
        loader.load(level, tables, moves)?;
        monitor.report((level + 1) as f64 / file.slice.levels() as f64);
    }
    Ok(())
}

/// Solves a slice into its file. `crowned_files` has the file of each of [`crowned`], and `tables`
/// what the captures of all these lead to.
pub fn build(
    out: Unfinished,
    crowned_files: &[SliceFile],
    tables: &mut Tables,
    moves: &KingMoves,
    monitor: &mut Monitor<'_>,
) -> Result<(), DatabaseError> {
    let slice = out.file().slice;
    let levels = Levels::new(slice);
    let loaders = crowned_files.iter().zip(crowned(slice));
    let loaders =
        loaders.map(|(file, material)| Loader::new(file, material, Wanted::AfterCrowning));
    let loaders = loaders.collect::<Result<Vec<_>, _>>()?;
    let total: usize = (0..slice.levels()).map(|level| levels.placements(level)).sum();

    let mut writer = TileWriter::new(out);
    let mut census = [0; 3];
    let mut done = 0;
    for level in (0..slice.levels()).rev() {
        if let Some(crowned_level) = level.checked_sub(LAST_MAN_ROW) {
            for loader in &loaders {
                monitor.check()?;
                loader.load(crowned_level, tables, moves)?;
            }
        }
        let [first, second] =
            [0, 1].map(|side| tables::blank(slice, &levels, Section { level, side }));
        let mut sections = [first?, second?];
        let chunks = Chunks::new(slice, &levels, level);
        census = sum(census, solve_level(slice, &chunks, &mut sections, (tables, moves), monitor));
        monitor.check()?;

        slice
            .materials()
            .chain(loaders.iter().map(Loader::material))
            .for_each(|it| tables.remove(it));
        for (side, cells) in sections.into_iter().enumerate() {
            writer.write(&levels, Section { level, side }, &cells)?;
            tables.set(slice, Section { level, side }, cells);
        }
        done += levels.placements(level);
        monitor.report(done as f64 / total as f64);
    }
    slice.materials().for_each(|material| tables.remove(material));
    writer.finish(census)
}

/// Fills the level's two sections, and returns their losses, draws and wins.
fn solve_level(
    slice: Slice,
    chunks: &Chunks<'_>,
    [first, second]: &mut [Vec<Cells>; 2],
    (tables, moves): (&Tables, &KingMoves),
    monitor: &Monitor<'_>,
) -> [u64; 3] {
    let stop = monitor.stop;
    let workers = Workers::new(|| Subgame::new(tables, moves, slice));
    let work = first.par_chunks_mut(chunks.words()).zip(second.par_chunks_mut(chunks.words()));
    let censuses = work.enumerate().map(|(chunk, (first, second))| {
        workers.with(|subgame| {
            let mut census = [0; 3];
            for (start, men) in chunks.placements(chunk).take_while(|_| !stop.is_stopped()) {
                subgame.solve(men, stop);
                for (side, cells) in [&mut *first, &mut *second].into_iter().enumerate() {
                    subgame.values(side).add_to(
                        cells,
                        start,
                        grid::padded(slice.material(side).ours.kings),
                    );
                    // With equal forces and equal men, both sides have the same positions.
                    if side == 0 || !slice.is_symmetric() || men[0] != men[1] {
                        census = sum(census, subgame.census(side));
                    }
                }
            }
            census
        })
    });
    censuses.reduce(|| [0; 3], sum)
}

fn sum(a: [u64; 3], b: [u64; 3]) -> [u64; 3] {
    [a[0] + b[0], a[1] + b[1], a[2] + b[2]]
}

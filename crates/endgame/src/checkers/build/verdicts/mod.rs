//! Solving a slice for win, loss and draw, layer by layer from the most advanced men back.
//!
//! A layer is written as soon as it is solved, and kept only for the one before it. The slices that
//! a crowning leads to are read back a layer at a time too, so no large slice is ever whole in memory.

mod captures;
mod chunks;
mod load;
mod matrix;
mod seeds;
mod subgame;
mod tables;

use rayon::prelude::*;

pub use self::tables::Tables;
use self::{
    chunks::{Chunks, Workers},
    load::{Loader, Wanted},
    subgame::Subgame,
};
use super::{king_moves::KingMoves, monitor::Monitor};
use crate::checkers::{
    cells::Cells,
    error::DatabaseError,
    format::{SliceFile, TileWriter, Unfinished},
    grid,
    king_sets::STRIP,
    layers::{Layers, Section},
    material::{LAST_MAN_ROW, Material, Slice},
};

/// The materials that a crowning in `slice` leads to.
pub fn crowned(slice: Slice) -> impl Iterator<Item = Material> {
    slice.materials().filter_map(Material::after_crowning)
}

/// The memory that each layer of `material` takes.
fn layer_bytes(material: Material) -> Vec<u64> {
    let slice = Slice::of(material);
    let layers = Layers::new(slice);
    let words = |layer: usize| -> u64 {
        let sections = slice.sides_with(material).map(|side| Section { layer, side });
        sections.map(|section| tables::section_length(slice, &layers, section)).sum()
    };
    (0..slice.layers()).map(|layer| words(layer) * size_of::<Cells>() as u64).collect()
}

/// The memory that the whole table of `material` takes.
pub fn held_bytes(material: Material) -> u64 {
    layer_bytes(material).into_iter().sum()
}

/// The working memory of so many `threads`, for the subgames of `slice`.
pub fn scratch_bytes(slice: Slice, threads: usize) -> u64 {
    let [ours, theirs] =
        [slice.first().ours, slice.first().theirs].map(|it| grid::padded(it.kings) as u64);
    let words = ours * theirs.div_ceil(STRIP as u64) + theirs * ours.div_ceil(STRIP as u64);
    Subgame::bytes(words) * threads.min(slice.first().men_placements()) as u64
}

/// The most that the layers take at once while `slice` is solved.
pub fn window_bytes(slice: Slice) -> u64 {
    let own: Vec<Vec<u64>> = slice.materials().map(layer_bytes).collect();
    let crowned: Vec<Vec<u64>> = crowned(slice).map(layer_bytes).collect();
    let at = |tables: &[Vec<u64>], layer: Option<usize>| -> u64 {
        tables.iter().filter_map(|layers| layers.get(layer?)).sum()
    };
    let window = |layer: usize| {
        at(&own, Some(layer))
            + at(&own, Some(layer + 1))
            + at(&crowned, layer.checked_sub(LAST_MAN_ROW))
    };
    (0..slice.layers()).map(window).max().unwrap_or(0)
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
    for layer in 0..file.slice.layers() {
        monitor.check()?;
        loader.load(layer, tables, moves)?;
        monitor.report((layer + 1) as f64 / file.slice.layers() as f64);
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
    let layers = Layers::new(slice);
    let loaders = crowned_files.iter().zip(crowned(slice));
    let loaders =
        loaders.map(|(file, material)| Loader::new(file, material, Wanted::AfterCrowning));
    let loaders = loaders.collect::<Result<Vec<_>, _>>()?;
    let total: usize = (0..slice.layers()).map(|layer| layers.placements(layer)).sum();

    let mut writer = TileWriter::new(out);
    let mut census = [0; 3];
    let mut done = 0;
    for layer in (0..slice.layers()).rev() {
        if let Some(crowned_layer) = layer.checked_sub(LAST_MAN_ROW) {
            for loader in &loaders {
                monitor.check()?;
                loader.load(crowned_layer, tables, moves)?;
            }
        }
        let [first, second] =
            [0, 1].map(|side| tables::blank(slice, &layers, Section { layer, side }));
        let mut sections = [first?, second?];
        let chunks = Chunks::new(slice, &layers, layer);
        census = sum(census, solve_layer(slice, &chunks, &mut sections, (tables, moves), monitor));
        monitor.check()?;

        slice
            .materials()
            .chain(loaders.iter().map(Loader::material))
            .for_each(|it| tables.remove(it));
        for (side, cells) in sections.into_iter().enumerate() {
            writer.write(&layers, Section { layer, side }, &cells)?;
            tables.set(slice, Section { layer, side }, cells);
        }
        done += layers.placements(layer);
        monitor.report(done as f64 / total as f64);
    }
    slice.materials().for_each(|material| tables.remove(material));
    writer.finish(census)
}

/// Fills the layer's two sections, and returns their losses, draws and wins.
fn solve_layer(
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

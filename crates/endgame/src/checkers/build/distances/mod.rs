//! Solving a slice with distances, from the most advanced men back to the least.
//!
//! A man's step adds one to the sum of the men's rows, so the subgames with one sum do not lead
//! to each other and are solved in parallel.

mod kings;
mod pack;
mod subgame;
mod table;

use rayon::prelude::*;

pub use self::table::Tables;
use self::{kings::Kings, subgame::Subgame};
use super::{king_moves::KingMoves, monitor::Monitor};
use crate::checkers::{
    error::{self, DatabaseError},
    format::{Contents, SliceFile, Unfinished, slots},
    layers::MenSets,
    material::Slice,
    value::Value,
};

/// The size of the results that the threads gather before they are copied into the tables.
const BATCH_BYTES: usize = 32 << 20;

/// The subgames in one batch.
fn batch_size(slice: Slice, threads: usize) -> usize {
    let subgames = BATCH_BYTES / (2 * table::block_length(slice.first()));
    subgames.max(1).next_multiple_of(threads).min(slice.first().men_placements())
}

/// The memory that solving, storing or loading takes besides the tables.
pub fn scratch_bytes(slice: Slice, threads: usize) -> u64 {
    let (block, batch) = (table::block_length(slice.first()) as u64, batch_size(slice, threads));
    // No sum of rows has as many as a quarter of the placements, at eight bytes each.
    let list = 2 * slice.first().men_placements() as u64;
    let solving = block * (2 * batch as u64 + Subgame::BYTES_PER_VALUE * threads.min(batch) as u64);
    (solving + list).max(slice.first().slots())
}

/// The memory that the tables of `slice` take.
pub fn held_bytes(slice: Slice) -> u64 {
    slice.materials().map(table::table_length).sum()
}

/// Adds the tables of a finished file to `tables`.
pub fn load(file: &SliceFile, tables: &mut Tables) -> Result<(), DatabaseError> {
    if let Contents::Slots(stored) = file.open()?.contents {
        for (table, material) in file.slice.materials().enumerate() {
            tables.insert(material, pack::unpack(material, &stored.table(table)?)?);
        }
    }
    Ok(())
}

/// Solves a slice into its file, and adds it to `tables`, which has those that it leads to.
pub fn build(
    out: Unfinished,
    tables: &mut Tables,
    moves: &KingMoves,
    monitor: &mut Monitor<'_>,
) -> Result<(), DatabaseError> {
    let slice = out.file().slice;
    solve(slice, tables, moves, monitor)?;
    slots::write(out, slice.materials().map(|material| pack::pack(material, tables.get(material))))
}

fn solve(
    slice: Slice,
    tables: &mut Tables,
    moves: &KingMoves,
    monitor: &mut Monitor<'_>,
) -> Result<(), DatabaseError> {
    for material in slice.materials() {
        tables.insert(material, error::filled(table::table_length(material), Value::NONE)?);
    }
    let material = slice.first();
    let kings = [material.ours, material.theirs].map(|force| Kings::new(force, moves));
    let [ours, theirs] =
        [material.ours, material.theirs].map(|force| &MenSets::of(force.men).by_advance);
    let block = table::block_length(material);
    let batch_size = batch_size(slice, rayon::current_num_threads());
    let mut results = error::filled(2 * block as u64 * batch_size as u64, Value::NONE)?;
    let mut done = 0;

    for advance in (0..ours.len() + theirs.len() - 1).rev() {
        let mut subgames = Vec::new();
        for (our_advance, ours) in ours.iter().enumerate().take(advance + 1) {
            let Some(theirs) = theirs.get(advance - our_advance) else { continue };
            done += ours.len() * theirs.len();
            let pairs = ours.iter().flat_map(|&a| theirs.iter().map(move |&b| [a, b]));
            // With equal forces, the men swapped make the same subgame.
            let is_new = |&[a, b]: &[u32; 2]| !slice.is_symmetric() || a <= b;
            subgames.extend(pairs.filter(|[a, b]| a & b.reverse_bits() == 0).filter(is_new));
        }
        for batch in subgames.chunks(batch_size) {
            monitor.check()?;
            solve_batch(batch, tables, &kings, &mut results);
            for (&[a, b], blocks) in batch.iter().zip(results.chunks_exact(2 * block)) {
                tables.block_mut(material, a, b).copy_from_slice(&blocks[..block]);
                tables.block_mut(material.swapped(), b, a).copy_from_slice(&blocks[block..]);
            }
        }
        monitor.report(done as f64 / material.men_placements() as f64);
    }
    Ok(())
}

fn solve_batch(batch: &[[u32; 2]], tables: &Tables, kings: &[Kings<'_>; 2], results: &mut [Value]) {
    let work = batch.par_iter().zip(results.par_chunks_mut(2 * kings[0].len() * kings[1].len()));
    work.for_each_init(
        || Subgame::new(tables, kings),
        |subgame, (&men, blocks)| subgame.solve(men, blocks),
    );
}

//! Solving a slice, from the most advanced men back to the least.
//!
//! A man's step adds one to the sum of the men's rows, so the subgames with one sum do not lead
//! to each other and are solved in parallel.

use rayon::prelude::*;

use super::{
    kings::KingSets,
    subgame::Subgame,
    table::{self, Tables},
};
use crate::checkers::{
    error::DatabaseError,
    material::Slice,
    pieces,
    sets::{self, MAN_SQUARES},
    value::{Detail, Value},
};

/// The size of the results that the threads gather before they are copied into the tables.
const BATCH_BYTES: usize = 32 << 20;

/// The subgames in one batch.
fn batch_size(slice: Slice, threads: usize) -> usize {
    let subgames = BATCH_BYTES / (2 * table::block_length(slice.first()));
    subgames.max(1).next_multiple_of(threads).min(slice.first().men_placements())
}

/// The memory that [`solve`] takes besides the tables.
pub fn scratch_bytes(slice: Slice, threads: usize) -> u64 {
    let (block, batch) = (table::block_length(slice.first()) as u64, batch_size(slice, threads));
    // No sum of rows has as many as a quarter of the placements, at eight bytes each.
    let list = 2 * slice.first().men_placements() as u64;
    block * (2 * batch as u64 + Subgame::BYTES_PER_VALUE * threads.min(batch) as u64) + list
}

/// The sets of so many men, by the sum of their rows.
fn by_advance(men: usize) -> Vec<Vec<u32>> {
    let mut groups = vec![Vec::new(); 6 * men + 1];
    for set in sets::all(MAN_SQUARES, men) {
        let advance: u32 = pieces::squares(set).map(|man| man.trailing_zeros() / 4).sum();
        groups[advance as usize].push(set);
    }
    groups
}

/// Adds the tables of `slice` to `tables`, which has those that it leads to. `progress` gets the
/// share that is done.
pub fn solve(
    slice: Slice,
    detail: Detail,
    tables: &mut Tables,
    mut progress: impl FnMut(f64),
) -> Result<(), DatabaseError> {
    for material in slice.materials() {
        tables.insert(material, table::blank(table::table_length(material))?);
    }
    let material = slice.first();
    let kings = [material.ours, material.theirs].map(KingSets::new);
    let (ours, theirs) = (by_advance(material.ours.men), by_advance(material.theirs.men));
    let block = table::block_length(material);
    let batch_size = batch_size(slice, rayon::current_num_threads());
    let mut results = table::blank(2 * block as u64 * batch_size as u64)?;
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
            solve_batch(batch, tables, &kings, detail, &mut results);
            for (&[a, b], blocks) in batch.iter().zip(results.chunks_exact(2 * block)) {
                tables.block_mut(material, a, b).copy_from_slice(&blocks[..block]);
                tables.block_mut(material.swapped(), b, a).copy_from_slice(&blocks[block..]);
            }
        }
        progress(done as f64 / material.men_placements() as f64);
    }
    Ok(())
}

fn solve_batch(
    batch: &[[u32; 2]],
    tables: &Tables,
    kings: &[KingSets; 2],
    detail: Detail,
    results: &mut [Value],
) {
    let work = batch.par_iter().zip(results.par_chunks_mut(2 * kings[0].len() * kings[1].len()));
    work.for_each_init(
        || Subgame::new(tables, kings, detail),
        |subgame, (&men, blocks)| subgame.solve(men, blocks),
    );
}

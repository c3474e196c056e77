//! Counting checkers ply by ply, which merges transpositions with no random reads of memory.
//!
//! The different positions of each ply are kept, for as many plies as fit. The ply after the last is
//! made in passes, a part at a time, and each of its bins is counted as it comes. The counts then
//! go back up, as each ply is made once more from its parents.
//!
//! A bin has all the positions in which the waiting side has certain pieces. A step leaves those
//! alone, so most transpositions one ply further lie within the bin too, and many below that.

mod below;
mod ply;
mod successors;

use std::sync::{
    OnceLock,
    atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed},
};

use board_batch::leaves::{CheckersTree, Packed};
use board_core::{Checkers, Position};

use self::{
    below::{Below, KERNEL_DEPTH},
    ply::Ply,
    successors::{Bin, Successors},
};
use crate::{MIB, PerftError, descent::Traversal, workers::Workers};

/// Makes a tree for each thread.
pub(crate) type NewTree<'a> = &'a (dyn Fn() -> Box<dyn CheckersTree> + Sync);

/// Shallower trees have too few transpositions to be worth the bins.
const LEAST_DEPTH: u32 = 9;

/// So many plies below a bin are counted from there. Down to them, whole plies are merged.
const LEAST_BELOW: u32 = KERNEL_DEPTH + 1;

/// With more plies below a bin than these, too many transpositions are missed, and a table is better.
const MOST_BELOW: u32 = 12;

/// What a position of the last ply to be kept takes: itself, its count, and its share of a pass.
const BYTES_AT_THE_END: usize = size_of::<Packed>() + size_of::<u64>() + 6;

/// The leaves below each of `roots`; `None` if the tree is too small to gain, or too deep for the
/// memory or for counts of 64 bits.
pub(crate) fn count(
    roots: &[Checkers],
    traversal: Traversal,
    new_tree: NewTree,
) -> Result<Option<Vec<u128>>, PerftError> {
    if traversal.table_mib == 0 || traversal.depth < LEAST_DEPTH || roots.is_empty() {
        return Ok(None);
    }
    let workers = &Workers::new(traversal.threads, traversal.stop)?;
    let sweep = Sweep { new_tree, traversal, has_overflowed: AtomicBool::new(false) };
    let tree = new_tree();
    let packed = roots.iter().map(|root| tree.pack(root)).collect();
    let mut plies = vec![Ply::new(roots[0].side_to_move(), vec![packed])];
    let mut room = traversal.table_mib.saturating_mul(MIB);

    let (depth, successors) = loop {
        let successors = Successors::of(&plies[plies.len() - 1], workers, new_tree)?;
        let depth = traversal.depth - plies.len() as u32;
        let next = if depth > LEAST_BELOW { sweep.merged(&successors, room)? } else { None };
        let Some(next) = next else { break (depth, successors) };
        room -= next.len() * size_of::<Packed>();
        plies.push(next);
    };
    if depth > MOST_BELOW {
        return Ok(None);
    }

    let mut counts = sweep.count_below(&successors, depth, room)?;
    drop(successors);
    while let (Some(children), Some(parents)) = (plies.pop(), plies.last()) {
        room += children.len() * size_of::<Packed>();
        let starts = children.into_starts();
        let successors = Successors::of(parents, workers, new_tree)?;
        let room = room.saturating_sub(size_of_val(&*counts));
        counts = sweep.back_up(&successors, (&counts, &starts), room)?;
    }
    let counts = counts.into_iter().map(|count| count.into_inner().into());
    Ok((!sweep.has_overflowed.into_inner()).then(|| counts.collect()))
}

struct Sweep<'a> {
    new_tree: NewTree<'a>,
    traversal: Traversal<'a>,
    has_overflowed: AtomicBool,
}

impl Sweep<'_> {
    /// The different ones among `successors`; `None` as soon as it is plain that they will not fit.
    fn merged(&self, successors: &Successors, room: usize) -> Result<Option<Ply>, PerftError> {
        let most = (room / BYTES_AT_THE_END).min(u32::MAX as usize);
        let bins: Vec<OnceLock<Vec<Packed>>> = vec![OnceLock::new(); successors.bins()];
        let (seen, kept) = (AtomicUsize::new(0), AtomicUsize::new(0));
        // The bins are alike, so a fair share of them foretells the rest.
        let is_too_large = || {
            let (seen, kept) = (seen.load(Relaxed), kept.load(Relaxed));
            kept > most
                || seen > successors.len() / 32
                    && kept as f64 * successors.len() as f64 > 1.05 * most as f64 * seen as f64
        };
        let is_hopeless = successors.len() / 4 > most;
        let for_a_pass = room - successors.len().min(most) * size_of::<Packed>();
        successors.for_each_bin(for_a_pass, &|| is_hopeless || is_too_large(), &|_| (), &|| {
            Box::new(|bin: &Bin| {
                seen.fetch_add(bin.parents.len(), Relaxed);
                kept.fetch_add(bin.positions.len(), Relaxed);
                bins[bin.index].get_or_init(|| bin.positions.to_vec());
            })
        })?;
        let bins: Option<Vec<_>> = bins.into_iter().map(OnceLock::into_inner).collect();
        Ok(bins.map(|bins| Ply::new(successors.side(), bins)).filter(|ply| ply.len() <= most))
    }

    /// The leaves `depth` plies below `successors`, for each of their parents.
    fn count_below(
        &self,
        successors: &Successors,
        depth: u32,
        room: usize,
    ) -> Result<Vec<AtomicU64>, PerftError> {
        let parents = zeroes(successors.parents());
        let room = room.saturating_sub(size_of_val(&*parents));
        successors.for_each_bin(room, &|| false, self.traversal.on_progress, &|| {
            let mut below = Below::new((self.new_tree)(), self.traversal.stop);
            let parents = &parents;
            Box::new(move |bin: &Bin| {
                let counts = below.count_bin(bin.positions, successors.side(), depth);
                self.add(bin, |place| counts[place], parents);
            })
        })?;
        Ok(parents)
    }

    /// The leaves below each parent, from the `counts` of the bins that began at `starts`.
    fn back_up(
        &self,
        successors: &Successors,
        (counts, starts): (&[AtomicU64], &[usize]),
        room: usize,
    ) -> Result<Vec<AtomicU64>, PerftError> {
        let parents = zeroes(successors.parents());
        let room = room.saturating_sub(size_of_val(&*parents));
        successors.for_each_bin(room, &|| false, &|_| (), &|| {
            Box::new(|bin: &Bin| {
                let counts = &counts[starts[bin.index]..starts[bin.index + 1]];
                assert_eq!(counts.len(), bin.positions.len(), "a bin is merged as it was before");
                self.add(bin, |place| counts[place].load(Relaxed), &parents);
            })
        })?;
        Ok(parents)
    }

    fn add(&self, bin: &Bin, leaves: impl Fn(usize) -> u64, parents: &[AtomicU64]) {
        const AHEAD: usize = 16;
        for (index, (&parent, &place)) in bin.parents.iter().zip(bin.places).enumerate() {
            let ahead = bin.parents.get(index + AHEAD).unwrap_or(&parent);
            board_host::prefetch(&parents[*ahead as usize]);
            let leaves = leaves(place as usize);
            if parents[parent as usize].fetch_add(leaves, Relaxed).saturating_add(leaves)
                == u64::MAX
            {
                self.has_overflowed.store(true, Relaxed);
            }
        }
    }
}

fn zeroes(len: usize) -> Vec<AtomicU64> {
    let mut counts = Vec::with_capacity(len);
    board_host::prefer_huge_pages(counts.spare_capacity_mut());
    counts.resize_with(len, AtomicU64::default);
    counts
}

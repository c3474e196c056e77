//! Counting checkers ply by ply, where the memory holds all its different positions.
//!
//! Each ply is made whole and sorted, which merges its transpositions with no random reads. The
//! order puts together the positions in which the waiting side has the same pieces. Steps leave
//! those alone, so the last ply to be merged need not be kept: its transpositions are neighbours.
//! The counts then go back up, along the link from each position to its parents.

use std::{
    mem,
    sync::{Mutex, MutexGuard, PoisonError},
};

use board_core::{Checkers, Position, Side, checkers::Bitboard};
use board_host::Stop;

use super::{NewWalker, Traversal, Walker, batch::Batch};
use crate::{
    MIB, PerftError,
    packed::{Packed, pack_checkers},
    workers::Workers,
};

/// A ply is kept in this many bins, which threads sort and expand one at a time.
const BINS: usize = 1 << 9;

/// About how many moves to the last ply are merged together.
const BATCH: usize = 1 << 14;

/// Shallower trees have too few transpositions to be worth the bins.
const LEAST_DEPTH: u32 = 9;

/// Each ply is taken to grow by this power of the growth before it. The start's tree slows down
/// less, so a forecast errs on the side of trying.
const SLOWING: f64 = 0.85;

/// A position, and the index of a parent. From the high end, in 32 bits each: the waiting side's
/// pieces, the mover's, the kings, and the index.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Link(u128);

impl Link {
    #[inline]
    fn new(position: &Checkers, parent: usize) -> Link {
        let side = position.side_to_move();
        let kings = position.kings(side) | position.kings(!side);
        let sets = [position.pieces(!side), position.pieces(side), kings];
        let bits = sets.into_iter().fold(0, |bits, set| bits << 32 | u128::from(set.packed()));
        Link(bits << 32 | parent as u128)
    }

    #[inline]
    fn position(self, side: Side) -> Checkers {
        let set = |shift: u32| Bitboard::from_packed((self.0 >> shift) as u32);
        let (waiter, mover) = (set(96), set(64));
        let (white, black) = if side == Side::White { (mover, waiter) } else { (waiter, mover) };
        Checkers::from_bitboards(white, black, set(32), side).expect("it was a position before")
    }

    #[inline]
    fn parent(self) -> usize {
        self.0 as u32 as usize
    }

    /// Whether both have the same position.
    #[inline]
    fn is_twin_of(self, other: Link) -> bool {
        self.0 >> 32 == other.0 >> 32
    }

    #[inline]
    fn bin(self) -> usize {
        let hash = ((self.0 >> 96) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (hash >> (u64::BITS - BINS.ilog2())) as usize
    }
}

/// The links of each different position in a sorted bin.
fn by_position(bin: &[Link]) -> impl Iterator<Item = &[Link]> {
    bin.chunk_by(|a, b| a.is_twin_of(*b))
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

struct Ply {
    side: Side,
    bins: Vec<Vec<Link>>,
    /// The number of different positions before each bin, and in them all.
    starts: Vec<usize>,
}

impl Ply {
    fn sorted(
        side: Side,
        bins: Vec<Mutex<Vec<Link>>>,
        workers: &Workers,
    ) -> Result<Ply, PerftError> {
        let sizes = Mutex::new(vec![0; BINS + 1]);
        workers.share(BINS, &|_| (), || {
            |index| {
                let mut bin = locked(&bins[index]);
                bin.shrink_to_fit();
                bin.sort_unstable();
                let size = by_position(&bin).count();
                locked(&sizes)[index + 1] = size;
            }
        })?;
        let mut starts = mem::take(&mut *locked(&sizes));
        (0..BINS).for_each(|index| starts[index + 1] += starts[index]);
        Ok(Ply {
            side,
            bins: bins.iter().map(|bin| mem::take(&mut *locked(bin))).collect(),
            starts,
        })
    }

    fn len(&self) -> usize {
        self.starts[BINS]
    }

    fn links(&self) -> usize {
        self.bins.iter().map(Vec::len).sum()
    }

    fn positions(&self, bin: usize) -> impl Iterator<Item = Checkers> {
        by_position(&self.bins[bin]).map(|links| links[0].position(self.side))
    }

    /// The next ply; `None` if it has more than `most_links`.
    fn next(&self, most_links: usize, workers: &Workers) -> Result<Option<Ply>, PerftError> {
        let bins: Vec<Mutex<Vec<Link>>> = (0..BINS).map(|_| Mutex::default()).collect();
        let links = Mutex::new(0);
        workers.share(BINS, &|_| (), || {
            // Parting the successors first takes each lock once.
            let mut parted = vec![Vec::new(); BINS];
            let (bins, links) = (&bins, &links);
            move |index| {
                if self.bins[index].is_empty() || *locked(links) > most_links {
                    return;
                }
                for (parent, index) in self.positions(index).zip(self.starts[index]..) {
                    for &mv in &parent.legal_moves() {
                        let link = Link::new(&parent.play_unchecked(mv), index);
                        parted[link.bin()].push(link);
                    }
                }
                *locked(links) += parted.iter().map(Vec::len).sum::<usize>();
                for (bin, part) in bins.iter().zip(&mut parted).filter(|it| !it.1.is_empty()) {
                    locked(bin).append(part);
                }
            }
        })?;
        let fits = *locked(&links) <= most_links;
        fits.then(|| Ply::sorted(!self.side, bins, workers)).transpose()
    }

    /// Adds the leaves `below` each position of a bin to those of its parents.
    fn back_up(&self, bin: usize, below: &[u128], parents: &mut [u128]) {
        const AHEAD: usize = 16;
        let links = &self.bins[bin];
        let mut position = 0;
        for (index, link) in links.iter().enumerate() {
            board_host::prefetch(&parents[links.get(index + AHEAD).unwrap_or(link).parent()]);
            position += usize::from(!link.is_twin_of(links[index.saturating_sub(1)]));
            parents[link.parent()] = parents[link.parent()].saturating_add(below[position]);
        }
    }
}

/// The leaves below each of `roots`; `None` if the tree is too small to gain, or its plies too
/// large for the table's memory.
pub(crate) fn count(
    roots: &[Checkers],
    traversal: Traversal,
    new_walker: NewWalker<Checkers>,
) -> Result<Option<Vec<u128>>, PerftError> {
    if traversal.table_mib == 0 || traversal.depth < LEAST_DEPTH || roots.is_empty() {
        return Ok(None);
    }
    let workers = Workers::new(traversal.threads, traversal.stop)?;
    let last_depth = new_walker().least_merged() + 1;
    let Some(mut plies) =
        plies(roots, traversal.depth - last_depth, traversal.table_mib, &workers)?
    else {
        return Ok(None);
    };
    let parents_of = |plies: &[Ply]| vec![0; plies.last().map_or(roots.len(), Ply::len)];

    let Some(last) = plies.pop() else { return Ok(None) };
    let parents = Mutex::new(parents_of(&plies));
    workers.share(BINS, traversal.on_progress, || {
        let (mut walker, mut batch) = (new_walker(), Batch::new(BATCH));
        let (last, parents) = (&last, &parents);
        move |bin| {
            let positions: Vec<Checkers> = last.positions(bin).collect();
            let counts = count_bin(&positions, &mut *walker, &mut batch, traversal.stop);
            last.back_up(bin, &counts, &mut locked(parents));
        }
    })?;
    drop(last);

    let mut counts = mem::take(&mut *locked(&parents));
    while let Some(ply) = plies.pop() {
        let mut parents = parents_of(&plies);
        (0..BINS).for_each(|bin| ply.back_up(bin, &counts[ply.starts[bin]..], &mut parents));
        counts = parents;
    }
    Ok(Some(counts))
}

/// The roots and the `more` plies below them; `None` as soon as it is plain that they will not fit.
fn plies(
    roots: &[Checkers],
    more: u32,
    mib: usize,
    workers: &Workers,
) -> Result<Option<Vec<Ply>>, PerftError> {
    let bins: Vec<Mutex<Vec<Link>>> = (0..BINS).map(|_| Mutex::default()).collect();
    for (index, root) in roots.iter().enumerate() {
        let link = Link::new(root, index);
        locked(&bins[link.bin()]).push(link);
    }
    let mut plies = vec![Ply::sorted(roots[0].side_to_move(), bins, workers)?];
    // In links. A count is as large as one, and a quarter is left for bins that are growing.
    let mut room = (mib.saturating_mul(MIB) / size_of::<Link>() / 4 * 3).min(u32::MAX as usize);
    for left in (0..more).rev() {
        let parents = &plies[plies.len() - 1];
        let Some(ply) = parents.next(room.saturating_sub(parents.len()), workers)? else {
            return Ok(None);
        };
        room -= ply.links();
        if forecast(parents.links(), ply.links(), left) > room as f64 {
            return Ok(None);
        }
        plies.push(ply);
    }
    Ok(Some(plies))
}

/// The links in the `plies` that follow two of these sizes.
fn forecast(earlier: usize, last: usize, plies: u32) -> f64 {
    let mut size = last as f64;
    let mut growth = size / earlier.max(1) as f64;
    let next = |_| {
        growth = growth.powf(SLOWING);
        size *= growth;
        size
    };
    (0..plies).map(next).sum()
}

fn count_bin(
    positions: &[Checkers],
    walker: &mut dyn Walker<Checkers>,
    batch: &mut Batch<Checkers, Packed>,
    stop: &Stop,
) -> Vec<u128> {
    let mut counts = vec![0; positions.len()];
    let mut start = 0;
    while start < positions.len() && !stop.is_stopped() {
        let taken = batch.fill(&positions[start..], pack_checkers);
        let below = walker.count_each(&batch.children, walker.least_merged());
        batch.back_up(&below, &mut counts[start..]);
        start += taken;
    }
    counts
}

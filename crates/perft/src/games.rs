//! What is special about checkers and Ugolki: their kernels, and their small table entries.

use std::any::Any;

use board_core::{Checkers, Position, Side, Ugolki, checkers::Bitboard};

#[cfg(target_arch = "x86_64")]
use crate::vector;
use crate::{
    Backend, PerftError,
    merged::Merged,
    scalar,
    table::Identity,
    workers::{Counted, Job},
};

/// The pieces of a position. Within one count, the depth tells the rest: the side to move and
/// the move number.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Packed(u32, u32, u32);

/// Counts below each of `roots`, with the best code for their game.
#[allow(clippy::ptr_arg, reason = "a slice cannot be downcast")]
pub(crate) fn count<P: Position>(roots: &Vec<P>, job: Job) -> Result<Counted, PerftError> {
    let any: &dyn Any = roots;
    if let Some(roots) = any.downcast_ref::<Vec<Checkers>>() {
        count_checkers(roots, job)
    } else if let Some(roots) = any.downcast_ref::<Vec<Merged<Checkers>>>() {
        count_merged_checkers(roots, job)
    } else if let Some(roots) = any.downcast_ref::<Vec<Ugolki>>() {
        count_ugolki(roots, job)
    } else {
        count_scalar(roots, job, 2, |position| *position)
    }
}

/// Whether two moves can lead to one position. An Ugolki move is its origin and destination.
pub(crate) fn can_merge<P: Position>(position: &P) -> bool {
    !(position as &dyn Any).is::<Ugolki>()
}

/// The deepest subtree that is walked with no look at the stop handle: some millions of leaves.
pub(crate) fn longest_walk<P: Position>(position: &P) -> u32 {
    if (position as &dyn Any).is::<Checkers>() { 9 } else { 5 }
}

fn count_scalar<P: Position, K: Identity>(
    roots: &[P],
    job: Job,
    least_hashed: u32,
    identify: impl Fn(&P) -> K + Sync,
) -> Result<Counted, PerftError> {
    Job { backend: Backend::Scalar, ..job }.run(roots, least_hashed, identify, || scalar::count)
}

fn count_checkers(roots: &[Checkers], job: Job) -> Result<Counted, PerftError> {
    #[cfg(target_arch = "x86_64")]
    if let Some(counted) = vector::count_checkers(roots, job) {
        return counted;
    }
    count_scalar(roots, job, 3, pack_checkers)
}

fn count_merged_checkers(roots: &[Merged<Checkers>], job: Job) -> Result<Counted, PerftError> {
    count_scalar(roots, job, 3, |position| pack_checkers(&position.0))
}

fn count_ugolki(roots: &[Ugolki], job: Job) -> Result<Counted, PerftError> {
    #[cfg(target_arch = "x86_64")]
    if let Some(counted) = vector::count_ugolki(roots, job) {
        return counted;
    }
    count_scalar(roots, job, 2, pack_ugolki)
}

#[inline]
pub(crate) fn pack_checkers(position: &Checkers) -> Packed {
    let [white, black] = Side::BOTH.map(|side| position.pieces(side).packed());
    Packed(white, black, (position.kings(Side::White) | position.kings(Side::Black)).packed())
}

/// The inverse of [`pack_checkers`].
pub(crate) fn unpack_checkers(Packed(white, black, kings): Packed, side: Side) -> Option<Checkers> {
    let [white, black, kings] = [white, black, kings].map(Bitboard::from_packed);
    Checkers::from_bitboards(white, black, kings, side).ok()
}

/// The occupied squares, and which of those (at most 32) are White's. Where the homes allow it, a
/// position and its mirror image in the a1-h8 diagonal pack alike.
#[inline]
pub(crate) fn pack_ugolki(position: &Ugolki) -> Packed {
    let home = position.rules().home().squares(Side::White);
    let men = [position.occupied(), position.men(Side::White)];
    let mut bits = men.map(|set| set.bits());
    if home.mirrored() == home {
        bits = bits.min(men.map(|set| set.mirrored().bits()));
    }
    let [occupied, mut white] = bits;
    let mut colours = 0;
    while white != 0 {
        colours |= 1_u32.wrapping_shl((occupied & (white - 1) & !white).count_ones());
        white &= white - 1;
    }
    Packed(occupied as u32, (occupied >> 32) as u32, colours)
}

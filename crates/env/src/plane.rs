//! The planes of an observation.

use std::hint::select_unpredictable;

use board_core::{BitIndex, Bitboard};

/// A byte for each square, from a1 along each rank.
pub type Plane = [u8; 64];

/// For each set of files, a rank with 1 on those.
static RANKS: [[u8; 8]; 256] = {
    let mut ranks = [[0; 8]; 256];
    let mut cell = 0;
    while cell < 256 * 8 {
        let (files, file) = (cell / 8, cell % 8);
        ranks[files][file] = (files >> file & 1) as u8;
        cell += 1;
    }
    ranks
};

/// Writes 1 on `squares`, and 0 on the rest.
#[inline(always)]
pub(crate) fn write_squares(squares: Bitboard, plane: &mut Plane) {
    for (rank, files) in plane.as_chunks_mut().0.iter_mut().zip(squares.bits().to_le_bytes()) {
        *rank = RANKS[usize::from(files)];
    }
}

/// Fills one plane with the count modulo 256, and the other with the count divided by 256.
#[inline(always)]
pub(crate) fn write_count(count: u16, low: &mut Plane, high: &mut Plane) {
    [*low, *high] = count.to_le_bytes().map(|byte| [byte; 64]);
}

/// The most that [`write_count`] writes for counts up to `most`, and at least 1.
pub(crate) fn count_bounds(most: u16) -> [u8; 2] {
    [most.clamp(1, 255) as u8, (most >> 8).max(1) as u8]
}

/// The squares as the mover sees them. In a batch, whose turn it is cannot be predicted.
#[inline(always)]
pub(crate) fn seen<S: BitIndex>(squares: Bitboard<S>, is_turned: bool) -> Bitboard<S> {
    select_unpredictable(is_turned, squares.turned(), squares)
}

//! The planes of an observation.

use std::hint::select_unpredictable;

use board_core::Bitboard;

/// A byte for each square, from a1 along each rank.
pub type Plane = [u8; 64];

/// For each set of files, a rank with 1 on those: as it is, and turned.
static RANKS: [[[u8; 8]; 256]; 2] = {
    let mut ranks = [[[0; 8]; 256]; 2];
    let mut cell = 0;
    while cell < 256 * 8 {
        let (files, file) = (cell / 8, cell % 8);
        ranks[0][files][file] = (files >> file & 1) as u8;
        ranks[1][files][7 - file] = (files >> file & 1) as u8;
        cell += 1;
    }
    ranks
};

/// Writes 1 on `squares`, and 0 on the rest. It has no branch, since in a batch it cannot be
/// predicted whose turn it is.
#[inline(always)]
pub(crate) fn write_squares(squares: Bitboard, is_turned: bool, plane: &mut Plane) {
    let bits = select_unpredictable(is_turned, squares.bits().swap_bytes(), squares.bits());
    let ranks = &RANKS[usize::from(is_turned)];
    for (rank, files) in plane.as_chunks_mut().0.iter_mut().zip(bits.to_le_bytes()) {
        *rank = ranks[usize::from(files)];
    }
}

/// Fills one plane with the count modulo 256, and the other with the count divided by 256.
#[inline(always)]
pub(crate) fn write_count(count: u16, low: &mut Plane, high: &mut Plane) {
    low.fill(count as u8);
    high.fill((count >> 8) as u8);
}

/// The most that [`write_count`] writes for counts up to `most`, and at least 1.
pub(crate) fn count_bounds(most: u16) -> [u8; 2] {
    [most.clamp(1, 255) as u8, (most >> 8).max(1) as u8]
}

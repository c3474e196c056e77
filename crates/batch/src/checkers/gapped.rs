//! Checkers positions in lanes of 64 bits, in the layout that they come in.

use board_core::checkers::Bitboard;

use super::hops::{Hops, Layout};
use crate::lanes::{Lanes, Simd};

/// The positions whose lanes are told apart by the bits of one word.
pub const CHUNK: usize = u64::BITS as usize;

/// The layout of [`Bitboard`], whose gaps keep a shift from leaving the board unseen. The low end
/// of a hop is below bit 32, so the hops of both diagonals fit in one lane.
pub struct Gapped;

impl Layout for Gapped {
    type Word = u64;

    const STEPS: [u64; 2] = [!0; 2];
    const JUMPS: [u64; 2] = [!0; 2];

    #[inline(always)]
    fn shift<S: Simd>(squares: Lanes<S, u64>, diagonal: usize, steps: i32) -> Lanes<S, u64> {
        squares.shifted(steps * (4 + diagonal as i32))
    }
}

/// The hops of the first of `rows`, and their movers' pieces and all kings.
#[inline(always)]
pub fn load<S: Simd>(cpu: S, rows: &[[u64; 4]]) -> (Hops<S, Gapped>, [Lanes<S, u64>; 2]) {
    let [ours, theirs, kings, black] = Lanes::columns(cpu, rows);
    let empty = (!(ours | theirs)).masked(Bitboard::FULL.bits());
    (Hops::new([ours, theirs, kings, empty, black]), [ours, kings])
}

/// Two sets of low ends in one lane.
#[inline(always)]
pub fn joined<S: Simd>([first, second]: [Lanes<S, u64>; 2]) -> Lanes<S, u64> {
    first | second.shifted(32)
}

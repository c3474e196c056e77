//! Loading a caller's Ugolki positions into lanes.

use board_core::{Bitboard, Position, Ugolki};

use super::{
    endings::Endings,
    layout::{self, Squares},
};
use crate::lanes::{Lanes, Simd};

/// The positions whose rules are compared at a time, while they are in the nearest cache.
pub const CHUNK: usize = 256;

/// The runs of `positions` with equal rules, each with its endings if the kernels know them.
#[inline(always)]
pub fn runs(positions: &[Ugolki]) -> impl Iterator<Item = (&[Ugolki], Option<Endings>)> {
    let mut rest = positions;
    let runs = std::iter::from_fn(
        #[inline(always)]
        move || {
            let (rules, chunk) = (rest.first()?.words()[2], &rest[..rest.len().min(CHUNK)]);
            let is_one_run = chunk.iter().fold(0, |unlike, it| unlike | it.words()[2] ^ rules) == 0;
            let len = if is_one_run {
                chunk.len()
            } else {
                chunk.iter().take_while(|it| it.words()[2] == rules).count()
            };
            rest.split_off(..len)
        },
    );
    runs.map(|run| (run, Endings::of(run[0].rules(), Bitboard::bits)))
}

/// The men that may move and the occupied squares of the first of `rows`, and those of `len` lanes that
/// are left to their position.
#[inline(always)]
pub fn load<S: Simd>(
    cpu: S,
    rows: &[[u64; 4]],
    len: usize,
    endings: Endings,
) -> ([Squares<S>; 2], u64) {
    let [ours, theirs, _, turn] = Lanes::columns(cpu, rows);
    let doubts = endings.doubts([ours, theirs, turn]);
    let in_use = (1 << len.min(Squares::<S>::COUNT)) - 1;
    let boards = [layout::lanes(ours.unless(doubts)), layout::lanes(ours | theirs)];
    (boards, u64::from(doubts.nonzero_lanes()) & in_use)
}

#[inline(never)]
pub fn count_plainly(position: &Ugolki) -> u32 {
    position.count_moves() as u32
}

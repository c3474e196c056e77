//! Counting the moves of checkers positions.

use board_core::{Checkers, Position};

use super::gapped::{CHUNK, joined, load};
use crate::{
    Backend, kernels,
    lanes::{Rows, Simd, Twice, bits, on_backend, vectors},
};

pub fn count(backend: Backend, positions: &[Checkers], counts: &mut [u32]) {
    on_backend!(backend, |cpu| count_on(Twice(cpu), positions, counts), else kernels::count(backend, positions, counts));
}

#[inline(always)]
fn count_on<S: Simd>(cpu: S, positions: &[Checkers], counts: &mut [u32]) {
    let (mut rows, mut found) = (Rows::<CHUNK>::EMPTY, [0; CHUNK]);
    for (first, counts) in (0..).step_by(CHUNK).zip(counts.chunks_mut(CHUNK)) {
        rows.fill(&positions[first..], Checkers::words);
        let positions = &positions[first..][..counts.len()];
        let mut forking = 0;
        for at in vectors::<S, u64>(positions.len()) {
            let (hops, _) = load(cpu, &rows.0[at..]);
            joined(hops.sets).ones().widened().store_narrowed(&mut found[at..]);
            forking |= u64::from(hops.forks().nonzero_lanes()) << at;
        }
        counts.copy_from_slice(&found[..positions.len()]);
        for index in bits(forking & u64::MAX >> (CHUNK - positions.len())) {
            counts[index] = positions[index].count_moves() as u32;
        }
    }
}

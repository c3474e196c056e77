//! A network's first layer, kept up to date from one position to the next.

use std::{iter, mem, num::NonZeroU32};

use arrayvec::ArrayVec;

use super::{
    ACTIVATION_ONE, LINE, MOST_WIDTH, Network, ONE_SHIFT, PLANE, PLANES, Row, Shape, Trainable,
    lanes::{Lanes, MOST_HELD},
};

/// A first layer's sums for the last position that it saw.
///
/// Successive positions of a search differ by a few features, so only those are added and taken
/// away. The sums wrap, which makes the result independent of what came before.
#[derive(Clone, Copy)]
pub(super) struct Accumulator {
    sums: Row<MOST_WIDTH>,
    planes: [u64; PLANES],
    /// Room for the products, since clearing new room is slow in WebAssembly.
    products: Row<{ MOST_WIDTH / 2 }>,
}

impl Accumulator {
    pub(super) fn empty(network: &Network) -> Accumulator {
        Accumulator { sums: network.biases, planes: [0; PLANES], products: Row([0; _]) }
    }

    /// Adds the rows of the features that have come, and subtracts those that have gone.
    #[inline(always)]
    pub(super) fn update<const N: usize, L: Lanes<N>, P: Trainable>(
        &mut self,
        lanes: L,
        network: &Network,
        planes: &[u64; PLANES],
    ) {
        let mut changes = changes(mem::replace(&mut self.planes, *planes), planes);
        let Shape { width, planes, .. } = P::SHAPE;
        let (rows, row_lines) = (planes * PLANE, width / LINE);
        let weights = &network.features[..rows * row_lines];

        // The sums are taken in tiles that stay in registers. With several tiles, it pays to list
        // the features by sign first, which saves the multiplications.
        let vectors = L::HELD.min(width / N);
        let lines = vectors * N / LINE;
        let is_listed = lines < row_lines;
        let mut lists: [ArrayVec<usize, { PLANES * PLANE }>; 2] =
            [ArrayVec::new(), ArrayVec::new()];
        if is_listed {
            for Change { feature, sign } in &mut changes {
                lists[usize::from(sign > 0)].push(feature);
            }
        }
        let [gone, come] = &lists;

        let tiles = self.sums.0[..width].as_chunks_mut().0.chunks_exact_mut(vectors);
        for (tile, stored) in tiles.enumerate() {
            // The remainders save a check of bounds.
            let row = |feature: usize| {
                &weights[feature % rows * row_lines + tile * lines % row_lines..][..lines]
            };
            let mut sums = [lanes.splat(0); MOST_HELD];
            for index in 0..vectors {
                sums[index] = lanes.load(&stored[index]);
            }
            if is_listed {
                for &feature in come {
                    add(lanes, &mut sums, row(feature), 1);
                }
                for &feature in gone {
                    add(lanes, &mut sums, row(feature), -1);
                }
            } else {
                for Change { feature, sign } in &mut changes {
                    add(lanes, &mut sums, row(feature), sign);
                }
            }
            for index in 0..vectors {
                stored[index] = lanes.store(sums[index]);
            }
        }
    }

    /// Each clipped sum of the first half, times its fellow in the second.
    #[inline(always)]
    pub(super) fn products<const N: usize, L: Lanes<N>, P: Trainable>(
        &mut self,
        lanes: L,
    ) -> &[i16] {
        let products = &mut self.products.0[..P::SHAPE.products()];
        let (left, right) =
            self.sums.0[..P::SHAPE.width].as_chunks().0.split_at(products.len() / N);
        for ((left, right), product) in left.iter().zip(right).zip(products.as_chunks_mut().0) {
            // The two factors make up the 16 bits that the high half drops, less `ONE_SHIFT`.
            let left = lanes.mul_low(clip(lanes, left), lanes.splat(1 << 5));
            let right = lanes.mul_low(clip(lanes, right), lanes.splat(1 << (11 - ONE_SHIFT)));
            *product = lanes.store(lanes.mul_high(left, right));
        }
        products
    }
}

/// A feature that has come, with a sign of 1, or gone, with -1.
struct Change {
    feature: usize,
    sign: i16,
}

#[inline(always)]
fn changes(old: [u64; PLANES], new: &[u64; PLANES]) -> impl Iterator<Item = Change> {
    let mut changes = old;
    let mut changed_planes: u32 = 0;
    for plane in 0..PLANES {
        changes[plane] ^= new[plane];
        changed_planes |= u32::from(changes[plane] != 0) << plane;
    }
    // One loop for all planes and both signs, since each further branch would be mispredicted.
    iter::from_fn(
        #[inline(always)]
        move || {
            let plane = NonZeroU32::new(changed_planes)?.trailing_zeros() as usize % PLANES;
            let bit = changes[plane].trailing_zeros() as usize % PLANE;
            changes[plane] &= changes[plane].wrapping_sub(1);
            changed_planes ^= u32::from(changes[plane] == 0) << plane;
            let sign = (new[plane] >> bit & 1) as i16 * 2 - 1;
            Some(Change { feature: plane * PLANE + bit, sign })
        },
    )
}

#[inline(always)]
fn add<const N: usize, L: Lanes<N>>(
    lanes: L,
    sums: &mut [L::Vector],
    row: &[Row<LINE>],
    sign: i16,
) {
    let sign = lanes.splat(sign);
    for (sums, line) in sums.chunks_exact_mut(LINE / N).zip(row) {
        for (sum, weights) in sums.iter_mut().zip(line.0.as_chunks().0) {
            *sum = lanes.add(*sum, lanes.mul_low(lanes.load(weights), sign));
        }
    }
}

#[inline(always)]
fn clip<const N: usize, L: Lanes<N>>(lanes: L, sums: &[i16; N]) -> L::Vector {
    lanes.min(lanes.max(lanes.load(sums), lanes.splat(0)), lanes.splat(ACTIVATION_ONE))
}

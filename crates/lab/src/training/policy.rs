//! A network's policy in floating point, with its gradient.

use arrayvec::ArrayVec;
use search::training::{PLANE, Shape};

use super::model::{TILE, Tile, add_scaled};

/// This share of the target is spread over all moves, so that no chance sinks without bound.
const SMOOTHING: f32 = 0.02;
/// The weight of a loss that keeps the chances' sum at 1, so that the engine need not divide by it.
const NORMALISING_LOSS: f32 = 0.1;

/// A move's origin and destination, as the network sees them.
pub type Choice = [u8; 2];

/// Weights, or their gradients, in the order of a file of weights.
#[derive(Clone, Debug)]
pub struct Policy {
    /// The products' weights for each origin and each destination, and then a tile for each origin.
    pub tiles: Vec<Tile>,
    /// The tiles that the products fill.
    length: usize,
}

impl Policy {
    pub fn zeroed(shape: Shape) -> Policy {
        let length = shape.products() / TILE;
        Policy { tiles: vec![Tile::ZERO; 2 * PLANE * length + PLANE], length }
    }

    #[inline(always)]
    fn row(&self, square: usize) -> std::ops::Range<usize> {
        square * self.length..(square + 1) * self.length
    }

    #[inline(always)]
    fn constants(&self, from: u8) -> usize {
        2 * PLANE * self.length + usize::from(from)
    }

    /// The logarithm of each move's chance, more or less.
    #[inline(always)]
    pub fn logits(&self, products: &[Tile], moves: &[Choice], logits: &mut Vec<f32>) {
        let mut terms = [0.0; 2 * PLANE];
        for square in squares(moves) {
            let mut sums = [0.0; 16];
            for (weights, products) in self.tiles[self.row(square)].iter().zip(products) {
                let parts =
                    weights.0.as_chunks::<16>().0.iter().zip(products.0.as_chunks::<16>().0);
                let mut part_sums = [0.0; 16];
                for (weights, products) in parts {
                    for lane in 0..16 {
                        part_sums[lane] += weights[lane] * products[lane];
                    }
                }
                add_scaled(&mut sums, &part_sums, 1.0);
            }
            terms[square] = sums.iter().sum();
        }
        logits.clear();
        logits.extend(moves.iter().map(|&[from, to]| {
            let constant = self.tiles[self.constants(from)].0[usize::from(to)];
            terms[usize::from(from)] + terms[PLANE + usize::from(to)] + constant
        }));
    }

    /// Adds to `gradient` and `by_product` those of a loss with these `slopes` at the logits.
    #[inline(always)]
    pub fn backward(
        &self,
        products: &[Tile],
        (moves, slopes): (&[Choice], &[f32]),
        gradient: &mut Policy,
        by_product: &mut [Tile],
    ) {
        let mut by_square = [0.0; 2 * PLANE];
        for (&[from, to], slope) in moves.iter().zip(slopes) {
            by_square[usize::from(from)] += slope;
            by_square[PLANE + usize::from(to)] += slope;
            gradient.tiles[self.constants(from)].0[usize::from(to)] += slope;
        }
        let squares = squares(moves);
        for (tile, (products, by_product)) in products.iter().zip(by_product).enumerate() {
            let mut sums = by_product.0;
            for &square in &squares {
                let place = self.row(square).start + tile;
                add_scaled(&mut gradient.tiles[place].0, &products.0, by_square[square]);
                add_scaled(&mut sums, &self.tiles[place].0, by_square[square]);
            }
            by_product.0 = sums;
        }
    }
}

/// The rows that `moves` use, each once.
#[inline(always)]
fn squares(moves: &[Choice]) -> ArrayVec<usize, { 2 * PLANE }> {
    let bits = |&[from, to]: &Choice| 1 << from | 1 << (PLANE + usize::from(to));
    let mut rest: u128 = moves.iter().map(bits).fold(0, |all, bits: u128| all | bits);
    let mut squares = ArrayVec::new();
    while rest != 0 {
        squares.push(rest.trailing_zeros() as usize);
        rest &= rest - 1;
    }
    squares
}

/// Returns the cross-entropy of `logits` whose first is the best move's, and leaves in their place
/// the loss's slopes, times `weight`.
#[inline(always)]
pub fn into_slopes(logits: &mut [f32], weight: f32) -> f32 {
    let best = logits[0];
    logits.iter_mut().for_each(|logit| *logit = logit.clamp(-30.0, 30.0).exp());
    let sum: f32 = logits.iter().sum();
    let scale = (1.0 + NORMALISING_LOSS * sum.ln().clamp(-2.0, 2.0)) / sum;
    let spread = SMOOTHING / logits.len() as f32;
    logits.iter_mut().for_each(|chance| *chance = weight * (*chance * scale - spread));
    logits[0] -= weight * (1.0 - SMOOTHING);
    sum.ln() - best
}

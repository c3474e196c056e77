//! A network's policy in floating point, with its gradient.

use ndarray::{Array2, ArrayView2, linalg::general_mat_mul};
use search::training::{PLANE, Shape};

/// This share of the target is spread over all moves, so that no chance sinks without bound.
const SMOOTHING: f32 = 0.02;
/// The weight of a loss that keeps the chances' sum at 1, so that the engine need not divide by it.
const NORMALISING_LOSS: f32 = 0.1;

/// A move's origin and destination, as the network sees them.
pub type Choice = [u8; 2];

/// Weights, or their gradients.
#[derive(Clone, Debug)]
pub struct Policy {
    /// The products' weights for each origin, and then for each destination.
    squares: Array2<f32>,
    /// A constant for each origin and destination.
    moves: Array2<f32>,
}

impl Policy {
    pub fn zeroed(shape: Shape) -> Policy {
        Policy {
            squares: Array2::zeros((2 * PLANE, shape.products())),
            moves: Array2::zeros((PLANE, PLANE)),
        }
    }

    /// In the order of a file of weights.
    pub fn matrices(&mut self) -> [&mut Array2<f32>; 2] {
        [&mut self.squares, &mut self.moves]
    }

    /// Works out the logits of each position's `moves`, and has `into_slopes` put a loss's slopes in
    /// their place. Adds that loss's gradient to `gradient`, and returns its slopes at the `products`.
    pub fn learn<'a>(
        &self,
        products: ArrayView2<'_, f32>,
        moves: impl Iterator<Item = &'a [Choice]>,
        mut into_slopes: impl FnMut(&mut [f32]),
        gradient: &mut Policy,
    ) -> Array2<f32> {
        let mut terms = products.dot(&self.squares.t());
        let mut logits = Vec::new();
        for (moves, mut terms) in moves.zip(terms.rows_mut()) {
            let moves = moves.iter().map(|choice| choice.map(usize::from));
            let logit =
                |[from, to]: [usize; 2]| terms[from] + terms[PLANE + to] + self.moves[[from, to]];
            logits.clear();
            logits.extend(moves.clone().map(logit));
            into_slopes(&mut logits);
            terms.fill(0.0);
            for ([from, to], slope) in moves.zip(&logits) {
                terms[from] += slope;
                terms[PLANE + to] += slope;
                gradient.moves[[from, to]] += slope;
            }
        }
        general_mat_mul(1.0, &terms.t(), &products, 1.0, &mut gradient.squares);
        terms.dot(&self.squares)
    }
}

/// Returns the cross-entropy of `logits` whose first is the best move's, and leaves in their place
/// the loss's slopes, times `weight`.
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

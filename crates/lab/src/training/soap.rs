//! The optimiser SOAP: Adam, in the eigenvectors of the gradients' covariance (Vyas and others, 2024).
//!
//! Features that go together, as most on a board do, leave Adam alone a long and narrow valley.

use multiversion::multiversion;
use ndarray::{Array2, ArrayView2, Zip, linalg::general_mat_mul};

use super::sparse::IN_ROWS;

const MOMENTUM: f32 = 0.9;
const SQUARES_MOMENTUM: f32 = 0.99;
/// A slope smaller than this, summed over a batch, moves its weight less.
const LEAST_SLOPE: f32 = 1e-3;
const WEIGHT_DECAY: f32 = 0.08;
/// The covariances take in every so many gradients, and keep this share of what they had.
const COVARIANCE_STEPS: i32 = 4;
const COVARIANCE_MOMENTUM: f32 = 0.95;
/// The bases are renewed every so many steps, and more often at first.
const BASIS_STEPS: i32 = 64;
/// This share of the largest variance is added to all, which keeps a basis whole.
const RIDGE: f32 = 1e-4;

/// The rows or the columns of a matrix.
struct Space {
    covariance: Array2<f32>,
    /// A row for each eigenvector, nearly.
    basis: Array2<f32>,
}

impl Space {
    fn new(size: usize) -> Space {
        Space { covariance: Array2::zeros((size, size)), basis: Array2::eye(size) }
    }

    fn observe(&mut self, gradient: ArrayView2<'_, f32>) {
        general_mat_mul(1.0, &gradient, &gradient.t(), COVARIANCE_MOMENTUM, &mut self.covariance);
    }

    /// One round of the power method.
    fn renew(&mut self) {
        let largest = self.covariance.diag().fold(LEAST_SLOPE, |most, &it| most.max(it));
        let mut next = self.basis.clone();
        general_mat_mul(1.0 / largest, &self.basis, &self.covariance, RIDGE, &mut next);
        orthonormalise(next.as_slice_mut().expect(IN_ROWS), self.basis.ncols());
        self.basis = next;
    }
}

/// What the optimiser remembers of one matrix.
pub struct Soap {
    rows: Space,
    columns: Space,
    /// These two are in the bases.
    mean: Array2<f32>,
    mean_square: Array2<f32>,
    steps: i32,
}

impl Soap {
    pub fn new(weights: &Array2<f32>) -> Soap {
        Soap {
            rows: Space::new(weights.nrows()),
            columns: Space::new(weights.ncols()),
            mean: Array2::zeros(weights.dim()),
            mean_square: Array2::zeros(weights.dim()),
            steps: 0,
        }
    }

    fn in_bases(&self, matrix: &Array2<f32>) -> Array2<f32> {
        self.rows.basis.dot(matrix).dot(&self.columns.basis.t())
    }

    fn out_of_bases(&self, matrix: &Array2<f32>) -> Array2<f32> {
        self.rows.basis.t().dot(matrix).dot(&self.columns.basis)
    }

    pub fn descend(&mut self, weights: &mut Array2<f32>, gradient: &Array2<f32>, rate: f32) {
        if self.steps % COVARIANCE_STEPS == 0 {
            self.rows.observe(gradient.view());
            self.columns.observe(gradient.t());
        }
        if self.steps % BASIS_STEPS == 0 || self.steps < BASIS_STEPS && self.steps.count_ones() == 1
        {
            let mean = self.out_of_bases(&self.mean);
            self.rows.renew();
            self.columns.renew();
            self.mean = self.in_bases(&mean);
        }
        self.steps += 1;

        let filled = 1.0 - SQUARES_MOMENTUM.powi(self.steps);
        let mut change = self.in_bases(gradient);
        let moments = Zip::from(&mut change).and(&mut self.mean).and(&mut self.mean_square);
        moments.for_each(|slope, mean, square| {
            // The tiny terms keep the averages of unused weights clear of slow subnormal numbers.
            *mean = MOMENTUM * *mean + (1.0 - MOMENTUM) * *slope + 1e-15;
            *square = SQUARES_MOMENTUM * *square + (1.0 - SQUARES_MOMENTUM) * slope.powi(2) + 1e-15;
            *slope = *mean / ((*square / filled).sqrt() + LEAST_SLOPE);
        });
        weights.zip_mut_with(&self.out_of_bases(&change), |weight, change| {
            *weight -= rate * (change + WEIGHT_DECAY * *weight);
        });
    }
}

/// Modified Gram-Schmidt, on rows of this `length`.
#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn orthonormalise(rows: &mut [f32], length: usize) {
    for start in (0..rows.len()).step_by(length) {
        let (done, rest) = rows.split_at_mut(start);
        let row = &mut rest[..length];
        for earlier in done.chunks_exact(length) {
            let overlap = dot(earlier, row);
            row.iter_mut().zip(earlier).for_each(|(own, other)| *own -= overlap * other);
        }
        let scale = dot(row, row).sqrt().recip();
        // Products of tiny numbers would be subnormal.
        row.iter_mut().for_each(|own| *own = (*own * scale + 1.0) - 1.0);
    }
}

#[inline(always)]
fn dot(first: &[f32], second: &[f32]) -> f32 {
    let ((firsts, first_rest), (seconds, second_rest)) =
        (first.as_chunks::<32>(), second.as_chunks::<32>());
    let mut sums = [0.0; 32];
    for (first, second) in firsts.iter().zip(seconds) {
        for lane in 0..32 {
            sums[lane] += first[lane] * second[lane];
        }
    }
    first_rest.iter().zip(second_rest).map(|(first, second)| first * second).chain(sums).sum()
}

#[cfg(test)]
mod tests {
    use ndarray::arr2;

    use super::*;

    #[test]
    fn it_follows_a_narrow_valley_and_leaves_unused_weights_alone() {
        // The first two features nearly always go together, and the third is never set.
        let covariance = arr2(&[[1.0, 0.999, 0.0], [0.999, 1.0, 0.0], [0.0, 0.0, 0.0]]) * 1e3;
        let best = arr2(&[[0.7], [-0.3], [0.0]]);
        let mut weights = Array2::zeros(best.dim());
        let mut soap = Soap::new(&weights);
        for step in 0..200 {
            let gradient = covariance.dot(&(&weights - &best));
            soap.descend(&mut weights, &gradient, 0.02 * (1.0 - step as f32 / 200.0));
        }
        assert!((&weights - &best).iter().all(|error| error.abs() < 0.05), "{weights}");
        assert!(weights[[2, 0]].abs() < 1e-6);
    }
}

//! One network in floating point, with its gradient.

use std::iter;

use fastrand::Rng;
use ndarray::{Array1, Array2, ArrayView2, Axis, Zip, linalg::general_mat_mul, s};
use search::training::{ACTIVATION_ONE, HIDDEN, Inputs, PLANE, Shape};

use super::{
    policy::Policy,
    sparse::{Sparse, add_product},
};

/// Limits under which the engine's 16- and 32-bit sums do not overflow.
const FIRST_LAYER_LIMIT: f32 = 2.0;
const HEAD_LIMIT: f32 = 8.0;

/// Weights, or their gradients.
#[derive(Clone, Debug)]
pub struct Model {
    shape: Shape,
    /// For each factor of the products, a row for each feature, and last the biases.
    factors: [Array2<f32>; 2],
    heads: Vec<Head>,
    pub policies: Vec<Policy>,
}

#[derive(Clone, Debug)]
struct Head {
    /// A row for each product, and last the biases.
    hidden: Array2<f32>,
    /// One row.
    output: Array2<f32>,
}

impl Head {
    /// In the order of a file of weights.
    fn matrices(&mut self) -> [&mut Array2<f32>; 2] {
        [&mut self.hidden, &mut self.output]
    }
}

/// What the forward pass leaves for the backward one, with a row for each position.
pub struct Trace {
    head: usize,
    features: Sparse,
    clipped: [Array2<f32>; 2],
    /// The last column is all ones, for the head's biases.
    products: Array2<f32>,
    hidden: Array2<f32>,
    pub outputs: Array1<f32>,
}

impl Trace {
    pub fn products(&self) -> ArrayView2<'_, f32> {
        self.products.slice(s![.., ..-1])
    }
}

impl Model {
    pub fn zeroed(shape: Shape) -> Model {
        let head = Head {
            hidden: Array2::zeros((shape.products() + 1, HIDDEN)),
            output: Array2::zeros((1, HIDDEN)),
        };
        Model {
            shape,
            factors: [(); 2].map(|()| Array2::zeros((shape.planes * PLANE + 1, shape.products()))),
            heads: vec![head; shape.heads],
            policies: vec![Policy::zeroed(shape); shape.policies],
        }
    }

    /// Small random weights for the pieces, with the sums in the middle of their range and all
    /// heads alike. The other features begin with no effect.
    pub fn random(shape: Shape, rng: &mut Rng) -> Model {
        let mut noise = |scale: f32| (2.0 * rng.f32() - 1.0) * scale;
        let mut model = Model::zeroed(shape);
        for factor in &mut model.factors {
            factor.slice_mut(s![..2 * PLANE, ..]).mapv_inplace(|_| noise(0.1));
            factor.slice_mut(s![-1, ..]).fill(0.4);
        }
        let mut head = model.heads[0].clone();
        head.hidden.iter_mut().chain(&mut head.output).for_each(|weight| *weight = noise(0.15));
        model.heads.fill(head);
        model
    }

    /// Each weight in the order of a file, with the step to which it is rounded there. Coarse steps
    /// lose next to nothing, and make a browser's download smaller.
    fn filed(&mut self) -> impl Iterator<Item = (&mut f32, i16)> {
        let [left, right] = &mut self.factors;
        let rows = iter::zip(left.rows_mut(), right.rows_mut());
        let first_layer = rows.flat_map(|(left, right)| left.into_iter().chain(right));
        let heads = self.heads.iter_mut().flat_map(Head::matrices);
        let policies = self.policies.iter_mut().flat_map(Policy::matrices);
        let first_layer = first_layer.zip(iter::repeat(2));
        first_layer
            .chain(heads.flatten().zip(iter::repeat(1)))
            .chain(policies.flatten().zip(iter::repeat(8)))
    }

    /// The network whose weights come next among `integers`.
    pub fn from_integers(shape: Shape, integers: &mut impl Iterator<Item = i16>) -> Model {
        let mut model = Model::zeroed(shape);
        for ((weight, _), integer) in model.filed().zip(integers) {
            *weight = f32::from(integer) / f32::from(ACTIVATION_ONE);
        }
        model
    }

    pub fn into_integers(mut self) -> Vec<i16> {
        let rounded = |(weight, step): (&mut f32, i16)| {
            (*weight * f32::from(ACTIVATION_ONE / step)).round() as i16 * step
        };
        self.filed().map(rounded).collect()
    }

    /// All the weights, each matrix with the limit on their size.
    pub fn matrices(&mut self) -> impl Iterator<Item = (&mut Array2<f32>, f32)> {
        let heads = self.heads.iter_mut().flat_map(Head::matrices);
        let rest = heads.chain(self.policies.iter_mut().flat_map(Policy::matrices));
        let first_layer = self.factors.iter_mut().zip(iter::repeat(FIRST_LAYER_LIMIT));
        first_layer.chain(rest.zip(iter::repeat(HEAD_LIMIT)))
    }

    /// The rows of the first layer that `inputs` adds up.
    fn rows_of(&self, inputs: &Inputs) -> impl Iterator<Item = u16> + use<> {
        let features = inputs.planes.into_iter().enumerate().flat_map(|(number, plane)| {
            let rest = iter::successors(Some(plane), |bits| Some(bits & bits.wrapping_sub(1)));
            let bits = rest.take_while(|&bits| bits != 0);
            bits.map(move |bits| number * PLANE + bits.trailing_zeros() as usize)
        });
        features.chain([self.shape.planes * PLANE]).map(|row| row as u16)
    }

    /// Judges some positions that share a `head`.
    pub fn forward(&self, head: usize, inputs: impl Iterator<Item = Inputs>) -> Trace {
        let features = Sparse::new(inputs.map(|inputs| self.rows_of(&inputs)));
        let clipped = self.factors.each_ref().map(|factor| {
            let mut sums = Array2::zeros((features.height(), factor.ncols()));
            add_product(&features, factor, &mut sums);
            sums.mapv_into(|sum| sum.clamp(0.0, 1.0))
        });
        let mut products = Array2::ones((features.height(), self.shape.products() + 1));
        Zip::from(products.slice_mut(s![.., ..-1]))
            .and(&clipped[0])
            .and(&clipped[1])
            .for_each(|product, left, right| *product = left * right);
        let hidden = products.dot(&self.heads[head].hidden).mapv_into(|unit| unit.max(0.0));
        let outputs = hidden.dot(&self.heads[head].output.row(0));
        Trace { head, features, clipped, products, hidden, outputs }
    }

    /// Adds to `gradient` that of a loss with these `slopes` at the outputs, and with `by_product`
    /// at the products besides.
    pub fn backward(
        &self,
        trace: &Trace,
        slopes: &Array1<f32>,
        mut by_product: Array2<f32>,
        gradient: &mut Model,
    ) {
        let (head, by_head) = (&self.heads[trace.head], &mut gradient.heads[trace.head]);
        let slopes = slopes.view().insert_axis(Axis(1));
        general_mat_mul(1.0, &slopes.t(), &trace.hidden, 1.0, &mut by_head.output);
        let mut by_unit = slopes.dot(&head.output);
        by_unit.zip_mut_with(&trace.hidden, |slope, &unit| *slope = only_if(unit > 0.0, *slope));
        general_mat_mul(1.0, &trace.products.t(), &by_unit, 1.0, &mut by_head.hidden);
        general_mat_mul(1.0, &by_unit, &head.hidden.slice(s![..-1, ..]).t(), 1.0, &mut by_product);

        let positions = trace.features.transposed(self.factors[0].nrows());
        for (own, by_factor) in gradient.factors.iter_mut().enumerate() {
            let by_sum = Zip::from(&by_product)
                .and(&trace.clipped[own])
                .and(&trace.clipped[1 - own])
                .map_collect(|slope, &own, other| {
                    only_if((own > 0.0) & (own < 1.0), slope * other)
                });
            add_product(&positions, &by_sum, by_factor);
        }
    }
}

#[inline(always)]
fn only_if(is_active: bool, slope: f32) -> f32 {
    if is_active { slope } else { 0.0 }
}

#[cfg(test)]
mod tests;

//! One network in floating point, with its gradient.

use std::iter;

use fastrand::Rng;
use search::training::{ACTIVATION_ONE, HIDDEN, Inputs, PLANE, PRODUCTS, Shape, WIDTH};

/// A head has a row for each product, and then its biases and its output weights.
const HEAD: usize = (PRODUCTS + 2) * HIDDEN;
const BIASES_ROW: usize = PRODUCTS;
const OUTPUT_ROW: usize = PRODUCTS + 1;

/// Limits under which the engine's 16- and 32-bit sums do not overflow.
const FIRST_LAYER_LIMIT: f32 = 2.0;
const HEAD_LIMIT: f32 = 8.0;

#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
struct Aligned<const N: usize>([f32; N]);

/// Weights, or their gradients, in the order of a file of weights.
#[derive(Clone, Debug)]
pub struct Model {
    /// A row for each feature, and last the biases.
    rows: Vec<Aligned<WIDTH>>,
    heads: Vec<Aligned<HEAD>>,
}

/// A head's weights by unit, which is the order in which the backward pass reads them.
#[repr(align(64))]
pub struct Columns([[f32; PRODUCTS]; HIDDEN]);

/// What the forward pass leaves for the backward one.
#[repr(C, align(64))]
pub struct Trace {
    clipped: [f32; WIDTH],
    products: [f32; PRODUCTS],
    hidden: [f32; HIDDEN],
    pub output: f32,
}

impl Model {
    pub fn zeroed(shape: Shape) -> Model {
        Model {
            rows: vec![Aligned([0.0; WIDTH]); shape.planes * PLANE + 1],
            heads: vec![Aligned([0.0; HEAD]); shape.heads],
        }
    }

    /// Small random weights for the pieces, with the sums in the middle of their range and all
    /// heads alike. The other features begin with no effect.
    pub fn random(shape: Shape, rng: &mut Rng) -> Model {
        let mut noise = |scale: f32| (2.0 * rng.f32() - 1.0) * scale;
        let mut model = Model::zeroed(shape);
        model.rows[..2 * PLANE].fill_with(|| Aligned([(); WIDTH].map(|()| noise(0.1))));
        model.rows[shape.planes * PLANE] = Aligned([0.4; WIDTH]);
        model.heads.fill(Aligned([(); HEAD].map(|()| noise(0.15))));
        model
    }

    /// The network whose weights come next among `integers`.
    pub fn from_integers(shape: Shape, integers: &mut impl Iterator<Item = i16>) -> Model {
        let mut model = Model::zeroed(shape);
        for (weight, integer) in model.parts().flat_map(|(part, _)| part).zip(integers) {
            *weight = f32::from(integer) / f32::from(ACTIVATION_ONE);
        }
        model
    }

    /// The first layer's are even, which loses next to nothing and makes a browser's download smaller.
    pub fn integers(&self) -> impl Iterator<Item = i16> {
        let rounded = |step: i16| {
            move |weight: f32| (weight * f32::from(ACTIVATION_ONE / step)).round() as i16 * step
        };
        let rows = self.rows.iter().flat_map(|row| row.0).map(rounded(2));
        rows.chain(self.heads.iter().flat_map(|head| head.0).map(rounded(1)))
    }

    /// All the weights, a run at a time, each with the limit on its size.
    #[inline(always)]
    pub fn parts(&mut self) -> impl Iterator<Item = (&mut [f32], f32)> {
        let rows = self.rows.iter_mut().map(|row| (row.0.as_mut_slice(), FIRST_LAYER_LIMIT));
        rows.chain(self.heads.iter_mut().map(|head| (head.0.as_mut_slice(), HEAD_LIMIT)))
    }

    /// The rows that `inputs` adds up.
    #[inline(always)]
    fn active_rows(&self, inputs: &Inputs, rows: &mut Vec<usize>) {
        rows.clear();
        for (number, &plane) in inputs.planes.iter().enumerate() {
            let rest = iter::successors(Some(plane), |bits| Some(bits & bits.wrapping_sub(1)));
            let bits = rest.take(plane.count_ones() as usize);
            rows.extend(bits.map(|bits| number * PLANE + bits.trailing_zeros() as usize));
        }
        rows.push(self.rows.len() - 1);
    }

    /// Leaves the numbers of the active rows in `rows`, for the backward pass.
    #[inline(always)]
    pub fn forward(&self, inputs: &Inputs, rows: &mut Vec<usize>) -> Trace {
        /// So many sums stay in registers.
        const TILE: usize = 64;
        self.active_rows(inputs, rows);
        let mut clipped = [0.0; WIDTH];
        for (tile, clipped) in clipped.as_chunks_mut::<TILE>().0.iter_mut().enumerate() {
            let mut sums = [0.0; TILE];
            for &row in rows.iter() {
                add_scaled(&mut sums, &self.rows[row].0.as_chunks().0[tile], 1.0);
            }
            for (clipped, sum) in clipped.iter_mut().zip(sums) {
                *clipped = sum.clamp(0.0, 1.0);
            }
        }
        let mut products = [0.0; PRODUCTS];
        for (index, product) in products.iter_mut().enumerate() {
            *product = clipped[index] * clipped[PRODUCTS + index];
        }

        let head = self.heads[inputs.head].0.as_chunks::<HIDDEN>().0;
        // Two running sums, so that the additions do not wait for each other.
        let mut partial = [head[BIASES_ROW], [0.0; HIDDEN]];
        for (rows, products) in head.as_chunks::<2>().0.iter().zip(products.as_chunks::<2>().0) {
            for index in 0..2 {
                add_scaled(&mut partial[index], &rows[index], products[index]);
            }
        }
        let [mut hidden, odd] = partial;
        for (unit, odd) in hidden.iter_mut().zip(odd) {
            *unit = (*unit + odd).max(0.0);
        }
        let output = hidden.iter().zip(&head[OUTPUT_ROW]).map(|(unit, weight)| unit * weight).sum();
        Trace { clipped, products, hidden, output }
    }

    pub fn columns(&self, head: usize) -> Box<Columns> {
        let mut columns = Box::new(Columns([[0.0; PRODUCTS]; HIDDEN]));
        let rows = &self.heads[head].0.as_chunks::<HIDDEN>().0[..PRODUCTS];
        for (product, row) in rows.iter().enumerate() {
            for (column, &weight) in columns.0.iter_mut().zip(row) {
                column[product] = weight;
            }
        }
        columns
    }

    /// Adds to `gradient` that of a loss whose slope at the output is `slope`.
    #[inline(always)]
    pub fn backward(
        &self,
        (head, columns): (usize, &Columns),
        (rows, trace): (&[usize], &Trace),
        slope: f32,
        gradient: &mut Model,
    ) {
        let output_weights = &self.heads[head].0.as_chunks::<HIDDEN>().0[OUTPUT_ROW];
        let mut by_unit = [0.0; HIDDEN];
        let mut active_units: u32 = 0;
        for unit in 0..HIDDEN {
            let is_active = trace.hidden[unit] > 0.0;
            by_unit[unit] = if is_active { slope * output_weights[unit] } else { 0.0 };
            active_units |= u32::from(is_active) << unit;
        }
        let head = gradient.heads[head].0.as_chunks_mut::<HIDDEN>().0;
        add_scaled(&mut head[OUTPUT_ROW], &trace.hidden, slope);
        add_scaled(&mut head[BIASES_ROW], &by_unit, 1.0);
        for (row, &product) in head.iter_mut().zip(&trace.products) {
            // Left to itself, the compiler vectorises across the rows, with slow gathers.
            add_scaled(std::hint::black_box(row), &by_unit, product);
        }

        let mut by_product = [0.0; PRODUCTS];
        while active_units != 0 {
            let unit = active_units.trailing_zeros() as usize % HIDDEN;
            active_units &= active_units - 1;
            add_scaled(&mut by_product, &columns.0[unit], by_unit[unit]);
        }
        let mut by_sum = [0.0; WIDTH];
        for (index, slope) in by_product.into_iter().enumerate() {
            let left = trace.clipped[index];
            let right = trace.clipped[PRODUCTS + index];
            by_sum[index] = if (left > 0.0) & (left < 1.0) { slope * right } else { 0.0 };
            by_sum[PRODUCTS + index] =
                if (right > 0.0) & (right < 1.0) { slope * left } else { 0.0 };
        }
        for &row in rows {
            for (sum, term) in gradient.rows[row].0.iter_mut().zip(&by_sum) {
                *sum += term;
            }
        }
    }
}

#[inline(always)]
fn add_scaled<const N: usize>(sums: &mut [f32; N], terms: &[f32; N], scale: f32) {
    let (mut result, terms) = (*sums, *terms);
    for index in 0..N {
        result[index] += terms[index] * scale;
    }
    *sums = result;
}

#[cfg(test)]
mod tests {
    use board_core::Checkers;
    use search::{
        CheckersEvaluator, Evaluator,
        training::{Networks, Trainable},
    };

    use super::*;
    use crate::lab_game::LabGame;

    const SHAPE: Shape = Checkers::SHAPE;

    fn lively_model(rng: &mut Rng) -> Model {
        let mut model = Model::random(SHAPE, rng);
        model.rows[2 * PLANE..SHAPE.planes * PLANE]
            .iter_mut()
            .for_each(|row| row.0[rng.usize(..WIDTH)] = 0.3);
        model
            .heads
            .iter_mut()
            .flat_map(|head| &mut head.0)
            .for_each(|weight| *weight *= 3.0 + rng.f32());
        model
    }

    #[test]
    fn the_engine_computes_what_the_trainer_does() {
        let mut rng = Rng::with_seed(1);
        let model = Model::from_integers(SHAPE, &mut lively_model(&mut rng).integers());
        let file = SHAPE.write(model.integers().chain(model.integers()));
        let mut engine = CheckersEvaluator::from(Networks::read(&file, SHAPE).unwrap());
        let mut largest: f32 = 0.0;
        for position in (0..200).map(|_| Checkers::training_start(0, &mut rng)) {
            let output = model.forward(&position.inputs(), &mut Vec::new()).output;
            let expected = output * Checkers::SCORE_PER_LOGIT as f32;
            assert!((engine.evaluate(&position) as f32 - expected).abs() < 3.0, "{position}");
            largest = largest.max(expected.abs());
        }
        assert!(largest > 30.0);
    }

    #[test]
    fn the_gradient_matches_finite_differences() {
        let mut rng = Rng::with_seed(2);
        let mut model = lively_model(&mut rng);
        let inputs = Checkers::training_start(0, &mut rng).inputs();
        let mut rows = Vec::new();
        let trace = model.forward(&inputs, &mut rows);
        let mut gradient = Model::zeroed(SHAPE);
        model.backward(
            (inputs.head, &model.columns(inputs.head)),
            (&rows, &trace),
            1.0,
            &mut gradient,
        );

        let mut nonzero = 0;
        for (part, (slopes, _)) in gradient.parts().enumerate() {
            for index in (part % 29..slopes.len()).step_by(29) {
                model.parts().nth(part).unwrap().0[index] += 1e-4;
                let slope = (model.forward(&inputs, &mut rows).output - trace.output) / 1e-4;
                model.parts().nth(part).unwrap().0[index] -= 1e-4;
                assert!((slope - slopes[index]).abs() < 0.05, "weight {index} of part {part}");
                nonzero += usize::from(slope.abs() > 0.1);
            }
        }
        assert!(nonzero > 50);
    }
}

//! One network in floating point, with its gradient.

use std::iter;

use fastrand::Rng;
use search::training::{ACTIVATION_ONE, HIDDEN, Inputs, MOST_WIDTH, PLANE, Shape};

use super::policy::Policy;

/// So many numbers stay in registers.
pub const TILE: usize = 64;
const MOST_PRODUCT_TILES: usize = MOST_WIDTH / 2 / TILE;

/// Limits under which the engine's 16- and 32-bit sums do not overflow.
const FIRST_LAYER_LIMIT: f32 = 2.0;
const HEAD_LIMIT: f32 = 8.0;

#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub struct Aligned<const N: usize>(pub [f32; N]);

pub type Tile = Aligned<TILE>;
/// A number for each product, and then some that are not used.
pub type Products = [Tile; MOST_PRODUCT_TILES];

impl<const N: usize> Aligned<N> {
    pub const ZERO: Self = Aligned([0.0; N]);
}

/// Weights, or their gradients, in the order of a file of weights.
#[derive(Clone, Debug)]
pub struct Model {
    shape: Shape,
    /// A row for each feature, and last the biases.
    rows: Vec<Tile>,
    /// A head has a row for each product, and then its biases and its output weights.
    heads: Vec<Vec<Aligned<HIDDEN>>>,
    pub policies: Vec<Policy>,
}

/// A head's weights by unit, which is the order in which the backward pass reads them.
pub struct Columns([Products; HIDDEN]);

/// What the forward pass leaves for the backward one.
pub struct Trace {
    /// The numbers of the active rows.
    rows: Vec<usize>,
    clipped: [Tile; 2 * MOST_PRODUCT_TILES],
    products: Products,
    product_tiles: usize,
    hidden: Aligned<HIDDEN>,
}

impl Trace {
    pub fn new(shape: Shape) -> Trace {
        Trace {
            rows: Vec::new(),
            clipped: [Tile::ZERO; _],
            products: [Tile::ZERO; _],
            product_tiles: shape.products() / TILE,
            hidden: Aligned::ZERO,
        }
    }

    #[inline(always)]
    pub fn products(&self) -> &[Tile] {
        &self.products[..self.product_tiles]
    }
}

impl Model {
    pub fn zeroed(shape: Shape) -> Model {
        Model {
            shape,
            rows: vec![Tile::ZERO; (shape.planes * PLANE + 1) * shape.width / TILE],
            heads: vec![vec![Aligned::ZERO; shape.products() + 2]; shape.heads],
            policies: vec![Policy::zeroed(shape); shape.policies],
        }
    }

    /// Small random weights for the pieces, with the sums in the middle of their range and all
    /// heads alike. The other features begin with no effect.
    pub fn random(shape: Shape, rng: &mut Rng) -> Model {
        let mut noise = |scale: f32| (2.0 * rng.f32() - 1.0) * scale;
        let mut model = Model::zeroed(shape);
        let tiles = shape.width / TILE;
        model.rows[..2 * PLANE * tiles].fill_with(|| Aligned([(); TILE].map(|()| noise(0.1))));
        model.rows[shape.planes * PLANE * tiles..].fill(Aligned([0.4; TILE]));
        let mut head = model.heads[0].clone();
        head.fill_with(|| Aligned([(); HIDDEN].map(|()| noise(0.15))));
        model.heads.fill(head);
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

    /// Most are rounded coarsely, which loses next to nothing and makes a browser's download smaller.
    pub fn integers(&self) -> impl Iterator<Item = i16> {
        let rounded = |step: i16| {
            move |weight: f32| (weight * f32::from(ACTIVATION_ONE / step)).round() as i16 * step
        };
        let rows = self.rows.iter().flat_map(|tile| tile.0).map(rounded(2));
        let heads = self.heads.iter().flatten().flat_map(|row| row.0).map(rounded(1));
        let policies = self.policies.iter().flat_map(|policy| &policy.tiles);
        rows.chain(heads).chain(policies.flat_map(|tile| tile.0).map(rounded(8)))
    }

    /// All the weights, a run at a time, each with the limit on its size.
    #[inline(always)]
    pub fn parts(&mut self) -> impl Iterator<Item = (&mut [f32], f32)> {
        let rows = self.rows.iter_mut().map(|tile| (tile.0.as_mut_slice(), FIRST_LAYER_LIMIT));
        let heads = self.heads.iter_mut().flatten().map(|row| row.0.as_mut_slice());
        let policies = self.policies.iter_mut().flat_map(|policy| &mut policy.tiles);
        let rest = heads.chain(policies.map(|tile| tile.0.as_mut_slice()));
        rows.chain(rest.map(|part| (part, HEAD_LIMIT)))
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
        rows.push(self.shape.planes * PLANE);
    }

    /// The head's output.
    #[inline(always)]
    pub fn forward(&self, inputs: &Inputs, trace: &mut Trace) -> f32 {
        self.active_rows(inputs, &mut trace.rows);
        let half = trace.product_tiles;
        for (pair, clipped) in
            trace.clipped[..2 * half].as_chunks_mut::<2>().0.iter_mut().enumerate()
        {
            let mut sums = [[0.0; TILE]; 2];
            for &row in &trace.rows {
                let tiles = &self.rows.as_chunks::<2>().0[row * half + pair];
                add_scaled(&mut sums[0], &tiles[0].0, 1.0);
                add_scaled(&mut sums[1], &tiles[1].0, 1.0);
            }
            for (clipped, sums) in clipped.iter_mut().zip(sums) {
                for (clipped, sum) in clipped.0.iter_mut().zip(sums) {
                    *clipped = sum.clamp(0.0, 1.0);
                }
            }
        }

        let (head, [biases, output_weights]) = self.head(inputs.head);
        // Several running sums, so that the additions do not wait for each other.
        let mut partial = [biases.0, [0.0; HIDDEN], [0.0; HIDDEN], [0.0; HIDDEN]];
        for (tile, rows) in head.as_chunks::<TILE>().0.iter().enumerate() {
            let (left, right) = (trace.clipped[tile].0, trace.clipped[half + tile].0);
            let products = &mut trace.products[tile].0;
            for index in 0..TILE {
                products[index] = left[index] * right[index];
            }
            for (rows, products) in rows.as_chunks::<4>().0.iter().zip(products.as_chunks::<4>().0)
            {
                let products = std::hint::black_box(products);
                for index in 0..4 {
                    add_scaled(&mut partial[index], &rows[index].0, products[index]);
                }
            }
        }
        for (unit, hidden) in trace.hidden.0.iter_mut().enumerate() {
            *hidden = (partial[0][unit] + partial[1][unit] + partial[2][unit] + partial[3][unit])
                .max(0.0);
        }
        trace.hidden.0.iter().zip(&output_weights.0).map(|(unit, weight)| unit * weight).sum()
    }

    /// The products' rows, and then the biases and the output weights.
    #[inline(always)]
    fn head(&self, head: usize) -> (&[Aligned<HIDDEN>], &[Aligned<HIDDEN>; 2]) {
        self.heads[head].split_last_chunk().expect("a head has two rows more than products")
    }

    pub fn columns(&self, head: usize) -> Box<Columns> {
        let mut columns = Box::new(Columns([[Tile::ZERO; _]; HIDDEN]));
        for (product, row) in self.head(head).0.iter().enumerate() {
            for (column, &weight) in columns.0.iter_mut().zip(&row.0) {
                column[product / TILE].0[product % TILE] = weight;
            }
        }
        columns
    }

    /// Adds to `gradient` that of a loss whose slope at the output is `slope`, and whose slopes at the
    /// products are `by_product` besides.
    #[inline(always)]
    pub fn backward(
        &self,
        (head, columns): (usize, &Columns),
        trace: &Trace,
        (slope, by_product): (f32, &Products),
        gradient: &mut Model,
    ) {
        let (_, [_, output_weights]) = self.head(head);
        let mut by_unit = [0.0; HIDDEN];
        let mut active_units: u32 = 0;
        for (unit, by_unit) in by_unit.iter_mut().enumerate() {
            let is_active = trace.hidden.0[unit] > 0.0;
            *by_unit = if is_active { slope * output_weights.0[unit] } else { 0.0 };
            active_units |= u32::from(is_active) << unit;
        }
        let (head, last_rows) = gradient.heads[head].split_at_mut(self.shape.products());
        add_scaled(&mut last_rows[0].0, &by_unit, 1.0);
        add_scaled(&mut last_rows[1].0, &trace.hidden.0, slope);

        let half = trace.product_tiles;
        for (tile, rows) in head.as_chunks_mut::<TILE>().0.iter_mut().enumerate() {
            for (row, &product) in rows.iter_mut().zip(&trace.products[tile].0) {
                // Left to itself, the compiler vectorises across the rows, with slow gathers.
                add_scaled(std::hint::black_box(&mut row.0), &by_unit, product);
            }
            let (mut slopes, mut units) = (by_product[tile].0, active_units);
            while units != 0 {
                let unit = units.trailing_zeros() as usize % HIDDEN;
                units &= units - 1;
                add_scaled(&mut slopes, &columns.0[unit][tile].0, by_unit[unit]);
            }
            let [mut by_left, mut by_right] = [[0.0; TILE]; 2];
            for (index, slope) in slopes.into_iter().enumerate() {
                let left = trace.clipped[tile].0[index];
                let right = trace.clipped[half + tile].0[index];
                by_left[index] = if (left > 0.0) & (left < 1.0) { slope * right } else { 0.0 };
                by_right[index] = if (right > 0.0) & (right < 1.0) { slope * left } else { 0.0 };
            }
            for &row in &trace.rows {
                add_scaled(&mut gradient.rows[2 * half * row + tile].0, &by_left, 1.0);
                add_scaled(&mut gradient.rows[2 * half * row + half + tile].0, &by_right, 1.0);
            }
        }
    }
}

#[inline(always)]
pub fn add_scaled<const N: usize>(sums: &mut [f32; N], terms: &[f32; N], scale: f32) {
    let (mut result, terms) = (*sums, *terms);
    for index in 0..N {
        result[index] += terms[index] * scale;
    }
    *sums = result;
}

#[cfg(test)]
mod tests;

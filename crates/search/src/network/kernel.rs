//! The network's arithmetic, written once for every vector width.

use board_core::Side;
use board_host::cpu;

use super::{
    ACTIVATION_ONE, Accumulator, HIDDEN, Head, Inputs, Network, Nnue, PLANE, PLANES, PRODUCTS, Row,
    WIDTH, lanes::Lanes,
};

const ONE_SHIFT: u32 = ACTIVATION_ONE.ilog2();

/// The output in units of `ACTIVATION_ONE` squared, which is the same at every CPU level.
#[inline]
pub fn output(nnue: &mut Nnue, mover: Side, inputs: impl FnOnce() -> Inputs) -> i32 {
    match nnue.cpu {
        #[cfg(target_arch = "x86_64")]
        cpu::InstructionSet::Avx2(lanes) => compiled_for(lanes, nnue, mover, inputs),
        #[cfg(target_arch = "x86_64")]
        cpu::InstructionSet::Avx512(lanes) => compiled_for(lanes, nnue, mover, inputs),
        #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
        cpu::InstructionSet::Neon(lanes) => compiled_for(lanes, nnue, mover, inputs),
        #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
        cpu::InstructionSet::Simd128(lanes) => compiled_for(lanes, nnue, mover, inputs),
        _ => compiled_for(cpu::Baseline, nnue, mover, inputs),
    }
}

/// It stays out of the search's loop, which it would swell. The inputs are worked out inside, where
/// the level's bit instructions are at hand. `N` is the number of 16-bit lanes.
#[inline(never)]
fn compiled_for<const N: usize, L: Lanes<N>>(
    lanes: L,
    nnue: &mut Nnue,
    mover: Side,
    inputs: impl FnOnce() -> Inputs,
) -> i32 {
    lanes.run(
        #[inline(always)]
        || {
            let inputs = inputs();
            let network = &nnue.networks.0[inputs.network];
            let accumulator = &mut nnue.accumulators[inputs.network][mover as usize];
            update(lanes, accumulator, network, &inputs.planes);
            let products = products(lanes, &accumulator.sums);
            head_output(lanes, &network.heads[inputs.head], &products)
        },
    )
}

/// Adds the rows of the features that have come, and subtracts those that have gone.
#[inline(always)]
fn update<const N: usize, L: Lanes<N>>(
    lanes: L,
    accumulator: &mut Accumulator,
    network: &Network,
    planes: &[u64; PLANES],
) {
    let mut changes = [0; PLANES];
    let mut changed_planes: u32 = 0;
    for plane in 0..PLANES {
        changes[plane] = accumulator.planes[plane] ^ planes[plane];
        changed_planes |= u32::from(changes[plane] != 0) << plane;
    }
    // One loop for all planes and both signs, since each further branch would be mispredicted.
    let mut sums = accumulator.sums;
    while changed_planes != 0 {
        let plane = changed_planes.trailing_zeros() as usize % PLANES;
        let bit = changes[plane].trailing_zeros() as usize % PLANE;
        changes[plane] &= changes[plane].wrapping_sub(1);
        changed_planes ^= u32::from(changes[plane] == 0) << plane;

        let sign = lanes.splat((planes[plane] >> bit & 1) as i16 * 2 - 1);
        let row = network.features[plane * PLANE + bit].0.as_chunks::<N>().0;
        for (sum, weights) in sums.0.as_chunks_mut::<N>().0.iter_mut().zip(row) {
            let change = lanes.mul_low(lanes.load(weights), sign);
            *sum = lanes.store(lanes.add(lanes.load(sum), change));
        }
    }
    *accumulator = Accumulator { sums, planes: *planes };
}

/// Each clipped sum of the first half, times its fellow in the second.
#[inline(always)]
fn products<const N: usize, L: Lanes<N>>(lanes: L, sums: &Row<WIDTH>) -> Row<PRODUCTS> {
    let mut products = Row([0; PRODUCTS]);
    let (left, right) = sums.0.as_chunks::<N>().0.split_at(PRODUCTS / N);
    for ((left, right), product) in left.iter().zip(right).zip(products.0.as_chunks_mut().0) {
        // The two factors make up the 16 bits that the high half drops, less `ONE_SHIFT`.
        let left = lanes.mul_low(clip(lanes, left), lanes.splat(1 << 5));
        let right = lanes.mul_low(clip(lanes, right), lanes.splat(1 << (11 - ONE_SHIFT)));
        *product = lanes.store(lanes.mul_high(left, right));
    }
    products
}

#[inline(always)]
fn clip<const N: usize, L: Lanes<N>>(lanes: L, sums: &[i16; N]) -> L::Vector {
    lanes.min(lanes.max(lanes.load(sums), lanes.splat(0)), lanes.splat(ACTIVATION_ONE))
}

#[inline(always)]
fn head_output<const N: usize, L: Lanes<N>>(
    lanes: L,
    head: &Head,
    products: &Row<PRODUCTS>,
) -> i32 {
    // Through memory, a pair of products is broadcast by a load and not by a shuffle.
    let pairs = std::hint::black_box(products).0.as_chunks::<2>().0;
    let mut totals = [lanes.no_totals(); 2 * HIDDEN];
    for (&pair, weights) in pairs.iter().zip(&head.weights[..PRODUCTS / 2]) {
        let pair = lanes.splat_pair(pair);
        for (total, weights) in totals.iter_mut().zip(weights.0.as_chunks().0) {
            *total = lanes.add_pair_products(*total, pair, lanes.load(weights));
        }
    }
    let mut hidden = [0; HIDDEN];
    for (&total, hidden) in totals.iter().zip(hidden.chunks_exact_mut(N / 2)) {
        lanes.store_totals(total, hidden);
    }

    let mut output: i32 = 0;
    for ((total, bias), weight) in hidden.into_iter().zip(head.biases).zip(head.output_weights) {
        let unit = ((total >> ONE_SHIFT) + i32::from(bias)).max(0);
        output = output.wrapping_add(unit.wrapping_mul(weight.into()));
    }
    output
}

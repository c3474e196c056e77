//! The network's arithmetic, written once for every vector width.

use board_core::Side;
use board_host::cpu;

use super::{
    ACTIVATION_ONE, Accumulator, CHANCE_ONE, HIDDEN, Inputs, LINE, MOST_WIDTH, Network, Nnue,
    PLANE, PLANES, Policy, Row, Shape, Trainable, lanes::Lanes,
};

const ONE_SHIFT: u32 = ACTIVATION_ONE.ilog2();
/// The lanes of the narrowest vector.
const FEWEST_LANES: usize = 8;

/// What is to be worked out from the products. The answer is the same at every CPU level.
pub(super) trait Question<'a> {
    type Answer;

    fn answer<const N: usize, L: Lanes<N>>(
        self,
        lanes: L,
        network: (&'a Network, Shape),
        head: usize,
        products: &[i16],
    ) -> Self::Answer;
}

#[inline(always)]
pub(super) fn answer<'a, P: Trainable, Q: Question<'a>>(
    nnue: &'a mut Nnue,
    mover: Side,
    ask: impl FnOnce() -> (Inputs, Q),
) -> Q::Answer {
    match nnue.cpu {
        #[cfg(target_arch = "x86_64")]
        cpu::InstructionSet::Avx2(lanes) => compiled_for::<_, _, P, Q>(lanes, nnue, mover, ask),
        #[cfg(target_arch = "x86_64")]
        cpu::InstructionSet::Avx512(lanes) => compiled_for::<_, _, P, Q>(lanes, nnue, mover, ask),
        #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
        cpu::InstructionSet::Neon(lanes) => compiled_for::<_, _, P, Q>(lanes, nnue, mover, ask),
        #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
        cpu::InstructionSet::Simd128(lanes) => compiled_for::<_, _, P, Q>(lanes, nnue, mover, ask),
        _ => compiled_for::<_, _, P, Q>(cpu::Baseline, nnue, mover, ask),
    }
}

/// It stays out of the search's loop, which it would swell. The inputs are worked out inside, where
/// the level's bit instructions are at hand. `N` is the number of 16-bit lanes, and `P` makes the
/// length of every loop a constant.
#[inline(never)]
fn compiled_for<'a, const N: usize, L: Lanes<N>, P: Trainable, Q: Question<'a>>(
    lanes: L,
    nnue: &'a mut Nnue,
    mover: Side,
    ask: impl FnOnce() -> (Inputs, Q),
) -> Q::Answer {
    lanes.run(
        #[inline(always)]
        move || {
            let Nnue { networks, accumulators, .. } = nnue;
            let (inputs, question) = ask();
            let network = &networks.0[inputs.network];
            let accumulator = &mut accumulators[inputs.network][mover as usize];
            update::<N, L, P>(lanes, accumulator, network, &inputs.planes);
            let products = products(lanes, &accumulator.sums.0[..P::SHAPE.width]);
            let products = &products.0[..P::SHAPE.products()];
            question.answer(lanes, (network, P::SHAPE), inputs.head, products)
        },
    )
}

/// The vector number `index` of `lines`.
#[inline(always)]
fn vector<const N: usize, L: Lanes<N>>(lanes: L, lines: &[Row<LINE>], index: usize) -> L::Vector {
    lanes.load(&lines[index * N / LINE].0.as_chunks().0[index % (LINE / N)])
}

/// Adds the rows of the features that have come, and subtracts those that have gone.
#[inline(always)]
fn update<const N: usize, L: Lanes<N>, P: Trainable>(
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
    accumulator.planes = *planes;

    let (vectors, lines) = (P::SHAPE.width / N, P::SHAPE.width / LINE);
    let stored = &mut accumulator.sums.0.as_chunks_mut::<N>().0[..vectors];
    let mut sums = [lanes.splat(0); MOST_WIDTH / FEWEST_LANES];
    for index in 0..vectors {
        sums[index] = lanes.load(&stored[index]);
    }
    // One loop for all planes and both signs, since each further branch would be mispredicted.
    while changed_planes != 0 {
        let plane = changed_planes.trailing_zeros() as usize % PLANES;
        let bit = changes[plane].trailing_zeros() as usize % PLANE;
        changes[plane] &= changes[plane].wrapping_sub(1);
        changed_planes ^= u32::from(changes[plane] == 0) << plane;

        let sign = lanes.splat((planes[plane] >> bit & 1) as i16 * 2 - 1);
        let row = &network.features[(plane * PLANE + bit) * lines..][..lines];
        for (index, sum) in sums[..vectors].iter_mut().enumerate() {
            *sum = lanes.add(*sum, lanes.mul_low(vector(lanes, row, index), sign));
        }
    }
    for index in 0..vectors {
        stored[index] = lanes.store(sums[index]);
    }
}

/// Each clipped sum of the first half, times its fellow in the second.
#[inline(always)]
fn products<const N: usize, L: Lanes<N>>(lanes: L, sums: &[i16]) -> Row<{ MOST_WIDTH / 2 }> {
    let mut products = Row([0; MOST_WIDTH / 2]);
    let (left, right) = sums.as_chunks::<N>().0.split_at(sums.len() / 2 / N);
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

/// Asks for a head's output, in units of `ACTIVATION_ONE` squared.
pub(super) struct Estimate;

impl<'a> Question<'a> for Estimate {
    type Answer = i32;

    #[inline(always)]
    fn answer<const N: usize, L: Lanes<N>>(
        self,
        lanes: L,
        (network, _): (&'a Network, Shape),
        head: usize,
        products: &[i16],
    ) -> i32 {
        let head = &network.heads[head];
        // Through memory, a pair of products is broadcast by a load and not by a shuffle.
        let pairs = &std::hint::black_box(products).as_chunks::<2>().0[..products.len() / 2];
        let mut totals = [lanes.no_totals(); 2 * HIDDEN];
        for (&pair, weights) in pairs.iter().zip(&head.weights[..pairs.len()]) {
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
        for ((total, bias), weight) in hidden.into_iter().zip(head.biases).zip(head.output_weights)
        {
            let unit = ((total >> ONE_SHIFT) + i32::from(bias)).max(0);
            output = output.wrapping_add(unit.wrapping_mul(weight.into()));
        }
        output
    }
}

/// Asks for the policy's terms of these origins and destinations.
pub(super) struct Choices(pub [u64; 2]);

impl<'a> Question<'a> for Choices {
    type Answer = Policy<'a>;

    #[inline(always)]
    fn answer<const N: usize, L: Lanes<N>>(
        self,
        lanes: L,
        (network, shape): (&'a Network, Shape),
        head: usize,
        products: &[i16],
    ) -> Policy<'a> {
        let weights = &network.policies[shape.policy_of(head)];
        let lines = products.len() / LINE;
        let mut squares = [[0; PLANE]; 2];
        let mut rest = u128::from(self.0[0]) | u128::from(self.0[1]) << PLANE;
        while rest != 0 {
            let square = rest.trailing_zeros() as usize % (2 * PLANE);
            rest &= rest - 1;
            let row = &weights.squares[square * lines..][..lines];
            let mut totals = lanes.no_totals();
            for (index, products) in products.as_chunks().0.iter().enumerate() {
                totals = lanes.add_pair_products(
                    totals,
                    lanes.load(products),
                    vector(lanes, row, index),
                );
            }
            let mut parts = [0; N];
            lanes.store_totals(totals, &mut parts[..N / 2]);
            let total = parts[..N / 2].iter().fold(0, |sum: i32, &part| sum.wrapping_add(part));
            squares.as_flattened_mut()[square] =
                (total >> (2 * ONE_SHIFT - CHANCE_ONE.ilog2())) as i16;
        }
        Policy { squares, moves: &weights.moves }
    }
}

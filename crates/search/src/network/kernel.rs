//! The network's arithmetic, written once for every vector width.

use std::hint::black_box;

use board_core::Side;
use board_host::cpu;

use super::{
    CHANCE_ONE, HIDDEN, Inputs, LINE, Network, Nnue, ONE_SHIFT, PLANE, Policy, Row, Shape,
    Trainable, lanes::Lanes,
};

/// The pairs of products that one word has a bit for.
const GROUP: usize = u64::BITS as usize;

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
            accumulator.update::<N, L, P>(lanes, network, &inputs.planes);
            let products = accumulator.products::<N, L, P>(lanes);
            question.answer(lanes, (network, P::SHAPE), inputs.head, products)
        },
    )
}

/// Asks for a head's output, in units of `ACTIVATION_ONE` squared.
pub(super) struct Estimate {
    pub skips_zeros: bool,
}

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
        let pairs = &black_box(products).as_chunks::<2>().0[..products.len() / 2];
        let mut totals = [lanes.no_totals(); 2 * HIDDEN];
        let weights = &head.weights[..pairs.len()];
        if self.skips_zeros {
            for (group, products) in products.chunks(2 * GROUP).enumerate() {
                let mut rest: u64 = 0;
                for (index, products) in products.as_chunks().0.iter().enumerate() {
                    rest |=
                        u64::from(lanes.positive_pairs(lanes.load(products))) << (index * N / 2);
                }
                while rest != 0 {
                    let index = (group * GROUP + rest.trailing_zeros() as usize) % pairs.len();
                    rest &= rest - 1;
                    add_pair(lanes, &mut totals, pairs[index], &weights[index]);
                }
            }
        } else {
            for (&pair, weights) in pairs.iter().zip(weights) {
                add_pair(lanes, &mut totals, pair, weights);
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

#[inline(always)]
fn add_pair<const N: usize, L: Lanes<N>>(
    lanes: L,
    totals: &mut [L::Totals],
    pair: [i16; 2],
    weights: &Row<{ 2 * HIDDEN }>,
) {
    let pair = lanes.splat_pair(pair);
    for (total, weights) in totals.iter_mut().zip(weights.0.as_chunks().0) {
        *total = lanes.add_pair_products(*total, pair, lanes.load(weights));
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
            // Unrolled, the loop below needs more registers than narrow vectors have.
            let row = if N < LINE / 2 { black_box(row) } else { row };
            let mut totals = lanes.no_totals();
            for (products, line) in products.as_chunks::<LINE>().0.iter().zip(row) {
                for (products, weights) in products.as_chunks().0.iter().zip(line.0.as_chunks().0) {
                    totals =
                        lanes.add_pair_products(totals, lanes.load(products), lanes.load(weights));
                }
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

//! Small integer networks (NNUE), of one design for both games.
//!
//! The features of a position, as its mover sees it, feed `WIDTH` sums. These are clipped and
//! multiplied in pairs, and feed one of several heads: `HIDDEN` rectified units and an output.
//!
//! The features of a position, as its mover sees it, feed 256 sums. Those are clipped and multiplied
//! in pairs, and feed a head of 32 units and one output, which the phase of the game chooses.
//! Checkers has a network for up to eight pieces and one for more; Ugolki has one for the 3x3 home,
//! one for the other homes, and one for `diagonal`.

mod file;
mod kernel;
mod lanes;

use std::{fmt, sync::Arc};

use board_core::{Position, Side};
use board_host::cpu::InstructionSet;

pub use file::Shape;
#[cfg(feature = "unstable-training")]
pub use file::WeightsError;

/// The features in a plane.
pub const PLANE: usize = u64::BITS as usize;
/// The most planes that a game has.
pub const PLANES: usize = 8;
/// The number of sums in the first layer.
pub const WIDTH: usize = 256;
/// The number of products of two sums.
pub const PRODUCTS: usize = WIDTH / 2;
/// The number of units in a head.
pub const HIDDEN: usize = 32;
/// The integer that stands for 1.0, in every weight and activation.
pub const ACTIVATION_ONE: i16 = 512;

/// A position as the networks see it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Inputs {
    /// A bit for each feature. The planes past those of the game's [`Shape`] are empty.
    pub planes: [u64; PLANES],
    /// Which of the game's networks judges the position.
    pub network: usize,
    /// Which of that network's heads does.
    pub head: usize,
}

/// A game that networks can judge.
pub trait Trainable: Position {
    /// The sizes of its weights.
    const SHAPE: Shape;
    /// The score that stands for a log-odds of 1, in the expected result.
    const SCORE_PER_LOGIT: i32;

    /// The inputs for this position.
    fn inputs(&self) -> Inputs;

    /// What the evaluation adds to a network's score, and so what the network need not learn.
    fn known_score(&self) -> i32 {
        0
    }
}

/// The lowest `count` bits, but at most `width`: a number as features that build on each other.
#[inline(always)]
pub fn unary(count: u32, width: u32) -> u64 {
    (1 << count.min(width)) - 1
}

/// Aligned for the widest vector.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct Row<const N: usize>([i16; N]);

struct Head {
    /// For each pair of products, each unit's two weights side by side.
    weights: Vec<Row<{ 2 * HIDDEN }>>,
    biases: [i16; HIDDEN],
    output_weights: [i16; HIDDEN],
}

struct Network {
    features: Vec<Row<WIDTH>>,
    biases: Row<WIDTH>,
    heads: Vec<Head>,
}

/// The networks of one game.
pub struct Networks(Vec<Network>);

impl fmt::Debug for Networks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Networks").finish_non_exhaustive()
    }
}

/// A first layer's sums for the last position that it saw.
///
/// Successive positions of a search differ by a few features, so only those are added and taken
/// away. The sums wrap, which makes the result independent of what came before.
#[derive(Clone, Copy)]
struct Accumulator {
    sums: Row<WIDTH>,
    planes: [u64; PLANES],
}

/// A game's networks, ready to judge.
#[derive(Clone)]
pub struct Nnue {
    networks: Arc<Networks>,
    /// For each network, one for each side to move. An evaluator that is never used has none.
    accumulators: Vec<[Accumulator; 2]>,
    cpu: InstructionSet,
}

impl Nnue {
    pub fn new(networks: Arc<Networks>) -> Nnue {
        Nnue { networks, accumulators: Vec::new(), cpu: InstructionSet::best() }
    }

    #[inline]
    pub fn evaluate<P: Trainable>(&mut self, position: &P) -> i32 {
        let one = i64::from(ACTIVATION_ONE);
        let output = self.output(
            position.side_to_move(),
            #[inline(always)]
            || position.inputs(),
        );
        (i64::from(output) * i64::from(P::SCORE_PER_LOGIT) / (one * one)) as i32
    }

    #[inline(always)]
    fn output(&mut self, mover: Side, inputs: impl FnOnce() -> Inputs) -> i32 {
        if self.accumulators.is_empty() {
            self.allocate();
        }
        kernel::output(self, mover, inputs)
    }

    #[cold]
    fn allocate(&mut self) {
        let empty = |network: &Network| Accumulator { sums: network.biases, planes: [0; PLANES] };
        self.accumulators = self.networks.0.iter().map(|network| [empty(network); 2]).collect();
    }
}

impl fmt::Debug for Nnue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Nnue").field("cpu", &self.cpu).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use board_core::Key;
    use board_host::cpu::Baseline;

    use super::*;

    #[test]
    fn every_cpu_level_gives_the_portable_output_whatever_came_before() {
        let shape = Shape { networks: 2, planes: PLANES, heads: 3 };
        let random = |index: usize| Key::of([index as u64]).get();
        let count = shape.networks * shape.weights();
        let weights = (0..count).map(|index| (random(index) % 201) as i16 - 98);
        let fresh = Nnue::new(Networks::read(&shape.write(weights), shape).unwrap());
        let portable = Nnue { cpu: InstructionSet::Baseline(Baseline), ..fresh.clone() };

        for cpu in InstructionSet::available() {
            let mut used = Nnue { cpu, ..fresh.clone() };
            let mut outputs = std::collections::HashSet::new();
            for case in 0..300 {
                let sparse =
                    |plane| (0..3).fold(!0, |bits, n| bits & random(case * 24 + plane * 3 + n));
                let inputs = Inputs {
                    planes: std::array::from_fn(sparse),
                    network: case / 2 % 2,
                    head: case % 3,
                };
                let mover = Side::BOTH[case % 2];
                let expected = portable.clone().output(mover, || inputs);
                assert_eq!(used.output(mover, || inputs), expected, "{cpu:?}");
                outputs.insert(expected);
            }
            assert!(outputs.len() > 290);
        }
    }
}

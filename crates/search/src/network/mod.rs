//! Small integer networks (NNUE), of one design for both games.
//!
//! The features of a position, as its mover sees it, feed some hundred sums. These are clipped and
//! multiplied in pairs. The products feed one of several heads, of `HIDDEN` rectified units and an
//! output, which the board and the phase of the game choose.
//!
//! A game may also have policies, which tell the chance that a move is the best. Its logarithm is the
//! sum of three terms: one for the move's origin and one for its destination, both linear in the
//! products, and a constant for the two together.

mod accumulator;
mod file;
mod kernel;
mod lanes;

use std::{fmt, sync::Arc};

use board_core::{Position, Side};
use board_host::cpu::InstructionSet;

use accumulator::Accumulator;
pub use file::Shape;
#[cfg(feature = "unstable-training")]
pub use file::WeightsError;
use kernel::{Choices, Estimate, Question};

/// The features in a plane.
pub const PLANE: usize = u64::BITS as usize;
/// The most planes that a game has.
pub const PLANES: usize = 8;
/// The most sums that a first layer has.
pub const MOST_WIDTH: usize = 512;
/// The weights in the widest vector.
const LINE: usize = 32;
/// The number of units in a head.
pub const HIDDEN: usize = 32;
/// The integer that stands for 1.0, in every weight and activation.
pub const ACTIVATION_ONE: i16 = 512;
const ONE_SHIFT: u32 = ACTIVATION_ONE.ilog2();
/// The integer that stands for 1.0 in the logarithm of a move's chance.
pub const CHANCE_ONE: i16 = 128;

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
    /// Whether so many of its products are zero that skipping them saves time.
    const IS_SPARSE: bool = false;

    /// The inputs for this position.
    fn inputs(&self) -> Inputs;

    /// What the evaluation adds to a network's score, and so what the network need not learn.
    fn known_score(&self) -> i32 {
        0
    }

    /// For a game with policies, a bit for the origin of each legal move, and for each destination.
    fn choices(&self) -> [u64; 2] {
        [0; 2]
    }

    /// The numbers of those two bits for one move.
    fn choice(&self, _: Self::Move) -> [usize; 2] {
        [0; 2]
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

struct PolicyWeights {
    /// For each origin and then each destination, a weight for each product.
    squares: Vec<Row<LINE>>,
    /// By origin and destination.
    moves: Box<[[i16; PLANE]; PLANE]>,
}

struct Network {
    /// For each feature, a weight for each sum.
    features: Vec<Row<LINE>>,
    biases: Row<MOST_WIDTH>,
    heads: Vec<Head>,
    policies: Vec<PolicyWeights>,
}

/// The networks of one game.
pub struct Networks(Vec<Network>);

impl fmt::Debug for Networks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Networks").finish_non_exhaustive()
    }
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
        let output = self.output::<P, _>(
            position.side_to_move(),
            #[inline(always)]
            || (position.inputs(), Estimate { skips_zeros: P::IS_SPARSE }),
        );
        (i64::from(output) * i64::from(P::SCORE_PER_LOGIT) / (one * one)) as i32
    }

    #[inline(always)]
    pub fn policy<P: Trainable>(&mut self, position: &P) -> Policy<'_> {
        self.output::<P, _>(
            position.side_to_move(),
            #[inline(always)]
            || (position.inputs(), Choices(position.choices())),
        )
    }

    #[inline(always)]
    fn output<'a, P: Trainable, Q: Question<'a>>(
        &'a mut self,
        mover: Side,
        ask: impl FnOnce() -> (Inputs, Q),
    ) -> Q::Answer {
        if self.accumulators.is_empty() {
            self.allocate();
        }
        kernel::answer::<P, Q>(self, mover, ask)
    }

    #[cold]
    fn allocate(&mut self) {
        let empty = |network| [Accumulator::empty(network); 2];
        self.accumulators = self.networks.0.iter().map(empty).collect();
    }
}

/// What a network thinks of the moves of one position.
pub struct Policy<'a> {
    /// The terms of the origins, and of the destinations.
    squares: [[i16; PLANE]; 2],
    moves: &'a [[i16; PLANE]; PLANE],
}

impl Policy<'_> {
    /// The logarithm of the chance that the move with this [choice](Trainable::choice) is the best.
    #[inline(always)]
    pub fn log_chance(&self, [from, to]: [usize; 2]) -> i16 {
        let (from, to) = (from % PLANE, to % PLANE);
        let constant = self.moves[from][to] / (ACTIVATION_ONE / CHANCE_ONE);
        self.squares[0][from].wrapping_add(self.squares[1][to]).wrapping_add(constant)
    }
}

impl fmt::Debug for Nnue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Nnue").field("cpu", &self.cpu).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use board_core::{Checkers, Key, Ugolki};
    use board_host::cpu::Baseline;

    use super::*;

    #[test]
    fn every_cpu_level_gives_the_portable_output_whatever_came_before() {
        compare_cpu_levels::<Checkers>();
        compare_cpu_levels::<Ugolki>();
    }

    fn compare_cpu_levels<P: Trainable>() {
        let shape = P::SHAPE;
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
                    planes: std::array::from_fn(|plane| {
                        if plane < shape.planes { sparse(plane) } else { 0 }
                    }),
                    network: case / 2 % shape.networks,
                    head: case % shape.heads,
                };
                let mover = Side::BOTH[case % 2];
                let ask = |skips_zeros| move || (inputs, Estimate { skips_zeros });
                let expected = portable.clone().output::<P, _>(mover, ask(false));
                for skips_zeros in [false, true] {
                    assert_eq!(used.output::<P, _>(mover, ask(skips_zeros)), expected, "{cpu:?}");
                }
                if shape.policies > 0 {
                    let ask = || (inputs, Choices([sparse(0), sparse(1)]));
                    let expected = portable.clone().output::<P, _>(mover, ask).squares;
                    assert_eq!(used.output::<P, _>(mover, ask).squares, expected, "{cpu:?}");
                }
                outputs.insert(expected);
            }
            assert!(outputs.len() > 290);
        }
    }
}

//! The rule options that the kernels know, and the tests of them that the kernels share.

use board_core::ugolki::Rule;

use super::layout::Squares;
use crate::lanes::Simd;

pub const KNOWN_RULES: &[Rule] = &[
    Rule::Home,
    Rule::Diagonal,
    Rule::MustLeave,
    Rule::Equalize,
    Rule::LeaveBy,
    Rule::Limit,
    Rule::NoCopying,
    Rule::Blockade,
];

/// Not zero where `men` have filled `goal` as `blockade` has it.
#[inline(always)]
pub fn blockades<S: Simd>(men: Squares<S>, goal: Squares<S>, occupied: Squares<S>) -> Squares<S> {
    (men & goal).unless(goal & !occupied)
}

/// Those of `ours` that do not stand opposite one of `theirs`: none in a copy. A half turn reverses
/// the bits of a lane, as it does those of a bitboard, so both layouts will do.
#[inline(always)]
pub fn unopposed<S: Simd>([ours, theirs]: [Squares<S>; 2]) -> Squares<S> {
    let mut turned = theirs;
    for width in [1, 2, 4, 8, 16, 32] {
        let lower_halves = u64::MAX / ((1 << width) + 1);
        turned = turned.masked(lower_halves).shifted(width)
            | turned.shifted(-width).masked(lower_halves);
    }
    ours & !turned
}

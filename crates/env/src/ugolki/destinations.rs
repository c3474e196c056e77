//! Where each Ugolki man can go with no diagonals, for several men at once.
//!
//! A mask needs every man's destinations apart, which the generator finds with a flood fill for
//! each. Here the fills run side by side, in arrays that the compiler makes vectors of.

use std::array;

/// One man, or his destinations, in each lane.
pub(super) type Lanes = [u64; 4];

const NOT_FILE_A: u64 = !0x0101_0101_0101_0101;
const NOT_FILE_H: u64 = !0x8080_8080_8080_8080;

/// The steps and chains of jumps of each of `men`.
#[inline(always)]
pub(super) fn destinations(men: Lanes, occupied: u64) -> Lanes {
    let empty = !occupied;
    // A man on the a- or h-file can be jumped along its file only.
    let inner = occupied & NOT_FILE_A & NOT_FILE_H;
    let [north, south] = [occupied << 8 & empty, occupied >> 8 & empty];
    let [east, west] = [inner << 1 & empty, inner >> 1 & empty];
    let jumps =
        |from: u64| from << 16 & north | from >> 16 & south | from << 2 & east | from >> 2 & west;
    let steps = |from: u64| {
        (from << 8 | from >> 8 | (from & NOT_FILE_H) << 1 | (from & NOT_FILE_A) >> 1) & empty
    };
    let jump_on = |reached: Lanes| array::from_fn(|lane| reached[lane] | jumps(reached[lane]));

    // Most chains are short, and a spare round costs less than a mispredicted branch.
    let mut reached: Lanes = jump_on(jump_on(array::from_fn(|lane| jumps(men[lane]))));
    loop {
        let further: Lanes = jump_on(reached);
        if (0..men.len()).fold(0, |new, lane| new | further[lane] ^ reached[lane]) == 0 {
            return array::from_fn(|lane| reached[lane] | steps(men[lane]));
        }
        reached = further;
    }
}

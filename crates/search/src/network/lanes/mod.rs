//! The vector operations that the network needs, with one file for each instruction set.

#![allow(unsafe_code, reason = "vector instructions, each behind the proof of its CPU level")]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
mod neon;
mod portable;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod simd128;

use board_host::cpu::Cpu;

/// The largest [`Lanes::HELD`].
pub const MOST_HELD: usize = 16;

/// Wrapping arithmetic on `N` lanes of 16 bits, and on their products in `N / 2` lanes of 32.
pub trait Lanes<const N: usize>: Cpu {
    type Vector: Copy;
    /// A running total for each pair of lanes.
    type Totals: Copy;
    /// The vectors that a loop can keep in registers: half of those that the CPU is sure to have.
    const HELD: usize;

    fn load(self, values: &[i16; N]) -> Self::Vector;
    fn store(self, vector: Self::Vector) -> [i16; N];
    fn splat(self, value: i16) -> Self::Vector;
    fn splat_pair(self, pair: [i16; 2]) -> Self::Vector;
    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn min(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn max(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// The low 16 bits of each product.
    fn mul_low(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// The high 16 bits of each product.
    fn mul_high(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// A bit for each pair of lanes in which either is above zero. No lane may be below it.
    fn positive_pairs(self, vector: Self::Vector) -> u32;

    fn no_totals(self) -> Self::Totals;
    /// Adds both products of each pair of lanes to its total.
    fn add_pair_products(
        self,
        totals: Self::Totals,
        a: Self::Vector,
        b: Self::Vector,
    ) -> Self::Totals;
    /// Writes the `N / 2` totals.
    fn store_totals(self, totals: Self::Totals, wide: &mut [i32]);
}

//! The vector operations of the network for each CPU level, and the choice between them.

#![allow(unsafe_code)]

use std::array;

use super::{Accumulator, Inputs, kernel};

/// Wrapping arithmetic on `N` lanes of 16 bits. A value of the type proves that the CPU has it.
pub trait Lanes<const N: usize>: Copy {
    type Vector: Copy;

    fn load(self, values: &[i16; N]) -> Self::Vector;
    fn store(self, vector: Self::Vector) -> [i16; N];
    fn splat(self, value: i16) -> Self::Vector;
    fn splat_pair(self, pair: [i16; 2]) -> Self::Vector;
    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn min(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn max(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn mul_low(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn mul_high(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Adds both products of each pair of lanes to `totals`, read as lanes of 32 bits.
    fn add_pair_products(
        self,
        totals: Self::Vector,
        a: Self::Vector,
        b: Self::Vector,
    ) -> Self::Vector;
    /// Writes the `N / 2` lanes of 32 bits.
    fn store_wide(self, totals: Self::Vector, wide: &mut [i32]);
}

/// A level that this CPU has.
#[derive(Clone, Copy, Debug)]
pub enum Cpu {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(x86::Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(x86::Avx512),
}

impl Cpu {
    /// The levels of this CPU, the slowest first.
    pub fn available() -> impl Iterator<Item = Cpu> {
        #[cfg(target_arch = "x86_64")]
        let vector = [x86::Avx2::detect().map(Cpu::Avx2), x86::Avx512::detect().map(Cpu::Avx512)];
        #[cfg(not(target_arch = "x86_64"))]
        let vector = [None];
        [Cpu::Portable].into_iter().chain(vector.into_iter().flatten())
    }

    pub fn best() -> Cpu {
        Cpu::available().last().unwrap_or(Cpu::Portable)
    }

    /// The inputs are worked out inside, where the level's bit instructions are at hand.
    #[inline]
    pub fn output(self, state: &mut Accumulator, inputs: impl FnOnce() -> Inputs) -> i32 {
        match self {
            Cpu::Portable => Portable.output(state, inputs()),
            #[cfg(target_arch = "x86_64")]
            Cpu::Avx2(lanes) => lanes.output(state, inputs),
            #[cfg(target_arch = "x86_64")]
            Cpu::Avx512(lanes) => lanes.output(state, inputs),
        }
    }
}

/// Plain arrays of 128 bits, which the compiler maps to SSE2, NEON or scalar code.
#[derive(Clone, Copy)]
struct Portable;

impl Portable {
    #[inline(never)]
    fn output(self, state: &mut Accumulator, inputs: Inputs) -> i32 {
        kernel::output(self, state, inputs)
    }

    #[inline(always)]
    fn wide_lane(vector: [i16; 8], pair: usize) -> i32 {
        i32::from(vector[2 * pair + 1]) << 16 | i32::from(vector[2 * pair] as u16)
    }
}

macro_rules! lane_by_lane {
    ($($name:ident: $operation:expr,)+) => {$(
        #[inline(always)]
        fn $name(self, a: [i16; 8], b: [i16; 8]) -> [i16; 8] {
            array::from_fn(|lane| $operation(a[lane], b[lane]))
        }
    )+};
}

impl Lanes<8> for Portable {
    type Vector = [i16; 8];

    lane_by_lane! {
        add: i16::wrapping_add,
        min: i16::min,
        max: i16::max,
        mul_low: i16::wrapping_mul,
        mul_high: |a, b| ((i32::from(a) * i32::from(b)) >> 16) as i16,
    }

    #[inline(always)]
    fn load(self, values: &[i16; 8]) -> [i16; 8] {
        *values
    }

    #[inline(always)]
    fn store(self, vector: [i16; 8]) -> [i16; 8] {
        vector
    }

    #[inline(always)]
    fn splat(self, value: i16) -> [i16; 8] {
        [value; 8]
    }

    #[inline(always)]
    fn splat_pair(self, pair: [i16; 2]) -> [i16; 8] {
        array::from_fn(|lane| pair[lane % 2])
    }

    #[inline(always)]
    fn add_pair_products(self, totals: [i16; 8], a: [i16; 8], b: [i16; 8]) -> [i16; 8] {
        let product = |lane: usize| i32::from(a[lane]) * i32::from(b[lane]);
        let sums: [i32; 4] = array::from_fn(|pair| {
            let products = product(2 * pair).wrapping_add(product(2 * pair + 1));
            Portable::wide_lane(totals, pair).wrapping_add(products)
        });
        array::from_fn(|lane| (sums[lane / 2] >> (lane % 2 * 16)) as i16)
    }

    #[inline(always)]
    fn store_wide(self, totals: [i16; 8], wide: &mut [i32]) {
        wide.copy_from_slice(&[0, 1, 2, 3].map(|pair| Portable::wide_lane(totals, pair)));
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::{arch::x86_64::*, mem::transmute};

    use super::{Accumulator, Inputs, Lanes, kernel};

    macro_rules! level {
        (
            $level:ident: $lanes:literal lanes in $vector:ty, needs $($feature:tt),+;
            $splat:ident, $splat_wide:ident, $add_wide:ident, $pair_products:ident;
            $($name:ident: $intrinsic:ident),+
        ) => {
            #[derive(Clone, Copy, Debug)]
            pub struct $level(());

            impl $level {
                pub fn detect() -> Option<$level> {
                    ($(is_x86_feature_detected!($feature))&&+).then_some($level(()))
                }

                #[inline]
                pub fn output(self, state: &mut Accumulator, inputs: impl FnOnce() -> Inputs) -> i32 {
                    $(#[target_feature(enable = $feature)])+
                    fn compiled(
                        lanes: $level,
                        state: &mut Accumulator,
                        inputs: impl FnOnce() -> Inputs,
                    ) -> i32 {
                        kernel::output(lanes, state, inputs())
                    }
                    // SAFETY: `self` comes from `detect`, so the CPU has the features.
                    unsafe { compiled(self, state, inputs) }
                }
            }

            impl Lanes<$lanes> for $level {
                type Vector = $vector;

                $(#[inline(always)]
                fn $name(self, a: $vector, b: $vector) -> $vector {
                    // SAFETY: `self` proves the features.
                    unsafe { $intrinsic(a, b) }
                })+

                #[inline(always)]
                fn load(self, values: &[i16; $lanes]) -> $vector {
                    // SAFETY: both are plain integers, of one size.
                    unsafe { transmute::<[i16; $lanes], $vector>(*values) }
                }

                #[inline(always)]
                fn store(self, vector: $vector) -> [i16; $lanes] {
                    // SAFETY: both are plain integers, of one size.
                    unsafe { transmute::<$vector, [i16; $lanes]>(vector) }
                }

                #[inline(always)]
                fn store_wide(self, totals: $vector, wide: &mut [i32]) {
                    // SAFETY: both are plain integers, of one size.
                    wide.copy_from_slice(&unsafe { transmute::<$vector, [i32; $lanes / 2]>(totals) });
                }

                #[inline(always)]
                fn splat(self, value: i16) -> $vector {
                    // SAFETY: `self` proves the features.
                    unsafe { $splat(value) }
                }

                #[inline(always)]
                fn splat_pair(self, pair: [i16; 2]) -> $vector {
                    // SAFETY: `self` proves the features, and the pair is a plain 32 bits.
                    unsafe { $splat_wide(transmute::<[i16; 2], i32>(pair)) }
                }

                #[inline(always)]
                fn add_pair_products(self, totals: $vector, a: $vector, b: $vector) -> $vector {
                    // SAFETY: `self` proves the features.
                    unsafe { $add_wide(totals, $pair_products(a, b)) }
                }
            }
        };
    }

    level! {
        Avx2: 16 lanes in __m256i, needs "avx2", "bmi1", "bmi2", "popcnt";
        _mm256_set1_epi16, _mm256_set1_epi32, _mm256_add_epi32, _mm256_madd_epi16;
        add: _mm256_add_epi16, min: _mm256_min_epi16, max: _mm256_max_epi16,
        mul_low: _mm256_mullo_epi16, mul_high: _mm256_mulhi_epi16
    }

    level! {
        Avx512: 32 lanes in __m512i, needs "avx512f", "avx512bw", "bmi1", "bmi2", "popcnt";
        _mm512_set1_epi16, _mm512_set1_epi32, _mm512_add_epi32, _mm512_madd_epi16;
        add: _mm512_add_epi16, min: _mm512_min_epi16, max: _mm512_max_epi16,
        mul_low: _mm512_mullo_epi16, mul_high: _mm512_mulhi_epi16
    }
}

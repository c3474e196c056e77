//! The 128-bit vectors of WebAssembly.

use std::{arch::wasm32::*, mem::transmute};

use board_host::cpu::Simd128;

use super::Lanes;

impl Lanes<8> for Simd128 {
    type Vector = v128;
    type Totals = v128;
    const HELD: usize = 8;

    #[inline(always)]
    fn load(self, values: &[i16; 8]) -> v128 {
        // SAFETY: both are plain integers, of one size.
        unsafe { transmute::<[i16; 8], v128>(*values) }
    }

    #[inline(always)]
    fn store(self, vector: v128) -> [i16; 8] {
        // SAFETY: both are plain integers, of one size.
        unsafe { transmute::<v128, [i16; 8]>(vector) }
    }

    #[inline(always)]
    fn splat(self, value: i16) -> v128 {
        i16x8_splat(value)
    }

    #[inline(always)]
    fn splat_pair(self, pair: [i16; 2]) -> v128 {
        // SAFETY: both are plain integers, of one size.
        i32x4_splat(unsafe { transmute::<[i16; 2], i32>(pair) })
    }

    #[inline(always)]
    fn add(self, a: v128, b: v128) -> v128 {
        i16x8_add(a, b)
    }

    #[inline(always)]
    fn min(self, a: v128, b: v128) -> v128 {
        i16x8_min(a, b)
    }

    #[inline(always)]
    fn max(self, a: v128, b: v128) -> v128 {
        i16x8_max(a, b)
    }

    #[inline(always)]
    fn mul_low(self, a: v128, b: v128) -> v128 {
        i16x8_mul(a, b)
    }

    #[inline(always)]
    fn mul_high(self, a: v128, b: v128) -> v128 {
        let low = i32x4_extmul_low_i16x8(a, b);
        let high = i32x4_extmul_high_i16x8(a, b);
        i16x8_shuffle::<1, 3, 5, 7, 9, 11, 13, 15>(low, high)
    }

    #[inline(always)]
    fn positive_pairs(self, vector: v128) -> u32 {
        i32x4_bitmask(i32x4_gt(vector, i32x4_splat(0))).into()
    }

    #[inline(always)]
    fn no_totals(self) -> v128 {
        i32x4_splat(0)
    }

    #[inline(always)]
    fn add_pair_products(self, totals: v128, a: v128, b: v128) -> v128 {
        i32x4_add(totals, i32x4_dot_i16x8(a, b))
    }

    #[inline(always)]
    fn store_totals(self, totals: v128, wide: &mut [i32]) {
        // SAFETY: both are plain integers, of one size.
        wide.copy_from_slice(&unsafe { transmute::<v128, [i32; 4]>(totals) });
    }
}

//! The 512-bit vectors of x86-64.

use std::{arch::x86_64::*, mem::transmute};

use board_host::cpu::Avx512;

use super::Lanes;

impl Lanes<32> for Avx512 {
    type Vector = __m512i;
    type Totals = __m512i;
    const HELD: usize = 16;

    #[inline(always)]
    fn load(self, values: &[i16; 32]) -> __m512i {
        // SAFETY: both are plain integers, of one size.
        unsafe { transmute::<[i16; 32], __m512i>(*values) }
    }

    #[inline(always)]
    fn store(self, vector: __m512i) -> [i16; 32] {
        // SAFETY: both are plain integers, of one size.
        unsafe { transmute::<__m512i, [i16; 32]>(vector) }
    }

    #[inline(always)]
    fn splat(self, value: i16) -> __m512i {
        // SAFETY: `self` proves the instructions.
        unsafe { _mm512_set1_epi16(value) }
    }

    #[inline(always)]
    fn splat_pair(self, pair: [i16; 2]) -> __m512i {
        // SAFETY: `self` proves the instructions, and the pair is a plain 32 bits.
        unsafe { _mm512_set1_epi32(transmute::<[i16; 2], i32>(pair)) }
    }

    #[inline(always)]
    fn add(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves the instructions.
        unsafe { _mm512_add_epi16(a, b) }
    }

    #[inline(always)]
    fn min(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves the instructions.
        unsafe { _mm512_min_epi16(a, b) }
    }

    #[inline(always)]
    fn max(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves the instructions.
        unsafe { _mm512_max_epi16(a, b) }
    }

    #[inline(always)]
    fn mul_low(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves the instructions.
        unsafe { _mm512_mullo_epi16(a, b) }
    }

    #[inline(always)]
    fn mul_high(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves the instructions.
        unsafe { _mm512_mulhi_epi16(a, b) }
    }

    #[inline(always)]
    fn positive_pairs(self, vector: __m512i) -> u32 {
        // SAFETY: `self` proves the instructions.
        unsafe { _mm512_test_epi32_mask(vector, vector).into() }
    }

    #[inline(always)]
    fn no_totals(self) -> __m512i {
        self.splat(0)
    }

    #[inline(always)]
    fn add_pair_products(self, totals: __m512i, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves the instructions.
        unsafe { _mm512_add_epi32(totals, _mm512_madd_epi16(a, b)) }
    }

    #[inline(always)]
    fn store_totals(self, totals: __m512i, wide: &mut [i32]) {
        // SAFETY: both are plain integers, of one size.
        wide.copy_from_slice(&unsafe { transmute::<__m512i, [i32; 16]>(totals) });
    }
}

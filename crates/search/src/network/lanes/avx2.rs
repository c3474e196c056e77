//! The 256-bit vectors of x86-64.

use std::{arch::x86_64::*, mem::transmute};

use board_host::cpu::Avx2;

use super::Lanes;

impl Lanes<16> for Avx2 {
    type Vector = __m256i;
    type Totals = __m256i;
    const HELD: usize = 8;

    #[inline(always)]
    fn load(self, values: &[i16; 16]) -> __m256i {
        // SAFETY: both are plain integers, of one size.
        unsafe { transmute::<[i16; 16], __m256i>(*values) }
    }

    #[inline(always)]
    fn store(self, vector: __m256i) -> [i16; 16] {
        // SAFETY: both are plain integers, of one size.
        unsafe { transmute::<__m256i, [i16; 16]>(vector) }
    }

    #[inline(always)]
    fn splat(self, value: i16) -> __m256i {
        // SAFETY: `self` proves the instructions.
        unsafe { _mm256_set1_epi16(value) }
    }

    #[inline(always)]
    fn splat_pair(self, pair: [i16; 2]) -> __m256i {
        // SAFETY: `self` proves the instructions, and the pair is a plain 32 bits.
        unsafe { _mm256_set1_epi32(transmute::<[i16; 2], i32>(pair)) }
    }

    #[inline(always)]
    fn add(self, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: `self` proves the instructions.
        unsafe { _mm256_add_epi16(a, b) }
    }

    #[inline(always)]
    fn min(self, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: `self` proves the instructions.
        unsafe { _mm256_min_epi16(a, b) }
    }

    #[inline(always)]
    fn max(self, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: `self` proves the instructions.
        unsafe { _mm256_max_epi16(a, b) }
    }

    #[inline(always)]
    fn mul_low(self, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: `self` proves the instructions.
        unsafe { _mm256_mullo_epi16(a, b) }
    }

    #[inline(always)]
    fn mul_high(self, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: `self` proves the instructions.
        unsafe { _mm256_mulhi_epi16(a, b) }
    }

    #[inline(always)]
    fn positive_pairs(self, vector: __m256i) -> u32 {
        // SAFETY: `self` proves the instructions.
        unsafe {
            let positive = _mm256_cmpgt_epi32(vector, _mm256_setzero_si256());
            _mm256_movemask_ps(_mm256_castsi256_ps(positive)).cast_unsigned()
        }
    }

    #[inline(always)]
    fn no_totals(self) -> __m256i {
        self.splat(0)
    }

    #[inline(always)]
    fn add_pair_products(self, totals: __m256i, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: `self` proves the instructions.
        unsafe { _mm256_add_epi32(totals, _mm256_madd_epi16(a, b)) }
    }

    #[inline(always)]
    fn store_totals(self, totals: __m256i, wide: &mut [i32]) {
        // SAFETY: both are plain integers, of one size.
        wide.copy_from_slice(&unsafe { transmute::<__m256i, [i32; 8]>(totals) });
    }
}

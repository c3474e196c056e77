//! The kernels' operations in AVX-512.

#![allow(unsafe_code, reason = "vector intrinsics")]

use std::arch::x86_64::*;

use board_host::cpu::Avx512;

use super::{Compress, Simd, Width};

impl Simd for Avx512 {
    type Register = __m512i;

    #[inline(always)]
    fn splat(self, width: Width, word: u64) -> __m512i {
        // SAFETY: `self` proves the instructions.
        unsafe {
            match width {
                Width::U16 => _mm512_set1_epi16(word as i16),
                Width::U32 => _mm512_set1_epi32(word as i32),
                Width::U64 => _mm512_set1_epi64(word as i64),
            }
        }
    }

    #[inline(always)]
    fn and(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves the instructions.
        unsafe { _mm512_and_si512(a, b) }
    }

    #[inline(always)]
    fn or(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves the instructions.
        unsafe { _mm512_or_si512(a, b) }
    }

    #[inline(always)]
    fn xor(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves the instructions.
        unsafe { _mm512_xor_si512(a, b) }
    }

    #[inline(always)]
    fn add(self, width: Width, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves the instructions.
        unsafe {
            match width {
                Width::U16 => _mm512_add_epi16(a, b),
                Width::U32 => _mm512_add_epi32(a, b),
                Width::U64 => _mm512_add_epi64(a, b),
            }
        }
    }

    #[inline(always)]
    fn sub(self, width: Width, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves the instructions.
        unsafe {
            match width {
                Width::U16 => _mm512_sub_epi16(a, b),
                Width::U32 => _mm512_sub_epi32(a, b),
                Width::U64 => _mm512_sub_epi64(a, b),
            }
        }
    }

    #[inline(always)]
    fn mul(self, width: Width, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves the instructions.
        unsafe {
            match width {
                Width::U16 => _mm512_mullo_epi16(a, b),
                Width::U32 => _mm512_mullo_epi32(a, b),
                Width::U64 => _mm512_mul_epu32(a, b),
            }
        }
    }

    #[inline(always)]
    fn greater(self, width: Width, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves the instructions.
        unsafe {
            match width {
                Width::U64 => _mm512_maskz_set1_epi64(_mm512_cmpgt_epi64_mask(a, b), -1),
                _ => _mm512_maskz_set1_epi32(_mm512_cmpgt_epi32_mask(a, b), -1),
            }
        }
    }

    #[inline(always)]
    fn nonzero(self, width: Width, a: __m512i) -> u32 {
        // SAFETY: `self` proves the instructions.
        unsafe {
            match width {
                Width::U64 => _mm512_test_epi64_mask(a, a).into(),
                _ => _mm512_test_epi32_mask(a, a).into(),
            }
        }
    }

    #[inline(always)]
    fn shl(self, width: Width, a: __m512i, bits: u32) -> __m512i {
        // SAFETY: `self` proves the instructions.
        unsafe {
            match width {
                Width::U16 => _mm512_sll_epi16(a, _mm_cvtsi32_si128(bits as i32)),
                Width::U32 => _mm512_sll_epi32(a, _mm_cvtsi32_si128(bits as i32)),
                Width::U64 => _mm512_sll_epi64(a, _mm_cvtsi32_si128(bits as i32)),
            }
        }
    }

    #[inline(always)]
    fn shr(self, width: Width, a: __m512i, bits: u32) -> __m512i {
        // SAFETY: `self` proves the instructions.
        unsafe {
            match width {
                Width::U16 => _mm512_srl_epi16(a, _mm_cvtsi32_si128(bits as i32)),
                Width::U32 => _mm512_srl_epi32(a, _mm_cvtsi32_si128(bits as i32)),
                Width::U64 => _mm512_srl_epi64(a, _mm_cvtsi32_si128(bits as i32)),
            }
        }
    }

    #[inline(always)]
    fn any(self, a: __m512i) -> bool {
        // SAFETY: `self` proves the instructions.
        unsafe { _mm512_test_epi32_mask(a, a) != 0 }
    }

    #[inline(always)]
    fn when(self, width: Width, a: __m512i, condition: __m512i) -> __m512i {
        // SAFETY: `self` proves the instructions.
        unsafe {
            match width {
                Width::U16 => {
                    _mm512_maskz_mov_epi16(_mm512_test_epi16_mask(condition, condition), a)
                }
                Width::U32 => {
                    _mm512_maskz_mov_epi32(_mm512_test_epi32_mask(condition, condition), a)
                }
                Width::U64 => {
                    _mm512_maskz_mov_epi64(_mm512_test_epi64_mask(condition, condition), a)
                }
            }
        }
    }

    #[inline(always)]
    fn unless(self, width: Width, a: __m512i, condition: __m512i) -> __m512i {
        // SAFETY: `self` proves the instructions.
        unsafe {
            match width {
                Width::U16 => {
                    _mm512_maskz_mov_epi16(_mm512_testn_epi16_mask(condition, condition), a)
                }
                Width::U32 => {
                    _mm512_maskz_mov_epi32(_mm512_testn_epi32_mask(condition, condition), a)
                }
                Width::U64 => {
                    _mm512_maskz_mov_epi64(_mm512_testn_epi64_mask(condition, condition), a)
                }
            }
        }
    }

    #[inline(always)]
    fn ones(self, width: Width, a: __m512i) -> __m512i {
        // SAFETY: `self` proves the instructions.
        unsafe {
            match width {
                Width::U16 => _mm512_popcnt_epi16(a),
                Width::U32 => _mm512_popcnt_epi32(a),
                Width::U64 => _mm512_popcnt_epi64(a),
            }
        }
    }

    #[inline(always)]
    fn widened(self, _: Width, ones: __m512i) -> __m512i {
        ones
    }

    #[inline(always)]
    fn unzip(self, a: __m512i, b: __m512i) -> [__m512i; 2] {
        let evens: __m512i = bytemuck::cast([0_u64, 2, 4, 6, 8, 10, 12, 14]);
        let odds = self.or(evens, self.splat(Width::U64, 1));
        // SAFETY: `self` proves the instructions.
        unsafe { [_mm512_permutex2var_epi64(a, evens, b), _mm512_permutex2var_epi64(a, odds, b)] }
    }
}

impl Compress for Avx512 {
    #[inline(always)]
    fn compress(self, width: Width, rows: &mut [__m512i], condition: __m512i) -> usize {
        // Merging into the row itself avoids a false dependency on Zen.
        // SAFETY: `self` proves the instructions.
        unsafe {
            if matches!(width, Width::U64) {
                let kept = _mm512_test_epi64_mask(condition, condition);
                for row in rows {
                    *row = _mm512_mask_compress_epi64(*row, kept, *row);
                }
                kept.count_ones() as usize
            } else {
                let kept = _mm512_test_epi32_mask(condition, condition);
                for row in rows {
                    *row = _mm512_mask_compress_epi32(*row, kept, *row);
                }
                u32::from(kept).count_ones() as usize
            }
        }
    }
}

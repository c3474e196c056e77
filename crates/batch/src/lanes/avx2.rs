//! The kernels' operations in AVX2.

#![allow(unsafe_code, reason = "vector intrinsics")]

use std::arch::x86_64::*;

use board_host::cpu::Avx2;

use super::{Compress, Simd, Width, simd::compressions};

/// Orders of 32-bit parts. A lane of 64 bits is two of them, which stay or go together.
static COMPRESSIONS: [[u8; 8]; 256] = compressions();

impl Simd for Avx2 {
    type Register = __m256i;

    #[inline(always)]
    fn splat(self, width: Width, word: u64) -> __m256i {
        // SAFETY: `self` proves the instructions.
        unsafe {
            match width {
                Width::U16 => _mm256_set1_epi16(word as i16),
                Width::U32 => _mm256_set1_epi32(word as i32),
                Width::U64 => _mm256_set1_epi64x(word as i64),
            }
        }
    }

    #[inline(always)]
    fn and(self, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: `self` proves the instructions.
        unsafe { _mm256_and_si256(a, b) }
    }

    #[inline(always)]
    fn or(self, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: `self` proves the instructions.
        unsafe { _mm256_or_si256(a, b) }
    }

    #[inline(always)]
    fn xor(self, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: `self` proves the instructions.
        unsafe { _mm256_xor_si256(a, b) }
    }

    #[inline(always)]
    fn add(self, width: Width, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: `self` proves the instructions.
        unsafe {
            match width {
                Width::U16 => _mm256_add_epi16(a, b),
                Width::U32 => _mm256_add_epi32(a, b),
                Width::U64 => _mm256_add_epi64(a, b),
            }
        }
    }

    #[inline(always)]
    fn sub(self, width: Width, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: `self` proves the instructions.
        unsafe {
            match width {
                Width::U16 => _mm256_sub_epi16(a, b),
                Width::U32 => _mm256_sub_epi32(a, b),
                Width::U64 => _mm256_sub_epi64(a, b),
            }
        }
    }

    #[inline(always)]
    fn mul(self, width: Width, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: `self` proves the instructions.
        unsafe {
            match width {
                Width::U16 => _mm256_mullo_epi16(a, b),
                Width::U32 => _mm256_mullo_epi32(a, b),
                Width::U64 => _mm256_mul_epu32(a, b),
            }
        }
    }

    #[inline(always)]
    fn greater(self, width: Width, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: `self` proves the instructions.
        unsafe {
            match width {
                Width::U64 => _mm256_cmpgt_epi64(a, b),
                _ => _mm256_cmpgt_epi32(a, b),
            }
        }
    }

    #[inline(always)]
    fn nonzero(self, width: Width, a: __m256i) -> u32 {
        // SAFETY: `self` proves the instructions.
        unsafe {
            match width {
                Width::U64 => {
                    _mm256_movemask_pd(_mm256_castsi256_pd(zeroes(self, width, a))) as u32 ^ 0xf
                }
                _ => _mm256_movemask_ps(_mm256_castsi256_ps(zeroes(self, width, a))) as u32 ^ 0xff,
            }
        }
    }

    #[inline(always)]
    fn shl(self, width: Width, a: __m256i, bits: u32) -> __m256i {
        // SAFETY: `self` proves the instructions.
        unsafe {
            match width {
                Width::U16 => _mm256_sll_epi16(a, _mm_cvtsi32_si128(bits as i32)),
                Width::U32 => _mm256_sll_epi32(a, _mm_cvtsi32_si128(bits as i32)),
                Width::U64 => _mm256_sll_epi64(a, _mm_cvtsi32_si128(bits as i32)),
            }
        }
    }

    #[inline(always)]
    fn shr(self, width: Width, a: __m256i, bits: u32) -> __m256i {
        // SAFETY: `self` proves the instructions.
        unsafe {
            match width {
                Width::U16 => _mm256_srl_epi16(a, _mm_cvtsi32_si128(bits as i32)),
                Width::U32 => _mm256_srl_epi32(a, _mm_cvtsi32_si128(bits as i32)),
                Width::U64 => _mm256_srl_epi64(a, _mm_cvtsi32_si128(bits as i32)),
            }
        }
    }

    #[inline(always)]
    fn any(self, a: __m256i) -> bool {
        // SAFETY: `self` proves the instructions.
        unsafe { _mm256_testz_si256(a, a) == 0 }
    }

    #[inline(always)]
    fn when(self, width: Width, a: __m256i, condition: __m256i) -> __m256i {
        // SAFETY: `self` proves the instructions.
        unsafe { _mm256_andnot_si256(zeroes(self, width, condition), a) }
    }

    #[inline(always)]
    fn unless(self, width: Width, a: __m256i, condition: __m256i) -> __m256i {
        self.and(a, zeroes(self, width, condition))
    }

    #[inline(always)]
    fn ones(self, _: Width, a: __m256i) -> __m256i {
        let nibble = self.splat(Width::U16, 0x0f0f);
        let low = self.and(a, nibble);
        let high = self.and(self.shr(Width::U16, a, 4), nibble);
        let of_nibble: __m256i =
            bytemuck::cast([[0_u8, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4]; 2]);
        // SAFETY: `self` proves the instructions.
        unsafe {
            _mm256_add_epi8(
                _mm256_shuffle_epi8(of_nibble, low),
                _mm256_shuffle_epi8(of_nibble, high),
            )
        }
    }

    #[inline(always)]
    fn widened(self, width: Width, ones: __m256i) -> __m256i {
        let (bytes, halves) = (self.splat(Width::U16, 0x0101), self.splat(Width::U16, 1));
        // SAFETY: `self` proves the instructions.
        unsafe {
            match width {
                Width::U16 => _mm256_maddubs_epi16(ones, bytes),
                Width::U32 => _mm256_madd_epi16(_mm256_maddubs_epi16(ones, bytes), halves),
                Width::U64 => _mm256_sad_epu8(ones, _mm256_setzero_si256()),
            }
        }
    }

    #[inline(always)]
    fn unzip(self, a: __m256i, b: __m256i) -> [__m256i; 2] {
        // SAFETY: `self` proves the instructions.
        unsafe {
            [
                _mm256_permute4x64_epi64::<0b11_01_10_00>(_mm256_unpacklo_epi64(a, b)),
                _mm256_permute4x64_epi64::<0b11_01_10_00>(_mm256_unpackhi_epi64(a, b)),
            ]
        }
    }
}

impl Compress for Avx2 {
    #[inline(always)]
    fn compress(self, width: Width, rows: &mut [__m256i], condition: __m256i) -> usize {
        let zeroes = zeroes(self, width, condition);
        // SAFETY: `self` proves the instructions.
        unsafe {
            let dropped = _mm256_movemask_ps(_mm256_castsi256_ps(zeroes)) as u8;
            let order = i64::from_le_bytes(COMPRESSIONS[usize::from(dropped)]);
            let order = _mm256_cvtepu8_epi32(_mm_cvtsi64_si128(order));
            for row in rows {
                *row = _mm256_permutevar8x32_epi32(*row, order);
            }
            let parts = dropped.count_zeros() as usize;
            if matches!(width, Width::U64) { parts / 2 } else { parts }
        }
    }
}

/// All ones in the lanes of `a` that are zero.
#[inline(always)]
fn zeroes(_: Avx2, width: Width, a: __m256i) -> __m256i {
    // SAFETY: the first argument proves the instructions.
    unsafe {
        match width {
            Width::U16 => _mm256_cmpeq_epi16(a, _mm256_setzero_si256()),
            Width::U32 => _mm256_cmpeq_epi32(a, _mm256_setzero_si256()),
            Width::U64 => _mm256_cmpeq_epi64(a, _mm256_setzero_si256()),
        }
    }
}

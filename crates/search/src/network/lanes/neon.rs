//! The 128-bit vectors of AArch64.
//!
//! NEON multiplies and accumulates each lane on its own, so a pair's two totals are kept apart until
//! they are stored.

use std::{arch::aarch64::*, mem::transmute};

use board_host::cpu::Neon;

use super::Lanes;

impl Lanes<8> for Neon {
    type Vector = int16x8_t;
    type Totals = [int32x4_t; 2];
    const HELD: usize = 16;

    #[inline(always)]
    fn load(self, values: &[i16; 8]) -> int16x8_t {
        // SAFETY: both are plain integers, of one size.
        unsafe { transmute::<[i16; 8], int16x8_t>(*values) }
    }

    #[inline(always)]
    fn store(self, vector: int16x8_t) -> [i16; 8] {
        // SAFETY: both are plain integers, of one size.
        unsafe { transmute::<int16x8_t, [i16; 8]>(vector) }
    }

    #[inline(always)]
    fn splat(self, value: i16) -> int16x8_t {
        // SAFETY: `self` proves the instructions.
        unsafe { vdupq_n_s16(value) }
    }

    #[inline(always)]
    fn splat_pair(self, pair: [i16; 2]) -> int16x8_t {
        // SAFETY: `self` proves the instructions, and the pair is a plain 32 bits.
        unsafe { vreinterpretq_s16_s32(vdupq_n_s32(transmute::<[i16; 2], i32>(pair))) }
    }

    #[inline(always)]
    fn add(self, a: int16x8_t, b: int16x8_t) -> int16x8_t {
        // SAFETY: `self` proves the instructions.
        unsafe { vaddq_s16(a, b) }
    }

    #[inline(always)]
    fn min(self, a: int16x8_t, b: int16x8_t) -> int16x8_t {
        // SAFETY: `self` proves the instructions.
        unsafe { vminq_s16(a, b) }
    }

    #[inline(always)]
    fn max(self, a: int16x8_t, b: int16x8_t) -> int16x8_t {
        // SAFETY: `self` proves the instructions.
        unsafe { vmaxq_s16(a, b) }
    }

    #[inline(always)]
    fn mul_low(self, a: int16x8_t, b: int16x8_t) -> int16x8_t {
        // SAFETY: `self` proves the instructions.
        unsafe { vmulq_s16(a, b) }
    }

    #[inline(always)]
    fn mul_high(self, a: int16x8_t, b: int16x8_t) -> int16x8_t {
        // SAFETY: `self` proves the instructions.
        unsafe {
            let low = vmull_s16(vget_low_s16(a), vget_low_s16(b));
            let high = vmull_high_s16(a, b);
            vuzp2q_s16(vreinterpretq_s16_s32(low), vreinterpretq_s16_s32(high))
        }
    }

    #[inline(always)]
    fn positive_pairs(self, vector: int16x8_t) -> u32 {
        // SAFETY: `self` proves the instructions, and the bits are four plain integers.
        unsafe {
            let pairs = vreinterpretq_u32_s16(vector);
            let bits = transmute::<[u32; 4], uint32x4_t>([1, 2, 4, 8]);
            vaddvq_u32(vandq_u32(vtstq_u32(pairs, pairs), bits))
        }
    }

    #[inline(always)]
    fn no_totals(self) -> [int32x4_t; 2] {
        // SAFETY: `self` proves the instructions.
        unsafe { [vdupq_n_s32(0); 2] }
    }

    #[inline(always)]
    fn add_pair_products(
        self,
        totals: [int32x4_t; 2],
        a: int16x8_t,
        b: int16x8_t,
    ) -> [int32x4_t; 2] {
        let [low, high] = totals;
        // SAFETY: `self` proves the instructions.
        unsafe { [vmlal_s16(low, vget_low_s16(a), vget_low_s16(b)), vmlal_high_s16(high, a, b)] }
    }

    #[inline(always)]
    fn store_totals(self, totals: [int32x4_t; 2], wide: &mut [i32]) {
        let [low, high] = totals;
        // SAFETY: `self` proves the instructions, and the vector is four plain integers.
        wide.copy_from_slice(&unsafe { transmute::<int32x4_t, [i32; 4]>(vpaddq_s32(low, high)) });
    }
}

//! The kernels' operations in NEON.

#![allow(unsafe_code, reason = "vector intrinsics")]

use std::arch::aarch64::*;

use board_host::cpu::Neon;
use bytemuck::cast;

use super::{Compress, Simd, Width, simd::compressions};

/// Orders of bytes, for each set of 32-bit parts to drop. A lane of 64 bits is two such parts.
static COMPRESSIONS: [[u8; 16]; 16] = compressions();

impl Simd for Neon {
    type Register = uint8x16_t;

    #[inline(always)]
    fn splat(self, width: Width, word: u64) -> uint8x16_t {
        // SAFETY: `self` proves the instructions.
        unsafe {
            match width {
                Width::U16 => cast(vdupq_n_u16(word as u16)),
                Width::U32 => cast(vdupq_n_u32(word as u32)),
                Width::U64 => cast(vdupq_n_u64(word)),
            }
        }
    }

    #[inline(always)]
    fn and(self, a: uint8x16_t, b: uint8x16_t) -> uint8x16_t {
        // SAFETY: `self` proves the instructions.
        unsafe { vandq_u8(a, b) }
    }

    #[inline(always)]
    fn or(self, a: uint8x16_t, b: uint8x16_t) -> uint8x16_t {
        // SAFETY: `self` proves the instructions.
        unsafe { vorrq_u8(a, b) }
    }

    #[inline(always)]
    fn xor(self, a: uint8x16_t, b: uint8x16_t) -> uint8x16_t {
        // SAFETY: `self` proves the instructions.
        unsafe { veorq_u8(a, b) }
    }

    #[inline(always)]
    fn add(self, width: Width, a: uint8x16_t, b: uint8x16_t) -> uint8x16_t {
        // SAFETY: `self` proves the instructions.
        unsafe {
            match width {
                Width::U16 => cast(vaddq_u16(cast(a), cast(b))),
                Width::U32 => cast(vaddq_u32(cast(a), cast(b))),
                Width::U64 => cast(vaddq_u64(cast(a), cast(b))),
            }
        }
    }

    #[inline(always)]
    fn sub(self, width: Width, a: uint8x16_t, b: uint8x16_t) -> uint8x16_t {
        // SAFETY: `self` proves the instructions.
        unsafe {
            match width {
                Width::U16 => cast(vsubq_u16(cast(a), cast(b))),
                Width::U32 => cast(vsubq_u32(cast(a), cast(b))),
                Width::U64 => cast(vsubq_u64(cast(a), cast(b))),
            }
        }
    }

    #[inline(always)]
    fn mul(self, width: Width, a: uint8x16_t, b: uint8x16_t) -> uint8x16_t {
        // SAFETY: `self` proves the instructions.
        unsafe {
            match width {
                Width::U16 => cast(vmulq_u16(cast(a), cast(b))),
                Width::U32 => cast(vmulq_u32(cast(a), cast(b))),
                Width::U64 => cast(vmull_u32(vmovn_u64(cast(a)), vmovn_u64(cast(b)))),
            }
        }
    }

    #[inline(always)]
    fn greater(self, width: Width, a: uint8x16_t, b: uint8x16_t) -> uint8x16_t {
        // SAFETY: `self` proves the instructions.
        unsafe {
            match width {
                Width::U64 => cast(vcgtq_s64(cast(a), cast(b))),
                _ => cast(vcgtq_s32(cast(a), cast(b))),
            }
        }
    }

    #[inline(always)]
    fn nonzero(self, width: Width, a: uint8x16_t) -> u32 {
        // SAFETY: `self` proves the instructions.
        unsafe {
            match width {
                Width::U64 => vaddvq_u32(cast(self.when(width, cast([1_u64, 2]), a))),
                _ => vaddvq_u32(cast(self.when(width, cast([1_u32, 2, 4, 8]), a))),
            }
        }
    }

    #[inline(always)]
    fn shl(self, width: Width, a: uint8x16_t, bits: u32) -> uint8x16_t {
        shifted(self, width, a, bits as i16)
    }

    #[inline(always)]
    fn shr(self, width: Width, a: uint8x16_t, bits: u32) -> uint8x16_t {
        shifted(self, width, a, -(bits as i16))
    }

    #[inline(always)]
    fn any(self, a: uint8x16_t) -> bool {
        // SAFETY: `self` proves the instructions.
        unsafe { vmaxvq_u32(cast(a)) != 0 }
    }

    #[inline(always)]
    fn when(self, width: Width, a: uint8x16_t, condition: uint8x16_t) -> uint8x16_t {
        // SAFETY: `self` proves the instructions.
        unsafe { vbicq_u8(a, zeroes(self, width, condition)) }
    }

    #[inline(always)]
    fn unless(self, width: Width, a: uint8x16_t, condition: uint8x16_t) -> uint8x16_t {
        self.and(a, zeroes(self, width, condition))
    }

    #[inline(always)]
    fn ones(self, _: Width, a: uint8x16_t) -> uint8x16_t {
        // SAFETY: `self` proves the instructions.
        unsafe { vcntq_u8(a) }
    }

    #[inline(always)]
    fn widened(self, width: Width, ones: uint8x16_t) -> uint8x16_t {
        // SAFETY: `self` proves the instructions.
        unsafe {
            match width {
                Width::U16 => cast(vpaddlq_u8(ones)),
                Width::U32 => cast(vpaddlq_u16(vpaddlq_u8(ones))),
                Width::U64 => cast(vpaddlq_u32(vpaddlq_u16(vpaddlq_u8(ones)))),
            }
        }
    }

    #[inline(always)]
    fn unzip(self, a: uint8x16_t, b: uint8x16_t) -> [uint8x16_t; 2] {
        // SAFETY: `self` proves the instructions.
        unsafe { [cast(vuzp1q_u64(cast(a), cast(b))), cast(vuzp2q_u64(cast(a), cast(b)))] }
    }
}

impl Compress for Neon {
    #[inline(always)]
    fn compress(self, width: Width, rows: &mut [uint8x16_t], condition: uint8x16_t) -> usize {
        let bits = self.and(zeroes(self, width, condition), cast([1_u32, 2, 4, 8]));
        // SAFETY: `self` proves the instructions.
        unsafe {
            let dropped = vaddvq_u32(cast(bits)) as usize % COMPRESSIONS.len();
            for row in rows {
                *row = vqtbl1q_u8(*row, cast(COMPRESSIONS[dropped]));
            }
            let parts = 4 - dropped.count_ones() as usize;
            if matches!(width, Width::U64) { parts / 2 } else { parts }
        }
    }
}

/// All ones in the lanes of `a` that are zero.
#[inline(always)]
fn zeroes(_: Neon, width: Width, a: uint8x16_t) -> uint8x16_t {
    // SAFETY: the first argument proves the instructions.
    unsafe {
        match width {
            Width::U16 => cast(vceqzq_u16(cast(a))),
            Width::U32 => cast(vceqzq_u32(cast(a))),
            Width::U64 => cast(vceqzq_u64(cast(a))),
        }
    }
}

/// A negative shift goes to the right.
#[inline(always)]
fn shifted(_: Neon, width: Width, a: uint8x16_t, bits: i16) -> uint8x16_t {
    // SAFETY: the first argument proves the instructions.
    unsafe {
        match width {
            Width::U16 => cast(vshlq_u16(cast(a), vdupq_n_s16(bits))),
            Width::U32 => cast(vshlq_u32(cast(a), vdupq_n_s32(bits.into()))),
            Width::U64 => cast(vshlq_u64(cast(a), vdupq_n_s64(bits.into()))),
        }
    }
}

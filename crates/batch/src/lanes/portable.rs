//! The kernels' operations on plain words, for a CPU with none of the instruction sets.

use std::array;

use board_host::cpu::Baseline;
use bytemuck::cast;

use super::{Compress, Simd, Width};

type Register = [u64; 2];

/// Applies `$body` to each pair of words of `$width`.
macro_rules! each {
    ($width:expr, $a:ident, $b:ident => $body:expr) => {
        match $width {
            Width::U16 => each!([u16; 8], $a, $b, $body),
            Width::U32 => each!([u32; 4], $a, $b, $body),
            Width::U64 => each!([u64; 2], $a, $b, $body),
        }
    };
    ($words:ty, $a:ident, $b:ident, $body:expr) => {{
        let (a, b): ($words, $words) = (cast($a), cast($b));
        cast::<$words, Register>(array::from_fn(|lane| {
            let ($a, $b) = (a[lane], b[lane]);
            $body
        }))
    }};
}

impl Simd for Baseline {
    type Register = Register;

    #[inline]
    fn splat(self, width: Width, word: u64) -> Register {
        match width {
            Width::U16 => cast([word as u16; 8]),
            Width::U32 => cast([word as u32; 4]),
            Width::U64 => [word; 2],
        }
    }

    #[inline]
    fn and(self, a: Register, b: Register) -> Register {
        [a[0] & b[0], a[1] & b[1]]
    }

    #[inline]
    fn or(self, a: Register, b: Register) -> Register {
        [a[0] | b[0], a[1] | b[1]]
    }

    #[inline]
    fn xor(self, a: Register, b: Register) -> Register {
        [a[0] ^ b[0], a[1] ^ b[1]]
    }

    #[inline]
    fn add(self, width: Width, a: Register, b: Register) -> Register {
        each!(width, a, b => a.wrapping_add(b))
    }

    #[inline]
    fn sub(self, width: Width, a: Register, b: Register) -> Register {
        each!(width, a, b => a.wrapping_sub(b))
    }

    #[inline]
    fn mul(self, width: Width, a: Register, b: Register) -> Register {
        let low = self.splat(width, u32::MAX.into());
        let (a, b) = (self.and(a, low), self.and(b, low));
        each!(width, a, b => a.wrapping_mul(b))
    }

    #[inline]
    fn shl(self, width: Width, a: Register, bits: u32) -> Register {
        let _b = a;
        each!(width, a, _b => a << bits)
    }

    #[inline]
    fn shr(self, width: Width, a: Register, bits: u32) -> Register {
        let _b = a;
        each!(width, a, _b => a >> bits)
    }

    #[inline]
    fn greater(self, width: Width, a: Register, b: Register) -> Register {
        each!(width, a, b => if a.cast_signed() > b.cast_signed() { !0 } else { 0 })
    }

    #[inline]
    fn any(self, a: Register) -> bool {
        a[0] | a[1] != 0
    }

    #[inline]
    fn nonzero(self, width: Width, a: Register) -> u32 {
        let bit = |(lane, is_set): (usize, bool)| u32::from(is_set) << lane;
        match width {
            Width::U64 => a.map(|word| word != 0).into_iter().enumerate().map(bit).sum(),
            _ => {
                cast::<_, [u32; 4]>(a).map(|word| word != 0).into_iter().enumerate().map(bit).sum()
            }
        }
    }

    #[inline]
    fn when(self, width: Width, a: Register, condition: Register) -> Register {
        each!(width, a, condition => if condition != 0 { a } else { 0 })
    }

    #[inline]
    fn unless(self, width: Width, a: Register, condition: Register) -> Register {
        each!(width, a, condition => if condition == 0 { a } else { 0 })
    }

    #[inline]
    fn ones(self, width: Width, a: Register) -> Register {
        let _b = a;
        each!(width, a, _b => a.count_ones() as _)
    }

    #[inline]
    fn widened(self, _: Width, ones: Register) -> Register {
        ones
    }

    #[inline]
    fn unzip(self, a: Register, b: Register) -> [Register; 2] {
        [[a[0], b[0]], [a[1], b[1]]]
    }
}

impl Compress for Baseline {
    #[inline]
    fn compress(self, width: Width, rows: &mut [Register], condition: Register) -> usize {
        let kept = self.nonzero(width, condition);
        let parts = if matches!(width, Width::U64) { 2 } else { 1 };
        for row in rows {
            let (mut words, mut len): ([u32; 4], _) = (cast(*row), 0);
            for part in 0..4 {
                words[len] = words[part];
                len += (kept >> (part / parts) & 1) as usize;
            }
            *row = cast(words);
        }
        kept.count_ones() as usize
    }
}

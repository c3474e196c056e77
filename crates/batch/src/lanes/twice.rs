//! Two vectors as one. A long chain of operations waits on each result, and a second chain beside it
//! fills those waits.

use board_host::cpu::Cpu;

use super::{Simd, Width};

#[derive(Clone, Copy, Debug)]
pub struct Twice<S>(pub S);

impl<S: Cpu> Cpu for Twice<S> {
    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        self.0.run(work)
    }
}

/// Operations that are done to each half: their settings, their registers, and further settings.
macro_rules! to_each_half {
    ($($name:ident($($before:ident: $kind:ty)?; $($register:ident),*; $($after:ident: $type:ty)?);)+) => {$(
        #[inline(always)]
        fn $name(self, $($before: $kind,)? $($register: Self::Register,)* $($after: $type)?) -> Self::Register {
            [
                self.0.$name($($before,)? $($register[0],)* $($after)?),
                self.0.$name($($before,)? $($register[1],)* $($after)?),
            ]
        }
    )+};
}

fn lanes<S: Simd>(width: Width) -> usize {
    size_of::<S::Register>() / if matches!(width, Width::U64) { 8 } else { 4 }
}

impl<S: Simd> Simd for Twice<S> {
    type Register = [S::Register; 2];

    to_each_half! {
        splat(width: Width; ; word: u64);
        and(; a, b;);
        or(; a, b;);
        xor(; a, b;);
        add(width: Width; a, b;);
        sub(width: Width; a, b;);
        mul(width: Width; a, b;);
        shl(width: Width; a; bits: u32);
        shr(width: Width; a; bits: u32);
        greater(width: Width; a, b;);
        when(width: Width; a, condition;);
        unless(width: Width; a, condition;);
        ones(width: Width; a;);
        widened(width: Width; ones;);
    }

    #[inline(always)]
    fn any(self, [low, high]: Self::Register) -> bool {
        self.0.any(self.0.or(low, high))
    }

    #[inline(always)]
    fn nonzero(self, width: Width, [low, high]: Self::Register) -> u32 {
        self.0.nonzero(width, low) | self.0.nonzero(width, high) << lanes::<S>(width)
    }

    #[inline(always)]
    fn unzip(self, a: Self::Register, b: Self::Register) -> [Self::Register; 2] {
        let (a, b) = (self.0.unzip(a[0], a[1]), self.0.unzip(b[0], b[1]));
        [[a[0], b[0]], [a[1], b[1]]]
    }
}

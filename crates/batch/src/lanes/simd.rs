//! What an instruction set must offer, and the choice of one.

use board_host::cpu::Cpu;
use bytemuck::Pod;

#[derive(Clone, Copy)]
pub(crate) enum Width {
    U16,
    U32,
    U64,
}

/// What a lane holds.
pub(crate) trait Word: Pod + Into<u64> {
    const WIDTH: Width;
}

impl Word for u16 {
    const WIDTH: Width = Width::U16;
}
impl Word for u32 {
    const WIDTH: Width = Width::U32;
}
impl Word for u64 {
    const WIDTH: Width = Width::U64;
}

/// The operations of an instruction set. [`Lanes`](super::Lanes) says what each does.
/// Lanes of 16 bits are never compared, turned into bits or compressed.
pub(crate) trait Simd: Cpu {
    type Register: Pod;

    /// Repeats the low bits of `word`.
    fn splat(self, width: Width, word: u64) -> Self::Register;
    fn and(self, a: Self::Register, b: Self::Register) -> Self::Register;
    fn or(self, a: Self::Register, b: Self::Register) -> Self::Register;
    fn xor(self, a: Self::Register, b: Self::Register) -> Self::Register;
    fn add(self, width: Width, a: Self::Register, b: Self::Register) -> Self::Register;
    fn sub(self, width: Width, a: Self::Register, b: Self::Register) -> Self::Register;
    fn mul(self, width: Width, a: Self::Register, b: Self::Register) -> Self::Register;
    fn shl(self, width: Width, a: Self::Register, bits: u32) -> Self::Register;
    fn shr(self, width: Width, a: Self::Register, bits: u32) -> Self::Register;
    fn greater(self, width: Width, a: Self::Register, b: Self::Register) -> Self::Register;
    fn any(self, a: Self::Register) -> bool;
    fn nonzero(self, width: Width, a: Self::Register) -> u32;
    fn when(self, width: Width, a: Self::Register, condition: Self::Register) -> Self::Register;
    fn unless(self, width: Width, a: Self::Register, condition: Self::Register) -> Self::Register;
    fn ones(self, width: Width, a: Self::Register) -> Self::Register;
    fn widened(self, width: Width, ones: Self::Register) -> Self::Register;
    /// The even and the odd words of 64 bits, of `a` and then `b`.
    fn unzip(self, a: Self::Register, b: Self::Register) -> [Self::Register; 2];
}

/// An instruction set that can also close the gaps among a vector's lanes.
pub(crate) trait Compress: Simd {
    fn compress(
        self,
        width: Width,
        rows: &mut [Self::Register],
        condition: Self::Register,
    ) -> usize;
}

/// Evaluates `$body` with the instruction set of `$backend`, or `$scalar` if that has no vectors.
macro_rules! with_vectors {
    ($backend:expr, |$cpu:ident| $body:expr, else $scalar:expr) => {
        match $backend.level() {
            #[cfg(target_arch = "x86_64")]
            Some(board_host::cpu::InstructionSet::Avx2($cpu)) => $body,
            #[cfg(target_arch = "x86_64")]
            Some(board_host::cpu::InstructionSet::Avx512($cpu)) => $body,
            #[cfg(target_arch = "aarch64")]
            Some(board_host::cpu::InstructionSet::Neon($cpu)) => $body,
            _ => $scalar,
        }
    };
}

/// Runs `$body`, compiled for `$backend`. With no `else`, the scalar back end runs it on plain words.
macro_rules! on_backend {
    ($backend:expr, |$cpu:ident| $body:expr, else $scalar:expr) => {
        $crate::lanes::with_vectors!(
            $backend,
            |$cpu| board_host::cpu::Cpu::run($cpu, #[inline(always)] || $body),
            else $scalar
        )
    };
    ($backend:expr, |$cpu:ident| $body:expr) => {
        $crate::lanes::on_backend!($backend, |$cpu| $body, else {
            let $cpu = board_host::cpu::Baseline;
            $body
        })
    };
}

pub(crate) use {on_backend, with_vectors};

/// For each set of lanes to drop, the order of a register's parts that brings the rest to the front.
pub(crate) const fn compressions<const SETS: usize, const PARTS: usize>() -> [[u8; PARTS]; SETS] {
    let parts_in_lane = PARTS / SETS.ilog2() as usize;
    let mut orders = [[0; PARTS]; SETS];
    let mut set = 0;
    while set < SETS {
        let (mut part, mut kept) = (0, 0);
        while part < PARTS {
            if set >> (part / parts_in_lane) & 1 == 0 {
                orders[set][kept] = part as u8;
                kept += 1;
            }
            part += 1;
        }
        set += 1;
    }
    orders
}

//! The vector type that the kernels are written in.

use std::{
    marker::PhantomData,
    ops::{Add, BitAnd, BitOr, BitXor, Not, Sub},
};

use board_host::cpu::Cpu;
use bytemuck::Pod;

#[derive(Clone, Copy)]
pub(super) enum Width {
    U16,
    U32,
    U64,
}

/// What a lane holds.
pub(super) trait Word: Pod + Into<u64> {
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

/// The operations of an instruction set. [`Lanes`] says what each does.
pub(super) trait Simd: Cpu {
    type Register: Pod;

    /// Repeats the low bits of `word`.
    fn splat(self, width: Width, word: u64) -> Self::Register;
    fn and(self, a: Self::Register, b: Self::Register) -> Self::Register;
    fn or(self, a: Self::Register, b: Self::Register) -> Self::Register;
    fn xor(self, a: Self::Register, b: Self::Register) -> Self::Register;
    fn add(self, width: Width, a: Self::Register, b: Self::Register) -> Self::Register;
    fn sub(self, width: Width, a: Self::Register, b: Self::Register) -> Self::Register;
    fn mul_16(self, a: Self::Register, b: Self::Register) -> Self::Register;
    fn shl(self, width: Width, a: Self::Register, bits: u32) -> Self::Register;
    fn shr(self, width: Width, a: Self::Register, bits: u32) -> Self::Register;
    fn any(self, a: Self::Register) -> bool;
    fn when(self, width: Width, a: Self::Register, condition: Self::Register) -> Self::Register;
    fn unless(self, width: Width, a: Self::Register, condition: Self::Register) -> Self::Register;
    fn ones(self, width: Width, a: Self::Register) -> Self::Register;
    fn widened(self, width: Width, ones: Self::Register) -> Self::Register;
    /// Lanes of 16 bits are never compressed.
    fn compress(
        self,
        width: Width,
        rows: &mut [Self::Register],
        condition: Self::Register,
    ) -> usize;
}

/// A vector of words. It holds the proof that the CPU has its instructions.
#[derive(Clone, Copy)]
pub(super) struct Lanes<S: Simd, W> {
    cpu: S,
    register: S::Register,
    words: PhantomData<W>,
}

/// Counts of set bits, in a form that is quick to make and can be added up 31 times.
#[derive(Clone, Copy)]
pub(super) struct Ones<S: Simd, W>(Lanes<S, W>);

impl<S: Simd, W: Word> Lanes<S, W> {
    pub const COUNT: usize = size_of::<S::Register>() / size_of::<W>();

    #[inline(always)]
    pub fn new(cpu: S, register: S::Register) -> Self {
        Lanes { cpu, register, words: PhantomData }
    }

    #[inline(always)]
    pub fn splat(cpu: S, word: W) -> Self {
        Lanes::new(cpu, cpu.splat(W::WIDTH, word.into()))
    }

    #[inline(always)]
    pub fn filled(self, word: W) -> Self {
        Lanes::splat(self.cpu, word)
    }

    #[inline(always)]
    pub fn zeroed(self) -> Self {
        self.filled(W::zeroed())
    }

    #[inline(always)]
    fn with(self, register: S::Register) -> Self {
        Lanes { register, ..self }
    }

    /// The same bits, in lanes of another width.
    #[inline(always)]
    pub fn cast<Other: Word>(self) -> Lanes<S, Other> {
        Lanes::new(self.cpu, self.register)
    }

    #[inline(always)]
    pub fn words(&self) -> &[W] {
        bytemuck::cast_slice(std::slice::from_ref(&self.register))
    }

    #[inline(always)]
    pub fn masked(self, word: W) -> Self {
        self & self.filled(word)
    }

    /// Shifts each lane to the left, or to the right if `bits` is negative.
    #[inline(always)]
    pub fn shifted(self, bits: i32) -> Self {
        self.with(match bits {
            0 => self.register,
            1.. => self.cpu.shl(W::WIDTH, self.register, bits.unsigned_abs()),
            _ => self.cpu.shr(W::WIDTH, self.register, bits.unsigned_abs()),
        })
    }

    /// The lowest set bit of each lane.
    #[inline(always)]
    pub fn lowest(self) -> Self {
        self & (self.zeroed() - self)
    }

    /// Whether any bit is set.
    #[inline(always)]
    pub fn any(self) -> bool {
        self.cpu.any(self.register)
    }

    /// The lanes in which `condition` is not zero; the others become zero.
    #[inline(always)]
    pub fn when(self, condition: Self) -> Self {
        self.with(self.cpu.when(W::WIDTH, self.register, condition.register))
    }

    /// The lanes in which `condition` is zero; the others become zero.
    #[inline(always)]
    pub fn unless(self, condition: Self) -> Self {
        self.with(self.cpu.unless(W::WIDTH, self.register, condition.register))
    }

    #[inline(always)]
    pub fn ones(self) -> Ones<S, W> {
        Ones(self.with(self.cpu.ones(W::WIDTH, self.register)))
    }

    /// Multiplies lanes whose product is below 2^16.
    #[inline(always)]
    pub fn times(self, other: Self) -> Self {
        self.with(self.cpu.mul_16(self.register, other.register))
    }

    /// The sum of the lanes.
    #[inline(always)]
    pub fn total(self) -> u64 {
        self.words().iter().map(|&word| word.into()).sum()
    }

    /// Moves the lanes in which `condition` is not zero to the front of each row, and counts them.
    #[inline(always)]
    pub fn compress<const N: usize>(rows: [Self; N], condition: Self) -> ([S::Register; N], usize) {
        const { assert!(size_of::<W>() >= 4) };
        let mut registers = [condition.register; N];
        for index in 0..N {
            registers[index] = rows[index].register;
        }
        let kept = condition.cpu.compress(W::WIDTH, &mut registers, condition.register);
        (registers, kept)
    }
}

impl<S: Simd, W: Word> Ones<S, W> {
    /// The count of each lane.
    #[inline(always)]
    pub fn widened(self) -> Lanes<S, W> {
        let Ones(ones) = self;
        ones.with(ones.cpu.widened(W::WIDTH, ones.register))
    }
}

impl<S: Simd, W: Word> Add for Ones<S, W> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Ones(self.0 + other.0)
    }
}

macro_rules! operator {
    ($operator:ident::$method:ident is $operation:ident($($width:expr)?)) => {
        impl<S: Simd, W: Word> $operator for Lanes<S, W> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.with(self.cpu.$operation($($width,)? self.register, other.register))
            }
        }
    };
}

operator!(BitAnd::bitand is and());
operator!(BitOr::bitor is or());
operator!(BitXor::bitxor is xor());
operator!(Add::add is add(W::WIDTH));
operator!(Sub::sub is sub(W::WIDTH));

impl<S: Simd, W: Word> Not for Lanes<S, W> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self.with(self.cpu.xor(self.register, self.cpu.splat(Width::U64, !0)))
    }
}

#[inline(always)]
pub(super) fn union<S: Simd, W: Word, const N: usize>(sets: [Lanes<S, W>; N]) -> Lanes<S, W> {
    let mut all = sets[0];
    for &set in &sets[1..] {
        all = all | set;
    }
    all
}

/// For each set of lanes to drop, the order of a register's parts that brings the rest to the front.
pub(super) const fn compressions<const SETS: usize, const PARTS: usize>() -> [[u8; PARTS]; SETS] {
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

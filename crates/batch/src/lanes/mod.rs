//! The vector type that the kernels are written in.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;
mod queue;
mod simd;
mod twice;

use std::{
    iter,
    marker::PhantomData,
    ops::{Add, BitAnd, BitOr, BitXor, Mul, Not, Sub},
};

pub(crate) use self::{
    queue::{Queue, Writer},
    simd::{Compress, Simd, Width, Word, on_backend, with_vectors},
    twice::Twice,
};

/// A vector of words. It holds the proof that the CPU has its instructions.
#[derive(Clone, Copy)]
pub(crate) struct Lanes<S: Simd, W> {
    cpu: S,
    register: S::Register,
    words: PhantomData<W>,
}

/// Counts of set bits, in a form that is quick to make and can be added up 31 times.
#[derive(Clone, Copy)]
pub(crate) struct Ones<S: Simd, W>(Lanes<S, W>);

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

    /// Each lane's own index.
    #[inline(always)]
    pub fn indices(cpu: S) -> Self
    where
        W: From<u16>,
    {
        Lanes::load(cpu, &std::array::from_fn::<W, 32, _>(|lane| W::from(lane as u16)))
    }

    /// The first words of `words`.
    #[inline(always)]
    pub fn load(cpu: S, words: &[W]) -> Self {
        Lanes::new(cpu, bytemuck::pod_read_unaligned(bytemuck::cast_slice(&words[..Self::COUNT])))
    }

    #[inline(always)]
    pub fn store(self, words: &mut [W]) {
        words[..Self::COUNT].copy_from_slice(self.words());
    }

    #[inline(always)]
    pub fn store_narrowed(self, numbers: &mut [u32]) {
        for (number, &word) in numbers[..Self::COUNT].iter_mut().zip(self.words()) {
            *number = word.into() as u32;
        }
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
    pub fn with(self, register: S::Register) -> Self {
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

    #[inline(always)]
    pub fn rotated(self, left: i32) -> Self {
        self.shifted(left) | self.shifted(left - 8 * size_of::<W>() as i32)
    }

    /// The set bit at `index`, from the lowest. It has no branch up to an index of `USUAL`.
    #[inline(always)]
    pub fn nth<const USUAL: u64>(self, index: Self) -> Self {
        let mut bits = self;
        for passed in 0..USUAL {
            bits = bits & (bits + index.greater(self.number(passed)));
        }
        let mut passed = USUAL;
        while (bits & index.greater(self.number(passed))).any() {
            bits = bits & (bits + index.greater(self.number(passed)));
            passed += 1;
        }
        bits.lowest()
    }

    #[inline(always)]
    pub fn number(self, number: u64) -> Self {
        self.with(self.cpu.splat(W::WIDTH, number))
    }

    /// All ones in the lanes that are greater than those of `other`, as signed numbers.
    #[inline(always)]
    pub fn greater(self, other: Self) -> Self {
        self.with(self.cpu.greater(W::WIDTH, self.register, other.register))
    }

    /// The bits of `ones` where these bits are set, and else those of `zeroes`.
    #[inline(always)]
    pub fn select(self, ones: Self, zeroes: Self) -> Self {
        ones & self | zeroes & !self
    }

    /// A bit for each lane that is not zero.
    #[inline(always)]
    pub fn nonzero_lanes(self) -> u32 {
        self.cpu.nonzero(W::WIDTH, self.register)
    }

    #[inline(always)]
    pub fn zero_lanes(self) -> u32 {
        self.nonzero_lanes() ^ u32::MAX >> (32 - Self::COUNT)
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
        self.with(self.cpu.mul(Width::U16, self.register, other.register))
    }

    /// The sum of the lanes.
    #[inline(always)]
    pub fn total(self) -> u64 {
        self.words().iter().map(|&word| word.into()).sum()
    }

    /// Moves the lanes in which `condition` is not zero to the front of each row, and counts them.
    #[inline(always)]
    pub fn compress<const N: usize>(rows: [Self; N], condition: Self) -> ([S::Register; N], usize)
    where
        S: Compress,
    {
        const { assert!(size_of::<W>() >= 4) };
        let mut registers = [condition.register; N];
        for index in 0..N {
            registers[index] = rows[index].register;
        }
        let kept = condition.cpu.compress(W::WIDTH, &mut registers, condition.register);
        (registers, kept)
    }
}

impl<S: Simd> Lanes<S, u64> {
    /// Each of the four words of the first `rows`.
    #[inline(always)]
    pub fn columns(cpu: S, rows: &[[u64; 4]]) -> [Self; 4] {
        let words = rows[..Self::COUNT].as_flattened();
        let mut registers = [cpu.splat(Width::U64, 0); 4];
        for (register, words) in registers.iter_mut().zip(words.chunks_exact(Self::COUNT)) {
            *register = Lanes::load(cpu, words).register;
        }
        let [a, b, c, d] = registers;
        let ([a, b], [c, d]) = (cpu.unzip(a, b), cpu.unzip(c, d));
        let ([a, c], [b, d]) = (cpu.unzip(a, c), cpu.unzip(b, d));
        [Lanes::new(cpu, a), Lanes::new(cpu, b), Lanes::new(cpu, c), Lanes::new(cpu, d)]
    }
}

impl<S: Simd, W: Word> Lanes<Twice<S>, W> {
    #[inline(always)]
    pub fn halves(self) -> [Lanes<S, W>; 2] {
        [Lanes::new(self.cpu.0, self.register[0]), Lanes::new(self.cpu.0, self.register[1])]
    }
}

/// The words of up to `N` positions. Loaded from the positions themselves, they would come one at
/// a time. Rows that are not in use keep what they had.
#[repr(align(64))]
pub(crate) struct Rows<const N: usize>(pub [[u64; 4]; N]);

impl<const N: usize> Rows<N> {
    pub const EMPTY: Self = Rows([[0; 4]; N]);

    /// Takes the first of `positions`, and starts fetching the next.
    #[inline(always)]
    pub fn fill<P>(&mut self, positions: &[P], words: impl Fn(&P) -> [u64; 4]) {
        for (row, position) in self.0.iter_mut().zip(positions) {
            *row = words(position);
        }
        positions.iter().skip(N).take(N).step_by(2).for_each(board_host::prefetch);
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
// Of a lane of 64 bits, only the low half is multiplied.
operator!(Mul::mul is mul(W::WIDTH));

impl<S: Simd, W: Word> Not for Lanes<S, W> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self.with(self.cpu.xor(self.register, self.cpu.splat(Width::U64, !0)))
    }
}

#[inline(always)]
pub(crate) fn union<S: Simd, W: Word, const N: usize>(sets: [Lanes<S, W>; N]) -> Lanes<S, W> {
    let mut all = sets[0];
    for &set in &sets[1..] {
        all = all | set;
    }
    all
}

/// The first index of each vector among `len` words.
#[inline(always)]
pub(crate) fn vectors<S: Simd, W: Word>(len: usize) -> impl Iterator<Item = usize> {
    (0..len.div_ceil(Lanes::<S, W>::COUNT)).map(|vector| vector * Lanes::<S, W>::COUNT)
}

/// The index of each set bit.
#[inline(always)]
pub(crate) fn bits(mut set: u64) -> impl Iterator<Item = usize> {
    iter::from_fn(move || {
        let index = (set != 0).then_some(set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(index)
    })
}

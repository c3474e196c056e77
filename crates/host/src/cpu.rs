//! Compiling code for instructions that are found at run time.
//!
//! Dependents set no `target-cpu`, so a hot loop is compiled once for each CPU level. A value of a
//! level's type proves that the CPU has its instructions: only `detect` makes one.
//!
//! ```
//! use board_host::cpu::{Cpu, InstructionSet};
//!
//! let ones = InstructionSet::best().run(#[inline(always)] || 0xf0_u64.count_ones());
//! assert_eq!(ones, 4);
//! ```

#![allow(unsafe_code, reason = "calls into code for a detected CPU level")]

use std::fmt::Debug;

/// A set of instructions that this CPU has.
pub trait Cpu: Copy + Debug + Send + Sync + 'static {
    /// Runs `work` with those instructions. Only code that is inlined into it gets them, so the
    /// closure and its hot callees must be `#[inline(always)]`. A recursion is generic over its
    /// `Cpu`, and calls this at each step.
    fn run<R>(self, work: impl FnOnce() -> R) -> R;
}

/// Whatever the program is compiled for.
#[derive(Clone, Copy, Debug)]
pub struct Baseline;

impl Cpu for Baseline {
    #[inline(never)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }
}

#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
macro_rules! level {
    ($(#[$attribute:meta])* $name:ident, found by $detected:ident: $($feature:tt),+) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug)]
        pub struct $name(());

        impl $name {
            /// The proof, if this CPU has the instructions.
            #[inline(always)]
            pub fn detect() -> Option<$name> {
                use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

                // A search asks at every node, so the answer for all the features is one load.
                static FOUND: AtomicBool = AtomicBool::new(false);
                static MISSING: AtomicBool = AtomicBool::new(false);
                #[cold]
                fn look() -> bool {
                    let is_there = $(std::arch::$detected!($feature))&&+;
                    let answer = if is_there { &FOUND } else { &MISSING };
                    answer.store(true, Relaxed);
                    is_there
                }
                (FOUND.load(Relaxed) || !MISSING.load(Relaxed) && look()).then_some($name(()))
            }
        }

        impl Cpu for $name {
            #[inline(always)]
            fn run<R>(self, work: impl FnOnce() -> R) -> R {
                $(#[target_feature(enable = $feature)])+
                fn enabled<R>(work: impl FnOnce() -> R) -> R {
                    work()
                }
                // SAFETY: `self` comes from `detect`, which found each of these features.
                unsafe { enabled(work) }
            }
        }
    };
}

#[cfg(target_arch = "x86_64")]
level! {
    /// 256-bit vectors, with scalar bit counts and scans: Haswell, Zen and later.
    Avx2, found by is_x86_feature_detected: "popcnt", "lzcnt", "bmi1", "bmi2", "avx2"
}

#[cfg(target_arch = "x86_64")]
level! {
    /// All of [`Avx2`], and 512-bit vectors with a population count: Ice Lake, Zen 4 and later.
    Avx512, found by is_x86_feature_detected:
        "popcnt", "lzcnt", "bmi1", "bmi2", "avx2", "avx512f", "avx512bw", "avx512vpopcntdq",
        "avx512bitalg"
}

#[cfg(target_arch = "aarch64")]
level! {
    /// The 128-bit vectors of AArch64.
    Neon, found by is_aarch64_feature_detected: "neon"
}

/// The 128-bit vectors of WebAssembly. A module cannot look for them as it runs, so they are there
/// when it is built with `-C target-feature=+simd128`.
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
#[derive(Clone, Copy, Debug)]
pub struct Simd128;

#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
impl Cpu for Simd128 {
    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }
}

/// One of the levels that this CPU has. As a [`Cpu`], it compiles its work for every level.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant is its type")]
pub enum InstructionSet {
    Baseline(Baseline),
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
    #[cfg(target_arch = "aarch64")]
    Neon(Neon),
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    Simd128(Simd128),
}

impl InstructionSet {
    /// The levels of this CPU, slowest first.
    pub fn available() -> impl Iterator<Item = InstructionSet> {
        let levels = [
            Some(InstructionSet::Baseline(Baseline)),
            #[cfg(target_arch = "x86_64")]
            Avx2::detect().map(InstructionSet::Avx2),
            #[cfg(target_arch = "x86_64")]
            Avx512::detect().map(InstructionSet::Avx512),
            #[cfg(target_arch = "aarch64")]
            Neon::detect().map(InstructionSet::Neon),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Some(InstructionSet::Simd128(Simd128)),
        ];
        levels.into_iter().flatten()
    }

    /// The fastest level of this CPU.
    pub fn best() -> InstructionSet {
        InstructionSet::available().last().unwrap_or(InstructionSet::Baseline(Baseline))
    }
}

impl Cpu for InstructionSet {
    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        match self {
            InstructionSet::Baseline(cpu) => cpu.run(work),
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx2(cpu) => cpu.run(work),
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx512(cpu) => cpu.run(work),
            #[cfg(target_arch = "aarch64")]
            InstructionSet::Neon(cpu) => cpu.run(work),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            InstructionSet::Simd128(cpu) => cpu.run(work),
        }
    }
}

/// Runs scalar `work` with POPCNT and the bit scans, where the CPU has them and the build does
/// not assume them. [`Cpu::run`] says what must be inlined.
#[inline(always)]
pub fn with_bit_instructions<R>(work: impl FnOnce() -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    if let Some(cpu) = Avx2::detect() {
        return cpu.run(work);
    }
    Baseline.run(work)
}

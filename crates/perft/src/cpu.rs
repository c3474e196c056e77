//! Compiling code for instructions that are found at run time.

#![allow(unsafe_code, reason = "calls into code for a detected CPU level")]

/// A value that proves that the CPU has some set of instructions.
pub(crate) trait Cpu: Copy + Send + Sync {
    /// Runs `work` with those instructions. Only code that is inlined into it gets them, so the
    /// closure and its hot callees must be `#[inline(always)]`.
    fn run<R>(self, work: impl FnOnce() -> R) -> R;
}

/// Whatever the crate is compiled for.
#[derive(Clone, Copy)]
pub(crate) struct Baseline;

impl Cpu for Baseline {
    #[inline(never)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }
}

macro_rules! x86_level {
    ($(#[$doc:meta])* $name:ident: $($feature:tt),+) => {
        $(#[$doc])*
        #[cfg(target_arch = "x86_64")]
        #[derive(Clone, Copy)]
        pub(crate) struct $name(());

        #[cfg(target_arch = "x86_64")]
        impl $name {
            pub fn detect() -> Option<$name> {
                ($(is_x86_feature_detected!($feature))&&+).then_some($name(()))
            }
        }

        #[cfg(target_arch = "x86_64")]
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

x86_level! {
    /// Scalar bit counts and bit scans.
    Bmi: "popcnt", "bmi1", "bmi2"
}
x86_level! {
    /// 256-bit vectors.
    Avx2: "popcnt", "avx2"
}
x86_level! {
    /// 512-bit vectors.
    Avx512: "popcnt", "avx512f", "avx512vpopcntdq"
}

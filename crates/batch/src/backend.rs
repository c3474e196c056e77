//! The choice of instructions.

use std::{fmt, str::FromStr};

use board_core::excerpt;
use board_host::cpu::InstructionSet;

use crate::BatchError;

/// The instructions that the kernels run on. All back ends give the same results.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Backend {
    /// The fastest that this CPU can run.
    #[default]
    Auto,
    /// Code for any CPU.
    Scalar,
    /// 256-bit vectors.
    Avx2,
    /// 512-bit vectors, on CPUs with a vector population count (Ice Lake, Zen 4 and later).
    Avx512,
    /// The 128-bit vectors of AArch64.
    Neon,
}

impl Backend {
    const SLOWEST_FIRST: [Backend; 4] =
        [Backend::Scalar, Backend::Neon, Backend::Avx2, Backend::Avx512];

    /// The back ends that this CPU can run, slowest first.
    pub fn available() -> impl Iterator<Item = Backend> {
        Backend::SLOWEST_FIRST.into_iter().filter(|backend| backend.is_available())
    }

    fn is_available(self) -> bool {
        self == Backend::Auto || self.level().is_some()
    }

    /// The CPU level that the back end runs on, if this CPU has it.
    pub(crate) fn level(self) -> Option<InstructionSet> {
        InstructionSet::available().find(|level| match level {
            InstructionSet::Baseline(_) => self == Backend::Scalar,
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx2(_) => self == Backend::Avx2,
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx512(_) => self == Backend::Avx512,
            #[cfg(target_arch = "aarch64")]
            InstructionSet::Neon(_) => self == Backend::Neon,
            _ => false,
        })
    }

    pub(crate) fn fastest() -> Backend {
        Backend::available().last().unwrap_or(Backend::Scalar)
    }

    /// The back end that this choice means here, which is never `Auto`.
    ///
    /// # Errors
    /// One whose instructions this CPU lacks.
    pub fn resolve(self) -> Result<Backend, BatchError> {
        match self {
            Backend::Auto => Ok(Backend::fastest()),
            _ if self.is_available() => Ok(self),
            _ => Err(BatchError::UnsupportedBackend(self)),
        }
    }

    pub(crate) fn needs(self) -> &'static str {
        match self {
            Backend::Auto | Backend::Scalar => "nothing",
            Backend::Avx2 => "x86-64 with AVX2",
            Backend::Avx512 => "x86-64 with AVX-512 F, BW, BITALG and VPOPCNTDQ",
            Backend::Neon => "AArch64",
        }
    }

    fn name(self) -> &'static str {
        match self {
            Backend::Auto => "auto",
            Backend::Scalar => "scalar",
            Backend::Avx2 => "avx2",
            Backend::Avx512 => "avx512",
            Backend::Neon => "neon",
        }
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Backend {
    type Err = BatchError;

    fn from_str(name: &str) -> Result<Backend, BatchError> {
        let plain = name.trim().replace('-', "");
        let mut all = Backend::SLOWEST_FIRST.into_iter().chain([Backend::Auto]);
        all.find(|backend| backend.name().eq_ignore_ascii_case(&plain))
            .ok_or_else(|| BatchError::UnknownBackend(excerpt(name)))
    }
}

//! Why a setting is refused.

use thiserror::Error;

use crate::Backend;

pub(crate) const MAX_THREADS: usize = 1024;

/// A back end or a number of threads that cannot be had.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message explains its fields")]
pub enum BatchError {
    /// A name that is no [`Backend`].
    #[error("there is no back end \"{0}\": the choices are auto, scalar, avx2, avx512 and neon")]
    UnknownBackend(String),
    /// A back end whose instructions this CPU lacks.
    #[error("this CPU cannot run the {0} back end, which needs {needs}", needs = .0.needs())]
    UnsupportedBackend(Backend),
    /// No threads, or more than 1,024.
    #[error("the number of threads must be from 1 to {MAX_THREADS}, not {0}")]
    ThreadCount(usize),
    /// The system would not start the threads.
    #[error("cannot start {threads} threads: {cause}")]
    ThreadStart { threads: usize, cause: String },
}

//! Why a count is refused.

use board_batch::BatchError;
use thiserror::Error;

use crate::{Perft, Shard};

/// A count that cannot be made.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message explains its fields")]
pub enum PerftError {
    /// A depth above [`Perft::MAX_DEPTH`].
    #[error("depth {0} is too deep: the most is {max}", max = Perft::MAX_DEPTH)]
    TooDeep(u32),
    /// No threads, or more than [`Perft::MAX_THREADS`].
    #[error("the number of threads must be from 1 to {max}, not {0}", max = Perft::MAX_THREADS)]
    ThreadCount(usize),
    /// The system would not start the threads.
    #[error("cannot start {threads} threads: {cause}")]
    ThreadStart { threads: usize, cause: String },
    /// A table larger than the free memory.
    #[error("a hash table of {mib} MiB does not fit in memory: {cause}")]
    TableTooLarge { mib: usize, cause: String },
    /// A back end whose instructions this CPU lacks.
    #[error(transparent)]
    Backend(#[from] BatchError),
    /// A shard that is not `I/N`, or is out of range.
    #[error("a shard is I/N, with I from 1 to N and N at most {max}, not \"{0}\"", max = Shard::MAX)]
    BadShard(String),
    /// Distinct positions were asked of one shard.
    #[error("distinct positions cannot be counted in shards, since shards share positions")]
    DistinctShard,
    /// The distinct positions of some ply outgrow the memory.
    #[error(
        "the distinct positions of ply {ply} need about {needed_mib} MiB, \
         and {available_mib} MiB are available"
    )]
    DistinctTooLarge { ply: u32, needed_mib: usize, available_mib: usize },
    /// A count of 2<sup>128</sup> − 1 or more.
    #[error("the count at depth {0} does not fit in 128 bits")]
    Overflow(u32),
    /// A tree that would take a lifetime to walk leaf by leaf.
    #[error(
        "depth {depth} has about 10^{power_of_ten} leaves, \
         which would take a lifetime with no hash table"
    )]
    NeedsTable { depth: u32, power_of_ten: u32 },
    /// The [`Stop`](crate::Stop) handle was used.
    #[error("the count was stopped")]
    Stopped,
    /// A tree that is too large for [`Perft::stats`].
    #[error(
        "depth {depth} has about 10^{power_of_ten} leaves, \
         and statistics visit every leaf, which would take a lifetime"
    )]
    TooManyToVisit { depth: u32, power_of_ten: u32 },
}

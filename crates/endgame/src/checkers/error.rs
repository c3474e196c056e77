//! What can go wrong with databases.

use std::{
    io,
    path::{Path, PathBuf},
};

use board_core::Checkers;
use rayon::prelude::*;

use super::MAX_PIECES;
use crate::Bytes;

/// Why databases could not be built, opened or verified.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum DatabaseError {
    /// A file or folder could not be read or written.
    #[error("cannot {action} {}", path.display())]
    Io {
        /// What was being done.
        action: &'static str,
        /// The file or folder.
        path: PathBuf,
        /// The system's reason.
        source: io::Error,
    },
    /// A file has a database's name, but cannot be trusted.
    #[error("{} {flaw}", path.display())]
    Refused {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        flaw: Flaw,
    },
    /// No databases can be built for this number of pieces.
    #[error("databases are for 2 to {MAX_PIECES} pieces, not {0}")]
    Pieces(usize),
    /// Distances were asked for where they may not fit in a byte.
    #[error("distances are for at most {most} pieces, not {asked}")]
    Distances {
        /// The number of pieces asked for.
        asked: usize,
        /// The most that can have distances.
        most: usize,
    },
    /// The threads could not be started.
    #[error("cannot start {count} threads: {cause}")]
    Threads {
        /// The number asked for.
        count: usize,
        /// Why not.
        cause: String,
    },
    /// The build would take more memory than it is allowed.
    #[error("the build needs {needed} of memory, and can have {limit}")]
    MemoryLimit {
        /// The most that the build would hold at once.
        needed: Bytes,
        /// What it is allowed, or what is free if that is less.
        limit: Bytes,
    },
    /// The files for some number of pieces do not fit in the free memory.
    #[error("the databases for {pieces} pieces need {needed} of memory, which is not free")]
    TooLargeToOpen {
        /// The number of pieces.
        pieces: usize,
        /// The size of their files.
        needed: Bytes,
    },
    /// The system refused memory.
    #[error("out of memory: the system refused another {0}")]
    OutOfMemory(Bytes),
    /// These databases do not reach so many pieces.
    #[error("the databases cover {covered} pieces, not {asked}")]
    NotCovered {
        /// The number of pieces asked for.
        asked: usize,
        /// The most that are covered.
        covered: usize,
    },
    /// The value stored for this position does not follow from its successors' values.
    #[error("the value of {0} does not follow from its successors")]
    Inconsistent(Checkers),
    /// The limit on each side's pieces leaves no position with the number asked for.
    #[error("{pieces} pieces cannot be split with at most {per_side} a side")]
    PerSide {
        /// The number of pieces asked for.
        pieces: usize,
        /// The limit.
        per_side: usize,
    },
    /// The build has no job of this name.
    #[error("{0:?} is not a job of this build")]
    UnknownJob(String),
    /// The build was stopped. The slices that it finished are kept.
    #[error("the build was stopped")]
    Stopped,
}

impl DatabaseError {
    pub(super) fn io(action: &'static str, path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |source| DatabaseError::Io { action, path: path.to_owned(), source }
    }
}

/// An empty vector with room for `length` items, or an error in place of an abort.
pub fn reserve<T>(length: u64) -> Result<Vec<T>, DatabaseError> {
    let mut items = Vec::new();
    match items.try_reserve_exact(usize::try_from(length).unwrap_or(usize::MAX)) {
        Ok(()) => Ok(items),
        Err(_) => {
            Err(DatabaseError::OutOfMemory(Bytes(length.saturating_mul(size_of::<T>() as u64))))
        }
    }
}

/// So many of `item`, written on rayon's current pool.
pub fn filled<T: Clone + Send + Sync>(length: u64, item: T) -> Result<Vec<T>, DatabaseError> {
    let mut items = reserve(length)?;
    board_host::prefer_huge_pages(items.spare_capacity_mut());
    items.par_extend(rayon::iter::repeat_n(item, length as usize));
    Ok(items)
}

/// What is wrong with a refused file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Flaw {
    /// It ends too soon.
    #[error("is truncated; a new build replaces it")]
    Truncated,
    /// Its checksum or its length is wrong.
    #[error("is damaged; a new build replaces it")]
    Damaged,
    /// It is not in this format at all.
    #[error("is not an endgame database of this program; move it away")]
    Foreign,
    /// It is a sound database, but not the one that its name stands for.
    #[error("holds another slice than its name says; move it away")]
    Misnamed,
    /// It has this later version of the format.
    #[error("has format version {0}, which is newer than this program; upgrade, or move it away")]
    Newer(u32),
}

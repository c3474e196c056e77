//! What can go wrong with a book.

use std::{io, path::PathBuf};

use board_core::rules_in_words;
use search::EngineError;
use thiserror::Error;

pub(crate) const MAX_THREADS: usize = 1024;

/// A book that cannot be read, saved or built.
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum BookError {
    /// The file cannot be read.
    #[error("cannot read the book {}", .0.display())]
    Read(PathBuf, #[source] io::Error),
    /// The file cannot be written. One that was there is as it was.
    #[error("cannot write the book {}", .0.display())]
    Write(PathBuf, #[source] io::Error),
    /// The file is no sound book of this game.
    #[error("cannot use the book {}", .0.display())]
    Format(PathBuf, #[source] FormatError),
    /// Another build has the file, and holds the lock that is named second.
    #[error("another build is writing the book {}, and holds {}", .0.display(), .1.display())]
    Busy(PathBuf, PathBuf),
    /// More threads than a build takes.
    #[error("a build takes at most {MAX_THREADS} threads, not {0}")]
    ThreadCount(usize),
    /// The builder's threads cannot be started.
    #[error("cannot start the threads")]
    Threads(#[source] io::Error),
    /// A search's table is refused.
    #[error(transparent)]
    Engine(#[from] EngineError),
}

/// Why some bytes are no sound book of a game.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum FormatError {
    /// They do not begin as a book does.
    #[error("it is not an opening book")]
    NotABook,
    /// The format has this version, which is unknown.
    #[error("it has format version {0}, which this release does not know")]
    Version(u16),
    /// The checksum is wrong, or the contents make no sense.
    #[error("it is damaged or cut short")]
    Damaged,
    /// The book is for another game.
    #[error("it is for {found:?}, not {wanted:?}")]
    OtherGame {
        /// The book's game.
        found: String,
        /// The game that was asked for.
        wanted: &'static str,
    },
}

/// A book that was built under other rules than a game's, and so has no move for it.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("the book is for {}, not for {}", all_in_words(.found), rules_in_words(.wanted))]
#[non_exhaustive]
pub struct OtherRules {
    /// The book's rule lists.
    pub found: Vec<String>,
    /// The game's.
    pub wanted: String,
}

fn all_in_words(lists: &[String]) -> String {
    lists.iter().map(|list| rules_in_words(list)).collect::<Vec<_>>().join(" and ")
}

/// Text or numbers that name no [`Shard`](crate::Shard).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[error("a part is written K/N, with K from 1 to N, and N at most 65535")]
#[non_exhaustive]
pub struct ShardError;

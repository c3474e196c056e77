//! What keeps a match from being played.

use std::io;

use board_core::{StartError, rules_in_words};
use board_pdn::ReadError;
use thiserror::Error;

use crate::Fault;

/// A match that cannot be played, or cannot go on.
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum MatchError {
    /// The rule options are refused.
    #[error(transparent)]
    Rules(#[from] StartError),
    /// The openings do not suit the match.
    #[error(transparent)]
    Openings(#[from] OpeningsError),
    /// An entrant cannot be started.
    #[error("cannot start `{name}`: {cause}")]
    Entrant {
        /// Its name.
        name: String,
        /// Why not.
        cause: EntrantError,
    },
    /// A setting is 0, or past its limit.
    #[error("{what} must be from 1 to {most}")]
    OutOfRange {
        /// The setting.
        what: &'static str,
        /// Its limit.
        most: u64,
    },
    /// The system refuses a thread.
    #[error("cannot start a thread: {0}")]
    Thread(io::Error),
}

/// An entrant that cannot be made or started.
#[derive(Debug, Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message explains its variant")]
pub enum EntrantError {
    #[error("a quote is not closed")]
    OpenQuote,
    #[error("the command is empty")]
    EmptyCommand,
    #[error("{0} is no program, nor one of the levels beginner, easy, normal, hard and max")]
    NoProgram(String),
    #[error("{0}, which would load it, is not found: install `board`, or use `with_library_host`")]
    NoHost(String),
    #[error("{0}")]
    Io(#[from] io::Error),
    #[error("it has no parameter {0}")]
    NoParameter(String),
    #[error("its parameter {name} must be {expected}")]
    BadParameter { name: String, expected: &'static str },
    #[error("{0}")]
    Refused(String),
    #[error("it did not say `{awaited}`, but {fault}{}", last_words(.fault))]
    NoGreeting { awaited: &'static str, fault: Fault },
    #[error("CheckerBoard's interface is for checkers alone")]
    LibraryOfOtherGame,
    #[error("CheckerBoard's interface has no limit on nodes: give it a time")]
    LibraryWithNodes,
}

fn last_words(fault: &Fault) -> String {
    match fault.last_lines() {
        [] => String::new(),
        lines => format!(". Its last lines: {}", lines.join(" | ")),
    }
}

/// Openings that cannot be read, or do not suit a match.
#[derive(Debug, Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message explains its variant")]
pub enum OpeningsError {
    #[error("the text cannot be read")]
    Io(#[from] io::Error),
    #[error(transparent)]
    Pdn(#[from] ReadError),
    #[error("line {number}: {cause}")]
    Line { number: usize, cause: StartError },
    #[error("line {0} does not show where its FEN ends: put the FEN in quotes")]
    SplitFen(usize),
    #[error("line {0} opens a quote that is never closed")]
    OpenQuote(usize),
    #[error("a file of openings may have {0} MiB at most")]
    TooLarge(u64),
    #[error("there are no openings")]
    Empty,
    #[error("{game} has no {name} openings")]
    NotOfGame { game: &'static str, name: &'static str },
    #[error(
        "opening {number} has {}, and the match has {}",
        rules_in_words(.found),
        rules_in_words(.wanted)
    )]
    OtherRules { number: usize, found: String, wanted: String },
    #[error("opening {0} starts with a counter running: leave out its FEN's `:H` and `:F`")]
    Counter(usize),
    #[error("opening {0} is a finished game")]
    Finished(usize),
    #[error(
        "the different openings run out after {0}, and with a limit on nodes more pairs would repeat the games"
    )]
    TooFew(usize),
}

/// Bounds that make no test.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[error("an SPRT needs two Elo figures within 1000 of zero, the lower first, such as 0,10")]
#[non_exhaustive]
pub struct SprtError;

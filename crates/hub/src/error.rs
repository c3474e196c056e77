//! Lines that cannot be used.

use board_core::{MoveError, SetupError, excerpt};
use thiserror::Error;

/// What is wrong with a line of the protocol.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message explains its fields")]
pub enum HubError {
    /// A line with no command, or an argument with no name.
    #[error("a line is a command, then arguments such as name=value")]
    Shape,
    /// A quoted value without its end.
    #[error("a quote is not closed")]
    UnclosedQuote,
    /// A quote that neither begins nor ends a value.
    #[error("a quote stands inside a value")]
    StrayQuote,
    /// A line past the limits.
    #[error("a line takes at most 1 MiB and 256 arguments")]
    TooLong,
    /// A game other than the one that is being played.
    #[error("there is no support for the variant '{0}'")]
    Variant(String),
    /// A command without an argument that it needs.
    #[error("{command} needs {argument}")]
    Missing { command: &'static str, argument: &'static str },
    /// A value that cannot be read.
    #[error("{name} takes {expected}, not '{value}'")]
    BadValue { name: &'static str, expected: &'static str, value: String },
    /// Letters that make no position.
    #[error(transparent)]
    Setup(#[from] SetupError),
    /// A move that cannot be played.
    #[error("move {text}: {cause}")]
    Move { text: String, cause: MoveError },
    /// A request that the engine refuses, with the cause.
    #[error("{0}")]
    Refused(String),
    /// So many lines wait for a search that no more can be kept.
    #[error("over 64 MiB of lines are waiting, so the searches are stopped")]
    Flooded,
}

impl HubError {
    pub(crate) fn bad_value(name: &'static str, expected: &'static str, value: &str) -> HubError {
        HubError::BadValue { name, expected, value: excerpt(value) }
    }

    pub(crate) fn refused(cause: impl ToString) -> HubError {
        HubError::Refused(cause.to_string())
    }
}

//! How a player loses other than on the board.

use std::fmt;

/// The kinds of [`Fault`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FaultKind {
    /// A program ended, or a function panicked or returned an error.
    Crash,
    /// No answer came in time.
    Timeout,
    /// A program wrote far more than an answer needs.
    Flood,
    /// The answer was no legal move.
    IllegalMove,
}

impl FaultKind {
    /// Every kind.
    pub const ALL: &[FaultKind] =
        &[FaultKind::Crash, FaultKind::Timeout, FaultKind::Flood, FaultKind::IllegalMove];

    /// A name that is the same in every release, such as `illegal-move`.
    pub const fn name(self) -> &'static str {
        match self {
            FaultKind::Crash => "crash",
            FaultKind::Timeout => "timeout",
            FaultKind::Flood => "flood",
            FaultKind::IllegalMove => "illegal-move",
        }
    }
}

/// What a player did to forfeit a game. It displays as words to follow the player's name.
///
/// Its texts come from the player, and may hold any character.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    kind: FaultKind,
    cause: String,
    last_lines: Vec<String>,
}

impl Fault {
    /// A fault, with the particulars that `cause` gives.
    pub fn new(kind: FaultKind, cause: impl fmt::Display) -> Fault {
        Fault { kind, cause: cause.to_string(), last_lines: Vec::new() }
    }

    /// Adds what the player wrote last, or a traceback.
    #[must_use]
    pub fn with_last_lines(mut self, lines: impl IntoIterator<Item = String>) -> Fault {
        self.last_lines.extend(lines);
        self
    }

    /// Its kind.
    pub const fn kind(&self) -> FaultKind {
        self.kind
    }

    /// For a program, the end of its stdout and then of its stderr.
    pub fn last_lines(&self) -> &[String] {
        &self.last_lines
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let deed = match self.kind {
            FaultKind::Crash => "crashed",
            FaultKind::Timeout => "ran out of time",
            FaultKind::Flood => "flooded its output",
            FaultKind::IllegalMove => "made an illegal move",
        };
        write!(f, "{deed} ({})", self.cause)
    }
}

impl std::error::Error for Fault {}

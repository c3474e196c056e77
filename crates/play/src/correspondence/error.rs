//! Why a link or a request in a game by links is turned down.

use board_core::StartError;
use thiserror::Error;

use super::Correspondence;
use crate::{Phrase, Refusal, Words, say};

/// What a [`Correspondence`] or the parser of a [`GameLink`](crate::GameLink) refuses.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum CorrespondenceError {
    /// The text is no link, or fails its checksum.
    #[error("the link is damaged or cut short: ask for it again, and copy the whole of it")]
    Damaged,
    /// A later release wrote the link.
    #[error("the link comes from a newer version: update, and open it again")]
    Newer,
    /// The link is whole, and its game breaks the rules.
    #[error("the link holds a game that breaks the rules")]
    Illegal,
    /// More than [`Correspondence::MAX_PLIES`], or a text that is too long to be a link.
    #[error("a game by links has at most {} moves a side", Correspondence::MAX_PLIES / 2)]
    TooLong,
    /// More than [`Correspondence::MAX_NAME_CHARS`], or a control character.
    #[error("a name is one line of at most {} characters", Correspondence::MAX_NAME_CHARS)]
    BadName,
    /// A draw is offered by a player who has not just moved.
    #[error("make your move first, and offer the draw with it")]
    MoveFirst,
    /// An undo finds nothing that the opponent cannot have seen.
    #[error("only what has not been sent can be taken back")]
    NothingUnsent,
    /// A return game is asked for too early.
    #[error("finish this game and send its link first")]
    Unfinished,
    /// The start or the rule list cannot be used.
    #[error(transparent)]
    Start(#[from] StartError),
    /// The session turns the request down.
    #[error(transparent)]
    Refused(#[from] Refusal),
}

impl CorrespondenceError {
    /// A name for the error that is the same in every release.
    pub fn code(&self) -> &'static str {
        match self {
            CorrespondenceError::Damaged => "link-damaged",
            CorrespondenceError::Newer => "link-newer",
            CorrespondenceError::Illegal => "link-illegal",
            CorrespondenceError::TooLong => "link-too-long",
            CorrespondenceError::BadName => "bad-name",
            CorrespondenceError::MoveFirst => "move-first",
            CorrespondenceError::NothingUnsent => "nothing-unsent",
            CorrespondenceError::Unfinished => "unfinished",
            CorrespondenceError::Start(error) => error.code(),
            CorrespondenceError::Refused(refusal) => refusal.code(),
        }
    }
}

impl Phrase for CorrespondenceError {
    fn phrase(&self, words: Words) -> String {
        match self {
            CorrespondenceError::Start(error) => error.phrase(words),
            CorrespondenceError::Refused(refusal) => refusal.phrase(words),
            _ => say!(
                words,
                &format!("refusal-{}", self.code()),
                moves = Correspondence::MAX_PLIES / 2,
                characters = Correspondence::MAX_NAME_CHARS,
            ),
        }
    }
}

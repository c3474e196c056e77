//! The things that a reader has to decide about a good game.

use board_core::{MoveError, Outcome};
use thiserror::Error;

/// What a [`Warning`](crate::Warning) says. Text from the file is cut short and made printable.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message explains its variant")]
pub enum Remark {
    #[error("\"{0}\" is read as a title")]
    Title(String),
    #[error("a second {0} tag begins another game")]
    TagBeginsGame(String),
    #[error("a second {0} tag is kept as a comment")]
    RepeatedTag(String),
    #[error("the * ends this game, and the next move begins one")]
    StarEndsGame,
    #[error("{0} follows the result, and is text")]
    MoveAfterResult(String),
    #[error("\"{0}\" is kept as a comment")]
    KeptAsComment(String),
    #[error("this comment holds a {{, so its own }} may be missing")]
    BraceInComment,
    #[error("a FEN in a comment is not the game's start: give it a tag")]
    FenInComment,
    #[error("a variation from a position of its own is kept as a comment")]
    VariationFromPosition,
    #[error("a variation is kept as a comment, as {text} is refused: {cause}")]
    RefusedVariation { text: String, cause: Box<MoveError> },
    #[error("{text} is ambiguous, and is read as {read}: no other reading lets the game go on")]
    AmbiguousMove { text: String, read: String },
    #[error("{0} stands in a sentence, and is read as only named")]
    NamedMove(String),
    #[error(
        "{text} stands in a sentence, and is read as {}, but the game fits another reading too: \
         put comments in braces",
        if *.is_played { "played" } else { "only named" }
    )]
    DoubtfulMove { text: String, is_played: bool },
    #[error("the moves end in {ended}, but the Result tag says {tagged}")]
    TwoResults { ended: String, tagged: String },
    #[error("the result {tagged} is not that of the last position. {played}")]
    WrongResult { tagged: String, played: Outcome },
    #[error("no tag gives the rules, and the moves fit {0}: the game is read so")]
    GuessedRules(String),
    #[error("the homes are at h1 and a8, so the game is mirrored to have White's at a1")]
    Mirrored,
    #[error(
        "the GameType tag has White open, so the result is turned round, as 1-0 is a win for Black \
         in checkers"
    )]
    ResultReversed,
    #[error(
        "the GameType tag has White open, so the colours are swapped, as Black opens in checkers"
    )]
    ColoursSwapped,
}

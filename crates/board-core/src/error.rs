//! One error type for each operation, worded for players.
//!
//! Moves are held as text, in the notation of their game. Quoted input is shortened and has its
//! control characters escaped.

use alloc::{string::String, vec::Vec};

use thiserror::Error;

use crate::{NamedSquare, Outcome, RuleValues, Side};

/// Text that names no square.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum SquareError {
    /// Not a letter and a digit from a1 to h8.
    #[error("there is no square \"{0}\": squares run from a1 to h8")]
    NotAlgebraic(String),
    /// Not a number from 1 to 32.
    #[error("there is no square \"{0}\": squares run from 1 to 32")]
    NotNumbered(String),
    /// A light square, in checkers.
    #[error("{0} is a light square, and checkers is played on the dark ones")]
    Light(crate::Square),
}

/// A set-up that is not a position.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message explains its fields")]
pub enum SetupError {
    /// Two pieces on one square.
    #[error("square {0} is used twice")]
    SquareUsedTwice(NamedSquare),
    /// More than twelve checkers pieces of one side.
    #[error("{side} has {count} pieces, and twelve is the most")]
    TooManyPieces { side: Side, count: usize },
    /// A checkers man that would have been crowned.
    #[error("{side}'s man on {square} is on its crowning row: write K{square} for a king")]
    Uncrowned { side: Side, square: crate::checkers::Square },
    /// An Ugolki army that does not match its home.
    #[error(
        "{side} has {count} {men}, and needs {needed}: one for each square of its home",
        men = if *.count == 1 { "man" } else { "men" }
    )]
    WrongArmy { side: Side, count: usize, needed: usize },
}

/// A FEN that cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message explains its fields")]
pub enum FenError {
    /// The first field is not a side.
    #[error("a FEN starts with the side to move, W or B, and a colon, not with \"{0}\"")]
    NoSideToMove(String),
    /// A side has no list, not even an empty one.
    #[error("the FEN has no list of {0}'s pieces")]
    MissingList(Side),
    /// A list or counter stands twice.
    #[error("the FEN has two {0} fields")]
    RepeatedField(char),
    /// A field of no known kind.
    #[error("\"{0}\" is not a field of this game's FEN")]
    UnknownField(String),
    /// `:H` or `:F` without a usable number.
    #[error("the FEN's {field} field needs a number from {least} to 65535, not \"{text}\"")]
    BadCounter { field: char, least: u16, text: String },
    /// A range that runs backwards.
    #[error("the range {0} runs backwards")]
    BackwardRange(String),
    /// A list names no square.
    #[error(transparent)]
    Square(#[from] SquareError),
    /// The pieces make no position.
    #[error(transparent)]
    Setup(#[from] SetupError),
}

/// A rule list that cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message explains its fields")]
pub enum RulesError {
    /// An option that this game does not have.
    #[error("there is no rule option \"{name}\": the options are {known}")]
    Unknown { name: String, known: String },
    /// An option with a missing or unusable value.
    #[error("the rule option {name} takes {expected}, not \"{value}\"")]
    BadValue { name: &'static str, expected: RuleValues, value: String },
    /// An option with two different values.
    #[error("the rule option {0} is given twice, with different values")]
    Conflict(&'static str),
}

/// A game that cannot be started from its FEN and rule list.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum StartError {
    /// The FEN is at fault.
    #[error(transparent)]
    Fen(#[from] FenError),
    /// The rule list is at fault.
    #[error(transparent)]
    Rules(#[from] RulesError),
}

/// A move that is refused, with the rule that it breaks.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message explains its fields")]
pub enum MoveError {
    /// Text that is not shaped like a move.
    #[error("\"{text}\" is not a move: write one like {example}")]
    Unreadable { text: String, example: &'static str },
    /// Text that names no square.
    #[error(transparent)]
    Square(#[from] SquareError),
    /// The position is finished.
    #[error("the game is over. {0}")]
    GameOver(Outcome),
    /// The origin is empty.
    #[error("there is no piece on {0}")]
    NoPiece(NamedSquare),
    /// The origin holds a piece of the side that is waiting.
    #[error("it is {to_move}'s turn, and the piece on {square} is {}'s", to_move.opponent())]
    WrongSide { square: NamedSquare, to_move: Side },
    /// The chosen piece has no move.
    #[error("the piece on {0} cannot move")]
    Blocked(NamedSquare),
    /// A landing square is taken.
    #[error("{0} is not free")]
    Occupied(NamedSquare),
    /// Two squares that no step or jump joins.
    #[error("a piece cannot go from {from} to {to}: {rule}")]
    OutOfReach { from: NamedSquare, to: NamedSquare, rule: &'static str },
    /// A jump over an empty square or, in checkers, over one's own piece.
    #[error("there is no {needed} on {square} to jump over")]
    NothingToJump { square: NamedSquare, needed: &'static str },
    /// A checkers man that moves or captures backwards.
    #[error("a man moves and captures forward only")]
    Backward,
    /// Another move while a capture is on. Holds the captures.
    #[error("a capture is compulsory: {}", .0.join(" or "))]
    MustCapture(Vec<String>),
    /// A capture that stops early. Holds the ways to finish it.
    #[error("the capture must go on: {}", .0.join(" or "))]
    MustContinue(Vec<String>),
    /// A capture that goes on after the man is crowned.
    #[error("the man is crowned on {0}, and its move ends there")]
    EndsOnCrowning(NamedSquare),
    /// A capture's two ends fit several moves. Holds one move for each result.
    #[error("that could be {}: name every landing square", .0.join(" or "))]
    Ambiguous(Vec<String>),
    /// A move that is neither a single step nor jumps alone.
    #[error("a move is one step or a chain of jumps, and the two do not mix")]
    StepInChain,
    /// An Ugolki move that ends where it began.
    #[error("a man must end on another square than it started from")]
    BackToOrigin,
    /// A move that the `must-leave` option forbids.
    #[error("must-leave: the last man may not stay at home while all the others are in the goal")]
    MustLeaveHome,
    /// A move of a game that gives no reasons.
    #[error("{0} is not a legal move here")]
    Illegal(String),
}

/// A refused move in a list of moves.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("move {number} of the list, \"{text}\": {cause}")]
#[non_exhaustive]
pub struct LineError {
    /// The move's place in the list, from 1.
    pub number: usize,
    /// The move as it was written.
    pub text: String,
    /// Why it is refused.
    pub cause: MoveError,
}

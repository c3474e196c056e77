//! What can go wrong with a record. Quoted input is shortened, and safe to print.

use std::{fmt, io};

use board_core::{MoveError, StartError};
use thiserror::Error;

use crate::{MAX_GAME_BYTES, MAX_ITEMS, MAX_NESTING, MAX_TAGS, Remark};

/// Why a [`Reader`](crate::Reader) gives no game.
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The input cannot be read, or is no text. Nothing follows this error.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// One game is at fault. The games after it are still read.
    #[error(transparent)]
    Game(#[from] Box<BadGame>),
}

/// A game that does not replay, and how far it got.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub struct BadGame {
    /// The game's place in the input, from 1.
    pub number: usize,
    /// The line of the input on which the fault stands, from 1.
    pub line: usize,
    /// The plies that were played before the fault.
    pub plies: usize,
    /// The last position reached, if the game could be started.
    pub fen: Option<String>,
    /// The legal moves in that position.
    pub legal_moves: Vec<String>,
    /// What is wrong.
    pub fault: Fault,
    /// The variant of draughts that the game looks like, where no tag names one.
    pub resembles: Option<&'static str>,
    /// The rules under which a game of Ugolki gets further, if there are any.
    pub better_rules: Option<String>,
}

impl fmt::Display for BadGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "game {}, line {}", self.number, self.line)?;
        if let Fault::Move { .. } = self.fault {
            write!(f, ", ply {}", self.plies + 1)?;
        }
        f.write_str(": ")?;
        if let Some(variant) = self.resembles {
            write!(f, "this looks like {variant}, not American checkers: ")?;
        }
        write!(f, "{}", self.fault)?;
        if let Some(rules) = &self.better_rules {
            write!(f, ". The game gets further with the tag [Rules \"{rules}\"]")?;
        }
        match (&self.fen, self.legal_moves.join(" ").as_str()) {
            (None, _) => Ok(()),
            (Some(fen), "") => write!(f, ". Position: {fen}. There are no legal moves"),
            (Some(fen), moves) => write!(f, ". Position: {fen}. Legal moves: {moves}"),
        }
    }
}

/// What is wrong with a [`BadGame`].
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message explains its fields")]
pub enum Fault {
    /// A move of the main line is refused.
    #[error("{text} is refused: {cause}")]
    Move { text: String, cause: MoveError },
    /// The `FEN` or `Rules` tag cannot be used.
    #[error("the game cannot start: {0}")]
    Start(StartError),
    /// A tag names a game that is neither checkers nor Ugolki.
    #[error("this is {0}, not American checkers or Ugolki")]
    OtherVariant(String),
    /// A good game, but not of the kind that was asked for.
    #[error("this is a game of {found}, not of {wanted}")]
    OtherGame { found: &'static str, wanted: &'static str },
    /// A comment, variation or tag that has no end, and so may hide moves.
    #[error("the {0} that opens here is never closed")]
    Unclosed(&'static str),
    /// A `}` outside a comment.
    #[error("this }} closes no comment, and comments do not nest")]
    StrayBrace,
    /// A `/FEN "..."/` command after the first move.
    #[error("a new position is set up in mid-game: make it a game of its own")]
    SetupInGame,
    /// More than [`MAX_GAME_BYTES`].
    #[error("the game is longer than the limit of {MAX_GAME_BYTES} bytes")]
    TooLong,
    /// More than [`MAX_ITEMS`].
    #[error("the game has more than the limit of {MAX_ITEMS} moves and notes")]
    TooManyItems,
    /// More than [`MAX_TAGS`].
    #[error("the game has more than the limit of {MAX_TAGS} tags")]
    TooManyTags,
    /// More than [`MAX_NESTING`].
    #[error("variations are nested deeper than the limit of {MAX_NESTING}")]
    TooDeep,
    /// The tags name another game than the one that was asked for.
    #[error("the tags name the game \"{found}\", not {wanted}")]
    NotNamed { found: String, wanted: &'static str },
}

/// Something that the reader decided about a game, and that a person should be told.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    pub(crate) line: usize,
    pub(crate) remark: Remark,
    pub(crate) is_doubt: bool,
}

impl Warning {
    /// The line of the input, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// What the reader decided there.
    pub fn remark(&self) -> &Remark {
        &self.remark
    }

    /// Whether the main line or its rules are a guess, which even a terse front end must report.
    pub fn is_doubt(&self) -> bool {
        self.is_doubt
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.remark)
    }
}

/// A change to a [`Record`](crate::Record) or a [`Tree`](crate::Tree) that is refused. Nothing is
/// then changed.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum EditError {
    /// Not a name that PDN allows.
    #[error("\"{0}\" is no tag name: use a letter, and then letters, digits or underscores")]
    TagName(String),
    /// `GameType`, `Variant`, `Rules` or `FEN`.
    #[error("the {0} tag is written from the game itself")]
    DerivedTag(String),
    /// The main line is shorter.
    #[error("the game has no move at index {0}")]
    NoSuchMove(usize),
    /// An illegal move.
    #[error(transparent)]
    Move(#[from] MoveError),
    /// A node that was deleted, or never was in the tree.
    #[error("the tree has no such node")]
    NoSuchNode,
    /// An edit of the root that needs a move.
    #[error("the start of a game is not a move")]
    NotAMove,
    /// A move where only notes may stand.
    #[error("a move is not a note")]
    NotANote,
    /// Text that is not a run of `!` and `?`.
    #[error("\"{0}\" is no mark: use ! and ?")]
    Mark(String),
    /// More than [`MAX_NESTING`].
    #[error("variations are nested deeper than the limit of {MAX_NESTING}")]
    TooDeep,
    /// A rule list under which the game cannot start.
    #[error(transparent)]
    Start(#[from] StartError),
}

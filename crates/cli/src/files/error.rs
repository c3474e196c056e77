//! What goes wrong with a game file.

use std::{fmt, io};

use board_host::{OtherKind, Undecodable};
use board_pdn::ReadError;

/// A fault with a file, which each variant names in printable form. It is the error, or the
/// context of one, so that a command can find it with `downcast_ref` and word it for itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FileError {
    CannotRead(String),
    CannotWrite(String),
    /// The file has only `count` games.
    NoGame {
        name: String,
        number: usize,
        count: usize,
    },
    /// A game in progress would take the place of something that is no game.
    OtherKind(String),
    /// A pipe, a device or standard output, where only a file will do.
    NotAFile(String),
    /// Games would be added to the input while it is read.
    IsInput(String),
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            FileError::CannotRead(name) => write!(f, "cannot read {name}"),
            FileError::CannotWrite(name) => write!(f, "cannot write {name}"),
            FileError::NoGame { name, count: 0, .. } => write!(f, "there is no game in {name}"),
            FileError::NoGame { name, number, count } => {
                write!(f, "there is no game {number}: {name} has {count}")
            }
            FileError::OtherKind(name) => {
                write!(f, "{name} is not a file of games, and would be lost: write to another file")
            }
            FileError::NotAFile(name) => write!(f, "{name} is not a file: name one to save to"),
            FileError::IsInput(name) => {
                write!(f, "{name} is also the input, which would never end: write to another file")
            }
        }
    }
}

impl std::error::Error for FileError {}

/// A flag that gets round an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remedy {
    Encoding,
    Force,
}

impl Remedy {
    pub fn for_error(error: &anyhow::Error) -> Option<Remedy> {
        error.chain().find_map(|cause| match (cause.downcast_ref(), cause.downcast_ref()) {
            (Some(ReadError::Io(error)), _) | (_, Some(error)) => Remedy::for_io(error),
            _ => None,
        })
    }

    fn for_io(error: &io::Error) -> Option<Remedy> {
        let encoding = Undecodable::is_cause_of(error).then_some(Remedy::Encoding);
        encoding.or(OtherKind::is_cause_of(error).then_some(Remedy::Force))
    }

    /// Its message in the catalogue.
    pub fn message(self) -> &'static str {
        match self {
            Remedy::Encoding => "remedy-encoding",
            Remedy::Force => "remedy-force",
        }
    }
}

//! Going through the games of several files.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, ensure};
use board_pdn::{GoodGame, ReadError};

use super::{FileError, TextArgs, cannot_read, name};
use crate::output::Status;

/// How many games were read.
#[derive(Clone, Copy, Debug, Default)]
pub struct Census {
    pub good: usize,
    pub bad: usize,
}

impl Census {
    pub fn status(self) -> Status {
        if self.bad == 0 { Status::Success } else { Status::Failed }
    }
}

/// Calls `visit` with each good game and its file. A bad or doubtful game is reported on stderr.
pub fn for_each_game(
    paths: &[PathBuf],
    text: TextArgs,
    mut visit: impl FnMut(&Path, GoodGame) -> anyhow::Result<()>,
) -> anyhow::Result<Census> {
    // A misspelt name is refused before anything is printed.
    for path in paths.iter().filter(|path| !path.exists()) {
        text.open(path)?;
    }
    let mut census = Census::default();
    for path in paths {
        let mut is_empty = true;
        for entry in text.open(path)? {
            is_empty = false;
            match entry {
                Ok(game) => {
                    census.good += 1;
                    for doubt in game.warnings().iter().filter(|it| it.is_doubt()) {
                        let (name, number) = (name(path), game.number());
                        let _ = writeln!(io::stderr(), "warning: {name}, game {number}, {doubt}");
                    }
                    visit(path, game)?;
                }
                Err(ReadError::Game(bad)) => {
                    census.bad += 1;
                    // With stderr closed, the exit status still tells.
                    let _ = writeln!(io::stderr(), "left out: {}, {bad}", name(path));
                }
                Err(error) => return Err(error).with_context(|| cannot_read(path)),
            }
        }
        ensure!(!is_empty, FileError::NoGame { name: name(path), number: 1, count: 0 });
    }
    Ok(census)
}

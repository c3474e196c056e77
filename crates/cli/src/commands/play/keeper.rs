//! Keeping games that nobody has saved, so that no interruption loses one.
//!
//! The game in progress is written after each change, and so needs no help from a dying process.

use std::{
    env, fs,
    path::{Path, PathBuf},
    process,
    time::{SystemTime, UNIX_EPOCH},
};

use anyhow::Context;
use board_pdn::{Reader, Tree};
use board_play::{AnySession, Seats, Session, TableGame, Words, say};

use crate::files;

/// The part of the folder whose games are offered at the next start.
const UNFINISHED: &str = "unfinished";

/// The folder of kept games.
#[derive(Clone, Debug)]
pub struct Shelf(PathBuf);

/// A game that was interrupted.
pub struct Interrupted {
    pub session: AnySession,
    pub path: PathBuf,
}

impl Shelf {
    pub fn of_user() -> Option<Shelf> {
        let named = env::var_os("BOARD_GAMES").filter(|name| !name.is_empty()).map(PathBuf::from);
        named.or_else(|| Some(dirs::data_local_dir()?.join("board").join("games"))).map(Shelf)
    }

    #[cfg(test)]
    pub fn at(folder: &Path) -> Shelf {
        Shelf(folder.to_owned())
    }

    /// The game that was played last, of those that were interrupted.
    pub fn interrupted(&self) -> Option<Interrupted> {
        let entries = fs::read_dir(self.0.join(UNFINISHED)).ok()?.flatten();
        let mut paths: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
        paths.retain(|path| path.extension().is_some_and(|end| end == "pdn"));
        paths.sort_by_cached_key(|path| path.metadata().and_then(|data| data.modified()).ok());
        paths.into_iter().rev().find_map(|path| {
            let game = Reader::open(&path).ok()?.next()?.ok()?;
            Some(Interrupted { session: AnySession::from_record(game.record()), path })
        })
    }

    /// Keeps an interrupted game without offering it again, and returns its file.
    pub fn put_aside(&self, game: &Interrupted) -> anyhow::Result<PathBuf> {
        let path = self.0.join(game.path.file_name().unwrap_or_default());
        fs::rename(&game.path, &path)
            .with_context(|| files::FileError::CannotWrite(files::name(&path)))?;
        Ok(path)
    }
}

impl Interrupted {
    pub fn describe(&self, words: Words) -> String {
        let title = say!(words, &format!("title-{}", self.session.kind()));
        say!(words, "interrupted", title = title, moves = self.session.moves().len().div_ceil(2))
    }
}

/// Keeps one game's file up to date.
pub struct Keeper<P: TableGame> {
    shelf: Shelf,
    path: PathBuf,
    /// What the file holds, but for the clocks, which change at every moment.
    written: Option<(Tree<P>, usize, Seats)>,
    /// The file that the game was resumed from. Another process may still be writing to it.
    earlier: Option<PathBuf>,
}

impl<P: TableGame> Keeper<P> {
    pub fn new(shelf: Shelf, earlier: Option<PathBuf>) -> Keeper<P> {
        Keeper { path: new_file::<P>(&shelf.0.join(UNFINISHED)), shelf, written: None, earlier }
    }

    /// Writes `session` if it has changed. A failure is told once for each change.
    pub fn keep(&mut self, session: &Session<P>) -> anyhow::Result<()> {
        let state = Some((session.tree().clone(), session.game().moves().len(), session.seats()));
        if state != self.written {
            self.written = state;
            write(&self.path, session)?;
            self.earlier.take().map(fs::remove_file);
        }
        Ok(())
    }

    /// Removes the file of a game that is over, saved, or given up.
    pub fn release(&mut self) {
        if self.written.take().is_some() {
            _ = fs::remove_file(&self.path);
        }
    }

    /// Keeps a finished game for good, and returns its file.
    pub fn keep_finished(&self, session: &Session<P>) -> anyhow::Result<PathBuf> {
        let path = new_file::<P>(&self.shelf.0);
        write(&path, session).map(|()| path)
    }
}

fn new_file<P: TableGame>(folder: &Path) -> PathBuf {
    let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_micros();
    folder.join(format!("{}-{now}-{}.pdn", P::NAME, process::id()))
}

fn write<P: TableGame>(path: &Path, session: &Session<P>) -> anyhow::Result<()> {
    let cannot_write = || files::FileError::CannotWrite(files::name(path));
    path.parent().map(fs::create_dir_all).transpose().with_context(cannot_write)?;
    let mut writer = board_pdn::Writer::overwrite(path).with_context(cannot_write)?;
    writer
        .write(&session.to_record()?)
        .and_then(|()| writer.finish().map(drop))
        .with_context(cannot_write)
}

//! Saving records without risk to the earlier file.

mod earlier;

use std::{
    fs::File,
    io::{self, BufWriter, ErrorKind, Stdout, Write},
    path::{Path, PathBuf},
};

use board_core::Notation;
use board_host::Replacement;

use crate::{AnyRecord, MAX_ITEMS, MAX_TAGS, ReadError, Reader, Record, tags};

/// A PDN file that is being written.
///
/// The records take the earlier file's place in [`finish`](Self::finish). If that is never reached,
/// or anything fails, the earlier file is as it was.
///
/// ```
/// use board_pdn::{Record, Writer, board_core::{Checkers, Game}};
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("games.pdn");
/// let mut writer = Writer::create(&path)?;
/// writer.write(&Record::new(&Game::new(Checkers::START)))?;
/// assert!(!path.exists());
/// writer.finish()?;
/// assert!(path.exists());
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug)]
pub struct Writer {
    sink: BufWriter<Sink>,
    /// Whether no text comes before the next record, which then needs no blank line.
    is_empty: bool,
    has_failed: bool,
}

#[derive(Debug)]
enum Sink {
    File { draft: Replacement, path: PathBuf, is_forced: bool },
    Stream(File),
    Stdout(Stdout),
}

impl Writer {
    /// Prepares to replace `path`. A link is followed, even to a file that is not there yet, and a
    /// file's permissions are kept.
    ///
    /// A pipe, a device or a name for an open file, such as `/dev/stdout`, is added to instead. A
    /// named pipe opens only once a program reads it.
    ///
    /// # Errors
    /// A file that holds something other than games, with [`ErrorKind::AlreadyExists`]; a folder, a
    /// read-only file, or a place in which no file can be made.
    pub fn create(path: impl AsRef<Path>) -> io::Result<Writer> {
        Writer::open(path.as_ref(), false)
    }

    /// Like [`create`](Self::create), but replaces a file whatever it holds, and keeps no copy.
    ///
    /// # Errors
    /// A folder, a read-only file, or a place in which no file can be made.
    pub fn overwrite(path: impl AsRef<Path>) -> io::Result<Writer> {
        Writer::open(path.as_ref(), true)
    }

    fn open(path: &Path, is_forced: bool) -> io::Result<Writer> {
        if let Some(stream) = board_host::open_stream(path)? {
            let is_empty = !has_text(&stream);
            return Ok(Writer::onto(Sink::Stream(stream), is_empty));
        }
        let draft = match is_forced {
            true => Replacement::new(path)?,
            false => Replacement::of_kind(path, "a file of games", |old| {
                Ok(Reader::new(old).starts_with_game())
            })?,
        };
        Ok(Writer::onto(Sink::File { draft, path: path.into(), is_forced }, true))
    }

    /// Writes to standard output.
    pub fn stdout() -> Writer {
        let stdout = io::stdout();
        #[cfg(unix)]
        let is_empty = !std::os::fd::AsFd::as_fd(&stdout)
            .try_clone_to_owned()
            .is_ok_and(|descriptor| has_text(&descriptor.into()));
        #[cfg(not(unix))]
        let is_empty = true;
        Writer::onto(Sink::Stdout(stdout), is_empty)
    }

    fn onto(sink: Sink, is_empty: bool) -> Writer {
        Writer { sink: BufWriter::new(sink), is_empty, has_failed: false }
    }

    /// Whether [`finish`](Self::finish) puts a file in the place of any that is there. Otherwise
    /// records are added to a stream as they come.
    pub fn replaces_file(&self) -> bool {
        matches!(self.sink.get_ref(), Sink::File { .. })
    }

    /// Adds a record.
    ///
    /// # Errors
    /// A record past the limits of a [`Reader`], which is left out; or a failed write, after which
    /// the writer cannot be finished.
    pub fn write<P: Notation>(&mut self, record: &Record<P>) -> io::Result<()> {
        let text = record.to_string();
        // A move or note takes a byte at least, so a short text with few tags needs no check.
        if (text.len() >= MAX_ITEMS || record.tags().count() + tags::DERIVED.len() >= MAX_TAGS)
            && let Some(Err(ReadError::Game(bad))) =
                Reader::new(text.as_bytes()).records_as::<P>().next()
        {
            return Err(io::Error::new(ErrorKind::InvalidInput, bad.fault));
        }
        let gap = if self.is_empty { "" } else { "\n" };
        self.is_empty = false;
        write!(self.sink, "{gap}{text}").inspect_err(|_| self.has_failed = true)
    }

    /// Adds a record of either game.
    ///
    /// # Errors
    /// Those of [`write`](Self::write).
    pub fn write_any(&mut self, record: &AnyRecord) -> io::Result<()> {
        board_core::with_game!(record, record => self.write(record))
    }

    /// Puts the records on the disk, and then in the earlier file's place. If that has a game which
    /// they lack, it is kept beside them, as `games.old.pdn` for `games.pdn`, and this is its name.
    ///
    /// A game is not lacking if it has gone on, or if its last move or two were taken back.
    ///
    /// # Errors
    /// A failed write or rename.
    pub fn finish(mut self) -> io::Result<Option<PathBuf>> {
        self.flush()?;
        let Sink::File { draft, is_forced, .. } = self.sink.into_parts().0 else { return Ok(None) };
        draft.commit_keeping_old(|old, new| Ok(!is_forced && earlier::has_games_not_in(old, new)?))
    }

    /// Like [`finish`](Self::finish), but also returns a writer that adds to what was written. Call
    /// it after each record of a long job, so that no way of ending the job loses any.
    ///
    /// # Errors
    /// Those of `finish`, or a file that cannot be opened again.
    pub fn checkpoint(mut self) -> io::Result<(Writer, Option<PathBuf>)> {
        let Sink::File { path, .. } = self.sink.get_ref() else {
            return self.flush().map(|()| (self, None));
        };
        let (path, is_empty) = (path.clone(), self.is_empty);
        let kept = self.finish()?;
        let file = File::options().append(true).open(path)?;
        Ok((Writer::onto(Sink::Stream(file), is_empty), kept))
    }

    fn flush(&mut self) -> io::Result<()> {
        if self.has_failed {
            return Err(io::Error::other("an earlier record could not be written"));
        }
        self.sink.flush()
    }
}

fn has_text(file: &File) -> bool {
    file.metadata().is_ok_and(|found| found.is_file() && found.len() > 0)
}

impl Sink {
    fn stream(&mut self) -> &mut dyn Write {
        match self {
            Sink::File { draft, .. } => draft,
            Sink::Stream(file) => file,
            Sink::Stdout(stdout) => stdout,
        }
    }
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.stream().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream().flush()
    }
}

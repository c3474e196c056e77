//! How every command saves games.
//!
//! What becomes of an earlier file is for [`Writer`] to say. Standard output, pipes and devices are
//! only added to.

use std::{
    fmt::Display,
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, bail, ensure};
use board_core::Notation;
use board_host::OtherKind;
use board_pdn::{Record, Writer};

use super::{FileError, identity::Identity, is_dash};
use crate::{
    output::is_closed,
    text::{counted, printable_path},
};

/// The flags of a command that can write games.
#[derive(Debug, clap::Args)]
pub struct WriteArgs {
    /// Write to this file as PDN 3.0, or with - to standard output
    #[arg(long, value_name = "FILE")]
    write: Option<PathBuf>,

    /// Write for CheckerBoard: each move's notes and variations become one comment
    #[arg(long, requires = "write")]
    checkerboard: bool,

    /// Replace the file whatever it holds, and keep no copy of it
    #[arg(long, requires = "write")]
    force: bool,
}

impl WriteArgs {
    /// The place that `--write` names, for games that come from `input`.
    pub fn open(&self, input: &Path) -> anyhow::Result<Option<Destination>> {
        self.open_as(self.write.as_ref().is_some_and(|path| is_one_of(path, [input])))
    }

    fn open_as(&self, is_input: bool) -> anyhow::Result<Option<Destination>> {
        let Some(path) = &self.write else { return Ok(None) };
        let name = name(path);
        let writer = if is_stdout(path) {
            Writer::stdout()
        } else {
            announce_wait(path);
            let writer = if self.force { Writer::overwrite(path) } else { Writer::create(path) };
            writer.with_context(|| FileError::CannotWrite(name.clone()))?
        };
        ensure!(!is_input || writer.replaces_file(), FileError::IsInput(name));
        let (is_stdout, is_for_checkerboard) = (is_stdout(path), self.checkerboard);
        Ok(Some(Destination { writer, name, is_stdout, is_input, is_for_checkerboard, games: 0 }))
    }

    /// Like [`open`](Self::open), for a selection from `inputs`, which must replace none of them.
    pub fn open_apart_from(&self, inputs: &[PathBuf]) -> anyhow::Result<Option<Destination>> {
        if let Some(path) = self.write.as_ref().filter(|path| is_one_of(path, inputs)) {
            bail!("{} is also read, and would lose games: write to another file", name(path));
        }
        self.open_as(false)
    }
}

/// Makes `record` the one game of a file, and returns the name under which the old file is kept, if
/// it had more. A game in progress cannot wait for a pipe or give up its screen, so nothing but a
/// file will do.
pub fn save<P: Notation>(path: &Path, record: &Record<P>) -> anyhow::Result<Option<String>> {
    let name = printable_path(path);
    let is_special = path.metadata().is_ok_and(|found| !found.is_file() && !found.is_dir());
    ensure!(!is_special && !is_stdout(path), FileError::NotAFile(name));
    let saved = Writer::create(path).and_then(|mut writer| {
        writer.write(record)?;
        writer.finish()
    });
    ensure!(!saved.as_ref().is_err_and(OtherKind::is_cause_of), FileError::OtherKind(name));
    Ok(saved.context(FileError::CannotWrite(name))?.as_deref().map(printable_path))
}

/// A place to which games are being written. Dropped unfinished, it leaves a file as it was.
pub struct Destination {
    writer: Writer,
    name: String,
    is_stdout: bool,
    is_input: bool,
    is_for_checkerboard: bool,
    games: usize,
}

impl Destination {
    pub fn name(&self) -> String {
        self.name.clone()
    }

    /// Whether this is the file from which the games come.
    pub fn is_input(&self) -> bool {
        self.is_input
    }

    pub fn is_empty(&self) -> bool {
        self.games == 0
    }

    pub fn write<P: Notation>(&mut self, record: &Record<P>) -> anyhow::Result<()> {
        self.games += 1;
        let written = match self.is_for_checkerboard {
            true => self.writer.write(&record.for_checkerboard()),
            false => self.writer.write(record),
        };
        written.with_context(|| FileError::CannotWrite(self.name()))
    }

    /// Puts the games in place, if there are any, and says what was done.
    pub fn finish_unless_empty(self, one: &str, several: &str) -> anyhow::Result<String> {
        let (name, games) = (self.name(), self.games);
        if games == 0 {
            return Ok(format!("{name} was not written, since no {one} was found"));
        }
        self.finish_and_tell()?;
        Ok(format!("Wrote {} to {name}", counted(games, one, several)))
    }

    /// Puts the games in place, and returns the name under which the old file is kept, if it is.
    pub fn finish(self) -> anyhow::Result<Option<String>> {
        let kept = self.writer.finish().context(FileError::CannotWrite(self.name))?;
        Ok(kept.as_deref().map(printable_path))
    }

    /// Like [`finish`](Self::finish), but names a kept file on stderr, where `--json` cannot hide it.
    pub fn finish_and_tell(self) -> anyhow::Result<()> {
        self.finish().map(tell_of_kept)
    }

    /// Puts the games so far in place, as [`finish_and_tell`](Self::finish_and_tell) does, and goes on.
    pub fn checkpoint(self) -> anyhow::Result<Destination> {
        let name = FileError::CannotWrite(self.name());
        let (writer, kept) = self.writer.checkpoint().context(name)?;
        tell_of_kept(kept.as_deref().map(printable_path));
        Ok(Destination { writer, ..self })
    }
}

fn tell_of_kept(kept: Option<String>) {
    if let Some(kept) = kept {
        let _ = writeln!(io::stderr(), "The old file had more in it, and is kept as {kept}");
    }
}

/// Where a command reports: on stdout, unless the games go there.
pub struct Report {
    out: BufWriter<Box<dyn Write + Send>>,
    /// A file is still wanted when nobody reads the report.
    may_go_unread: bool,
}

impl Report {
    pub fn beside(destination: Option<&Destination>) -> Report {
        let out: Box<dyn Write + Send> = match destination.is_some_and(|it| it.is_stdout) {
            true => Box::new(io::stderr()),
            false => Box::new(io::stdout()),
        };
        Report { out: BufWriter::new(out), may_go_unread: destination.is_some() }
    }

    pub fn line(&mut self, line: impl Display) -> anyhow::Result<()> {
        Ok(writeln!(self, "{line}")?)
    }

    fn unless_unread<T>(&self, result: io::Result<T>, unread: T) -> io::Result<T> {
        match result {
            Err(error) if self.may_go_unread && is_closed(&error) => Ok(unread),
            result => result,
        }
    }
}

impl Write for Report {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.out.write(bytes);
        self.unless_unread(written, bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        let flushed = self.out.flush();
        self.unless_unread(flushed, ())
    }
}

/// Whether the file to be written is one of those that are read.
fn is_one_of(path: &Path, inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> bool {
    let target = if is_dash(path) { Identity::of_stream(io::stdout()) } else { Identity::of(path) };
    target.as_ref().is_some_and(|target| target.is_file)
        && inputs.into_iter().any(|input| Identity::of_input(input.as_ref()) == target)
}

fn is_stdout(path: &Path) -> bool {
    // The null device takes any number of writers, and keeps nothing to mix up.
    let is_shared = |it: Identity| {
        Identity::of(Path::new("/dev/null")).as_ref() != Some(&it)
            && Identity::of_stream(io::stdout()) == Some(it)
    };
    is_dash(path) || Identity::of(path).is_some_and(is_shared)
}

fn name(path: &Path) -> String {
    if is_stdout(path) { "standard output".into() } else { printable_path(path) }
}

/// A named pipe opens only when a program reads it, which would look like a hang.
fn announce_wait(path: &Path) {
    #[cfg(unix)]
    {
        use std::os::unix::fs::FileTypeExt;

        if path.symlink_metadata().is_ok_and(|found| found.file_type().is_fifo()) {
            let name = printable_path(path);
            let _ = writeln!(io::stderr(), "{name} is a pipe: waiting for a program to read it");
        }
    }
    #[cfg(not(unix))]
    let _ = path;
}

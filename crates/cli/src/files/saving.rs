//! How every command saves games.
//!
//! A file is replaced whole or not at all, and never so that one game takes the place of several.
//! Standard output, pipes and devices are only added to.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, ensure};
use board_core::Notation;
use board_pdn::{Reader, Record, Writer};

use super::{FileError, identity::Identity, is_dash};
use crate::text::{counted, printable_path};

/// The flags of a command that can write games.
#[derive(Debug, clap::Args)]
pub struct WriteArgs {
    /// Write to this file as PDN 3.0, or with - to standard output
    #[arg(long, value_name = "FILE")]
    write: Option<PathBuf>,

    /// Write for CheckerBoard: each move's notes and variations become one comment
    #[arg(long, requires = "write")]
    checkerboard: bool,
}

impl WriteArgs {
    /// The place that `--write` names, for games that come from `input`.
    pub fn open(&self, input: &Path) -> anyhow::Result<Option<Destination>> {
        let Some(path) = &self.write else { return Ok(None) };
        let destination = Destination::open(path, Identity::of_input(input))?;
        Ok(Some(Destination { is_for_checkerboard: self.checkerboard, ..destination }))
    }

    /// Like [`open`](Self::open), for a selection from `inputs`, which must replace none of them.
    pub fn open_apart_from(&self, inputs: &[PathBuf]) -> anyhow::Result<Option<Destination>> {
        let Some(path) = &self.write else { return Ok(None) };
        let target =
            if is_stdout(path) { Identity::of_stream(io::stdout()) } else { Identity::of(path) };
        let target = target.filter(|target| target.is_file);
        let is_input = target.is_some() && inputs.iter().any(|it| Identity::of_input(it) == target);
        let name = name(path, is_stdout(path));
        ensure!(!is_input, "{name} is also read, and would lose games: write to another file");
        let destination = Destination::open(path, None)?;
        Ok(Some(Destination { is_for_checkerboard: self.checkerboard, ..destination }))
    }
}

/// Makes `record` the one game of a file. A game in progress cannot wait for a pipe or give up its
/// screen, so nothing but a file will do.
pub fn save<P: Notation>(path: &Path, record: &Record<P>) -> anyhow::Result<()> {
    let is_special = path.metadata().is_ok_and(|found| !found.is_file() && !found.is_dir());
    ensure!(!is_special && !is_stdout(path), FileError::NotAFile(printable_path(path)));
    let mut destination = Destination::open(path, None)?;
    destination.write(record)?;
    destination.finish()
}

/// A place to which games are being written. Dropped unfinished, it leaves a file as it was.
pub struct Destination {
    writer: Writer,
    path: PathBuf,
    is_stdout: bool,
    is_input: bool,
    is_for_checkerboard: bool,
    games: usize,
}

impl Destination {
    fn open(path: &Path, input: Option<Identity>) -> anyhow::Result<Destination> {
        let is_stdout = is_stdout(path);
        let name = name(path, is_stdout);
        let identity =
            if is_stdout { Identity::of_stream(io::stdout()) } else { Identity::of(path) };
        let is_input = identity == input && input.is_some_and(|input| input.is_file);
        let writer = if is_stdout {
            Writer::stdout()
        } else {
            announce_wait(path);
            Writer::create(path).with_context(|| FileError::CannotWrite(name.clone()))?
        };
        ensure!(!is_input || writer.replaces_file(), FileError::IsInput(name));
        let path = path.to_owned();
        Ok(Destination { writer, path, is_stdout, is_input, is_for_checkerboard: false, games: 0 })
    }

    pub fn name(&self) -> String {
        name(&self.path, self.is_stdout)
    }

    /// Whether this is the file from which the games come.
    pub fn is_input(&self) -> bool {
        self.is_input
    }

    /// Refuses a file of several games, as [`finish`](Self::finish) will if only one was written.
    pub fn check_fits_one_game(&self) -> anyhow::Result<()> {
        let is_archive = self.writer.replaces_file()
            && Reader::open(&self.path).is_ok_and(|mut games| games.nth(1).is_some());
        ensure!(!is_archive, FileError::SeveralGames(self.name()));
        Ok(())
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
        let name = self.name();
        let games = self.games;
        if games == 0 {
            return Ok(format!("{name} was not written, since no {one} was found"));
        }
        self.finish()?;
        Ok(format!("Wrote {} to {name}", counted(games, one, several)))
    }

    /// Puts the games in place.
    pub fn finish(self) -> anyhow::Result<()> {
        if self.games < 2 {
            self.check_fits_one_game()?;
        }
        let name = self.name();
        self.writer.finish().context(FileError::CannotWrite(name))
    }
}

/// Where a command reports: on stdout, unless the games go there.
pub fn report_stream(destination: Option<&Destination>) -> Box<dyn Write> {
    match destination.is_some_and(|destination| destination.is_stdout) {
        true => Box::new(io::stderr()),
        false => Box::new(io::stdout()),
    }
}

fn is_stdout(path: &Path) -> bool {
    // The null device takes any number of writers, and keeps nothing to mix up.
    let is_shared = |it: Identity| {
        Identity::of(Path::new("/dev/null")).as_ref() != Some(&it)
            && Identity::of_stream(io::stdout()) == Some(it)
    };
    is_dash(path) || Identity::of(path).is_some_and(is_shared)
}

fn name(path: &Path, is_stdout: bool) -> String {
    if is_stdout { "standard output".into() } else { printable_path(path) }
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

//! Replacing a file whole or not at all.

mod target;
#[cfg(test)]
mod tests;

use std::{
    error::Error,
    fmt,
    fs::{self, File},
    io::{self, BufRead, BufReader, ErrorKind, Seek, Write},
    path::{Path, PathBuf},
};

use tempfile::TempPath;

pub use target::open_stream;

/// The new contents of a file, which take its place in [`commit`](Self::commit).
///
/// Until then they have no name, so a failure, a drop or the death of the process leaves the folder
/// as it was. A link is followed, even to a file that is not there yet, and the old file's
/// permissions are kept. Writes are not buffered.
#[derive(Debug)]
pub struct Replacement {
    draft: File,
    target: PathBuf,
}

/// A file was not replaced because it is of another kind. It comes inside an [`io::Error`] of the
/// kind [`AlreadyExists`](ErrorKind::AlreadyExists).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OtherKind {
    expected: &'static str,
}

impl OtherKind {
    /// Whether this is the cause of `error`.
    pub fn is_cause_of(error: &io::Error) -> bool {
        error.get_ref().is_some_and(|cause| cause.is::<OtherKind>())
    }
}

impl fmt::Display for OtherKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "it is not {}, and what it holds would be lost", self.expected)
    }
}

impl Error for OtherKind {}

impl Replacement {
    /// Prepares to replace `path`, whatever it holds.
    ///
    /// # Errors
    /// Anything but a plain file, a read-only file, or a place in which no file can be made.
    pub fn new(path: impl AsRef<Path>) -> io::Result<Replacement> {
        let target = target::plain_file(path.as_ref())?
            .ok_or_else(|| io::Error::new(ErrorKind::InvalidInput, "it is not a plain file"))?;
        if target.metadata().is_ok_and(|old| old.permissions().readonly()) {
            return Err(io::Error::new(ErrorKind::PermissionDenied, "the file is read-only"));
        }
        Ok(Replacement { draft: tempfile::tempfile_in(folder_of(&target))?, target })
    }

    /// Like [`new`](Self::new), but a file that is there must be empty or pass `is_of_kind`.
    /// `kind` names it in the error, as in "an opening book".
    ///
    /// # Errors
    /// Those of `new`, a file that cannot be read, or [`OtherKind`].
    pub fn of_kind(
        path: impl AsRef<Path>,
        kind: &'static str,
        is_of_kind: impl FnOnce(File) -> io::Result<bool>,
    ) -> io::Result<Replacement> {
        let replacement = Replacement::new(path)?;
        match replacement.old()?.map_or(Ok(true), is_of_kind)? {
            true => Ok(replacement),
            false => Err(io::Error::new(ErrorKind::AlreadyExists, OtherKind { expected: kind })),
        }
    }

    /// The file that is to be replaced, at the end of any links.
    pub fn target(&self) -> &Path {
        &self.target
    }

    /// Puts the contents on the disk, and then in the old file's place.
    ///
    /// # Errors
    /// A failed write or rename, after which the old file is as it was.
    pub fn commit(self) -> io::Result<()> {
        let named = named_copy(&self.draft, &self.target)?;
        Ok(named.persist(&self.target)?)
    }

    /// Like [`commit`](Self::commit), but first keeps the old file beside the new if
    /// `would_lose(old, new)`, and returns its name: `club.old.pdn` for `club.pdn`, then
    /// `club.old-2.pdn`. A file that is empty or does not change is never kept.
    ///
    /// # Errors
    /// Those of `commit` and of `would_lose`, or an old file that cannot be kept.
    pub fn commit_keeping_old(
        self,
        would_lose: impl FnOnce(&File, &File) -> io::Result<bool>,
    ) -> io::Result<Option<PathBuf>> {
        let kept = match self.old()? {
            Some(old)
                if !are_equal(&old, &self.draft)?
                    && would_lose(rewound(&old)?, rewound(&self.draft)?)? =>
            {
                Some(self.keep(&old)?)
            }
            _ => None,
        };
        self.commit().inspect_err(|_| drop(kept.as_ref().map(fs::remove_file)))?;
        Ok(kept)
    }

    /// The file that is there now, unless it holds nothing.
    fn old(&self) -> io::Result<Option<File>> {
        match File::open(&self.target) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            Err(error) => Err(error),
            Ok(old) => Ok((old.metadata()?.len() > 0).then_some(old)),
        }
    }

    fn keep(&self, old: &File) -> io::Result<PathBuf> {
        let mut number = 1;
        loop {
            let name = kept_name(&self.target, number);
            // Not every file system has hard links.
            let kept = fs::hard_link(&self.target, &name).or_else(|error| match error.kind() {
                ErrorKind::AlreadyExists => Err(error),
                _ => Ok(copy_beside(old, &self.target)?.persist_noclobber(&name)?),
            });
            match kept {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
                kept => return kept.map(|()| name),
            }
        }
    }
}

impl Write for Replacement {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.draft.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.draft.flush()
    }
}

/// The extension stays, so that the same programs open the file.
fn kept_name(target: &Path, number: u64) -> PathBuf {
    let mut name = target.file_stem().unwrap_or_default().to_owned();
    name.push(if number == 1 { ".old".into() } else { format!(".old-{number}") });
    if let Some(extension) = target.extension() {
        name.push(".");
        name.push(extension);
    }
    target.with_file_name(name)
}

/// `draft` under a passing name beside `target`. Linux names the draft itself once it is on the
/// disk, so that the name lasts for one system call.
fn named_copy(draft: &File, target: &Path) -> io::Result<TempPath> {
    #[cfg(target_os = "linux")]
    {
        use rustix::fs::{AtFlags, CWD, linkat};

        take_permissions(draft, target)?;
        draft.sync_all()?;
        let unnamed = format!("/proc/self/fd/{}", std::os::fd::AsRawFd::as_raw_fd(draft));
        let link = |name: &Path| Ok(linkat(CWD, &unnamed, CWD, name, AtFlags::SYMLINK_FOLLOW)?);
        if let Ok(named) = tempfile::Builder::new().make_in(folder_of(target), link) {
            return Ok(named.into_temp_path());
        }
    }
    copy_beside(draft, target)
}

fn copy_beside(contents: &File, target: &Path) -> io::Result<TempPath> {
    let copy = tempfile::Builder::new().make_in(folder_of(target), |name| File::create_new(name));
    let (mut file, name) = copy?.into_parts();
    take_permissions(&file, target)?;
    io::copy(&mut rewound(contents)?, &mut file)?;
    file.sync_all()?;
    Ok(name)
}

fn take_permissions(file: &File, old: &Path) -> io::Result<()> {
    let Ok(old) = old.metadata() else { return Ok(()) };
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};

        // Only root may give a file away, and only a member to a group.
        let _ = fchown(file, None, Some(old.gid()));
        let _ = fchown(file, Some(old.uid()), None);
    }
    file.set_permissions(old.permissions())
}

fn are_equal(one: &File, other: &File) -> io::Result<bool> {
    if one.metadata()?.len() != other.metadata()?.len() {
        return Ok(false);
    }
    let (mut one, mut other) = (BufReader::new(rewound(one)?), BufReader::new(rewound(other)?));
    loop {
        let (left, right) = (one.fill_buf()?, other.fill_buf()?);
        let length = left.len().min(right.len());
        if length == 0 || left[..length] != right[..length] {
            return Ok(left.is_empty() && right.is_empty());
        }
        one.consume(length);
        other.consume(length);
    }
}

fn rewound(mut file: &File) -> io::Result<&File> {
    file.rewind().map(|()| file)
}

fn folder_of(target: &Path) -> &Path {
    target.parent().unwrap_or(target)
}

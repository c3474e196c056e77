//! A book on disk.

use std::{
    fs::{self, File},
    io::{self, Read, Write},
    path::Path,
    process,
};

use board_core::Notation;

use crate::{Book, BookError, format::MAGIC};

impl<P: Notation> Book<P> {
    /// Reads a book's file.
    ///
    /// # Errors
    /// A file that is unreadable, is no book, is damaged, or is for another game. Each names it.
    pub fn open(path: impl AsRef<Path>) -> Result<Book<P>, BookError> {
        let path = path.as_ref();
        let bytes = read(path).map_err(|cause| BookError::Read(path.into(), cause))?;
        Book::from_bytes(&bytes).map_err(|cause| BookError::Format(path.into(), cause))
    }

    /// Writes the book to a file, which is replaced whole or not at all.
    ///
    /// # Errors
    /// A file that cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), BookError> {
        let path = path.as_ref();
        replace(path, &self.to_bytes()).map_err(|cause| BookError::Write(path.into(), cause))
    }
}

/// Another kind of file, which may be huge or endless, is not read beyond its first bytes.
fn read(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let mut bytes = Vec::new();
    (&file).take(MAGIC.len() as u64).read_to_end(&mut bytes)?;
    if bytes == MAGIC {
        (&file).read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // A link stays, and its target is replaced.
    let target = path.canonicalize().unwrap_or_else(|_| path.into());
    let old = target.metadata().ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return Err(io::Error::other("it is not a plain file"));
    }
    let mut draft = target.clone().into_os_string();
    draft.push(format!(".{}.tmp", process::id()));
    let write = || {
        let mut file = File::create(&draft)?;
        file.write_all(bytes)?;
        old.map_or(Ok(()), |old| file.set_permissions(old.permissions()))?;
        file.sync_all()
    };
    write()
        .and_then(|()| fs::rename(&draft, &target))
        .inspect_err(|_| drop(fs::remove_file(&draft)))
}

//! A book on disk.

use std::{
    fs::{self, File, TryLockError},
    io::{self, Read, Write},
    marker::PhantomData,
    path::{Path, PathBuf},
};

use board_core::Notation;
use board_host::Replacement;

use crate::{
    Book, BookError, BookGame,
    format::{self, MAGIC},
};

impl<P: BookGame + Notation> Book<P> {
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
    /// Those of [`BookFile::lock`], and a failed write.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), BookError> {
        BookFile::lock(path)?.save(self)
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

/// The sole right to write a book's file, so that two builds do not overwrite each other's work.
///
/// It is a system lock on `FILE.lock`, which goes when this is dropped. Where the file system has no
/// locks, nothing is excluded.
///
/// ```
/// use board_book::{BookError, BookFile, board_core::Checkers};
///
/// let folder = tempfile::tempdir()?;
/// let file = BookFile::<Checkers>::lock(folder.path().join("my.book"))?;
/// let book = file.open_or_new()?;
/// file.save(&book)?;
/// assert!(matches!(book.save(file.path()), Err(BookError::Busy(..))));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct BookFile<P> {
    path: PathBuf,
    lock_path: PathBuf,
    lock: File,
    game: PhantomData<P>,
}

impl<P: BookGame + Notation> BookFile<P> {
    /// Takes the lock of `path`, where there need be no book yet.
    ///
    /// # Errors
    /// A place that cannot be written, a file that is no book of this game, or another build.
    pub fn lock(path: impl AsRef<Path>) -> Result<BookFile<P>, BookError> {
        let path = path.as_ref().to_owned();
        let cannot_write = |cause| BookError::Write(path.clone(), cause);
        let mut lock_path = replacement::<P>(&path).map_err(cannot_write)?.target().to_owned();
        lock_path.as_mut_os_string().push(".lock");
        let lock = File::options().create(true).truncate(false).write(true).open(&lock_path);
        let lock = lock.map_err(cannot_write)?;
        let is_taken = matches!(lock.try_lock(), Err(TryLockError::WouldBlock));
        if is_taken || lock.metadata().map_err(cannot_write)?.len() > 0 {
            return Err(BookError::Busy(path, lock_path));
        }
        Ok(BookFile { path, lock_path, lock, game: PhantomData })
    }

    /// The book's file.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The book that is there, or an empty one.
    ///
    /// # Errors
    /// Those of [`Book::open`].
    pub fn open_or_new(&self) -> Result<Book<P>, BookError> {
        match self.path.metadata() {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(Book::new()),
            Ok(found) if found.len() == 0 => Ok(Book::new()),
            _ => Book::open(&self.path),
        }
    }

    /// Replaces the file, whole or not at all.
    ///
    /// # Errors
    /// A file that cannot be written, or has become one of another kind.
    pub fn save(&self, book: &Book<P>) -> Result<(), BookError> {
        let save = || {
            let mut replacement = replacement::<P>(&self.path)?;
            replacement.write_all(&book.to_bytes())?;
            replacement.commit()
        };
        save().map_err(|cause| BookError::Write(self.path.clone(), cause))
    }
}

impl<P> Drop for BookFile<P> {
    fn drop(&mut self) {
        // The byte tells a build which has just opened the file that it is the lock no longer.
        let _ = fs::remove_file(&self.lock_path).and_then(|()| self.lock.write_all(b"-"));
    }
}

fn replacement<P: Notation>(path: &Path) -> io::Result<Replacement> {
    Replacement::of_kind(path, "an opening book of this game", |old| {
        let (headers, mut found) = (format::VERSIONS.map(format::header::<P>), Vec::new());
        old.take(headers[0].len() as u64).read_to_end(&mut found)?;
        Ok(headers.iter().any(|header| header.starts_with(&found)))
    })
}

//! A file's bytes, from memory or from the disk, for any number of threads.

use std::{
    borrow::Cow,
    fs::{self, File},
    io::{self, Read},
    path::PathBuf,
    sync::OnceLock,
};

use crate::checkers::error::{self, DatabaseError, Flaw};

pub struct Source {
    path: PathBuf,
    length: u64,
    bytes: Option<Vec<u8>>,
    /// Opened when it is first read, since a process may have few files open.
    file: OnceLock<File>,
}

impl Source {
    pub fn on_disk(path: PathBuf) -> Result<Source, DatabaseError> {
        let metadata = fs::metadata(&path).map_err(DatabaseError::io("read", &path))?;
        let source = Source { path, length: metadata.len(), bytes: None, file: OnceLock::new() };
        if metadata.is_file() { Ok(source) } else { Err(source.refusal(Flaw::Foreign)) }
    }

    pub fn in_memory(path: PathBuf) -> Result<Source, DatabaseError> {
        let source = Source::on_disk(path)?;
        let mut bytes = error::reserve(source.length)?;
        let read = File::open(&source.path)
            .and_then(|file| file.take(source.length).read_to_end(&mut bytes));
        let length = read.map_err(DatabaseError::io("read", &source.path))? as u64;
        Ok(Source { length, bytes: Some(bytes), ..source })
    }

    /// The file's length when it was opened.
    pub fn length(&self) -> u64 {
        self.length
    }

    pub fn is_in_memory(&self) -> bool {
        self.bytes.is_some()
    }

    /// Gives the system its handle back until the next read.
    pub fn close(&mut self) {
        self.file.take();
    }

    pub fn refusal(&self, flaw: Flaw) -> DatabaseError {
        DatabaseError::Refused { path: self.path.clone(), flaw }
    }

    pub fn damage(&self) -> DatabaseError {
        self.refusal(Flaw::Damaged)
    }

    /// So many bytes from `start`. A range outside the file comes from damage to it.
    pub fn read(&self, start: u64, count: usize) -> Result<Cow<'_, [u8]>, DatabaseError> {
        if start.saturating_add(count as u64) > self.length {
            return Err(self.damage());
        } else if let Some(bytes) = &self.bytes {
            return Ok(Cow::Borrowed(&bytes[start as usize..][..count]));
        }
        let mut buffer = vec![0; count];
        match self.file().and_then(|file| read_at(file, &mut buffer, start)) {
            Ok(()) => Ok(Cow::Owned(buffer)),
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => {
                Err(self.refusal(Flaw::Truncated))
            }
            Err(error) => Err(DatabaseError::io("read", &self.path)(error)),
        }
    }

    fn file(&self) -> io::Result<&File> {
        match self.file.get() {
            Some(file) => Ok(file),
            None => File::open(&self.path).map(|file| self.file.get_or_init(|| file)),
        }
    }
}

#[cfg(unix)]
fn read_at(file: &File, buffer: &mut [u8], start: u64) -> io::Result<()> {
    std::os::unix::fs::FileExt::read_exact_at(file, buffer, start)
}

#[cfg(windows)]
fn read_at(file: &File, mut buffer: &mut [u8], mut start: u64) -> io::Result<()> {
    while !buffer.is_empty() {
        let count = std::os::windows::fs::FileExt::seek_read(file, buffer, start)?;
        if count == 0 {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        buffer = &mut buffer[count..];
        start += count as u64;
    }
    Ok(())
}

#[cfg(not(any(unix, windows)))]
fn read_at(_: &File, _: &mut [u8], _: u64) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

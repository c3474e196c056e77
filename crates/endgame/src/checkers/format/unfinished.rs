//! A file that is being written. It has its name only once it is whole.

use std::{
    fs::{self, File},
    hash::{BuildHasher, RandomState},
    io::{self, BufWriter, Seek, Write},
    path::PathBuf,
};

use super::{SliceFile, header};
use crate::checkers::error::DatabaseError;

const BUFFER: usize = 1 << 18;

pub struct Unfinished {
    file: SliceFile,
    writer: BufWriter<File>,
    length: u64,
    path: RemoveOnDrop,
}

/// It gives a full disk its space back. If that fails, the next build overwrites the file.
struct RemoveOnDrop(Option<PathBuf>);

impl Drop for RemoveOnDrop {
    fn drop(&mut self) {
        let _ = self.0.take().map(fs::remove_file);
    }
}

impl Unfinished {
    /// For a build that has the folder to itself, so that one name serves for every file.
    pub fn alone(file: &SliceFile) -> Result<Unfinished, DatabaseError> {
        let path = file.path.with_file_name("unfinished.tmp");
        Unfinished::begin(file, File::create(&path), path)
    }

    /// For a job among others. It fails if the same job is running already.
    pub fn among_jobs(file: &SliceFile) -> Result<Unfinished, DatabaseError> {
        let path = file.path.with_extension("tmp");
        let open = || {
            let handle = File::options().create(true).truncate(false).write(true).open(&path)?;
            handle.try_lock().map_err(|error| match error {
                fs::TryLockError::WouldBlock => io::Error::other("another job is building it"),
                fs::TryLockError::Error(error) => error,
            })?;
            handle.set_len(0).map(|()| handle)
        };
        Unfinished::begin(file, open(), path)
    }

    /// For a file system without locks. Two builds of one slice then write the same bytes, each
    /// under a name of its own.
    pub fn unlocked(file: &SliceFile) -> Result<Unfinished, DatabaseError> {
        let path = file.path.with_extension(format!("{:x}.tmp", RandomState::new().hash_one(())));
        Unfinished::begin(file, File::create_new(&path), path)
    }

    fn begin(
        file: &SliceFile,
        handle: io::Result<File>,
        path: PathBuf,
    ) -> Result<Unfinished, DatabaseError> {
        let writer = BufWriter::with_capacity(
            BUFFER,
            handle.map_err(DatabaseError::io("write", &file.path))?,
        );
        let mut unfinished =
            Unfinished { file: file.clone(), writer, length: 0, path: RemoveOnDrop(Some(path)) };
        unfinished.append(&vec![0; header::length(file.label())])?;
        Ok(unfinished)
    }

    pub fn file(&self) -> &SliceFile {
        &self.file
    }

    /// Where the next bytes go.
    pub fn length(&self) -> u64 {
        self.length
    }

    pub fn append(&mut self, bytes: &[u8]) -> Result<(), DatabaseError> {
        self.length += bytes.len() as u64;
        self.writer.write_all(bytes).map_err(DatabaseError::io("write", &self.file.path))
    }

    pub fn finish(mut self, census: [u64; 3], directory: &[u8]) -> Result<(), DatabaseError> {
        let mut finish = || {
            self.writer.rewind()?;
            self.writer.write_all(&header::write(
                self.file.label(),
                self.length,
                census,
                directory,
            ))?;
            self.writer.flush()?;
            self.writer.get_ref().sync_all()
        };
        finish().map_err(DatabaseError::io("write", &self.file.path))?;
        // A job keeps its lock until the file has its name, but Windows may not rename an open file.
        if cfg!(windows) {
            drop(self.writer);
        }
        let renamed = self.path.0.iter().try_for_each(|path| fs::rename(path, &self.file.path));
        renamed.map_err(DatabaseError::io("write", &self.file.path))?;
        self.path.0 = None;
        Ok(())
    }
}

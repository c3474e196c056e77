//! Opening a folder's databases: into memory, or to be read on demand.

use std::{fmt, fs, panic::AssertUnwindSafe, path::Path, sync::Arc};

use super::{
    Databases, MAX_PIECES,
    cache::Cache,
    error::DatabaseError,
    format::{OpenFile, SliceFile},
    material::Split,
};
use crate::Bytes;

/// The most memory for the decoded pages of files that are themselves in memory.
const IN_MEMORY_CACHE: Bytes = Bytes::mib(64);

/// The settings with which databases are read from the disk as probes need them.
///
/// Opening then reads only the files' headers. Each block is checked when it is read, so a file that
/// is damaged or changes later gives [an error](Databases::try_probe) and never a wrong value.
///
/// ```
/// use board_core::{Checkers, Verdict};
/// use board_endgame::{Builder, OnDemand};
///
/// let folder = tempfile::tempdir()?;
/// Builder::new(3).plan(folder.path())?.run(|_| {})?;
///
/// let databases = OnDemand::default().with_cache_mib(16).open(folder.path())?;
/// let exact = databases.try_probe(&"B:WK32:BK1,K5".parse::<Checkers>()?)?;
/// assert_eq!(exact.map(|exact| exact.verdict()), Some(Verdict::Win));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct OnDemand {
    cache: Bytes,
    pieces: usize,
    on_fault: Option<Arc<dyn Fn(DatabaseError) + Send + Sync>>,
}

impl Default for OnDemand {
    fn default() -> OnDemand {
        OnDemand {
            cache: Bytes::mib(OnDemand::DEFAULT_CACHE_MIB as u64),
            pieces: MAX_PIECES,
            on_fault: None,
        }
    }
}

impl OnDemand {
    /// The size of the cache where none is set.
    pub const DEFAULT_CACHE_MIB: usize = 256;

    /// Keeps at most `mib` MiB of what has been read. The memory is taken as it is needed.
    #[must_use]
    pub fn with_cache_mib(self, mib: usize) -> OnDemand {
        OnDemand { cache: Bytes::mib(mib as u64), ..self }
    }

    /// Leaves the files for more than `pieces` unread.
    #[must_use]
    pub fn up_to(self, pieces: usize) -> OnDemand {
        OnDemand { pieces, ..self }
    }

    /// Tells `handler` of the first fault in each file that a probe without a `Result` meets. Such
    /// probes, as a search makes them, take that file's positions as not covered from then on.
    #[must_use]
    pub fn on_fault(self, handler: impl Fn(DatabaseError) + Send + Sync + 'static) -> OnDemand {
        OnDemand { on_fault: Some(Arc::new(handler)), ..self }
    }

    /// Opens the databases in `dir`.
    ///
    /// # Errors
    /// A folder that is missing or unreadable; or a truncated, foreign or newer file, or one whose
    /// header is damaged.
    pub fn open(&self, dir: impl AsRef<Path>) -> Result<Databases, DatabaseError> {
        let files = covered_files(dir.as_ref(), self.pieces)?;
        let files = files.iter().map(SliceFile::open).collect::<Result<Vec<_>, _>>()?;
        let cache = cache_for(&files, self.cache.or_what_is_free())?;
        Ok(Databases::new(files, cache, self.on_fault.clone().map(AssertUnwindSafe)))
    }
}

impl fmt::Debug for OnDemand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("OnDemand")
            .field("cache", &self.cache)
            .field("pieces", &self.pieces)
            .finish_non_exhaustive()
    }
}

impl Databases {
    /// Reads the databases in `dir` into memory and checks them, for each split of the pieces that
    /// it has every slice of. Whatever happens to the files later cannot affect them.
    ///
    /// A folder with none gives databases that cover 0 pieces.
    ///
    /// # Errors
    /// A folder that is missing or unreadable; a truncated, damaged, foreign or newer file; or
    /// files that are larger than the free memory.
    pub fn open(dir: impl AsRef<Path>) -> Result<Databases, DatabaseError> {
        Databases::open_up_to(dir, MAX_PIECES)
    }

    /// Like [`open`](Self::open), but leaves the files for more than `pieces` unread.
    ///
    /// # Errors
    /// Those of [`open`](Self::open).
    pub fn open_up_to(dir: impl AsRef<Path>, pieces: usize) -> Result<Databases, DatabaseError> {
        let mut loaded = Vec::new();
        for files in covered_files(dir.as_ref(), pieces)?
            .chunk_by(|a, b| a.slice.pieces() == b.slice.pieces())
        {
            let sizes = files.iter().filter_map(|file| Some(fs::metadata(&file.path).ok()?.len()));
            let needed = Bytes(sizes.fold(0, u64::saturating_add));
            if needed.or_what_is_free() < needed {
                return Err(DatabaseError::TooLargeToOpen {
                    pieces: files[0].slice.pieces(),
                    needed,
                });
            }
            for file in files {
                loaded.push(file.load()?);
            }
        }
        let cache = cache_for(&loaded, IN_MEMORY_CACHE)?;
        Ok(Databases::new(loaded, cache, None))
    }
}

/// The files of each split that `dir` has whole, with all the splits that its captures lead to.
fn covered_files(dir: &Path, pieces: usize) -> Result<Vec<SliceFile>, DatabaseError> {
    fs::read_dir(dir).map_err(DatabaseError::io("read", dir))?;
    let mut covered: Vec<Split> = Vec::new();
    let mut files = Vec::new();
    for split in (2..=pieces.min(MAX_PIECES)).flat_map(Split::all) {
        if split.after_capture().all(|smaller| covered.contains(&smaller)) {
            let found = split.slices().into_iter().map(|slice| SliceFile::find(dir, slice));
            if let Some(mut found) = found.collect::<Option<Vec<_>>>() {
                covered.push(split);
                files.append(&mut found);
            }
        }
    }
    Ok(files)
}

/// A cache of `size`, or less if that holds all of `files` with room to spare.
fn cache_for(files: &[OpenFile], size: Bytes) -> Result<Cache, DatabaseError> {
    let slots: u64 = files.iter().map(|open| open.file.slice.slots()).sum();
    Cache::new(size.min(Bytes(4 * slots + Bytes::mib(4).get())))
}

//! One slice's file: a header, then a table for each side to move.

use std::{
    fs::{self, File},
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

use board_core::Exact;

use super::{
    error::{DatabaseError, Flaw},
    material::{Material, Slice},
    runs::{self, BLOCK},
    value::{Detail, Value},
};
use crate::Bytes;

const MAGIC: [u8; 8] = *b"BOARDEDB";
const VERSION: u32 = 1;

// Where the header's fields begin. The checksum covers everything after itself.
const VERSION_AT: usize = 8;
const CHECKSUM_AT: usize = 12;
const LABEL_AT: usize = 16;
const LENGTHS_AT: usize = 24;
pub const HEADER: usize = 40;

/// The size of an entry in the list of block offsets that begins a table of verdicts.
pub const OFFSET: usize = size_of::<u32>();

/// A table as it is stored.
pub struct StoredTable {
    pub detail: Detail,
    pub bytes: Vec<u8>,
}

impl StoredTable {
    #[inline]
    pub fn get(&self, slot: usize) -> Option<Exact> {
        match self.detail {
            Detail::Distances => Value(*self.bytes.get(slot)?).exact(),
            Detail::Verdicts => {
                Some(Exact::new(runs::find(self.block(slot / BLOCK)?, slot % BLOCK)?, None))
            }
        }
    }

    /// The code of a table of verdicts, from the start of one block on.
    #[inline]
    pub fn block(&self, number: usize) -> Option<&[u8]> {
        let offset = self.bytes.get(number * OFFSET..)?.first_chunk()?;
        self.bytes.get(u32::from_le_bytes(*offset) as usize..)
    }
}

/// The file of one slice in one folder.
#[derive(Clone, Debug)]
pub struct SliceFile {
    pub slice: Slice,
    pub detail: Detail,
    pub path: PathBuf,
}

impl SliceFile {
    pub fn new(dir: &Path, slice: Slice, detail: Detail) -> SliceFile {
        let extension = match detail {
            Detail::Verdicts => "wld",
            Detail::Distances => "dtw",
        };
        SliceFile { slice, detail, path: dir.join(format!("{slice}.{extension}")) }
    }

    /// The most detailed file that `dir` has for `slice`.
    pub fn find(dir: &Path, slice: Slice) -> Option<SliceFile> {
        let files = [Detail::Distances, Detail::Verdicts].map(|kind| Self::new(dir, slice, kind));
        files.into_iter().find(|file| file.path.exists())
    }

    /// The header's statement of what the file holds.
    fn label(&self) -> [u8; LENGTHS_AT - LABEL_AT] {
        let [a, b, c, d] = self.slice.first().counts().map(|count| count as u8);
        [a, b, c, d, (self.detail == Detail::Distances).into(), 0, 0, 0]
    }

    /// Writes the tables of the slice's materials. The file has its name only once it is whole.
    /// The caller holds the folder's lock, so one name serves for every unfinished file.
    pub fn write(&self, tables: &[StoredTable]) -> Result<(), DatabaseError> {
        let length = |side: usize| tables.get(side).map_or(0, |table| table.bytes.len() as u64);
        let summed = [self.label(), length(0).to_le_bytes(), length(1).to_le_bytes()].concat();
        let header = [&MAGIC[..], &VERSION.to_le_bytes(), &checksum(&summed, tables), &summed];

        let unfinished = self.path.with_file_name("unfinished.tmp");
        let write = || {
            let mut file = File::create(&unfinished)?;
            file.write_all(&header.concat())?;
            tables.iter().try_for_each(|table| file.write_all(&table.bytes))?;
            file.sync_all()?;
            drop(file);
            fs::rename(&unfinished, &self.path)
        };
        write().map_err(|error| {
            // It gives a full disk its space back. If it fails, the next build overwrites the file.
            let _ = fs::remove_file(&unfinished);
            DatabaseError::io("write", &self.path)(error)
        })
    }

    /// Reads and checks the whole file, and gives the table of each of the slice's materials.
    pub fn read(&self) -> Result<Vec<(Material, StoredTable)>, DatabaseError> {
        let unreadable = |error: io::Error| DatabaseError::io("read", &self.path)(error);
        let refuse = |flaw| DatabaseError::Refused { path: self.path.clone(), flaw };
        let metadata = fs::metadata(&self.path).map_err(unreadable)?;
        if !metadata.is_file() {
            return Err(refuse(Flaw::Foreign));
        }
        let file = File::open(&self.path).map_err(unreadable)?;
        let take = |length: u64| {
            let mut bytes = reserve(length)?;
            (&file).take(length).read_to_end(&mut bytes).map_err(unreadable)?;
            Ok(bytes)
        };

        let header = take(HEADER as u64)?;
        let lengths = table_lengths(&header, metadata.len()).map_err(refuse)?;
        let table = |length| take(length).map(|bytes| StoredTable { detail: self.detail, bytes });
        let tables = [table(lengths[0])?, table(lengths[1])?];
        if header[CHECKSUM_AT..LABEL_AT] != checksum(&header[LABEL_AT..], &tables) {
            return Err(refuse(Flaw::Damaged));
        }
        if header[LABEL_AT..LENGTHS_AT] != self.label() {
            return Err(refuse(Flaw::Misnamed));
        }
        let tables: Vec<_> = self.slice.materials().zip(tables).collect();
        let is_whole = |(material, table): &(Material, StoredTable)| match self.detail {
            Detail::Distances => table.bytes.len() as u64 == material.slots(),
            Detail::Verdicts => table.get(material.slots() as usize - 1).is_some(),
        };
        if tables.iter().all(is_whole) { Ok(tables) } else { Err(refuse(Flaw::Damaged)) }
    }
}

/// The lengths that `header` gives its tables, if they suit a file of `file_length`.
fn table_lengths(header: &[u8], file_length: u64) -> Result<[u64; 2], Flaw> {
    fn field<const N: usize>(header: &[u8], at: usize) -> Result<[u8; N], Flaw> {
        header.get(at..).and_then(<[u8]>::first_chunk).copied().ok_or(Flaw::Truncated)
    }
    if !header.iter().zip(MAGIC).all(|(&byte, magic)| byte == magic) {
        return Err(Flaw::Foreign);
    }
    match u32::from_le_bytes(field(header, VERSION_AT)?) {
        VERSION => {}
        0 => return Err(Flaw::Damaged),
        newer => return Err(Flaw::Newer(newer)),
    }
    let lengths = [field(header, LENGTHS_AT)?, field(header, LENGTHS_AT + 8)?];
    let lengths = lengths.map(u64::from_le_bytes);
    match file_length.cmp(&lengths.into_iter().fold(HEADER as u64, u64::saturating_add)) {
        std::cmp::Ordering::Less => Err(Flaw::Truncated),
        std::cmp::Ordering::Equal => Ok(lengths),
        std::cmp::Ordering::Greater => Err(Flaw::Damaged),
    }
}

fn checksum(header_rest: &[u8], tables: &[StoredTable]) -> [u8; 4] {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(header_rest);
    tables.iter().for_each(|table| hasher.update(&table.bytes));
    hasher.finalize().to_le_bytes()
}

/// An empty vector with room for `length` items, or an error in place of an abort.
pub fn reserve<T>(length: u64) -> Result<Vec<T>, DatabaseError> {
    let mut items = Vec::new();
    match items.try_reserve_exact(usize::try_from(length).unwrap_or(usize::MAX)) {
        Ok(()) => Ok(items),
        Err(_) => Err(DatabaseError::OutOfMemory(Bytes(length * size_of::<T>() as u64))),
    }
}

//! The header of a slice's file, in either version.

use super::source::Source;
use crate::checkers::{
    error::{DatabaseError, Flaw},
    material::{Slice, layer_count},
    value::{Detail, Value},
};

/// The slots in a block.
pub const BLOCK: usize = 1024;

pub type Block = [Value; BLOCK];

const MAGIC: [u8; 8] = *b"BOARDEDB";
const VERSION: u32 = 2;

// Where the fields begin.
const VERSION_AT: usize = 8;
const CHECKSUM_AT: usize = 12;
pub const LABEL_AT: usize = 16;
const LENGTH_AT: usize = 24;
const CENSUS_AT: usize = 32;
const DIRECTORY_AT: usize = 56;
pub const FIRST_HEADER: usize = 40;
/// The bytes in the directory for each section.
pub const DIRECTORY_ENTRY: usize = 20;

/// What a file says that it holds: the forces, and whether it has distances.
pub type Label = [u8; LENGTH_AT - LABEL_AT];

pub fn label(slice: Slice, detail: Detail) -> Label {
    let [a, b, c, d] = slice.first().counts().map(|count| count as u8);
    [a, b, c, d, (detail == Detail::Distances).into(), 0, 0, 0]
}

/// The length of the header of version 2, with its directory.
pub fn length(label: Label) -> usize {
    let [our_men, _, their_men, _, has_distances, ..] = label.map(usize::from);
    let sections = if has_distances == 0 { 2 * layer_count(our_men + their_men) } else { 0 };
    DIRECTORY_AT + sections * DIRECTORY_ENTRY
}

pub enum Header {
    /// Its checksum is of the whole file, and has yet to be checked.
    First { checksum: u32, table_lengths: [u64; 2] },
    /// The census has the losses, draws and wins.
    Second { census: [u64; 3], directory: Vec<u8> },
}

/// The header of version 2.
pub fn write(label: Label, file_length: u64, census: [u64; 3], directory: &[u8]) -> Vec<u8> {
    let census = census.map(u64::to_le_bytes);
    let summed = [&label, &file_length.to_le_bytes(), census.as_flattened(), directory].concat();
    let checksum = crc32fast::hash(&summed).to_le_bytes();
    [&MAGIC[..], &VERSION.to_le_bytes(), &checksum, &summed].concat()
}

/// The file's header, and its label, which has yet to be compared with its name.
pub fn read(source: &Source) -> Result<(Header, Label), DatabaseError> {
    let longest = DIRECTORY_AT + 2 * layer_count(crate::checkers::MAX_PIECES) * DIRECTORY_ENTRY;
    let bytes = source.read(0, source.length().min(longest as u64) as usize)?;
    parse(&bytes, source.length()).map_err(|flaw| source.refusal(flaw))
}

fn parse(bytes: &[u8], file_length: u64) -> Result<(Header, Label), Flaw> {
    if !bytes.iter().zip(MAGIC).all(|(&byte, magic)| byte == magic) {
        return Err(Flaw::Foreign);
    }
    let number = |at: usize| field(bytes, at).map(u64::from_le_bytes);
    let version = match u32::from_le_bytes(field(bytes, VERSION_AT)?) {
        0 => return Err(Flaw::Damaged),
        known @ ..=VERSION => known,
        newer => return Err(Flaw::Newer(newer)),
    };
    let checksum = u32::from_le_bytes(field(bytes, CHECKSUM_AT)?);
    let label: Label = field(bytes, LABEL_AT)?;
    let (header, stated_length) = if version == 1 {
        let table_lengths = [number(LENGTH_AT)?, number(LENGTH_AT + 8)?];
        let stated = table_lengths.into_iter().fold(FIRST_HEADER as u64, u64::saturating_add);
        (Header::First { checksum, table_lengths }, stated)
    } else {
        let is_cut_short = file_length < number(LENGTH_AT)?;
        let flaw = if is_cut_short { Flaw::Truncated } else { Flaw::Damaged };
        let whole = bytes.get(..length(label)).ok_or(flaw)?;
        if crc32fast::hash(&whole[LABEL_AT..]) != checksum {
            return Err(Flaw::Damaged);
        }
        let census = [number(CENSUS_AT)?, number(CENSUS_AT + 8)?, number(CENSUS_AT + 16)?];
        (Header::Second { census, directory: whole[DIRECTORY_AT..].to_vec() }, number(LENGTH_AT)?)
    };
    match file_length.cmp(&stated_length) {
        std::cmp::Ordering::Less => Err(Flaw::Truncated),
        std::cmp::Ordering::Equal => Ok((header, label)),
        std::cmp::Ordering::Greater => Err(Flaw::Damaged),
    }
}

fn field<const N: usize>(bytes: &[u8], at: usize) -> Result<[u8; N], Flaw> {
    bytes.get(at..).and_then(<[u8]>::first_chunk).copied().ok_or(Flaw::Truncated)
}

/// What a block's checksum covers besides its bytes, so that it passes in its own place alone.
#[derive(Clone, Copy)]
pub struct BlockChecksum {
    pub label: Label,
    /// The number of its section or table.
    pub part: usize,
    /// The checksum of the model that it is coded with, or 0.
    pub model: u32,
}

impl BlockChecksum {
    pub const BYTES: usize = size_of::<u32>();

    pub fn of(self, block: usize, bytes: &[u8]) -> [u8; BlockChecksum::BYTES] {
        let mut hasher = crc32fast::Hasher::new();
        hasher.update(&self.label);
        hasher.update(
            [self.part as u32, self.model, block as u32].map(u32::to_le_bytes).as_flattened(),
        );
        hasher.update(bytes);
        hasher.finalize().to_le_bytes()
    }

    /// The bytes of a block that ends in their checksum.
    pub fn verify(self, block: usize, stored: &[u8]) -> Option<&[u8]> {
        let (bytes, checksum) = stored.split_last_chunk()?;
        (self.of(block, bytes) == *checksum).then_some(bytes)
    }
}

//! Reading files of version 1, which have one checksum for the whole.
//!
//! The first read checks it, and notes a checksum for each page, against which later reads from the
//! disk are checked.

use std::{borrow::Cow, sync::OnceLock};

use super::{
    BLOCK, Block,
    header::{FIRST_HEADER, LABEL_AT},
    runs,
    source::Source,
};
use crate::checkers::{
    error::DatabaseError,
    value::{Detail, Value},
};

const PAGE: usize = 2048;
const PAGES_AT_A_TIME: usize = 512;
/// A table of verdicts begins with so many bytes for the offset of each block.
const OFFSET: usize = size_of::<u32>();

pub struct FirstVersion {
    checksum: u32,
    table_lengths: [u64; 2],
    /// Of the pages from the label on.
    page_checksums: OnceLock<Vec<u32>>,
}

impl FirstVersion {
    pub fn new(checksum: u32, table_lengths: [u64; 2]) -> FirstVersion {
        FirstVersion { checksum, table_lengths, page_checksums: OnceLock::new() }
    }

    pub fn table_length(&self, table: usize) -> u64 {
        self.table_lengths[table]
    }

    /// Reads the whole file, and gives the checksum of each page.
    pub fn check(&self, source: &Source) -> Result<Vec<u32>, DatabaseError> {
        let mut whole = crc32fast::Hasher::new();
        let mut pages = Vec::new();
        for start in (LABEL_AT as u64..source.length()).step_by(PAGE * PAGES_AT_A_TIME) {
            let count = (source.length() - start).min((PAGE * PAGES_AT_A_TIME) as u64);
            let bytes = source.read(start, count as usize)?;
            whole.update(&bytes);
            if !source.is_in_memory() {
                pages.extend(bytes.chunks(PAGE).map(crc32fast::hash));
            }
        }
        if whole.finalize() == self.checksum { Ok(pages) } else { Err(source.damage()) }
    }

    /// Up to `count` bytes from `offset` in a table. A source in memory has been checked already.
    fn read<'a>(
        &self,
        source: &'a Source,
        table: usize,
        offset: u64,
        count: usize,
    ) -> Result<Cow<'a, [u8]>, DatabaseError> {
        let left = self.table_lengths[table].checked_sub(offset).ok_or_else(|| source.damage())?;
        let count = left.min(count as u64) as usize;
        let start = FIRST_HEADER as u64 + self.table_lengths[..table].iter().sum::<u64>() + offset;
        if source.is_in_memory() {
            return source.read(start, count);
        }
        let checksums = match self.page_checksums.get() {
            Some(checksums) => checksums,
            None => self.check(source).map(|pages| self.page_checksums.get_or_init(|| pages))?,
        };
        let first_page = (start - LABEL_AT as u64) / PAGE as u64;
        let skipped = ((start - LABEL_AT as u64) % PAGE as u64) as usize;
        let from = start - skipped as u64;
        let length = (source.length() - from).min((skipped + count).next_multiple_of(PAGE) as u64);
        let pages = source.read(from, length as usize)?;
        let mut expected = pages.chunks(PAGE).zip(&checksums[first_page as usize..]);
        if !expected.all(|(page, &checksum)| crc32fast::hash(page) == checksum) {
            return Err(source.damage());
        }
        Ok(Cow::Owned(pages[skipped..][..count].to_vec()))
    }

    /// The block `number` of a table, which has so many `slots`.
    pub fn block(
        &self,
        source: &Source,
        detail: Detail,
        (table, number): (usize, usize),
        slots: usize,
    ) -> Result<Block, DatabaseError> {
        let mut block = [Value::NONE; BLOCK];
        let is_whole = match detail {
            Detail::Distances => {
                let bytes = self.read(source, table, (number * BLOCK) as u64, slots)?;
                block.iter_mut().zip(bytes.iter()).for_each(|(slot, &byte)| *slot = Value(byte));
                bytes.len() == slots
            }
            Detail::Verdicts => {
                let offset = self.read(source, table, (number * OFFSET) as u64, OFFSET)?;
                let offset = offset.first_chunk().copied().ok_or_else(|| source.damage())?;
                let code = self.read(
                    source,
                    table,
                    u32::from_le_bytes(offset).into(),
                    runs::LONGEST_CODE,
                )?;
                runs::decode(&code, &mut block[..slots])
            }
        };
        if is_whole { Ok(block) } else { Err(source.damage()) }
    }
}

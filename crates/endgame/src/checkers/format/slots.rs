//! Files with a slot for each position: distances, and everything of version 1.

use rayon::prelude::*;

use super::{
    BLOCK, Block, SliceFile,
    first_version::FirstVersion,
    header::{self, BlockChecksum},
    source::Source,
    unfinished::Unfinished,
};
use crate::checkers::{
    error::{self, DatabaseError},
    value::{Detail, Value},
};

pub struct Slots {
    file: SliceFile,
    source: Source,
    /// `None` for version 2.
    first_version: Option<FirstVersion>,
}

fn checksum(file: &SliceFile, table: usize) -> BlockChecksum {
    BlockChecksum { label: file.label(), part: table, model: 0 }
}

/// The bytes that a table of so many `slots` takes in version 2.
fn table_bytes(slots: u64) -> u64 {
    slots + slots.div_ceil(BLOCK as u64) * BlockChecksum::BYTES as u64
}

/// The length of a file of distances.
pub fn file_bytes(file: &SliceFile) -> u64 {
    let tables = file.slice.materials().map(|material| table_bytes(material.slots()));
    header::length(file.label()) as u64 + tables.sum::<u64>()
}

/// Writes the distances of a slice's materials, each as it comes.
pub fn write(
    mut out: Unfinished,
    tables: impl Iterator<Item = Result<Vec<Value>, DatabaseError>>,
) -> Result<(), DatabaseError> {
    let mut census = [0; 3];
    for (table, slots) in tables.enumerate() {
        let checksum = checksum(out.file(), table);
        for (number, block) in slots?.chunks(BLOCK).enumerate() {
            let bytes: Vec<u8> = block.iter().map(|value| value.0).collect();
            out.append(&bytes)?;
            out.append(&checksum.of(number, &bytes))?;
            let ranges = [
                0..Value::DRAW.0,
                Value::DRAW.0..Value::DRAW.0 + 1,
                Value::DRAW.0 + 1..Value::NONE.0,
            ];
            for (count, range) in census.iter_mut().zip(ranges) {
                *count += bytes.iter().filter(|byte| range.contains(byte)).count() as u64;
            }
        }
    }
    out.finish(census, &[])
}

impl Slots {
    pub fn new(
        file: SliceFile,
        source: Source,
        first_version: Option<FirstVersion>,
    ) -> Result<Slots, DatabaseError> {
        let has_room = match &first_version {
            None => source.length() == file_bytes(&file),
            Some(first) => file.slice.materials().enumerate().all(|(table, material)| {
                file.detail == Detail::Verdicts || first.table_length(table) == material.slots()
            }),
        };
        if has_room { Ok(Slots { file, source, first_version }) } else { Err(source.damage()) }
    }

    fn slots(&self, table: usize) -> u64 {
        self.file.slice.material(table).slots()
    }

    fn blocks(&self, table: usize) -> usize {
        self.slots(table).div_ceil(BLOCK as u64) as usize
    }

    pub fn block(&self, table: usize, number: usize) -> Result<Block, DatabaseError> {
        let slots = (self.slots(table) - (number * BLOCK) as u64).min(BLOCK as u64) as usize;
        if let Some(first) = &self.first_version {
            return first.block(&self.source, self.file.detail, (table, number), slots);
        }
        let before = if table == 0 { 0 } else { table_bytes(self.slots(0)) };
        let start = header::length(self.file.label()) as u64
            + before
            + number as u64 * (BLOCK + BlockChecksum::BYTES) as u64;
        let stored = self.source.read(start, slots + BlockChecksum::BYTES)?;
        let bytes = checksum(&self.file, table)
            .verify(number, &stored)
            .ok_or_else(|| self.source.damage())?;
        let mut block = [Value::NONE; BLOCK];
        block.iter_mut().zip(bytes).for_each(|(slot, &byte)| *slot = Value(byte));
        Ok(block)
    }

    /// Every slot of a table.
    pub fn table(&self, table: usize) -> Result<Vec<Value>, DatabaseError> {
        let mut slots = error::filled(self.slots(table), Value::NONE)?;
        // The first block may have the whole file checked, which one thread is enough for.
        self.block(table, 0)?;
        slots.par_chunks_mut(BLOCK).enumerate().try_for_each(|(number, slots)| {
            self.block(table, number).map(|block| slots.copy_from_slice(&block[..slots.len()]))
        })?;
        Ok(slots)
    }

    pub fn check(&self) -> Result<(), DatabaseError> {
        let first_checked =
            self.first_version.as_ref().map(|first| first.check(&self.source)).transpose()?;
        for table in 0..self.file.slice.materials().count() {
            let blocks = self.blocks(table);
            let first = if first_checked.is_some() { blocks - 1 } else { 0 };
            (first..blocks).try_for_each(|number| self.block(table, number).map(drop))?;
        }
        Ok(())
    }
}

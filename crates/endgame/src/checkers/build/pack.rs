//! From a working table to a stored one, and back.
//!
//! A stored table has no slots for kings on taken squares. One of verdicts also leaves out the
//! positions with a capture due, which are noisy and quick to work out again.

use rayon::prelude::*;

use super::table::{self, Tables};
use crate::{
    Bytes,
    checkers::{
        error::DatabaseError,
        file::{self, OFFSET, StoredTable},
        material::Material,
        pieces::Placements,
        runs::{self, BLOCK},
        value::{Detail, Value},
    },
};

/// The blocks that one thread encodes at a time.
const BLOCKS_PER_TASK: usize = 256;

pub fn pack(
    material: Material,
    detail: Detail,
    values: &[Value],
) -> Result<StoredTable, DatabaseError> {
    let placements = Placements::new(material);
    let mut slots = table::blank(material.slots())?;
    let blocks = values.par_chunks(table::block_length(material));
    let work = slots.par_chunks_mut(material.king_placements()).zip(blocks).enumerate();
    work.for_each(|(men, (slots, block))| {
        let mut next = 0;
        placements.for_each(men, |kings, pieces| {
            let is_left_out = (detail == Detail::Verdicts) & pieces.has_capture();
            slots[next] = block[kings].max(if is_left_out { Value::NONE } else { Value::LOSS });
            next += 1;
        });
    });
    let bytes = match detail {
        Detail::Distances => slots.into_iter().map(|value| value.0).collect(),
        Detail::Verdicts => encode(&slots)?,
    };
    Ok(StoredTable { detail, bytes })
}

/// The offset of each block, then each block's code.
fn encode(slots: &[Value]) -> Result<Vec<u8>, DatabaseError> {
    let tasks = slots.par_chunks(BLOCK * BLOCKS_PER_TASK).map(|slots| {
        let (mut starts, mut code) = (Vec::new(), Vec::new());
        for block in slots.chunks(BLOCK) {
            starts.push(code.len());
            runs::encode(block, &mut code);
        }
        (starts, code)
    });
    let tasks: Vec<(Vec<usize>, Vec<u8>)> = tasks.collect();
    let mut base = slots.len().div_ceil(BLOCK) * OFFSET;
    let length = (base + tasks.iter().map(|(_, code)| code.len()).sum::<usize>()) as u64;
    if length > u32::MAX.into() {
        return Err(DatabaseError::TableTooLarge(Bytes(length)));
    }
    let mut bytes = file::reserve(length)?;
    for (starts, code) in &tasks {
        bytes.extend(starts.iter().flat_map(|start| ((base + start) as u32).to_le_bytes()));
        base += code.len();
    }
    tasks.iter().for_each(|(_, code)| bytes.extend_from_slice(code));
    Ok(bytes)
}

/// The working table for a stored one. For verdicts, `tables` has those that captures lead to.
pub fn unpack(
    material: Material,
    stored: StoredTable,
    tables: &Tables,
) -> Result<Vec<Value>, DatabaseError> {
    let detail = stored.detail;
    let slots: Vec<Value> = match detail {
        Detail::Distances => stored.bytes.into_iter().map(Value).collect(),
        Detail::Verdicts => {
            let mut slots = table::blank(material.slots())?;
            slots.par_chunks_mut(BLOCK).enumerate().for_each(|(number, slots)| {
                runs::decode(stored.block(number).unwrap_or_default(), slots);
            });
            slots
        }
    };
    let placements = Placements::new(material);
    let mut values = table::blank(table::table_length(material))?;
    let blocks = values.par_chunks_mut(table::block_length(material));
    let work = slots.par_chunks(material.king_placements()).zip(blocks).enumerate();
    work.for_each(|(men, (slots, block))| {
        let mut next = 0;
        placements.for_each(men, |kings, pieces| {
            block[kings] = if detail == Detail::Verdicts && pieces.has_capture() {
                tables.least_after_capture(pieces).backed_up(detail)
            } else {
                slots[next]
            };
            next += 1;
        });
    });
    Ok(values)
}

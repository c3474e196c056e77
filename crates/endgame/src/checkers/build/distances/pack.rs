//! From a working table to a stored one, which has no slots for kings on taken squares, and back.

use rayon::prelude::*;

use super::table;
use crate::checkers::{
    error::{self, DatabaseError},
    material::Material,
    pieces::Placements,
    value::Value,
};

pub fn pack(material: Material, values: &[Value]) -> Result<Vec<Value>, DatabaseError> {
    let placements = Placements::new(material);
    let mut slots = error::filled(material.slots(), Value::NONE)?;
    let blocks = values.par_chunks(table::block_length(material));
    let work = slots.par_chunks_mut(material.king_placements()).zip(blocks).enumerate();
    work.for_each(|(men, (slots, block))| {
        let mut next = 0;
        placements.for_each(men, |kings, _| {
            slots[next] = block[kings];
            next += 1;
        });
    });
    Ok(slots)
}

pub fn unpack(material: Material, slots: &[Value]) -> Result<Vec<Value>, DatabaseError> {
    let placements = Placements::new(material);
    let mut values = error::filled(table::table_length(material), Value::NONE)?;
    let blocks = values.par_chunks_mut(table::block_length(material));
    let work = slots.par_chunks(material.king_placements()).zip(blocks).enumerate();
    work.for_each(|(men, (slots, block))| {
        let mut next = 0;
        placements.for_each(men, |kings, _| {
            block[kings] = slots[next];
            next += 1;
        });
    });
    Ok(values)
}

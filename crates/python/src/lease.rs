//! Arrays whose memory is used again, once Python has let go of them.
//!
//! New memory for each step would cost a page fault for every game or two, which is several times
//! the step itself. Writing over an array that the caller still holds would be a trap.

#![allow(unsafe_code, reason = "NumPy is lent memory that a Python object keeps alive")]

use std::{
    mem,
    sync::{Arc, Mutex, PoisonError, Weak},
};

use board_host::HUGE_PAGE;
use numpy::{
    Element, PyArray,
    ndarray::{ArrayViewMut, Dimension},
};
use pyo3::{exceptions::PyMemoryError, prelude::*};

/// A loop holds one step's arrays while it takes the next.
const MOST_SPARE: usize = 2;
const CACHE_LINE: usize = 64;
/// A block from this size on is worth a whole huge page.
const LARGE_BLOCK: usize = HUGE_PAGE / 8;

type Spare = Mutex<Vec<Block>>;

#[derive(Default)]
struct Block {
    memory: Vec<u8>,
    /// Where the array begins in `memory`.
    start: usize,
}

/// Blocks of one size.
pub struct Pool {
    spare: Arc<Spare>,
    bytes: usize,
    blocks_made: usize,
}

/// A block, which goes back to its pool when it is dropped. It is the `base` of an array.
#[pyclass(frozen, module = "checkers_ugolki._native")]
pub struct Lease {
    block: Block,
    pool: Weak<Spare>,
}

/// An array element for which any byte is a value.
pub trait Byte: Element {}
impl Byte for u8 {}
impl Byte for i8 {}

impl Pool {
    pub fn new(bytes: usize) -> Pool {
        Pool { spare: Arc::default(), bytes, blocks_made: 0 }
    }

    /// Another pool for blocks of this size.
    pub fn emptied(&self) -> Pool {
        Pool::new(self.bytes)
    }

    pub fn lease(&mut self) -> PyResult<Lease> {
        let spare = self.spare.lock().unwrap_or_else(PoisonError::into_inner).pop();
        let block = spare.map_or_else(|| self.new_block(), Ok)?;
        Ok(Lease { block, pool: Arc::downgrade(&self.spare) })
    }

    /// Only the blocks that a loop takes in turn are rounded up to huge pages, so that a caller
    /// who keeps many steps does not pay for that each time.
    fn new_block(&mut self) -> PyResult<Block> {
        let is_rounded = self.blocks_made < MOST_SPARE && self.bytes >= LARGE_BLOCK;
        let unit = if is_rounded { HUGE_PAGE } else { CACHE_LINE };
        let mut memory = Vec::<u8>::new();
        let refusal = |_| PyMemoryError::new_err("there is no memory for another step's arrays");
        memory.try_reserve_exact(self.bytes.next_multiple_of(unit) + unit).map_err(refusal)?;
        board_host::prefer_huge_pages(memory.spare_capacity_mut());
        let start = memory.as_ptr().addr().wrapping_neg() % unit;
        memory.resize(start + self.bytes, 0);
        self.blocks_made = self.blocks_made.saturating_add(1);
        Ok(Block { memory, start })
    }
}

impl Lease {
    /// They start on a cache line.
    pub fn bytes(&mut self) -> &mut [u8] {
        &mut self.block.memory[self.block.start..]
    }

    pub fn into_array<T: Byte, D: Dimension>(
        mut self,
        py: Python<'_>,
        shape: D,
    ) -> PyResult<Bound<'_, PyArray<T, D>>> {
        let bytes = self.bytes();
        assert_eq!(shape.size() * size_of::<T>(), bytes.len());
        let start = bytes.as_mut_ptr().cast::<T>();
        let owner = Bound::new(py, self)?.into_any();
        // SAFETY: the shape covers the block exactly, and any byte is a `T`. The array keeps `owner`
        // alive, which is frozen and has no methods, so nothing else touches the block until then.
        Ok(unsafe {
            PyArray::borrow_from_array(&ArrayViewMut::from_shape_ptr(shape, start), owner)
        })
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        let Some(pool) = self.pool.upgrade() else { return };
        let mut spare = pool.lock().unwrap_or_else(PoisonError::into_inner);
        if spare.len() < MOST_SPARE {
            spare.push(mem::take(&mut self.block));
        }
    }
}

//! Arrays whose memory is used again, once Python has let go of them.
//!
//! New memory for each step would cost a page fault for every game or two, which is several times
//! the step itself. Writing over an array that the caller still holds would be a trap.

#![allow(unsafe_code, reason = "NumPy is lent memory that a Python object keeps alive")]

use std::{
    mem,
    sync::{Arc, Mutex, PoisonError, Weak},
};

use board_env::Footprint;
use numpy::{
    Element, PyArray,
    ndarray::{ArrayViewMut, Dimension},
};
use pyo3::{exceptions::PyMemoryError, prelude::*};

/// A loop holds one step's arrays while it takes the next.
const MOST_SPARE: usize = 2;
const CACHE_LINE: usize = 64;

type Spare = Mutex<Vec<Block>>;

#[derive(Default)]
struct Block {
    memory: Vec<u8>,
    /// For masks, what each has in it.
    footprints: Vec<Footprint>,
}

/// Blocks of one size.
pub struct Pool {
    spare: Arc<Spare>,
    bytes: usize,
    masks: usize,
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
    pub fn new(bytes: usize, masks: usize) -> Pool {
        Pool { spare: Arc::default(), bytes, masks }
    }

    pub fn lease(&self) -> PyResult<Lease> {
        let spare = self.spare.lock().unwrap_or_else(PoisonError::into_inner).pop();
        let mut block = spare.unwrap_or_default();
        let Block { memory, footprints } = &mut block;
        if memory.is_empty() {
            let refusal =
                |_| PyMemoryError::new_err("there is no memory for another step's arrays");
            memory.try_reserve_exact(self.bytes + CACHE_LINE).map_err(refusal)?;
            board_host::prefer_huge_pages(memory.spare_capacity_mut());
            memory.resize(self.bytes + CACHE_LINE, 0);
            footprints.resize(self.masks, Footprint::EMPTY);
        }
        Ok(Lease { block, pool: Arc::downgrade(&self.spare) })
    }
}

impl Lease {
    /// The bytes, which start on a cache line, and their footprints.
    pub fn parts(&mut self) -> (&mut [u8], &mut [Footprint]) {
        let Block { memory, footprints } = &mut self.block;
        let length = memory.len() - CACHE_LINE;
        let start = memory.as_ptr().addr().wrapping_neg() % CACHE_LINE;
        (&mut memory[start..][..length], footprints)
    }

    pub fn into_array<T: Byte, D: Dimension>(
        mut self,
        py: Python<'_>,
        shape: D,
    ) -> PyResult<Bound<'_, PyArray<T, D>>> {
        let (bytes, _) = self.parts();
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

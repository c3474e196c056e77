//! The latest evaluations of all threads. Most that a search asks for are here.

use std::{
    collections::TryReserveError,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use board_core::Key;

use crate::value::Value;

/// 4 MiB, however large the table.
const MOST_SLOTS: usize = 1 << 19;
/// A slot has the evaluation in these bits, and the key's in the others.
const VALUE_BITS: u64 = u16::MAX as u64;

/// Its length is a power of two.
pub struct EvalCache(Vec<AtomicU64>);

impl EvalCache {
    /// A cache of about so many `slots`, if the system has the memory.
    pub fn new(slots: usize) -> Result<EvalCache, TryReserveError> {
        let count = slots.min(MOST_SLOTS).next_power_of_two();
        let mut slots = Vec::new();
        slots.try_reserve_exact(count)?;
        board_host::prefer_huge_pages(slots.spare_capacity_mut());
        slots.resize_with(count, AtomicU64::default);
        Ok(EvalCache(slots))
    }

    /// The smallest that works.
    pub fn least() -> EvalCache {
        EvalCache(vec![AtomicU64::default()])
    }

    pub fn clear(&mut self) {
        self.0.fill_with(AtomicU64::default);
    }

    #[inline(always)]
    fn slot(&self, key: Key) -> &AtomicU64 {
        &self.0[key.get() as usize & (self.0.len() - 1)]
    }

    #[inline(always)]
    pub fn prefetch(&self, key: Key) {
        board_host::prefetch(self.slot(key));
    }

    /// The value for `key`, from `evaluate` unless it is still here. It must fit 16 bits.
    #[inline(always)]
    pub fn get(&self, key: Key, evaluate: impl FnOnce() -> Value) -> Value {
        let (slot, check) = (self.slot(key), key.get() & !VALUE_BITS);
        let mut word = slot.load(Relaxed);
        if word & !VALUE_BITS != check {
            word = check | u64::from(evaluate() as u16);
            slot.store(word, Relaxed);
        }
        (word as i16).into()
    }
}

//! A thread's latest evaluations. Many that a search asks for are here.

use board_core::Key;

use crate::value::Value;

/// 128 KiB stay in a core's own cache. A wait for memory would cost as much as an evaluation.
const SLOTS: usize = 1 << 14;
/// A slot has the evaluation in these bits, and the key's in the others.
const VALUE_BITS: u64 = u16::MAX as u64;

#[derive(Clone, Default)]
pub struct EvalCache(Box<[u64]>);

impl EvalCache {
    /// Put off until a search needs it, so that an idle engine is small.
    pub fn allocate(&mut self) {
        if self.0.is_empty() {
            self.0 = vec![0; SLOTS].into();
        }
    }

    pub fn clear(&mut self) {
        self.0.fill(0);
    }

    #[inline(always)]
    pub fn prefetch(&self, key: Key) {
        board_host::prefetch(&self.0[place(key)]);
    }

    /// The value for `key`, from `evaluate` unless it is still here. It must fit 16 bits.
    #[inline(always)]
    pub fn get(&mut self, key: Key, evaluate: impl FnOnce() -> Value) -> Value {
        let (slot, check) = (&mut self.0[place(key)], key.get() & !VALUE_BITS);
        if *slot & !VALUE_BITS != check {
            *slot = check | u64::from(evaluate() as u16);
        }
        (*slot as i16).into()
    }
}

#[inline(always)]
fn place(key: Key) -> usize {
    key.get() as usize % SLOTS
}

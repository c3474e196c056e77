//! Position keys.

use core::fmt;

/// A 64-bit hash of a position, the same on every machine and in every release.
///
/// Equal positions have equal keys. Different positions share one by chance alone, and all bits
/// are equally well mixed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key(u64);

impl Key {
    /// The key of a position that is packed into `words`.
    ///
    /// ```
    /// use board_core::Key;
    ///
    /// assert_ne!(Key::of([1, 2]), Key::of([2, 1]));
    /// ```
    #[inline]
    pub fn of<const N: usize>(words: [u64; N]) -> Key {
        Key(words.into_iter().fold(0x9e37_79b9_7f4a_7c15, |state, word| mix(state ^ word)))
    }

    /// The key as an integer.
    #[inline]
    pub const fn get(self) -> u64 {
        self.0
    }
}

/// A bijection in which every input bit reaches every output bit (SplitMix64's constants).
#[inline]
const fn mix(word: u64) -> u64 {
    let word = (word ^ word >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ word >> 31
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

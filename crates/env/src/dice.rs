//! Random numbers whose whole state can be stored.

use board_core::{Key, Rng};

/// A counter, of which each value seeds the numbers for one purpose.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Dice(pub u64);

impl Dice {
    /// The stream of this `number`. Those of the games are numbered from 0.
    pub fn new(seed: u64, number: u64) -> Dice {
        Dice(Key::of([seed, number]).get())
    }

    #[inline]
    pub fn next_rng(&mut self) -> Rng {
        self.0 = self.0.wrapping_add(1);
        Rng::new(self.0)
    }
}

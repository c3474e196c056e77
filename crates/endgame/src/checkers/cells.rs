//! The verdicts of 64 positions at once.

use std::ops::{BitAnd, BitOr, BitOrAssign};

use board_core::Verdict;

/// A bit of each word for each position; a cell that stands for no position has neither.
///
/// A move wins if it leads to a lost position, and holds if it leads to one that is not won. So
/// the OR of a position's successors tells its value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(16))]
pub struct Cells {
    pub lost: u64,
    pub not_won: u64,
}

impl Cells {
    pub const NONE: Cells = Cells { lost: 0, not_won: 0 };

    /// `verdict` in every cell.
    #[inline(always)]
    pub fn all(verdict: Verdict) -> Cells {
        let word = |is_set: bool| u64::from(is_set).wrapping_neg();
        Cells { lost: word(verdict == Verdict::Loss), not_won: word(verdict != Verdict::Win) }
    }

    /// 0 for a loss, 1 for a draw and 2 for a win.
    #[inline(always)]
    pub fn digit(self, cell: usize) -> u8 {
        2 - (self.lost >> cell & 1) as u8 - (self.not_won >> cell & 1) as u8
    }

    /// The `width` cells from number `start` on, in a run that is packed end to end. They lie
    /// within one word.
    #[inline(always)]
    pub fn read(run: &[Cells], start: usize, width: usize) -> Cells {
        let Cells { lost, not_won } = run[start / 64];
        let shift = start % 64;
        Cells { lost: lost >> shift, not_won: not_won >> shift } & u64::MAX >> (64 - width)
    }

    /// Adds these cells to a packed run, from number `start` on.
    #[inline(always)]
    pub fn add_to(self, run: &mut [Cells], start: usize) {
        let shift = start % 64;
        run[start / 64] |= Cells { lost: self.lost << shift, not_won: self.not_won << shift };
    }
}

impl BitOr for Cells {
    type Output = Cells;

    #[inline(always)]
    fn bitor(self, other: Cells) -> Cells {
        Cells { lost: self.lost | other.lost, not_won: self.not_won | other.not_won }
    }
}

impl BitOrAssign for Cells {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Cells) {
        *self = *self | other;
    }
}

impl BitAnd<u64> for Cells {
    type Output = Cells;

    #[inline(always)]
    fn bitand(self, mask: u64) -> Cells {
        Cells { lost: self.lost & mask, not_won: self.not_won & mask }
    }
}

/// The numbers of the bits that are set in `word`.
#[inline(always)]
pub fn bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(
        #[inline(always)]
        move || {
            let bit = (word != 0).then(|| word.trailing_zeros() as usize % 64);
            word &= word.wrapping_sub(1);
            bit
        },
    )
}

//! Where a mask has been written.

use board_core::{Action, Bitboard, Board, Square};

/// The parts of a game's mask that may hold anything but 0.
///
/// A mask is nearly all zeros, and clearing all of it takes longer than the rest of a step. So a
/// step clears only the blocks that the last one left in the same memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DirtyBlocks(u64);

/// The bytes of a mask in a block: a cache line, if that is enough.
#[inline(always)]
const fn block_bytes<P: Board>() -> usize {
    if P::ACTIONS > 64 * 64 { P::ACTIONS.div_ceil(64) } else { 64 }
}

impl DirtyBlocks {
    /// For a mask that may hold anything: new memory, or a mask that has been changed.
    pub const UNKNOWN: DirtyBlocks = DirtyBlocks(u64::MAX);

    /// For a mask of zeros.
    pub const EMPTY: DirtyBlocks = DirtyBlocks(0);

    /// These blocks, and the place of `action` in a mask of `P`.
    #[inline(always)]
    #[must_use]
    pub(crate) fn with<P: Board>(self, action: Action) -> DirtyBlocks {
        DirtyBlocks(self.0 | 1 << (action.index() / block_bytes::<P>() % 64))
    }

    /// A bit for each block of a mask.
    pub(crate) const fn of_blocks(blocks: u64) -> DirtyBlocks {
        DirtyBlocks(blocks)
    }

    /// Checkers has few blocks, and keeps a set of squares in the bits above them.
    #[inline(always)]
    pub(crate) fn of_squares(squares: u32) -> DirtyBlocks {
        DirtyBlocks(u64::from(squares) << u32::BITS)
    }

    #[inline(always)]
    pub(crate) fn squares(self) -> u32 {
        (self.0 >> u32::BITS) as u32
    }

    /// Like [`clear`](Self::clear), but may leave the blocks of `kept` as they are.
    #[inline(always)]
    pub(crate) fn clear_except<P: Board>(self, kept: DirtyBlocks, mask: &mut [u8]) {
        let rest = if self == DirtyBlocks::UNKNOWN { self } else { DirtyBlocks(self.0 & !kept.0) };
        rest.clear::<P>(mask);
    }

    #[inline(always)]
    fn starts<P: Board>(self) -> impl Iterator<Item = usize> {
        let blocks = self.0 & u64::MAX >> (64 - P::ACTIONS.div_ceil(block_bytes::<P>()).max(1));
        Bitboard::<Square>::from_bits(blocks).iter().map(|block| block.index() * block_bytes::<P>())
    }

    /// Writes 0 on these parts of a mask of `P`.
    #[inline(always)]
    pub(crate) fn clear<P: Board>(self, mask: &mut [u8]) {
        if self == DirtyBlocks::UNKNOWN {
            return mask.fill(0);
        }
        // The last block may be short, and overlaps the one before.
        let bytes = block_bytes::<P>().min(P::ACTIONS);
        for start in self.starts::<P>() {
            mask[start.min(P::ACTIONS - bytes)..][..bytes].fill(0);
        }
    }

    /// Starts loading those parts of `mask` into the cache.
    #[inline(always)]
    pub(crate) fn prefetch<P: Board>(self, mask: &[u8]) {
        if self != DirtyBlocks::UNKNOWN {
            self.starts::<P>().filter_map(|start| mask.get(start)).for_each(board_host::prefetch);
        }
    }
}

//! Numbering the sets of squares of one size.
//!
//! A set is 32 bits, with square `n` at bit `n - 1`. Its rank is its place among the sets of its
//! size, in ascending order of their bits.

use std::iter;

/// The most pieces that the indexing and the file names provide for.
pub const MAX_PIECES: usize = 8;

/// The squares on which a king can stand.
pub const KING_SQUARES: usize = 32;
/// The squares on which a man can stand: all but the last row, seen from its own side.
pub const MAN_SQUARES: usize = 28;

const CHOOSE: [[u32; KING_SQUARES + 1]; MAX_PIECES + 1] = {
    let mut table = [[0; KING_SQUARES + 1]; MAX_PIECES + 1];
    table[0] = [1; KING_SQUARES + 1];
    let mut size = 1;
    while size <= MAX_PIECES {
        let mut squares = 1;
        while squares <= KING_SQUARES {
            table[size][squares] = table[size][squares - 1] + table[size - 1][squares - 1];
            squares += 1;
        }
        size += 1;
    }
    table
};

/// The number of sets of `size` among so many `squares`.
#[inline]
pub fn count(squares: usize, size: usize) -> usize {
    CHOOSE[size][squares] as usize
}

/// The size of `set`, and its rank.
#[inline]
pub fn size_and_rank(set: u32) -> (usize, usize) {
    size_and_rank_skipping(set, 0)
}

/// The size of `set`, and its rank on a board from which the squares `taken` are left out.
#[inline(always)]
pub fn size_and_rank_skipping(mut set: u32, taken: u32) -> (usize, usize) {
    let (mut size, mut rank) = (0, 0);
    while set != 0 {
        let skipped = (taken & !set & (set - 1)).count_ones();
        size += 1;
        rank += count((set.trailing_zeros() - skipped) as usize, size);
        set &= set - 1;
    }
    (size, rank)
}

/// The sets of `size` among the first `squares`, in order of rank.
pub fn all(squares: usize, size: usize) -> Vec<u32> {
    let next = |&set: &u64| {
        let carried = set + (set & set.wrapping_neg());
        (set != 0).then(|| carried | (set ^ carried) >> 2 >> set.trailing_zeros())
    };
    let sets = iter::successors(Some((1 << size) - 1), next);
    sets.take(count(squares, size)).map(|set| set as u32).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sets_come_in_order_of_rank() {
        for size in 0..=4 {
            for (rank, set) in all(KING_SQUARES, size).into_iter().enumerate() {
                assert_eq!(size_and_rank(set), (size, rank));
            }
        }
        assert_eq!(all(KING_SQUARES, 7).last(), Some(&0xfe00_0000));
    }

    #[test]
    fn skipping_squares_keeps_the_order() {
        let taken = 0x8001_0012;
        let free = all(KING_SQUARES, 3).into_iter().filter(|set| set & taken == 0);
        assert!(free.map(|set| size_and_rank_skipping(set, taken).1).eq(0..count(28, 3)));
    }
}

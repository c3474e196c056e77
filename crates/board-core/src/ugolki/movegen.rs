//! Where Ugolki men can go, by flood fill.
//!
//! A jump keeps a man on squares of the same file and rank parity, and the men that it jumps are
//! on other squares. The square that it left therefore never matters to its own chain.

use crate::bitboard::single_bits;

const NOT_FILE_A: u64 = !0x0101_0101_0101_0101;
const NOT_FILE_H: u64 = !0x8080_8080_8080_8080;

/// The steps and jumps that are open on one board.
#[derive(Clone, Copy)]
pub(super) struct Paths<const DIAGONAL: bool> {
    empty: u64,
    /// For each line of `STRIDES`, the squares on which a jump up or down the bits can land.
    landings: [[u64; 2]; 4],
}

/// The bit distance between neighbours along a file, a rank and the two diagonals.
const STRIDES: [u32; 4] = [8, 1, 7, 9];

impl<const DIAGONAL: bool> Paths<DIAGONAL> {
    const LINES: usize = if DIAGONAL { 4 } else { 2 };

    #[inline(always)]
    pub fn new(occupied: u64) -> Self {
        let empty = !occupied;
        // A man on the a- or h-file can be jumped along its file only.
        let inner = occupied & NOT_FILE_A & NOT_FILE_H;
        let behind = |men: u64, stride: u32| [men << stride & empty, men >> stride & empty];
        let [file, rank, falling, rising] = STRIDES;
        let landings = [
            behind(occupied, file),
            behind(inner, rank),
            behind(inner, falling),
            behind(inner, rising),
        ];
        Paths { empty, landings }
    }

    /// For each direction, the squares that one step from `men` reaches.
    #[inline(always)]
    fn steps_by_direction(&self, men: u64) -> [u64; 8] {
        let (east, west) = ((men & NOT_FILE_H) << 1, (men & NOT_FILE_A) >> 1);
        let (slant_east, slant_west) = if DIAGONAL { (east, west) } else { (0, 0) };
        let empty = self.empty;
        [
            men << 8 & empty,
            men >> 8 & empty,
            east & empty,
            west & empty,
            slant_east << 8 & empty,
            slant_east >> 8 & empty,
            slant_west << 8 & empty,
            slant_west >> 8 & empty,
        ]
    }

    /// The squares that one step from `men` reaches.
    #[inline(always)]
    pub fn steps(&self, men: u64) -> u64 {
        let [a, b, c, d, e, f, g, h] = self.steps_by_direction(men);
        a | b | c | d | e | f | g | h
    }

    /// The squares that one jump from `men` reaches.
    #[inline(always)]
    pub fn jumps(&self, men: u64) -> u64 {
        let mut reached = 0;
        for (stride, [up, down]) in STRIDES.into_iter().zip(self.landings).take(Self::LINES) {
            reached |= men << (2 * stride) & up | men >> (2 * stride) & down;
        }
        reached
    }

    /// The squares from which one jump reaches any of `targets`.
    #[inline(always)]
    fn takeoffs(&self, targets: u64) -> u64 {
        let mut origins = 0;
        for (stride, [up, down]) in STRIDES.into_iter().zip(self.landings).take(Self::LINES) {
            origins |= (targets & up) >> (2 * stride) | (targets & down) << (2 * stride);
        }
        origins
    }

    /// The squares that one or more jumps from `men` reach.
    #[inline(always)]
    pub fn chains(&self, men: u64) -> u64 {
        let mut reached = self.jumps(men);
        loop {
            let further = reached | self.jumps(reached);
            if further == reached {
                return reached;
            }
            reached = further;
        }
    }

    /// The squares that one move from `men` reaches.
    #[inline(always)]
    pub fn destinations(&self, men: u64) -> u64 {
        self.steps(men) | self.chains(men)
    }

    /// Men with no second jump are counted all at once. Of the others, men of different parities
    /// cannot meet, so one of each of the four is flooded at a time.
    #[inline(always)]
    pub fn count_moves(&self, men: u64) -> u32 {
        const EVEN: u64 = 0x0055_0055_0055_0055;
        let relays = self.takeoffs(self.empty) & self.empty;
        let mut waiting = men & self.takeoffs(relays);
        let (single, mut count) = (men ^ waiting, 0);
        for steps in self.steps_by_direction(men) {
            count += steps.count_ones();
        }
        for (stride, [up, down]) in STRIDES.into_iter().zip(self.landings).take(Self::LINES) {
            count += (single << (2 * stride) & up).count_ones();
            count += (single >> (2 * stride) & down).count_ones();
        }
        while waiting != 0 {
            let mut batch = 0;
            for parity in [EVEN, EVEN << 1, EVEN << 8, EVEN << 9] {
                batch |= single_bits(waiting & parity).next().unwrap_or(0);
            }
            waiting ^= batch;
            count += self.chains(batch).count_ones();
        }
        count
    }
}

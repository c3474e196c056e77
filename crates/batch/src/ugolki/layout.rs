//! The Ugolki board in a lane of 64 bits, as four quarters.
//!
//! A jump keeps a man on squares of the same file and rank parity. Each of those four sets is a
//! quarter: sixteen bits, as a board of four by four on which a jump goes to a neighbour.

use board_core::Bitboard;

use crate::lanes::{Lanes, Simd};

pub type Squares<S> = Lanes<S, u64>;

const fn bit(file: i32, rank: i32) -> u64 {
    1 << (32 * (rank % 2) + 16 * (file % 2) + 4 * (rank / 2) + file / 2)
}

/// Each exchanges two bits of a square's index: these squares with those so many bits higher.
const SWAPS: [(u64, i32); 4] = [swap(3, 5), swap(0, 4), swap(0, 2), swap(0, 1)];

const fn swap(low: u32, high: u32) -> (u64, i32) {
    let (mut squares, mut index) = (0, 0);
    while index < 64 {
        squares |= (index >> low & !index >> high & 1) << index;
        index += 1;
    }
    (squares, (1 << high) - (1 << low))
}

#[inline(always)]
fn swapped(bits: u64, &(squares, distance): &(u64, i32)) -> u64 {
    let unlike = (bits ^ bits >> distance) & squares;
    bits ^ unlike ^ unlike << distance
}

#[inline]
pub fn lane(squares: Bitboard) -> u64 {
    SWAPS.iter().fold(squares.bits(), swapped)
}

/// The inverse of [`lane`].
#[inline]
pub fn bitboard(lane: u64) -> Bitboard {
    Bitboard::from_bits(SWAPS.iter().rev().fold(lane, swapped))
}

/// [`lane`], for the bits of a bitboard in each lane.
#[inline(always)]
pub fn lanes<S: Simd>(mut bits: Squares<S>) -> Squares<S> {
    for (squares, distance) in SWAPS {
        let unlike = (bits ^ bits.shifted(-distance)).masked(squares);
        bits = bits ^ unlike ^ unlike.shifted(distance);
    }
    bits
}

/// The squares that have another so many files and ranks away.
const fn with_room(files: i32, ranks: i32) -> u64 {
    let (mut squares, mut index) = (0, 0);
    while index < 64 {
        let (file, rank) = (index % 8, index / 8);
        if ((file + files) | (rank + ranks)) & !7 == 0 {
            squares |= bit(file, rank);
        }
        index += 1;
    }
    squares
}

const EVEN_FILES: u64 = 0x0000_ffff_0000_ffff;
const EVEN_RANKS: u64 = 0x0000_0000_ffff_ffff;

#[derive(Clone, Copy)]
pub struct Direction {
    files: i32,
    ranks: i32,
    pub can_step: u64,
    pub can_jump: u64,
}

/// Each is followed by its opposite. The diagonals are the last four.
pub const DIRECTIONS: [Direction; 8] = {
    let new = Direction::new;
    [new(1, 0), new(-1, 0), new(0, 1), new(0, -1), new(1, 1), new(-1, -1), new(-1, 1), new(1, -1)]
};

impl Direction {
    const fn new(files: i32, ranks: i32) -> Direction {
        let can_step = with_room(files, ranks);
        Direction { files, ranks, can_step, can_jump: with_room(2 * files, 2 * ranks) }
    }

    /// The neighbours of `squares` in this direction.
    #[inline(always)]
    pub fn step<S: Simd>(self, squares: Squares<S>) -> Squares<S> {
        let [east, west, north, south, ..] = DIRECTIONS;
        // From an even line a step up stays in place within the quarters; from an odd one it moves.
        let beside = match self.files {
            1 => {
                squares.masked(EVEN_FILES).shifted(16)
                    | squares.masked(!EVEN_FILES & east.can_step).shifted(1 - 16)
            }
            -1 => {
                squares.masked(!EVEN_FILES).shifted(-16)
                    | squares.masked(EVEN_FILES & west.can_step).shifted(16 - 1)
            }
            _ => squares,
        };
        match self.ranks {
            1 => beside.shifted(32) | beside.masked(!EVEN_RANKS & north.can_step).shifted(4 - 32),
            -1 => beside.shifted(-32) | beside.masked(EVEN_RANKS & south.can_step).shifted(32 - 4),
            _ => beside,
        }
    }

    /// Moves each square as `jumps` this way would. One that would leave the board lands anywhere.
    #[inline(always)]
    pub fn leap<S: Simd>(self, squares: Squares<S>, jumps: i32) -> Squares<S> {
        squares.shifted(jumps * (self.files + 4 * self.ranks))
    }
}

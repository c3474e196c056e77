//! The checkers board in a lane of 32 bits.
//!
//! The dark square on a row and file has bit `4 * row - 3 * file`, modulo 32. A diagonal step is
//! then a rotation by 1 or 7, and the board needs no spare bits.

use board_core::{Checkers, Position, Side, checkers::Bitboard};

use crate::lanes::{Lanes, Simd};

pub type Squares<S> = Lanes<S, u32>;

/// Rows count from Black's side. The offset puts the wrap from bit 31 to bit 0 on the board's
/// edge, which makes the rotation by 1 a plain shift.
const fn bit(row: i32, file: i32) -> u32 {
    1 << (4 * row - 3 * file + 20).rem_euclid(32)
}

/// The row and file of the square numbered `index + 1`.
const fn place(index: usize) -> (i32, i32) {
    let row = index as i32 / 4;
    (row, index as i32 % 4 * 2 + 1 - row % 2)
}

/// The squares that have another so many rows and files away.
const fn with_room(rows: i32, files: i32) -> u32 {
    let (mut squares, mut index) = (0, 0);
    while index < 32 {
        let (row, file) = place(index);
        if (row + rows) & !7 == 0 && (file + files) & !7 == 0 {
            squares |= bit(row, file);
        }
        index += 1;
    }
    squares
}

/// For each run of eight numbered squares, the bits of each set of them.
static RUNS: [[u32; 256]; 4] = {
    let (mut runs, mut entry) = ([[0; 256]; 4], 0_usize);
    while entry < 4 * 256 {
        let (run, set) = (entry / 256, entry % 256);
        if set != 0 {
            let (row, file) = place(8 * run + set.trailing_zeros() as usize);
            runs[run][set] = runs[run][set & (set - 1)] | bit(row, file);
        }
        entry += 1;
    }
    runs
};

/// For each byte of a lane, the numbered squares of each set of its bits.
static BYTES: [[u32; 256]; 4] = {
    let (mut bytes, mut entry) = ([[0; 256]; 4], 0);
    while entry < 32 * 256 {
        let (square, set) = (entry / 256, entry % 256);
        let (row, file) = place(square);
        let index = bit(row, file).trailing_zeros() as usize;
        bytes[index / 8][set] |= (set as u32 >> (index % 8) & 1) << square;
        entry += 1;
    }
    bytes
};

#[inline(always)]
fn permuted(word: u32, table: &[[u32; 256]; 4]) -> u32 {
    table.iter().zip(word.to_le_bytes()).fold(0, |bits, (of, set)| bits | of[usize::from(set)])
}

/// The mover's pieces, the opponent's, and the kings.
#[inline]
pub fn pack(position: &Checkers) -> [u32; 3] {
    let side = position.side_to_move();
    [position.pieces(side), position.pieces(!side), position.all_kings()]
        .map(|set| permuted(set.packed(), &RUNS))
}

/// The inverse of [`pack`].
#[inline]
pub fn unpack(words: [u32; 3], side: Side) -> Checkers {
    let [ours, theirs, kings] =
        words.map(|word| Bitboard::from_packed(permuted(word, &BYTES)).bits());
    Checkers::from_words_unchecked([ours, theirs, kings, (side == Side::Black).into()])
}

/// Only a king reaches its own back row, so both far rows can crown.
pub const FAR_ROWS: u32 = !(with_room(1, 0) & with_room(-1, 0));

#[derive(Clone, Copy)]
pub struct Direction {
    rotation: i32,
    pub can_step: u32,
    pub can_jump: u32,
}

impl Direction {
    /// The two in which a side's men go, and then the opposite of each.
    pub const fn all(is_black: bool) -> [Direction; 4] {
        let ahead = if is_black { 1 } else { -1 };
        let new = Direction::new;
        [new(ahead, 1), new(ahead, -1), new(-ahead, -1), new(-ahead, 1)]
    }

    const fn new(rows: i32, files: i32) -> Direction {
        let can_step = with_room(rows, files);
        let can_jump = with_room(2 * rows, 2 * files);
        Direction { rotation: 4 * rows - 3 * files, can_step, can_jump }
    }

    /// Moves each square `steps` this way. One that would leave the board may land anywhere.
    #[inline(always)]
    pub fn shift<S: Simd>(self, squares: Squares<S>, steps: i32) -> Squares<S> {
        let left = (self.rotation * steps).rem_euclid(32);
        match left {
            1 | 2 => squares.shifted(left),
            30 | 31 => squares.shifted(left - 32),
            _ => squares.rotated(left),
        }
    }

    /// Like [`shift`](Self::shift), for one lane.
    #[inline(always)]
    pub fn shift_word(self, squares: u32, steps: i32) -> u32 {
        squares.rotate_left((self.rotation * steps).rem_euclid(32) as u32)
    }

    /// The neighbours of `squares` in this direction.
    #[inline(always)]
    pub fn step<S: Simd>(self, squares: Squares<S>) -> Squares<S> {
        self.shift(squares.masked(self.can_step), 1)
    }

    /// The squares from which a jump this way passes over `prey` and lands on one of `holes`.
    #[inline(always)]
    pub fn takeoffs<S: Simd>(self, prey: Squares<S>, holes: Squares<S>) -> Squares<S> {
        self.shift(self.shift(holes, -1) & prey, -1).masked(self.can_jump)
    }
}

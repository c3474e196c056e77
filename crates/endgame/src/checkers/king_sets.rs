//! Every placement of one side's kings, in strips of 64 that a word's bits stand for, and which of
//! them are legal or have a capture beside other pieces.

use std::sync::OnceLock;

use board_core::{Square, checkers::Bitboard};

use super::{
    MAX_PIECES,
    cells::bits,
    pieces::{BOARD, facing, widen},
    sets::{self, KING_SQUARES},
};

/// The sets in a strip.
pub const STRIP: usize = 64;
/// The four steps, as shifts of a [`Bitboard`]. The kings' own men take the last two.
pub const STEPS: [i32; 4] = [-5, -4, 4, 5];
/// The place in [`Strip::has`] that stands for a man, which is there in every set.
const ALWAYS: u8 = 63;

#[inline(always)]
pub fn shift(squares: u64, step: i32) -> u64 {
    squares.rotate_left(step as u32) & BOARD
}

/// The sets of one number of kings, by rank.
pub struct KingSets {
    /// Each set, numbered from its own side.
    pub sets: Vec<u32>,
    /// Each set as the opponent sees it.
    pub facing: Vec<u64>,
    pub strips: Vec<Strip>,
}

pub struct Strip {
    /// For each bit of a [`Bitboard`], the sets that have a king there.
    pub has: [u64; 64],
    /// For each set, the two earlier ones of the strip that are most like it, or else itself.
    pub alike: [[u8; 2]; STRIP],
}

impl KingSets {
    pub fn of(kings: usize) -> &'static KingSets {
        static ALL: [OnceLock<KingSets>; MAX_PIECES] = [const { OnceLock::new() }; MAX_PIECES];
        ALL[kings].get_or_init(|| {
            let sets = sets::all(KING_SQUARES, kings);
            let distances = distances();
            KingSets {
                facing: sets.iter().copied().map(facing).collect(),
                strips: sets.chunks(STRIP).map(|sets| Strip::new(sets, &distances)).collect(),
                sets,
            }
        })
    }
}

/// How unlike two squares are. Those an even number of rows apart count as nearer, since a king
/// on either has the same opposition.
fn distances() -> [[u16; KING_SQUARES]; KING_SQUARES] {
    let squares: Vec<Square> = Bitboard::FULL.iter().map(Square::from).collect();
    let distance = |a: Square, b: Square| {
        let files = u16::from(a.file().abs_diff(b.file()));
        let rows = u16::from(a.rank().abs_diff(b.rank()));
        2 * (files * files + rows * rows) + 5 * (rows % 2)
    };
    std::array::from_fn(|a| std::array::from_fn(|b| distance(squares[a], squares[b])))
}

impl Strip {
    fn new(sets: &[u32], distances: &[[u16; KING_SQUARES]; KING_SQUARES]) -> Strip {
        let mut strip = Strip { has: [0; 64], alike: [[0; 2]; STRIP] };
        for (place, &set) in sets.iter().enumerate() {
            for square in bits(widen(set) | 1 << ALWAYS) {
                strip.has[square] |= 1 << place;
            }
            let mut nearest = [(u16::MAX, place as u8); 2];
            for earlier in (0..place).rev() {
                let moved = set ^ sets[earlier];
                let distance = match moved.count_ones() {
                    2 => distances[moved.trailing_zeros() as usize][moved.ilog2() as usize],
                    _ => u16::MAX - 1,
                };
                if distance < nearest[0].0 {
                    nearest = [(distance, earlier as u8), nearest[0]];
                } else if distance < nearest[1].0 {
                    nearest[1] = (distance, earlier as u8);
                }
            }
            strip.alike[place] = nearest.map(|(_, earlier)| earlier);
        }
        strip
    }
}

/// All the pieces but one side's kings, as that side sees them.
#[derive(Clone, Copy, Default)]
pub struct Setting {
    pub own_men: u64,
    pub other_men: u64,
    pub other_kings: u64,
}

impl Setting {
    #[inline(always)]
    pub fn is_legal(self) -> bool {
        self.own_men & self.other_men | (self.own_men | self.other_men) & self.other_kings == 0
    }

    #[inline(always)]
    fn others(self) -> u64 {
        self.other_men | self.other_kings
    }

    /// The sets of `strip` that stand on free squares.
    #[inline(always)]
    pub fn room(self, strip: &Strip) -> u64 {
        let taken = bits(self.own_men | self.others());
        taken.fold(strip.has[usize::from(ALWAYS)], |room, square| room & !strip.has[square])
    }

    /// The captures that the kings' side may have.
    #[inline(always)]
    pub fn own_jumps(self) -> Jumps {
        let free = BOARD & !self.own_men & !self.others();
        let mut jumps = Jumps::default();
        for step in STEPS {
            let takeoffs = if step > 0 { free | self.own_men } else { free };
            let landings = shift(shift(takeoffs, step) & self.others(), step) & free;
            jumps.add(landings, 2 * step, self.own_men);
        }
        jumps
    }

    /// The other side's pieces that could capture, if the kings' side had its men alone.
    #[inline(always)]
    pub fn jumpers_of_men(self) -> u64 {
        let free = BOARD & !self.own_men & !self.others();
        let takeoffs = |step: i32| shift(shift(free, -step) & self.own_men, -step);
        let [a, b, c, d] = STEPS;
        self.others() & (takeoffs(a) | takeoffs(b)) | self.other_kings & (takeoffs(c) | takeoffs(d))
    }

    /// The captures that the other side may have.
    #[inline(always)]
    pub fn other_jumps(self) -> Jumps {
        let free = BOARD & !self.own_men & !self.others();
        let mut jumps = Jumps::default();
        for step in STEPS {
            let jumpers = if step < 0 { self.others() } else { self.other_kings };
            let landings = shift(shift(jumpers, step) & !self.others(), step) & free;
            jumps.add(landings, step, self.own_men);
        }
        jumps
    }
}

/// Jumps that are open if one square has a piece of the kings' side, and the landing has none.
#[derive(Clone, Copy, Default)]
pub struct Jumps {
    pairs: [[u8; 2]; 4 * MAX_PIECES],
    count: usize,
}

impl Jumps {
    /// The piece stands so far `behind` each landing.
    #[inline(always)]
    fn add(&mut self, landings: u64, behind: i32, men: u64) {
        for landing in bits(landings) {
            let square = (landing as i32 - behind) as u8;
            let piece = if men >> square & 1 != 0 { ALWAYS } else { square };
            self.pairs[self.count % self.pairs.len()] = [piece, landing as u8];
            self.count += 1;
        }
    }

    /// The sets of `strip` with which a jump is open.
    #[inline(always)]
    pub fn open(&self, strip: &Strip) -> u64 {
        let has = |square: u8| strip.has[usize::from(square) % 64];
        self.pairs[..self.count]
            .iter()
            .fold(0, |open, &[piece, landing]| open | has(piece) & !has(landing))
    }
}

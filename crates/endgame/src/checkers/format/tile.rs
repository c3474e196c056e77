//! Coding one tile of verdicts, each with odds that depend on the verdicts of positions like it.

use board_core::Verdict;

use super::range_coder::{Decoder, Encoder, Odds};
use crate::checkers::{
    cells::{Cells, bits},
    grid::{BAND, TileLine},
    king_sets::{STRIP, Strip},
};

pub const VERDICTS: [Verdict; 3] = [Verdict::Loss, Verdict::Draw, Verdict::Win];
/// The digit of a cell that is not stored, or not yet decoded.
const UNKNOWN: u8 = 3;
/// Four digits that may be unknown, a threat or none, and a digit that is known.
const CONTEXTS: usize = 256 * 2 * 3;

pub type Tile = [Cells; BAND];

/// How often each digit has occurred in each context.
pub struct Counts(Vec<[u64; 3]>);

impl Counts {
    pub fn new() -> Counts {
        Counts(vec![[0; 3]; CONTEXTS])
    }

    pub fn merged(mut self, other: Counts) -> Counts {
        let counts = self.0.as_flattened_mut().iter_mut();
        counts.zip(other.0.as_flattened()).for_each(|(count, more)| *count += more);
        self
    }
}

/// The odds in each context.
#[derive(Clone)]
pub struct Model(Vec<Odds>);

impl Model {
    pub const BYTES: usize = CONTEXTS * size_of::<Odds>();

    pub fn even() -> Model {
        Model(vec![Odds::EVEN; CONTEXTS])
    }

    pub fn fitted(counts: &Counts) -> Model {
        Model(counts.0.iter().copied().map(Odds::fitted).collect())
    }

    pub fn from_bytes(bytes: &[u8]) -> Option<Model> {
        let pairs = bytes.as_chunks::<2>().0.as_chunks::<2>().0;
        let odds: Option<Vec<Odds>> =
            pairs.iter().map(|pair| Odds::new(pair.map(u16::from_le_bytes))).collect();
        odds.filter(|odds| odds.len() == CONTEXTS).map(Model)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.iter().flat_map(|odds| odds.starts()).flat_map(u16::to_le_bytes).collect()
    }

    /// The bytes in which it codes what was counted.
    pub fn cost(&self, counts: &Counts) -> f64 {
        self.0.iter().zip(&counts.0).map(|(odds, &counts)| odds.cost(counts)).sum::<f64>() / 8.0
    }
}

/// Which cells of a tile are stored, and which are alike.
#[derive(Clone, Copy)]
pub struct Outline<'a> {
    pub lines: &'a [TileLine],
    pub strip: &'a Strip,
}

impl Outline<'_> {
    /// The verdict of every stored cell, if they all have one.
    #[inline(always)]
    pub fn uniform(self, tile: &Tile) -> Option<Verdict> {
        let mut seen = [0; 3];
        for line in self.lines {
            let Cells { lost, not_won } = tile[line.number % BAND];
            seen[0] |= line.stored & lost;
            seen[1] |= line.stored & not_won & !lost;
            seen[2] |= line.stored & !not_won;
        }
        match seen {
            [_, 0, 0] => Some(Verdict::Loss),
            [0, _, 0] => Some(Verdict::Draw),
            [0, 0, _] => Some(Verdict::Win),
            _ => None,
        }
    }

    #[inline(always)]
    pub fn count(self, tile: &Tile, counts: &mut Counts) {
        self.walk(
            #[inline(always)]
            |context, line, column| {
                let digit = tile[line].digit(column);
                counts.0[context][usize::from(digit)] += 1;
                digit
            },
        );
    }

    #[inline(always)]
    pub fn encode(self, tile: &Tile, model: &Model, buffer: &mut Vec<u8>) {
        let mut encoder = Encoder::new(buffer);
        let odds = model.0.as_slice();
        self.walk(
            #[inline(always)]
            |context, line, column| {
                let digit = tile[line].digit(column);
                encoder.put(digit, odds[context]);
                digit
            },
        );
        encoder.finish();
    }

    /// The cells that are not stored come out as none.
    #[inline(always)]
    pub fn decode(self, code: &[u8], model: &Model) -> Tile {
        let mut decoder = Decoder::new(code);
        let odds = model.0.as_slice();
        let digits = self.walk(
            #[inline(always)]
            |context, _, _| decoder.get(odds[context]),
        );
        let mut tile = [Cells::NONE; BAND];
        for line in self.lines {
            tile[line.number % BAND] = gather(&digits[line.number % BAND]);
        }
        tile
    }

    /// Gives `digit_of` each stored cell's context, line and column, in order.
    #[inline(always)]
    fn walk(self, mut digit_of: impl FnMut(usize, usize, usize) -> u8) -> [[u8; STRIP]; BAND] {
        let mut digits = [[UNKNOWN; STRIP]; BAND];
        // For each column, the latest digit without a threat, and under one.
        let mut latest = [[UNKNOWN; STRIP]; 2];
        let mut last: u8 = 1;
        for line in self.lines {
            let [near, far] = line.alike.map(|other| &digits[usize::from(other) % BAND]);
            let mut above = [0; STRIP];
            for column in 0..STRIP {
                above[column] = near[column] << 4 | far[column] << 6;
            }
            let digits = &mut digits[line.number % BAND];
            for column in bits(line.stored) {
                let [near, far] = self.strip.alike[column];
                let beside =
                    digits[usize::from(near) % STRIP] | digits[usize::from(far) % STRIP] << 2;
                let threat = (line.threatened >> column & 1) as usize;
                let latest = &mut latest[threat][column];
                let guess = if *latest == UNKNOWN { last } else { *latest };
                let context =
                    usize::from(guess) << 9 | threat << 8 | usize::from(above[column] | beside);
                last = digit_of(context, line.number % BAND, column);
                digits[column] = last;
                *latest = last;
            }
        }
        digits
    }
}

/// A line's digits as cells, eight at a time.
#[inline(always)]
fn gather(digits: &[u8; STRIP]) -> Cells {
    const LOW_BITS: u64 = 0x0101_0101_0101_0101;
    // The product has each byte's low bit in its top byte.
    let packed = |bytes: u64| (bytes & LOW_BITS).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    let mut cells = Cells::NONE;
    for (number, &bytes) in digits.as_chunks().0.iter().enumerate() {
        let bytes = u64::from_le_bytes(bytes);
        cells.lost |= packed(!(bytes | bytes >> 1)) << (8 * number);
        cells.not_won |= packed(!(bytes >> 1)) << (8 * number);
    }
    cells
}

//! A range coder for digits from 0 to 2, whose odds depend on a context.

use std::hint::select_unpredictable as select;

/// Odds are in so many bits.
const PRECISION: u32 = 15;
const ONE: u16 = 1 << PRECISION;
/// A byte is shifted out once the range is below this.
const LEAST_RANGE: u64 = 1 << 56;

/// Where the shares of the digits 1 and 2 begin, out of 2¹⁵.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Odds([u16; 2]);

impl Odds {
    pub const EVEN: Odds = Odds([ONE / 3, ONE / 3 * 2]);

    /// `None` unless every digit has a share.
    pub fn new(starts: [u16; 2]) -> Option<Odds> {
        (0 < starts[0] && starts[0] < starts[1] && starts[1] < ONE).then_some(Odds(starts))
    }

    /// For digits that have occurred so often.
    pub fn fitted(counts: [u64; 3]) -> Odds {
        let weights = counts.map(|count| 3 * count + 1);
        let total: u64 = weights.iter().sum();
        let [first, second, _] =
            weights.map(|weight| 1 + (weight * u64::from(ONE - 3) / total) as u16);
        Odds([first, first + second])
    }

    pub fn starts(self) -> [u16; 2] {
        self.0
    }

    /// The bits that so many of each digit take.
    pub fn cost(self, counts: [u64; 3]) -> f64 {
        let Odds([first, second]) = self;
        let shares =
            [first, second - first, ONE - second].map(|share| f64::from(share) / f64::from(ONE));
        shares.into_iter().zip(counts).map(|(share, count)| -share.log2() * count as f64).sum()
    }

    /// Where the parts of `range` for the digits 1 and 2 begin.
    #[inline(always)]
    fn bounds(self, range: u64) -> [u64; 2] {
        let unit = range >> PRECISION;
        [unit * u64::from(self.0[0]), unit * u64::from(self.0[1])]
    }
}

/// The start and the length of a digit's part of `range`, for a digit that `reaches` 1, and 2.
#[inline(always)]
fn part(range: u64, [first, second]: [u64; 2], reaches: [bool; 2]) -> (u64, u64) {
    let start = select(reaches[1], second, select(reaches[0], first, 0));
    let end = select(reaches[1], range, select(reaches[0], second, first));
    (start, end - start)
}

/// Appends one code to a buffer.
pub struct Encoder<'a> {
    buffer: &'a mut Vec<u8>,
    start: usize,
    low: u64,
    range: u64,
}

impl<'a> Encoder<'a> {
    pub fn new(buffer: &'a mut Vec<u8>) -> Encoder<'a> {
        Encoder { start: buffer.len(), buffer, low: 0, range: u64::MAX }
    }

    #[inline(always)]
    pub fn put(&mut self, digit: u8, odds: Odds) {
        let start;
        (start, self.range) = part(self.range, odds.bounds(self.range), [digit >= 1, digit >= 2]);
        self.raise(start);
        while self.range < LEAST_RANGE {
            self.buffer.push((self.low >> 56) as u8);
            self.low <<= 8;
            self.range <<= 8;
        }
    }

    #[inline(always)]
    fn raise(&mut self, by: u64) {
        let carries;
        (self.low, carries) = self.low.overflowing_add(by);
        if carries {
            for byte in self.buffer[self.start..].iter_mut().rev() {
                *byte = byte.wrapping_add(1);
                if *byte != 0 {
                    break;
                }
            }
        }
    }

    /// Ends the code. A decoder reads zeros past its end, so it ends in none.
    #[inline(always)]
    pub fn finish(mut self) {
        self.raise(LEAST_RANGE - 1);
        self.buffer.push((self.low >> 56) as u8);
        while self.buffer.len() > self.start && self.buffer.last() == Some(&0) {
            self.buffer.pop();
        }
    }
}

pub struct Decoder<'a> {
    code: std::slice::Iter<'a, u8>,
    value: u64,
    range: u64,
}

impl<'a> Decoder<'a> {
    #[inline(always)]
    pub fn new(code: &'a [u8]) -> Decoder<'a> {
        let mut decoder = Decoder { code: code.iter(), value: 0, range: u64::MAX };
        (0..size_of::<u64>()).for_each(|_| decoder.shift());
        decoder
    }

    #[inline(always)]
    fn shift(&mut self) {
        self.value = self.value << 8 | u64::from(self.code.next().copied().unwrap_or(0));
    }

    #[inline(always)]
    pub fn get(&mut self, odds: Odds) -> u8 {
        let bounds = odds.bounds(self.range);
        let reaches = [self.value >= bounds[0], self.value >= bounds[1]];
        let start;
        (start, self.range) = part(self.range, bounds, reaches);
        self.value -= start;
        while self.range < LEAST_RANGE {
            self.shift();
            self.range <<= 8;
        }
        u8::from(reaches[0]) + u8::from(reaches[1])
    }
}

#[cfg(test)]
mod tests {
    use board_core::Rng;

    use super::*;

    #[test]
    fn digits_come_back_in_about_the_bits_that_their_odds_call_for() {
        let mut rng = Rng::new(1);
        for case in 0..2000 {
            let counts = [(); 3].map(|()| 1 << rng.below(20) >> 4);
            let odds = Odds::fitted(counts);
            assert_eq!(Odds::new(odds.starts()), Some(odds));
            let digits: Vec<u8> = (0..case % 200).map(|_| (rng.below(12) % 9 % 3) as u8).collect();
            let mut buffer = vec![255];
            let mut encoder = Encoder::new(&mut buffer);
            digits.iter().for_each(|&digit| encoder.put(digit, odds));
            encoder.finish();

            let mut decoder = Decoder::new(&buffer[1..]);
            assert!(buffer[0] == 255 && digits.iter().all(|&digit| decoder.get(odds) == digit));
            let used =
                [0, 1, 2].map(|digit| digits.iter().filter(|&&it| it == digit).count() as u64);
            assert!((buffer.len() - 1) as f64 <= odds.cost(used) / 8.0 + 1.01);
        }
    }
}

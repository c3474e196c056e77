//! The run-length code of verdicts in version 1, in blocks that decode on their own.
//!
//! A byte below 81 holds four verdicts as base-3 digits. Any other is a run of one verdict.

use board_core::Verdict;

use super::{BLOCK, VERDICTS};
use crate::checkers::value::Value;

/// The most bytes that a block takes.
pub const LONGEST_CODE: usize = BLOCK / LITERAL_LENGTH;

const LITERALS: usize = 81;
const LITERAL_LENGTH: usize = 4;
const RUN_LENGTHS: [u16; 58] = [
    5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29,
    30, 31, 32, 36, 40, 44, 48, 52, 56, 60, 64, 72, 80, 88, 96, 112, 128, 144, 160, 192, 224, 256,
    288, 320, 384, 448, 512, 576, 640, 704, 768, 896, 1024,
];

/// The slots that each byte covers. The byte 255 is unused.
const LENGTHS: [u16; 256] = {
    let mut lengths = [LITERAL_LENGTH as u16; 256];
    let mut run = 0;
    while run < 3 * RUN_LENGTHS.len() {
        lengths[LITERALS + run] = RUN_LENGTHS[run / 3];
        run += 1;
    }
    lengths
};

/// The verdict `offset` slots into those that `byte` covers.
#[inline]
fn verdict(byte: u8, offset: usize) -> Verdict {
    let digits = if usize::from(byte) < LITERALS { byte / [1, 3, 9, 27][offset % 4] } else { byte };
    VERDICTS[usize::from(digits % 3)]
}

/// Fills `slots` from the block with which `code` begins; `false` if that ends too soon.
pub fn decode(code: &[u8], mut slots: &mut [Value]) -> bool {
    for &byte in code {
        let length = usize::from(LENGTHS[usize::from(byte)]).min(slots.len());
        let (covered, rest) = slots.split_at_mut(length);
        if usize::from(byte) < LITERALS {
            for (offset, slot) in covered.iter_mut().enumerate() {
                *slot = Value::of(verdict(byte, offset));
            }
        } else {
            covered.fill(Value::of(verdict(byte, 0)));
        }
        if rest.is_empty() {
            return true;
        }
        slots = rest;
    }
    false
}

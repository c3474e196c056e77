//! Run-length coding of verdicts, in blocks that decode on their own.
//!
//! A byte below 81 holds four verdicts as base-3 digits. Any other is a run of one verdict.

use board_core::Verdict;

use super::value::Value;

/// The slots in a block.
pub const BLOCK: usize = 1024;

const VERDICTS: [Verdict; 3] = [Verdict::Loss, Verdict::Draw, Verdict::Win];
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

/// For each length from 5, the place in `RUN_LENGTHS` of the longest run that is no longer.
const LONGEST_RUN: [u8; BLOCK + 1] = {
    let mut places = [0; BLOCK + 1];
    let mut length = RUN_LENGTHS[1] as usize;
    while length <= BLOCK {
        let shorter = places[length - 1];
        places[length] = shorter + (RUN_LENGTHS[shorter as usize + 1] as usize == length) as u8;
        length += 1;
    }
    places
};

/// The verdict `offset` slots into those that `byte` covers.
#[inline]
fn verdict(byte: u8, offset: usize) -> Verdict {
    let digits = if usize::from(byte) < LITERALS { byte / [1, 3, 9, 27][offset % 4] } else { byte };
    VERDICTS[usize::from(digits % 3)]
}

/// Appends the code of one block. A slot of [`Value::NONE`] takes whatever verdict codes shortest.
pub fn encode(mut slots: &[Value], code: &mut Vec<u8>) {
    let digit = |value: Value| usize::from(value.0 / Value::DRAW.0);
    while !slots.is_empty() {
        let first =
            slots.iter().copied().find(|&value| value != Value::NONE).unwrap_or(Value::LOSS);
        let other = slots.iter().position(|&value| (value != first) & (value != Value::NONE));
        // The last run may reach past the end of the block.
        let run = other.unwrap_or(BLOCK);
        let byte = if run > LITERAL_LENGTH {
            LITERALS + 3 * usize::from(LONGEST_RUN[run]) + digit(first)
        } else {
            slots.iter().take(LITERAL_LENGTH).rfold(0, |byte, &value| 3 * byte + digit(value))
        };
        code.push(byte as u8);
        slots = slots.get(usize::from(LENGTHS[byte])..).unwrap_or_default();
    }
}

/// The verdict at `offset` in the block with which `code` begins; `None` if it ends too soon.
#[inline]
pub fn find(code: &[u8], mut offset: usize) -> Option<Verdict> {
    for &byte in code {
        match offset.checked_sub(LENGTHS[usize::from(byte)].into()) {
            Some(rest) => offset = rest,
            None => return Some(verdict(byte, offset)),
        }
    }
    None
}

/// Fills `slots` from the block with which `code` begins.
pub fn decode(code: &[u8], mut slots: &mut [Value]) {
    for &byte in code {
        let length = usize::from(LENGTHS[usize::from(byte)]).min(slots.len());
        let (covered, rest) = slots.split_at_mut(length);
        for (offset, slot) in covered.iter_mut().enumerate() {
            *slot = Value::of(verdict(byte, offset));
        }
        if rest.is_empty() {
            return;
        }
        slots = rest;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_of_every_length_come_back() {
        let values = [Value::LOSS, Value::NONE, Value::WIN, Value::DRAW, Value::WIN];
        for run in 1..=BLOCK {
            let slots: Vec<Value> = (0..BLOCK - run % 7).map(|at| values[at / run % 5]).collect();
            let (mut code, mut decoded) = (Vec::new(), vec![Value::NONE; slots.len()]);
            encode(&slots, &mut code);
            decode(&code, &mut decoded);
            for (at, &value) in slots.iter().enumerate().filter(|&(_, &v)| v != Value::NONE) {
                assert_eq!((find(&code, at), decoded[at]), (Some(value.verdict()), value));
            }
        }
    }
}

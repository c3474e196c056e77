//! Reading what the player enters.

use std::io::{self, BufRead, Read};

use board_play::{Words, say};

use super::print;

const MAX_LINE_BYTES: usize = 4096;

/// Input that has no end of line within this is no player's.
const MAX_SKIPPED_BYTES: u64 = 16 << 20;

/// The next line that is not blank. One that is too long is refused, and passed over.
pub fn read_line(words: Words) -> io::Result<Option<String>> {
    let mut input = io::stdin().lock();
    loop {
        let mut bytes = Vec::new();
        if input.by_ref().take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut bytes)? == 0 {
            return Ok(None);
        }
        if bytes.len() > MAX_LINE_BYTES && !bytes.ends_with(b"\n") {
            let mut rest = input.by_ref().take(MAX_SKIPPED_BYTES);
            rest.skip_until(b'\n')?;
            if rest.limit() == 0 {
                let refusal = say!(words, "lines-endless", bytes = MAX_LINE_BYTES);
                return Err(io::Error::new(io::ErrorKind::InvalidData, refusal));
            }
            print(&say!(words, "lines-too-long", bytes = MAX_LINE_BYTES))?;
            continue;
        }
        match encoding_rs::UTF_8.decode_with_bom_removal(&bytes).0.trim() {
            "" => {}
            line => return Ok(Some(line.to_owned())),
        }
    }
}

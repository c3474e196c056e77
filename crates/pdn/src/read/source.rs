//! A sliding window over the text.

use std::io::{self, ErrorKind, Read};

use board_host::TextReader;

use super::MAX_GAME_BYTES;

pub(super) struct Source<R> {
    input: TextReader<R>,
    is_exhausted: bool,
    text: String,
    consumed: usize,
    line: usize,
}

impl<R: Read> Source<R> {
    pub fn new(input: TextReader<R>) -> Source<R> {
        Source { input, is_exhausted: false, text: String::new(), consumed: 0, line: 1 }
    }

    /// The line on which the window starts.
    pub fn line(&self) -> usize {
        self.line
    }

    /// As much text as a game may take, and whether that is all that is left.
    pub fn window(&mut self) -> io::Result<(&str, bool)> {
        if self.consumed > MAX_GAME_BYTES {
            self.text.drain(..self.consumed);
            self.consumed = 0;
        }
        while !self.is_exhausted && self.text.len() - self.consumed <= MAX_GAME_BYTES {
            match self.input.next_block()? {
                Some(block) => self.text.push_str(&block),
                None => self.is_exhausted = true,
            }
        }
        if self.line == 1 && self.consumed == 0 {
            check_is_plain_text(&self.text)?;
        }
        let rest = &self.text[self.consumed..];
        let end = (0..=rest.len().min(MAX_GAME_BYTES)).rfind(|&end| rest.is_char_boundary(end));
        Ok((&rest[..end.unwrap_or(0)], rest.len() <= MAX_GAME_BYTES))
    }

    pub fn consume(&mut self, length: usize) {
        self.line += line_ends(&self.text[self.consumed..][..length]);
        self.consumed += length;
    }

    /// Moves the window on to the first character that is not `is_skipped`, or to the end.
    pub fn skip_while(&mut self, is_skipped: fn(char) -> bool) -> io::Result<()> {
        loop {
            let (text, is_all) = self.window()?;
            let found = text.find(|letter| !is_skipped(letter));
            let length = found.unwrap_or(text.len());
            self.consume(length);
            if found.is_some() || is_all {
                return Ok(());
            }
        }
    }
}

fn check_is_plain_text(text: &str) -> io::Result<()> {
    let cause = match text.as_bytes() {
        [0, ..] => "this is not text: it has only zero bytes",
        [b'{', b'\\', b'r', b't', b'f', ..] => "this is rich text (RTF): save it as plain text",
        _ => return Ok(()),
    };
    Err(io::Error::new(ErrorKind::InvalidData, cause))
}

pub(super) fn line_ends(text: &str) -> usize {
    text.bytes().filter(|&byte| byte == b'\n').count()
}

//! The one place where bytes become text.

use std::{
    error::Error,
    fmt,
    io::{self, BufRead, ErrorKind, Read},
    mem,
    str::FromStr,
};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Decoder, DecoderResult};

const BLOCK_BYTES: usize = 1 << 16;
/// The encoding is chosen by this many lines that are not ASCII, sought within this many bytes.
const SAMPLE_LINES: usize = 500;
const SAMPLE_BYTES: u64 = 1 << 20;

/// An encoding of text. It parses from its usual names, such as `utf-16le`, `windows-1251`,
/// `cp866`, `koi8-r` or `latin1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(&'static encoding_rs::Encoding);

impl Encoding {
    /// That of a `str`.
    pub const UTF_8: Encoding = Encoding(encoding_rs::UTF_8);
}

/// A name that is no [`Encoding`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct UnknownEncoding;

impl FromStr for Encoding {
    type Err = UnknownEncoding;

    fn from_str(name: &str) -> Result<Encoding, UnknownEncoding> {
        let found = encoding_rs::Encoding::for_label_no_replacement(name.as_bytes());
        found.map(Encoding).ok_or(UnknownEncoding)
    }
}

impl fmt::Display for UnknownEncoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("no such encoding: use one like utf-8, utf-16le, windows-1251 or windows-1252")
    }
}

impl Error for UnknownEncoding {}

/// A line that is not text in the encoding that was named or chosen. It comes inside an
/// [`io::Error`] of the kind [`InvalidData`](ErrorKind::InvalidData).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Undecodable {
    line: usize,
    encoding: &'static str,
}

impl Undecodable {
    /// Whether this is the cause of `error`.
    pub fn is_cause_of(error: &io::Error) -> bool {
        error.get_ref().is_some_and(|cause| cause.is::<Undecodable>())
    }
}

impl fmt::Display for Undecodable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {} is not text in {}", self.line, self.encoding)
    }
}

impl Error for Undecodable {}

/// A stream of bytes as UTF-8, with no byte-order mark and `\n` for each line end.
///
/// ```
/// let windows = &b"\xff\xfeB\0:\0\r\0\n\0"[..];
/// assert_eq!(std::io::read_to_string(board_host::TextReader::new(windows, None))?, "B:\n");
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct TextReader<R> {
    input: R,
    /// `None` while all is ASCII, which says nothing of the encoding.
    decoder: Option<Decoder>,
    block: String,
    consumed: usize,
    bytes_read: u64,
    line: usize,
    is_after_return: bool,
    /// How the text ends, after `block`.
    end: Option<Result<(), Undecodable>>,
}

impl<R: Read> TextReader<R> {
    /// Reads `input` as its byte-order mark says, else in `encoding`, else as `chardetng` guesses.
    pub fn new(input: R, encoding: Option<Encoding>) -> TextReader<R> {
        TextReader {
            input,
            decoder: encoding.map(|encoding| encoding.0.new_decoder()),
            block: String::new(),
            consumed: 0,
            bytes_read: 0,
            line: 1,
            is_after_return: false,
            end: None,
        }
    }

    /// The next piece of the text, or `None` at its end.
    ///
    /// # Errors
    /// A failed read, or [`Undecodable`] once the text before the fault has been given.
    pub fn next_block(&mut self) -> io::Result<Option<String>> {
        self.fill_buf()?;
        let mut block = mem::take(&mut self.block);
        // A reader of bytes may have stopped inside a character.
        let start = (mem::take(&mut self.consumed)..).find(|&at| block.is_char_boundary(at));
        block.drain(..start.unwrap_or_default());
        Ok(Some(block).filter(|block| !block.is_empty()))
    }

    fn read_block(&mut self) -> io::Result<()> {
        let mut bytes = vec![0; if self.bytes_read == 0 { BLOCK_BYTES / 16 } else { BLOCK_BYTES }];
        let length = match self.input.read(&mut bytes) {
            Err(error) if error.kind() == ErrorKind::Interrupted => return Ok(()),
            read => read?,
        };
        bytes.truncate(length);
        if self.decoder.is_none() && !bytes.is_ascii() {
            self.decoder = Some(self.choose_decoder(&mut bytes)?);
        }
        let is_last = bytes.is_empty();
        let mut ascii = encoding_rs::UTF_8.new_decoder_without_bom_handling();
        let decoder = self.decoder.as_mut().unwrap_or(&mut ascii);
        let room = decoder.max_utf8_buffer_length_without_replacement(bytes.len());
        let mut text = String::with_capacity(room.unwrap_or_default());
        let (result, _) = decoder.decode_to_string_without_replacement(&bytes, &mut text, is_last);
        let encoding = decoder.encoding().name();

        // Zeros may pad a file. Within its first lines they mean that it is something else.
        let is_early = self.bytes_read < BLOCK_BYTES as u64;
        let zero = is_early.then(|| text.trim_end_matches('\0').find('\0')).flatten();
        text.truncate(zero.unwrap_or(text.len()));
        self.bytes_read += bytes.len() as u64;
        self.set_block(text);
        if zero.is_some() || result != DecoderResult::InputEmpty {
            self.end = Some(Err(Undecodable { line: self.line, encoding }));
        } else if is_last {
            self.end = Some(Ok(()));
        }
        Ok(())
    }

    /// May read on into `bytes`.
    fn choose_decoder(&mut self, bytes: &mut Vec<u8>) -> io::Result<Decoder> {
        if encoding_rs::Encoding::for_bom(bytes).is_none() {
            (&mut self.input).take(SAMPLE_BYTES).read_to_end(bytes)?;
        }
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        let lines = bytes.split_inclusive(|byte| b"\r\n".contains(byte));
        for line in lines.filter(|line| !line.is_ascii()).take(SAMPLE_LINES) {
            detector.feed(line, false);
        }
        Ok(detector.guess(None, Utf8Detection::Allow).new_decoder())
    }

    fn set_block(&mut self, mut text: String) {
        let is_split_line_end = self.is_after_return && text.starts_with('\n');
        self.is_after_return = text.ends_with('\r') || self.is_after_return && text.is_empty();
        if text.contains('\r') {
            text = text.replace("\r\n", "\n").replace('\r', "\n");
        }
        self.consumed = is_split_line_end.into();
        self.line += text.bytes().filter(|&byte| byte == b'\n').count() - self.consumed;
        self.block = text;
    }
}

impl<R: Read> BufRead for TextReader<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        while self.consumed == self.block.len() {
            match self.end {
                None => self.read_block()?,
                Some(Ok(())) => break,
                Some(Err(fault)) => return Err(io::Error::new(ErrorKind::InvalidData, fault)),
            }
        }
        Ok(&self.block.as_bytes()[self.consumed..])
    }

    fn consume(&mut self, length: usize) {
        self.consumed = self.block.len().min(self.consumed + length);
    }
}

impl<R: Read> Read for TextReader<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.fill_buf()?.read(buffer)?;
        self.consume(length);
        Ok(length)
    }
}

impl<R> fmt::Debug for TextReader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TextReader").field("line", &self.line).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Gives one byte at a time, as a pipe may.
    struct Drip<'a>(&'a [u8]);

    impl Read for Drip<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            (&mut self.0).take(1).read(buffer)
        }
    }

    fn read(input: impl Read, encoding: Option<&str>) -> Result<String, String> {
        let text = TextReader::new(input, encoding.map(|name| name.parse().unwrap()));
        io::read_to_string(text).map_err(|error| error.to_string())
    }

    #[test]
    fn the_usual_encodings_need_no_name() {
        let russian = "Дарья Иванова\r\nи Пётр\rиграют\n";
        let western = "Müller, José\r\nFrançois\r";
        let marked = || "\u{feff}".encode_utf16().chain(russian.encode_utf16());
        for (text, bytes) in [
            (russian, russian.as_bytes().to_vec()),
            (russian, format!("\u{feff}{russian}").into_bytes()),
            (russian, marked().flat_map(u16::to_le_bytes).collect()),
            (russian, marked().flat_map(u16::to_be_bytes).collect()),
            (russian, encoding_rs::WINDOWS_1251.encode(russian).0.into()),
            (western, encoding_rs::WINDOWS_1252.encode(western).0.into()),
        ] {
            let expected = Ok(text.replace("\r\n", "\n").replace('\r', "\n"));
            assert_eq!(read(&bytes[..], None), expected);
            assert_eq!(read(Drip(&bytes), None), expected);
        }
    }

    #[test]
    fn the_choice_waits_for_a_letter_that_is_not_ascii() {
        let text = format!("{}Дарья Иванова", "11-15\n".repeat(500_000));
        assert!(read(&*encoding_rs::WINDOWS_1251.encode(&text).0, None) == Ok(text));
    }

    #[test]
    fn a_name_overrides_the_guess() {
        assert_eq!(read(&b"caf\xe9"[..], Some("cp1251")).unwrap(), "cafй");
        assert_eq!(read(&b"a\0b\0"[..], Some("utf-16le")).unwrap(), "ab");
        assert_eq!("klingon".parse::<Encoding>(), Err(UnknownEncoding));
    }

    #[test]
    fn a_fault_names_its_line() {
        let fault = |line| Err(format!("line {line} is not text in UTF-8"));
        assert_eq!(read(&b"a\r\nb\rcaf\xe9\n"[..], Some("utf-8")), fault(3));
        assert_eq!(read(&b"\xef\xbb\xbfa\n\xd0"[..], None), fault(2));
        assert_eq!(read(&b"a\0b\0"[..], None), fault(1));
        assert_eq!(read(&b"padded\0\0"[..], None).unwrap(), "padded\0\0");
    }
}

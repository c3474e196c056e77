//! A book as bytes; docs/formats.md has the layout.
//!
//! Only the roots are spelled out. Every other position is named by the move that first reaches
//! it, which takes a few bytes and leaves no way to store an impossible one.

use board_core::{Game, Notation, Position};

use crate::{
    Book, BookGame, FormatError,
    graph::{Exit, Graph, Node, NodeId, PROVEN, Value},
};

pub(crate) const MAGIC: [u8; 8] = *b"BOARDBOK";
/// The version in which each position stands for itself.
const PLAIN: u16 = 1;
/// The same layout, in which each position stands for its images too.
const SYMMETRIC: u16 = 2;
pub(crate) const VERSIONS: [u16; 2] = [PLAIN, SYMMETRIC];

/// An error quotes no more of a game's name.
const LONGEST_NAME: usize = 40;

impl<P: BookGame + Notation> Book<P> {
    /// The book as a file holds it.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut out = Writer(header::<P>(if self.graph.is_symmetric { SYMMETRIC } else { PLAIN }));
        out.number(self.graph.roots.len());
        let mut order: Vec<NodeId> = self.graph.roots.clone();
        let mut is_listed = vec![false; self.len()];
        for &root in &self.graph.roots {
            let game = Game::new(self.graph.nodes[root].position);
            out.text(&P::start_fen(&game));
            out.text(&P::rule_list(&game));
            is_listed[root] = true;
        }

        let mut written = 0;
        while let Some(&id) = order.get(written) {
            let Node { position, exit } = self.graph.nodes[id];
            let moves = ranked_moves(&position);
            let exit_rank = exit.and_then(|exit| moves.iter().position(|&mv| mv == exit.mv));
            out.number(exit_rank.map_or(0, |rank| rank + 1));
            out.0.extend(exit.iter().flat_map(|exit| exit.value.to_le_bytes()));
            for (rank, &mv) in moves.iter().enumerate() {
                if let Some(child) = self.graph.id_after(&position, mv)
                    && !std::mem::replace(&mut is_listed[child], true)
                {
                    out.number(rank + 1);
                    order.push(child);
                }
            }
            out.number(0);
            written += 1;
        }
        let checksum = crc32fast::hash(&out.0);
        out.0.extend(checksum.to_le_bytes());
        out.0
    }

    /// Reads what [`to_bytes`](Self::to_bytes) gave.
    ///
    /// ```
    /// use board_book::{Book, FormatError, board_core::Checkers};
    ///
    /// let bytes = Book::<Checkers>::new().to_bytes();
    /// assert!(Book::<Checkers>::from_bytes(&bytes)?.is_empty());
    /// assert_eq!(Book::<Checkers>::from_bytes(&bytes[..12]).unwrap_err(), FormatError::Damaged);
    /// # Ok::<(), FormatError>(())
    /// ```
    ///
    /// # Errors
    /// Bytes that are no book, a damaged one, or one for another game.
    pub fn from_bytes(bytes: &[u8]) -> Result<Book<P>, FormatError> {
        let (version, body) = checked_body(bytes)?;
        let mut input = Reader(body);
        let found = input.text().ok_or(FormatError::Damaged)?;
        if found != P::NAME {
            return Err(FormatError::OtherGame {
                found: found.chars().take(LONGEST_NAME).collect(),
                wanted: P::NAME,
            });
        }
        let graph = read_positions(&mut input, version).ok_or(FormatError::Damaged)?;
        let mut book = Book { graph, backed: Vec::new() };
        book.back_up();
        Ok(book)
    }
}

/// What a book of the game `P` begins with.
pub(crate) fn header<P: Notation>(version: u16) -> Vec<u8> {
    let mut out = Writer([&MAGIC[..], &version.to_le_bytes()].concat());
    out.text(P::NAME);
    out.0
}

/// The version, and what stands between it and the checksum, if both are right.
fn checked_body(bytes: &[u8]) -> Result<(u16, &[u8]), FormatError> {
    let rest = bytes.strip_prefix(&MAGIC).ok_or(FormatError::NotABook)?;
    let (version, rest) = rest.split_first_chunk().ok_or(FormatError::Damaged)?;
    let (body, checksum) = rest.split_last_chunk().ok_or(FormatError::Damaged)?;
    if crc32fast::hash(&bytes[..bytes.len() - checksum.len()]).to_le_bytes() != *checksum {
        return Err(FormatError::Damaged);
    }
    match u16::from_le_bytes(*version) {
        known if VERSIONS.contains(&known) => Ok((known, body)),
        other => Err(FormatError::Version(other)),
    }
}

fn read_positions<P: BookGame + Notation>(
    input: &mut Reader<'_>,
    version: u16,
) -> Option<Graph<P>> {
    let mut book = Graph::new();
    book.is_symmetric = version == SYMMETRIC;
    for _ in 0..input.number()? {
        let fen = input.text()?;
        let root = *P::new_game(Some(fen), input.text()?).ok()?.start();
        let id = add(&mut book, root)?;
        book.roots.push(id);
    }

    let mut read = 0;
    while let Some(&Node { position, .. }) = book.nodes.get(read) {
        let moves = ranked_moves(&position);
        if let Some(rank) = input.number()?.checked_sub(1) {
            book.nodes[read].exit = Some(Exit { mv: *moves.get(rank)?, value: input.value()? });
        }
        while let Some(rank) = input.number()?.checked_sub(1) {
            add(&mut book, position.play_unchecked(*moves.get(rank)?))?;
        }
        read += 1;
    }
    input.0.is_empty().then_some(book)
}

/// `None` for a position that a sound book would not list here.
fn add<P: BookGame>(book: &mut Graph<P>, position: P) -> Option<NodeId> {
    let id = book.nodes.len();
    (book.add(position) == id && position.outcome().is_none()).then_some(id)
}

/// The legal moves by the key of the position after them, which unlike the order of generation is
/// the same in every release.
fn ranked_moves<P: Position>(position: &P) -> Vec<P::Move> {
    let mut moves = position.legal_moves().to_vec();
    moves.sort_by_cached_key(|&mv| position.play_unchecked(mv).key());
    moves
}

/// In LEB128, each byte has seven bits of a number, and this bit if more follow.
const MORE: u8 = 0x80;
const DIGIT_BITS: usize = 7;
/// Enough for any count in a book, and few enough for a 32-bit `usize`.
const MOST_DIGITS: usize = 4;

struct Writer(Vec<u8>);

impl Writer {
    fn number(&mut self, mut number: usize) {
        while number >= MORE.into() {
            self.0.push(number as u8 | MORE);
            number >>= DIGIT_BITS;
        }
        self.0.push(number as u8);
    }

    fn text(&mut self, text: &str) {
        self.number(text.len());
        self.0.extend(text.bytes());
    }
}

struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn number(&mut self) -> Option<usize> {
        let last = self.0.iter().take(MOST_DIGITS).position(|byte| byte & MORE == 0)?;
        let digits = self.0.split_off(..=last)?.iter().rev();
        Some(digits.fold(0, |number, byte| number << DIGIT_BITS | usize::from(byte & !MORE)))
    }

    fn text(&mut self) -> Option<&'a str> {
        let length = self.number()?;
        str::from_utf8(self.0.split_off(..length)?).ok()
    }

    fn value(&mut self) -> Option<Value> {
        let bytes = self.0.split_off(..size_of::<Value>())?.try_into().ok()?;
        Some(Value::from_le_bytes(bytes)).filter(|value| (-PROVEN..=PROVEN).contains(value))
    }
}

//! Reading: text becomes tokens, tokens are split into games, and each game is replayed.

mod game_type;
mod lexer;
mod main_line;
mod move_text;
mod oversized;
mod prose;
mod raven;
mod replay;
mod score;
mod source;
mod split;
mod strict;
mod tag;
mod ugolki;
mod variant;
mod viewpoint;

use std::{
    fmt,
    fs::File,
    io::{self, Read},
    iter::{self, FusedIterator},
    path::Path,
};

use board_core::{Game, Notation};
use board_host::{Encoding, TextReader};

use crate::{AnyRecord, BadGame, Fault, ReadError, Record, Recordable, Warning};
use lexer::Dialect;
use source::Source;
use split::Draft;

/// The most text that one game may take, in bytes of UTF-8.
pub const MAX_GAME_BYTES: usize = 1 << 20;

/// The most moves and notes in one game, its variations included.
pub const MAX_ITEMS: usize = 50_000;

/// The most tags of one game.
pub const MAX_TAGS: usize = 256;

/// The deepest nesting of variations.
pub const MAX_NESTING: usize = 64;

/// The games of a PDN file, one at a time and in constant memory.
///
/// ```
/// use board_pdn::{ReadError, Reader};
///
/// let mut reader = Reader::new("1. 11-15 11-16 *  1. 9-14 *".as_bytes());
///
/// let Some(Err(ReadError::Game(bad))) = reader.next() else { panic!() };
/// assert_eq!((bad.number, bad.line, bad.plies), (1, 1, 1));
/// assert_eq!(reader.next().unwrap()?.number(), 2);
/// # Ok::<(), ReadError>(())
/// ```
pub struct Reader<R> {
    source: Source<R>,
    games_read: usize,
    /// Whether a game that was too long is still to be passed over.
    is_in_long_game: bool,
    has_failed: bool,
}

/// A game that was read without a fault, with its place in the input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GoodGame {
    number: usize,
    line: usize,
    record: AnyRecord,
    warnings: Vec<Warning>,
}

impl GoodGame {
    /// The game's place in the input, from 1. Bad games count.
    pub fn number(&self) -> usize {
        self.number
    }

    /// The game.
    pub fn record(&self) -> &AnyRecord {
        &self.record
    }

    /// The game, by value.
    pub fn into_record(self) -> AnyRecord {
        self.record
    }

    /// What the reader had to decide.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    fn narrow<P: Recordable>(self) -> Result<Record<P>, ReadError> {
        let fault = Fault::OtherGame { found: self.record.kind().name(), wanted: P::NAME };
        Ok(P::narrow(self.record).ok_or_else(|| unstarted(self.number, self.line, fault))?)
    }
}

impl Reader<File> {
    /// Reads the file at `path`.
    ///
    /// # Errors
    /// A file that cannot be opened.
    pub fn open(path: impl AsRef<Path>) -> io::Result<Reader<File>> {
        File::open(path).map(Reader::new)
    }
}

impl<R: Read> Reader<R> {
    /// Reads `input`, which needs no buffer of its own, in any usual encoding.
    pub fn new(input: R) -> Reader<R> {
        Reader::with_encoding(input, None)
    }

    /// Reads `input` in `encoding`, unless that is `None` or a byte-order mark says otherwise.
    pub fn with_encoding(input: R, encoding: Option<Encoding>) -> Reader<R> {
        Reader {
            source: Source::new(TextReader::new(input, encoding)),
            games_read: 0,
            is_in_long_game: false,
            has_failed: false,
        }
    }

    /// Each game's record, without its warnings. A game of the other kind is an error.
    pub fn records<P: Recordable>(self) -> impl Iterator<Item = Result<Record<P>, ReadError>> {
        self.map(|game| game?.narrow())
    }

    /// Like [`records`](Self::records), but only each main line, played to its end.
    pub fn games<P: Recordable>(self) -> impl Iterator<Item = Result<Game<P>, ReadError>> {
        self.records().map(|record| Ok(record?.game()))
    }

    /// Each record as a game of `P`, which may be any game with a notation.
    ///
    /// The text is taken as a [`Record`] writes it: outside comments, each word is a move unless
    /// it is a move number, a mark, a glyph or the final `*`. So a move may hold no space or bracket.
    pub fn records_as<P: Notation>(mut self) -> impl Iterator<Item = Result<Record<P>, ReadError>> {
        iter::from_fn(move || self.next_with(Dialect::Strict, strict::replay))
    }

    /// Whether this is a file of games, and not some other text in which a move may be named.
    #[cfg(not(target_os = "unknown"))]
    pub(crate) fn starts_with_game(mut self) -> bool {
        let is_game = self.next_with(Dialect::Loose, |draft, place| {
            let has_tags = draft.tags.0.iter().any(|(name, _)| crate::tags::known(name).is_some());
            let first = draft.parts.iter().find(|(_, it)| !matches!(it, split::Part::Comment(_)));
            let opens_with_move = matches!(first, Some((_, split::Part::Move(_))));
            let is_legal = || variant::replay(draft, place).err().is_none_or(|bad| bad.plies > 0);
            Ok(has_tags || opens_with_move && is_legal())
        });
        matches!(is_game, Some(Ok(true)))
    }

    fn next_with<T>(
        &mut self,
        dialect: Dialect,
        replay: Replay<T>,
    ) -> Option<Result<T, ReadError>> {
        if self.has_failed {
            return None;
        }
        let read = self.read_game(dialect, replay);
        self.has_failed = matches!(read, Err(ReadError::Io(_)));
        read.transpose()
    }

    fn read_game<T>(
        &mut self,
        dialect: Dialect,
        replay: Replay<T>,
    ) -> Result<Option<T>, ReadError> {
        if std::mem::take(&mut self.is_in_long_game) {
            oversized::skip(&mut self.source)?;
        }
        self.source.skip_while(lexer::is_space)?;

        let number = self.games_read + 1;
        let line = self.source.line();
        let (text, is_all) = self.source.window()?;
        let draft =
            raven::first_game(text).unwrap_or_else(|| split::first_game(text, is_all, dialect));
        let length = draft.length;
        if length == text.len() && !is_all {
            self.games_read = number;
            self.is_in_long_game = true;
            return Err(unstarted(number, line, Fault::TooLong).into());
        } else if draft.is_empty() {
            return Ok(None);
        }
        let read = replay(draft, Place { text, number, line });
        self.games_read = number;
        self.source.consume(length);
        Ok(Some(read?))
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<GoodGame, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_with(Dialect::Loose, |draft, place| {
            let (record, warnings) = variant::replay(draft, place)?;
            Ok(GoodGame { number: place.number, line: place.line, record, warnings })
        })
    }
}

impl<R: Read> FusedIterator for Reader<R> {}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("games_read", &self.games_read).finish_non_exhaustive()
    }
}

/// What turns a game's text into its record.
type Replay<T> = fn(Draft<'_>, Place<'_>) -> Result<T, Box<BadGame>>;

/// Where a game stands in the input.
#[derive(Clone, Copy)]
struct Place<'a> {
    /// The input from the game's start on.
    text: &'a str,
    number: usize,
    line: usize,
}

impl Place<'_> {
    fn line_at(&self, offset: usize) -> usize {
        self.line + source::line_ends(&self.text[..offset])
    }

    /// A game that fails at offset `at`, in `position`, which has `moves`.
    fn stopped<P: Notation>(
        &self,
        at: usize,
        fault: Fault,
        position: &P,
        moves: &[P::Move],
        plies: usize,
    ) -> Box<BadGame> {
        let mut bad = unstarted(self.number, self.line_at(at), fault);
        bad.plies = plies;
        bad.fen = Some(position.to_string());
        bad.legal_moves = moves.iter().map(ToString::to_string).collect();
        bad
    }

    /// The draft's remarks and doubts, in the order of the text.
    fn warnings(&self, draft: Draft<'_>) -> Vec<Warning> {
        let doubts = draft.doubts.into_iter().map(|doubt| (doubt, true));
        let mut remarks: Vec<_> =
            draft.remarks.into_iter().map(|it| (it, false)).chain(doubts).collect();
        remarks.sort_by_key(|&((offset, _), _)| offset);
        let (mut counted, mut line) = (0, self.line);
        let warnings = remarks.into_iter().map(|((offset, remark), is_doubt)| {
            line += source::line_ends(&self.text[counted..offset]);
            counted = offset;
            Warning { line, remark, is_doubt }
        });
        warnings.collect()
    }
}

/// A game that fails before it has a position.
fn unstarted(number: usize, line: usize, fault: Fault) -> Box<BadGame> {
    let legal_moves = Vec::new();
    Box::new(BadGame {
        number,
        line,
        plies: 0,
        fen: None,
        legal_moves,
        fault,
        resembles: None,
        better_rules: None,
    })
}

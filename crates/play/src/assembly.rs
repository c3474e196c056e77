//! The options of the full engine: its table, threads, book and databases.

use std::{
    borrow::Cow,
    path::{Path, PathBuf},
    sync::Arc,
};

use board_book::{Book, BookError};
use board_endgame::{DatabaseError, Databases, OnDemand};
use search::{Engine, EngineError};
use thiserror::Error;

use crate::TableGame;

/// The fewest pieces that databases are built for.
const FEWEST_PIECES: usize = 2;

/// Is told of a fault in the databases that is passed over.
pub(crate) type Warn = Arc<dyn Fn(DatabaseError) + Send + Sync>;

/// Where the checkers endgame databases come from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Endgames {
    /// From nowhere, so that no file is read.
    #[default]
    None,
    /// From [`board_endgame::default_dir`], as far as they are there and sound.
    DefaultFolder,
    /// From this folder, which must have sound ones.
    Folder(PathBuf),
}

/// Where the opening book comes from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum BookSource {
    /// From nowhere, so that every move is searched.
    None,
    /// The game's own, [`TableGame::book`].
    #[default]
    BuiltIn,
    /// From this file.
    File(PathBuf),
}

impl BookSource {
    /// The book for the game `P`, if there is one.
    ///
    /// # Errors
    /// A file that is no sound book of that game.
    pub fn open<P: TableGame>(&self) -> Result<Option<Cow<'static, Book<P>>>, BookError> {
        Ok(match self {
            BookSource::None => None,
            BookSource::BuiltIn => P::book().map(Cow::Borrowed),
            BookSource::File(path) => Some(Cow::Owned(Book::open(path)?)),
        })
    }
}

/// An engine that cannot be put together as it was asked for.
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum AssemblyError {
    /// The threads or the table are refused.
    #[error(transparent)]
    Engine(#[from] EngineError),
    /// A named folder is unreadable, or has a damaged file.
    #[error(transparent)]
    Databases(#[from] DatabaseError),
    /// A named folder has no databases.
    #[error("{} has no databases; `board endgames build` makes them", .0.display())]
    NoDatabases(PathBuf),
    /// A named book cannot be used.
    #[error(transparent)]
    Book(#[from] BookError),
}

impl Endgames {
    /// The folder that would be read, if any.
    pub fn folder(&self) -> Option<PathBuf> {
        match self {
            Endgames::None => None,
            Endgames::DefaultFolder => board_endgame::default_dir().filter(|dir| dir.exists()),
            Endgames::Folder(folder) => Some(folder.clone()),
        }
    }

    /// Opens the databases for up to `pieces`. `warn` is told of a fault in the default folder, and of
    /// any that a search meets later.
    pub(crate) fn open(
        &self,
        cache_mib: usize,
        pieces: usize,
        warn: &Warn,
    ) -> Result<Option<Databases>, AssemblyError> {
        let Some(folder) = self.folder().filter(|_| pieces >= FEWEST_PIECES) else {
            return Ok(None);
        };
        let warn_later = Arc::clone(warn);
        let reader = OnDemand::default().with_cache_mib(cache_mib).up_to(pieces);
        let reader = reader.on_fault(move |fault| warn_later(fault));
        if let Endgames::Folder(_) = self {
            return open_named(&reader, &folder).map(Some);
        }
        Ok(reader.open(&folder).map_err(&**warn).ok().or_else(|| open_sound_part(&reader, &folder)))
    }
}

fn open_named(reader: &OnDemand, folder: &Path) -> Result<Databases, AssemblyError> {
    let databases = reader.open(folder)?;
    match databases.pieces() {
        0 => Err(AssemblyError::NoDatabases(folder.to_owned())),
        _ => Ok(databases),
    }
}

/// The databases for fewer pieces than the first file at fault has.
fn open_sound_part(reader: &OnDemand, folder: &Path) -> Option<Databases> {
    let open = |pieces| {
        reader.clone().up_to(pieces).open(folder).ok().filter(|it| it.most_pieces() == pieces)
    };
    (FEWEST_PIECES..).map_while(open).last()
}

/// The options of a [`FullEngine`](crate::FullEngine). By default it has one thread, a table of
/// 16 MiB, the built-in book and no databases.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EngineSettings {
    pub(crate) threads: usize,
    pub(crate) table_mib: usize,
    pub(crate) endgames: Endgames,
    pub(crate) endgame_cache_mib: usize,
    pub(crate) endgame_pieces: usize,
    pub(crate) book: BookSource,
    pub(crate) is_book_varied: bool,
}

impl Default for EngineSettings {
    fn default() -> EngineSettings {
        EngineSettings {
            threads: 1,
            table_mib: 16,
            endgames: Endgames::None,
            endgame_cache_mib: OnDemand::DEFAULT_CACHE_MIB,
            endgame_pieces: usize::MAX,
            book: BookSource::BuiltIn,
            is_book_varied: true,
        }
    }
}

impl EngineSettings {
    /// Sets the number of search threads, from 1.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> EngineSettings {
        EngineSettings { threads, ..self }
    }

    /// Sets the size of the transposition table.
    #[must_use]
    pub fn with_table_mib(self, table_mib: usize) -> EngineSettings {
        EngineSettings { table_mib, ..self }
    }

    /// Sets where the databases come from. A game that has none takes no notice.
    #[must_use]
    pub fn with_endgames(self, endgames: Endgames) -> EngineSettings {
        EngineSettings { endgames, ..self }
    }

    /// Sets the most memory that the databases take.
    #[must_use]
    pub fn with_endgame_cache_mib(self, endgame_cache_mib: usize) -> EngineSettings {
        EngineSettings { endgame_cache_mib, ..self }
    }

    /// Leaves the databases for more pieces unread.
    #[must_use]
    pub fn with_endgame_pieces(self, endgame_pieces: usize) -> EngineSettings {
        EngineSettings { endgame_pieces, ..self }
    }

    /// Sets the book from which the engine plays at full strength.
    #[must_use]
    pub fn with_book(self, book: BookSource) -> EngineSettings {
        EngineSettings { book, ..self }
    }

    /// Sets whether the seed picks among the book's good moves, as by default, or the best is played.
    #[must_use]
    pub fn with_varied_book(self, is_book_varied: bool) -> EngineSettings {
        EngineSettings { is_book_varied, ..self }
    }

    /// Where the book comes from.
    pub fn book(&self) -> &BookSource {
        &self.book
    }

    /// Where the databases come from.
    pub fn endgames(&self) -> &Endgames {
        &self.endgames
    }

    /// Finds wrong settings before a game begins, and keeps no memory. Of a named folder, only the
    /// files' headers are read.
    ///
    /// # Errors
    /// Those of [`FullEngine::new`](crate::FullEngine::new).
    pub fn check<P: TableGame>(&self) -> Result<(), AssemblyError> {
        // Making a table fills its memory, so one that is known to fit is not tried.
        let fits = board_host::available_mib().is_some_and(|free| self.table_mib <= free);
        let table_mib = if fits { 0 } else { self.table_mib };
        Engine::<P>::with_table_mib(P::Evaluator::default(), table_mib)?
            .set_threads(self.threads)?;
        if let BookSource::File(_) = self.book {
            self.book.open::<P>()?;
        }
        match &self.endgames {
            Endgames::Folder(folder) if P::ORACLE.is_some() => {
                open_named(&OnDemand::default().with_cache_mib(0), folder).map(drop)
            }
            _ => Ok(()),
        }
    }
}

//! The options. CheckerBoard sends them from its dialogs alone, so the engine keeps them in a file.

use std::{
    ops::RangeInclusive,
    path::{Path, PathBuf},
};

use board_play::{BookSource, Endgames, board_endgame};

const BOOK_CHOICES: RangeInclusive<usize> = 0..=3;
const TABLE_MIB: RangeInclusive<usize> = 1..=1 << 20;
const THREADS: RangeInclusive<usize> = 1..=256;
const DATABASE_MIB: RangeInclusive<usize> = 0..=1 << 20;
const DATABASE_PIECES: RangeInclusive<usize> = 0..=24;

/// The value of `book` that switches it off, and the one that allows only the best moves.
const NO_BOOK: usize = 0;
const BEST_BOOK_MOVES: usize = 3;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    pub book: usize,
    /// Empty for the built-in book.
    pub book_file: PathBuf,
    pub table_mib: usize,
    pub threads: usize,
    pub shows_all_scores: bool,
    pub uses_databases: bool,
    pub database_folder: PathBuf,
    pub database_pieces: usize,
    pub database_mib: usize,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            book: 2,
            book_file: PathBuf::new(),
            table_mib: 64,
            threads: 1,
            shows_all_scores: false,
            uses_databases: true,
            database_folder: board_endgame::default_dir().unwrap_or_default(),
            database_pieces: 8,
            database_mib: board_endgame::OnDemand::DEFAULT_CACHE_MIB,
        }
    }
}

impl Settings {
    /// CheckerBoard's names for them.
    const NAMES: [&str; 9] = [
        "book",
        "bookfile",
        "hashsize",
        "searchthreads",
        "allscores",
        "enable_wld",
        "dbpath",
        "max_dbpieces",
        "dbmbytes",
    ];

    pub fn get(&self, name: &str) -> Option<String> {
        Some(match name {
            "book" => self.book.to_string(),
            "bookfile" => self.book_file.display().to_string(),
            "hashsize" => self.table_mib.to_string(),
            "searchthreads" => self.threads.to_string(),
            "allscores" => u8::from(self.shows_all_scores).to_string(),
            "enable_wld" => u8::from(self.uses_databases).to_string(),
            "dbpath" => self.database_folder.display().to_string(),
            "max_dbpieces" => self.database_pieces.to_string(),
            "dbmbytes" => self.database_mib.to_string(),
            _ => return None,
        })
    }

    /// # Errors
    /// Why the name or the value is refused.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), String> {
        let number = |range: RangeInclusive<usize>| {
            let number = value.parse().ok().filter(|number| range.contains(number));
            number.ok_or(format!("{name} is a number from {} to {}", range.start(), range.end()))
        };
        let path = || match value.trim_matches(|it: char| it == '"' || it.is_whitespace()) {
            path if path.contains(['\r', '\n']) => Err(format!("{name} cannot hold a line break")),
            path => Ok(PathBuf::from(path)),
        };
        match name {
            "book" => self.book = number(BOOK_CHOICES)?,
            "bookfile" => self.book_file = path()?,
            "hashsize" => self.table_mib = number(TABLE_MIB)?,
            "searchthreads" => self.threads = number(THREADS)?,
            "allscores" => self.shows_all_scores = number(0..=1)? == 1,
            "enable_wld" => self.uses_databases = number(0..=1)? == 1,
            "dbpath" => self.database_folder = path()?,
            "max_dbpieces" => self.database_pieces = number(DATABASE_PIECES)?,
            "dbmbytes" => self.database_mib = number(DATABASE_MIB)?,
            _ => return Err(format!("there is no option {name}")),
        }
        Ok(())
    }

    /// The stored settings, with the default for whatever is missing or wrong.
    pub fn parse(text: &str) -> Settings {
        let mut settings = Settings::default();
        let lines = text.split(['\r', '\n']);
        for (name, value) in lines.filter_map(|line| line.split_once('=')) {
            let _ = settings.set(&name.trim().to_lowercase(), value.trim());
        }
        settings
    }

    pub fn text(&self) -> String {
        let line = |name| Some(format!("{name}={}\r\n", self.get(name)?));
        Settings::NAMES.into_iter().filter_map(line).collect()
    }

    /// `find` says where the book with a name is.
    pub fn book_source(&self, find: impl FnOnce(&Path) -> PathBuf) -> BookSource {
        match &self.book_file {
            _ if self.book == NO_BOOK => BookSource::None,
            name if name.as_os_str().is_empty() => BookSource::BuiltIn,
            name => BookSource::File(find(name)),
        }
    }

    pub fn is_book_varied(&self) -> bool {
        self.book != BEST_BOOK_MOVES
    }

    /// Only the default folder may be without databases and cause no warning.
    pub fn endgames(&self) -> Endgames {
        match &self.database_folder {
            _ if !self.uses_databases => Endgames::None,
            folder if *folder == Settings::default().database_folder => Endgames::DefaultFolder,
            folder if folder.as_os_str().is_empty() => Endgames::DefaultFolder,
            folder => Endgames::Folder(folder.clone()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_released_file_reads_whole() {
        let expected = Settings {
            book: 3,
            book_file: r"C:\books\my.book".into(),
            table_mib: 128,
            threads: 2,
            shows_all_scores: true,
            uses_databases: false,
            database_folder: r"C:\my db".into(),
            database_pieces: 6,
            database_mib: 512,
        };
        assert_eq!(Settings::parse(include_str!("../tests/golden/board_engine.ini")), expected);
    }

    #[test]
    fn an_edited_file_gives_what_it_can() {
        let settings = Settings::parse("HashSize = 8\r\nbook=9\r\nnonsense\ndbpath=\"C:\\my db\"");
        let expected =
            Settings { table_mib: 8, database_folder: r"C:\my db".into(), ..Settings::default() };
        assert_eq!(settings, expected);
    }
}

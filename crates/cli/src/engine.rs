//! The flags that set up an engine, for every command that thinks.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use board_endgame::{DatabaseError, OnDemand};
use board_play::{
    BookSource, Computer, Endgames, EngineSettings, Language, Words, board_book::OtherRules, say,
};

use crate::{text::printable, words::words_in};

#[derive(Clone, Debug, clap::Args)]
pub struct EngineArgs {
    /// Search threads [default: 1]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,

    /// The size of the hash table
    #[arg(long, value_name = "MIB", default_value_t = 64)]
    pub hash: usize,

    /// The folder of the checkers endgame databases, or none [default: where `board endgames build`
    /// puts them, if they are there]
    #[arg(long, value_name = "DIR")]
    endgames: Option<PathBuf>,

    /// The most memory for what has been read of the databases
    #[arg(long, value_name = "MIB", default_value_t = OnDemand::DEFAULT_CACHE_MIB)]
    endgame_cache: usize,
}

impl EngineArgs {
    pub fn threads(&self) -> Option<usize> {
        self.threads
    }

    fn endgames(&self) -> Endgames {
        match &self.endgames {
            None => Endgames::DefaultFolder,
            Some(folder) if folder.as_os_str() == "none" => Endgames::None,
            Some(folder) => Endgames::Folder(folder.clone()),
        }
    }

    pub fn settings(&self) -> EngineSettings {
        let settings = EngineSettings::default().with_threads(self.threads.unwrap_or(1));
        settings
            .with_table_mib(self.hash)
            .with_endgames(self.endgames())
            .with_endgame_cache_mib(self.endgame_cache)
    }
}

#[derive(Clone, Debug, clap::Args)]
pub struct BookArgs {
    /// Use an opening book: the built-in one, the one in FILE, or none
    #[arg(long, value_name = "FILE")]
    book: Option<Option<PathBuf>>,
}

impl BookArgs {
    /// What the flag asks for, if it is given.
    pub fn source(&self) -> Option<BookSource> {
        self.book.as_ref().map(|file| match file {
            None => BookSource::BuiltIn,
            Some(file) if file.as_os_str() == "none" => BookSource::None,
            Some(file) => BookSource::File(file.clone()),
        })
    }
}

/// Says that a fault in the databases was passed over.
pub fn passed_over(words: Words, fault: DatabaseError) -> String {
    let cause = printable(&format!("{:#}", anyhow::Error::from(fault)));
    say!(words, "databases-passed-over", cause = cause)
}

pub fn warn(words: Words, fault: DatabaseError) {
    print_warning(words, &passed_over(words, fault));
}

pub fn pass_on_warnings(words: Words, computer: &mut Computer) {
    if let Some(fault) = computer.take_warning() {
        warn(words, fault);
    }
    if let Some(rules) = computer.take_book_warning() {
        print_warning(words, &words.phrase(&rules));
    }
}

pub fn warn_of_book_in_english(rules: OtherRules) {
    let words = words_in(Language::English);
    print_warning(words, &words.phrase(&rules));
}

fn print_warning(words: Words, text: &str) {
    // With stderr closed, there is nobody to warn.
    let _ = writeln!(io::stderr(), "{}: {text}", say!(words, "warning"));
}

pub fn warn_in_english(fault: DatabaseError) {
    warn(words_in(Language::English), fault);
}

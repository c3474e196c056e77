//! The language of `play` and `review`: its flags, its catalogue, and errors said in it.

mod help;
#[cfg(test)]
mod tests;

use std::{
    env,
    error::Error,
    io::{self, Write},
    process::ExitCode,
};

use board_core::{GameKindError, LineError, MoveError, StartError};
use board_pdn::ReadError;
use board_play::{
    AssemblyError, Catalogue, Language, LanguageError, Refusal, SquareNames, TimeControlError,
    Words, board_book::BookError, say,
};
use search::EngineError;

use crate::{
    files::{FileError, Remedy},
    output::{self, Status},
    text::{printable, printable_path},
};
pub use help::{requested_language, translated_help};

static CATALOGUE: Catalogue = Catalogue::new(&[
    (Language::English, include_str!("../locales/en/terminal.ftl")),
    (Language::Russian, include_str!("../locales/ru/terminal.ftl")),
    (Language::Russian, include_str!("../locales/ru/flags.ftl")),
]);

#[derive(Clone, Debug, clap::Args)]
pub struct WordsArgs {
    /// The language: en or ru [default: that of the locale]
    #[arg(long, value_name = "CODE")]
    lang: Option<Language>,

    /// How the squares of checkers are named
    #[arg(long, value_name = "NAMES", default_value = "numbers")]
    squares: Squares,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Squares {
    /// 1 to 32
    Numbers,
    /// a1 to h8
    #[value(alias = "algebraic")]
    Letters,
}

impl WordsArgs {
    pub fn words(&self) -> Words {
        words_in(self.lang.unwrap_or_else(locale)).with_square_names(match self.squares {
            Squares::Numbers => SquareNames::Numbers,
            Squares::Letters => SquareNames::Algebraic,
        })
    }
}

pub fn words_in(language: Language) -> Words {
    Words::new(language).with_catalogue(&CATALOGUE)
}

/// The language that the POSIX variables name or, where none is set, that of the system.
fn locale() -> Language {
    let variable = |name| env::var(name).ok().filter(|value| !value.is_empty());
    let named = ["LC_ALL", "LC_MESSAGES", "LANG"].into_iter().find_map(variable);
    named.or_else(sys_locale::get_locale).and_then(|name| name.parse().ok()).unwrap_or_default()
}

/// An error with its causes, as sentences that are safe to print.
pub fn explain(words: Words, error: impl Into<anyhow::Error>) -> String {
    let error = error.into();
    // A context is no link of the chain, so it is looked for by itself.
    let about_file = error.downcast_ref().map(|error| file_error(words, error));
    let causes = error.chain().skip(about_file.iter().count());
    let mut sentences: Vec<String> = about_file.into_iter().collect();
    for cause in causes {
        let Some(known) = translated(words, cause) else {
            sentences.push(sentence(&cause.to_string()));
            continue;
        };
        sentences.push(known);
        break;
    }
    sentences.extend(Remedy::for_error(&error).map(|remedy| say!(words, remedy.message())));
    printable(&sentences.join(" "))
}

/// Ends a command, with any error in the language that was asked for.
pub fn exit_code(result: anyhow::Result<Status>, words: Words) -> ExitCode {
    match result {
        Err(error)
            if words.language() != Language::English
                && !error.downcast_ref().is_some_and(output::is_closed) =>
        {
            // With stderr closed too, the status is all that is left to say it with.
            let _ = writeln!(io::stderr(), "{}: {}", say!(words, "error"), explain(words, error));
            ExitCode::from(2)
        }
        _ => output::exit_code(result.map_err(|error| match Remedy::for_error(&error) {
            Some(remedy) => anyhow::anyhow!("{error:#}. {}", say!(words, remedy.message())),
            None => error,
        })),
    }
}

fn file_error(words: Words, error: &FileError) -> String {
    match error {
        FileError::CannotRead(name) => say!(words, "cannot-read", file = name),
        FileError::CannotWrite(name) => say!(words, "cannot-write", file = name),
        FileError::NoGame { name, count: 0, .. } => say!(words, "no-game-in-file", file = name),
        FileError::NoGame { name, number, count } => {
            say!(words, "no-such-game-in-file", file = name, number = *number, count = *count)
        }
        FileError::OtherKind(name) => say!(words, "other-kind-of-file", file = name),
        FileError::NotAFile(name) => say!(words, "not-a-file", file = name),
        FileError::IsInput(name) => say!(words, "is-the-input", file = name),
    }
}

/// The whole of `cause` in the player's words, if the catalogue has them.
fn translated(words: Words, cause: &(dyn Error + 'static)) -> Option<String> {
    macro_rules! phrase_if_one_of {
        ($($type:ty),+) => {
            None$(.or_else(|| cause.downcast_ref::<$type>().map(|it| words.phrase(it))))+
        };
    }
    let of_play = phrase_if_one_of!(
        Refusal,
        MoveError,
        LineError,
        StartError,
        GameKindError,
        LanguageError,
        TimeControlError
    );
    // The errors of files and engines say more in their own English than the catalogue does.
    if of_play.is_some() || words.language() == Language::English {
        return of_play;
    }
    match (cause.downcast_ref(), cause.downcast_ref()) {
        (Some(ReadError::Game(bad)), _) => Some(words.phrase(&**bad)),
        (Some(ReadError::Io(error)), _) | (_, Some(error)) => io_error(words, error),
        _ => assembly_error(words, cause.downcast_ref()?),
    }
}

fn io_error(words: Words, error: &io::Error) -> Option<String> {
    use io::ErrorKind::*;
    Some(match error.kind() {
        NotFound | NotADirectory => say!(words, "io-not-found"),
        PermissionDenied | ReadOnlyFilesystem => say!(words, "io-denied"),
        IsADirectory => say!(words, "io-is-a-folder"),
        StorageFull | QuotaExceeded => say!(words, "io-disk-full"),
        InvalidData => say!(words, "io-not-text"),
        _ => return None,
    })
}

fn assembly_error(words: Words, error: &AssemblyError) -> Option<String> {
    Some(match error {
        AssemblyError::Engine(EngineError::TableSize(_) | EngineError::OutOfMemory(_)) => {
            say!(words, "bad-table")
        }
        AssemblyError::Engine(_) => say!(words, "bad-threads"),
        AssemblyError::Book(BookError::Read(path, _) | BookError::Format(path, _)) => {
            say!(words, "bad-book", file = printable_path(path))
        }
        AssemblyError::Databases(_) => say!(words, "bad-databases"),
        AssemblyError::NoDatabases(folder) => {
            say!(words, "no-databases", folder = printable_path(folder))
        }
        _ => return None,
    })
}

fn sentence(text: &str) -> String {
    let stop = if text.ends_with(['.', '!', '?']) { "" } else { "." };
    capitalised(text) + stop
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

//! All that a player reads, in each language.

mod catalogue;
mod language;
mod phrases;
mod refusals;
mod remarks;
mod square_names;

use std::fmt::Display;

pub use catalogue::{Argument, Catalogue};
pub use language::{Language, LanguageError};
pub use square_names::SquareNames;

/// Formats a message of a [`Words`], with named arguments.
///
/// ```
/// use board_play::{Language, Words, board_core::Side, say};
///
/// let words = Words::new(Language::Russian);
/// assert_eq!(say!(words, "to-move", side = Side::Black), "Ход чёрных.");
/// ```
#[macro_export]
macro_rules! say {
    ($words:expr, $id:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $words.message($id, &[$((stringify!($name), $crate::Argument::from($value))),*])
    };
}

/// Turns outcomes, refusals and the like into a player's language and notation.
///
/// ```
/// use board_play::{Language, SquareNames, Words, board_core::{Checkers, Notation}};
///
/// let position: Checkers = "B:W18:B11,14".parse()?;
/// let refusal = position.parse_move("11-15").unwrap_err();
/// assert_eq!(Words::new(Language::English).phrase(&refusal), "A capture is compulsory: 14x23.");
///
/// let russian = Words::new(Language::Russian).with_square_names(SquareNames::Algebraic);
/// assert_eq!(russian.phrase(&refusal), "Взятие обязательно: c5xe3.");
/// # Ok::<(), board_play::board_core::FenError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Words {
    language: Language,
    square_names: SquareNames,
    catalogue: &'static Catalogue,
}

/// Something that can be said to a player, through [`Words::phrase`].
pub trait Phrase {
    /// This in the language and notation of `words`.
    fn phrase(&self, words: Words) -> String;
}

impl Words {
    /// The library's messages in `language`, with each game's own names for its squares.
    pub fn new(language: Language) -> Words {
        static LIBRARY: Catalogue = Catalogue::new(&[]);
        Words { language, square_names: SquareNames::default(), catalogue: &LIBRARY }
    }

    /// The same in another language.
    #[must_use]
    pub const fn with_language(self, language: Language) -> Words {
        Words { language, ..self }
    }

    /// The same with other names for the squares of checkers.
    #[must_use]
    pub const fn with_square_names(self, square_names: SquareNames) -> Words {
        Words { square_names, ..self }
    }

    /// The same with a front end's own messages too.
    #[must_use]
    pub const fn with_catalogue(self, catalogue: &'static Catalogue) -> Words {
        Words { catalogue, ..self }
    }

    /// The language.
    pub const fn language(self) -> Language {
        self.language
    }

    /// How the squares of checkers are named.
    pub const fn square_names(self) -> SquareNames {
        self.square_names
    }

    /// The message `id`; see also [`say!`](crate::say). One that this language lacks comes in
    /// English, and one that is unknown as its `id`.
    pub fn message(self, id: &str, arguments: &[(&str, Argument)]) -> String {
        let format = |language| self.catalogue.format(language, id, arguments);
        format(self.language).or_else(|| format(Language::English)).unwrap_or_else(|| id.into())
    }

    /// An outcome, a refusal or a lesson as whole sentences; a side, level or score as a name.
    pub fn phrase(self, subject: &impl Phrase) -> String {
        subject.phrase(self)
    }

    /// A square, a move or a line of moves, with the chosen names for the squares.
    pub fn notation(self, written: impl Display) -> String {
        self.square_names.rename(&written.to_string())
    }

    /// Moves as a list of alternatives: `11-15 or 11-16`.
    fn either(self, moves: impl IntoIterator<Item: Display>) -> String {
        let moves: Vec<String> = moves.into_iter().map(|mv| self.notation(mv)).collect();
        moves.join(&format!(" {} ", say!(self, "or")))
    }
}

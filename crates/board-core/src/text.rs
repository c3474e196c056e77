//! What the parsers share: forgiving letters, and quoting the user's text in errors.

use alloc::string::String;
use core::{fmt, str::FromStr};

use arrayvec::ArrayVec;

use crate::{MoveError, SquareError};

/// No capture or useful route is longer: a jumping piece has sixteen squares to land on.
const MAX_ROUTE: usize = 64;

/// Lowers the case, and maps look-alike letters and typographic marks to ASCII.
pub(crate) fn fold(letter: char) -> char {
    match letter {
        'а' | 'А' => 'a',
        'В' => 'b',
        'с' | 'С' => 'c',
        'е' | 'Е' => 'e',
        'Н' => 'h',
        'х' | 'Х' | '×' => 'x',
        '\u{2010}'..='\u{2015}' | '\u{2212}' => '-',
        _ => letter.to_ascii_lowercase(),
    }
}

/// The start of a user's `text`, with control characters escaped, to be quoted in an error.
///
/// ```
/// assert_eq!(board_core::excerpt("11-15\u{1b}[2J"), r"11-15\u{1b}[2J");
/// assert!(board_core::excerpt(&"1".repeat(1000)).ends_with("1..."));
/// ```
pub fn excerpt(text: &str) -> String {
    const SHOWN: usize = 60;
    let mut shown = String::new();
    for letter in text.chars().take(SHOWN) {
        match letter {
            '"' | '\'' | '\\' => shown.push(letter),
            _ => shown.extend(letter.escape_debug()),
        }
    }
    if text.chars().nth(SHOWN).is_some() {
        shown.push_str("...");
    }
    shown
}

/// Parses digits only, where `str::parse` would also take a sign.
pub(crate) fn number<N: FromStr>(digits: &str) -> Option<N> {
    digits.bytes().all(|byte| byte.is_ascii_digit()).then(|| digits.parse().ok())?
}

/// The two or more squares of a written move. Algebraic squares need no separator.
pub(crate) fn route<S: FromStr<Err = SquareError>>(
    text: &str,
    example: &'static str,
) -> Result<ArrayVec<S, MAX_ROUTE>, MoveError> {
    let unreadable = || MoveError::Unreadable { text: excerpt(text), example };
    let folded: String = text.trim().chars().map(fold).collect();
    let mut squares = ArrayVec::new();
    for part in folded.split(['-', 'x', ':']) {
        let mut rest = part.trim();
        loop {
            let letters = usize::from(rest.starts_with(|c: char| c.is_ascii_lowercase()));
            let digits = rest[letters..].bytes().take_while(u8::is_ascii_digit).count();
            if digits == 0 || squares.is_full() {
                return Err(unreadable());
            }
            let name;
            (name, rest) = rest.split_at(letters + digits);
            squares.push(name.parse()?);
            if rest.is_empty() {
                break;
            }
        }
    }
    if squares.len() < 2 { Err(unreadable()) } else { Ok(squares) }
}

/// The options of a comma-separated rule list, each as a lower-case name and any value.
pub(crate) fn options(list: &str) -> impl Iterator<Item = (String, Option<String>)> {
    let tidy = |word: &str| word.trim().chars().map(fold).collect::<String>();
    list.split(',').filter(|option| !option.trim().is_empty()).map(move |option| {
        match option.split_once('=') {
            Some((name, value)) => (tidy(name), Some(tidy(value))),
            None => (tidy(option), None),
        }
    })
}

pub(crate) fn write_joined(
    f: &mut fmt::Formatter<'_>,
    items: impl IntoIterator<Item: fmt::Display>,
    separator: &str,
) -> fmt::Result {
    let mut before = "";
    for item in items {
        write!(f, "{before}{item}")?;
        before = separator;
    }
    Ok(())
}

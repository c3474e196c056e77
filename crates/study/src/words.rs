//! This crate's messages.

use std::fmt::Display;

use board_play::{Catalogue, Language, Words};

static CATALOGUE: Catalogue = Catalogue::new(&[
    (Language::English, include_str!("../locales/en/study.ftl")),
    (Language::Russian, include_str!("../locales/ru/study.ftl")),
]);

/// The caller's language and notation, with this crate's messages.
pub(crate) fn own(words: Words) -> Words {
    words.with_catalogue(&CATALOGUE)
}

pub(crate) fn line(words: Words, moves: &[impl Display]) -> String {
    moves.iter().map(|mv| words.notation(mv)).collect::<Vec<_>>().join(" ")
}

#[test]
fn no_message_is_missing_in_any_language() {
    assert_eq!(CATALOGUE.faults(), [""; 0]);
}

//! The language and the square names that every text follows.

use std::cell::Cell;

use board_play::{Catalogue, Language, SquareNames, Words, say};

static CATALOGUE: Catalogue = Catalogue::new(&[
    (Language::English, include_str!("../locales/en.ftl")),
    (Language::Russian, include_str!("../locales/ru.ftl")),
]);

thread_local! {
    static CHOSEN: Cell<(Language, SquareNames)> = Cell::default();
}

pub fn words() -> Words {
    let (language, square_names) = CHOSEN.get();
    Words::new(language).with_square_names(square_names).with_catalogue(&CATALOGUE)
}

/// A name from a record. Those that a session writes for unnamed players are translated.
pub fn player_name(recorded: &str) -> String {
    match recorded {
        "Player" => say!(words(), "unnamed-player"),
        "Computer" => say!(words(), "unnamed-computer"),
        name => name.into(),
    }
}

pub fn choose(language: Language, square_names: SquareNames) {
    CHOSEN.set((language, square_names));
}

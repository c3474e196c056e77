//! The tags that name a record's game.

use board_core::excerpt;

use super::move_text;
use crate::tags::{self, Tags};

pub(super) const INTERNATIONAL: &str = "international draughts (10x10)";

/// The standard's other `GameType` numbers, with a word by which a tag may name each.
const OTHER_VARIANTS: [(&str, &str, &str); 16] = [
    ("0", "chess", "chess"),
    ("1", "xiangqi", "Chinese chess"),
    ("20", "international", INTERNATIONAL),
    ("22", "italian", "Italian draughts"),
    ("23", "pool", "pool checkers"),
    ("24", "spanish", "Spanish draughts"),
    ("25", "russian", "Russian draughts"),
    ("26", "brazilian", "Brazilian draughts"),
    ("27", "canadian", "Canadian draughts"),
    ("28", "portuguese", "Portuguese draughts"),
    ("29", "czech", "Czech draughts"),
    ("30", "turkish", "Turkish draughts"),
    ("31", "thai", "Thai draughts"),
    ("40", "frisian", "Frisian draughts"),
    ("41", "spantsiretti", "Spantsiretti draughts"),
    ("50", "othello", "Othello"),
];

pub(super) enum Named {
    Checkers,
    Ugolki,
    Other(String),
}

/// The game that the value of a `GameType` or `Variant` tag names.
pub(super) fn named(value: &str) -> Option<Named> {
    let value = value.to_lowercase();
    let first = value.split([',', ' ']).next().unwrap_or_default();
    let says = |wanted: &&str| {
        value.split(|letter: char| !letter.is_alphabetic()).any(|word| word == *wanted)
    };
    let mut others = OTHER_VARIANTS.iter();
    if let Some((.., name)) = others.find(|(number, word, _)| *number == first || says(word)) {
        Some(Named::Other((*name).to_owned()))
    } else if ["ugolki", "corners", "уголки"].iter().any(says) {
        Some(Named::Ugolki)
    } else if first == "21" || ["english", "american", "checkers"].iter().any(says) {
        Some(Named::Checkers)
    } else {
        None
    }
}

/// Takes out the tags that name the game.
pub(super) fn take_name(tags: &mut Tags) -> Option<Named> {
    let by_type = tags.given(tags::GAME_TYPE).map(|value| {
        named(value).unwrap_or_else(|| Named::Other(format!("game type \"{}\"", excerpt(value))))
    });
    tags.remove(tags::GAME_TYPE);
    // A `Variant` tag may just as well name an opening.
    let by_variant =
        tags.given(tags::VARIANT).filter(|value| move_text::leading_digits(value) == 0);
    match (by_type, by_variant.and_then(named)) {
        (_, Some(Named::Ugolki)) => Some(Named::Ugolki),
        (by_type, by_variant) => by_type.or(by_variant),
    }
}

/// The second field of a full `GameType`, such as `21,W,8,8,A0,0`, is the side that opens.
pub(super) fn says_white_opens(game_type: &str) -> bool {
    game_type.split(',').nth(1).is_some_and(|side| side.trim().eq_ignore_ascii_case("w"))
}

//! What the reader of a file had to decide, in words.

use board_pdn::{Remark, Warning};

use crate::{Phrase, Words, say};

impl Phrase for Warning {
    fn phrase(&self, words: Words) -> String {
        say!(words, "record-warning", line = self.line(), text = self.remark().phrase(words))
    }
}

/// The end of a sentence, with its full stop.
impl Phrase for Remark {
    fn phrase(&self, words: Words) -> String {
        match self {
            Remark::Title(text) => say!(words, "remark-title", text = text),
            Remark::TagBeginsGame(tag) => say!(words, "remark-tag-begins-game", tag = tag),
            Remark::RepeatedTag(tag) => say!(words, "remark-repeated-tag", tag = tag),
            Remark::StarEndsGame => say!(words, "remark-star-ends-game"),
            Remark::MoveAfterResult(text) => say!(words, "remark-move-after-result", text = text),
            Remark::KeptAsComment(text) => say!(words, "remark-kept-as-comment", text = text),
            Remark::BraceInComment => say!(words, "remark-brace-in-comment"),
            Remark::FenInComment => say!(words, "remark-fen-in-comment"),
            Remark::VariationFromPosition => say!(words, "remark-variation-from-position"),
            Remark::RefusedVariation { text, cause } => {
                say!(words, "remark-refused-variation", text = text, cause = cause.phrase(words))
            }
            Remark::AmbiguousMove { text, read } => {
                say!(words, "remark-ambiguous-move", text = text, read = words.notation(read))
            }
            Remark::NamedMove(text) => say!(words, "remark-named-move", text = text),
            Remark::DoubtfulMove { text, is_played } => {
                let reading = if *is_played { "played" } else { "named" };
                say!(words, "remark-doubtful-move", text = text, reading = reading)
            }
            Remark::TwoResults { ended, tagged } => {
                say!(words, "remark-two-results", ended = ended, tagged = tagged)
            }
            Remark::WrongResult { tagged, played } => {
                say!(words, "remark-wrong-result", tagged = tagged, outcome = played.phrase(words))
            }
            Remark::GuessedRules(rules) => say!(words, "remark-guessed-rules", rules = rules),
            Remark::Mirrored => say!(words, "remark-mirrored"),
            Remark::ResultReversed => say!(words, "remark-result-reversed"),
            Remark::ColoursSwapped => say!(words, "remark-colours-swapped"),
            _ => format!("{self}."),
        }
    }
}

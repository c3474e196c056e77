//! Refusals in words. A refusal's message is named `refusal-` and its code.

use board_core::{
    FenError, GameKindError, LineError, MoveError, RuleValues, RulesError, SetupError, SquareError,
    StartError,
};
use board_pdn::{BadGame, Fault};

use crate::{Argument, LanguageError, Phrase, Refusal, TimeControlError, Words, say};

/// The rules' own wording of why a square is out of reach, and the message for each.
const REACH_RULES: [(&str, &str); 6] = [
    ("it steps one square diagonally, or jumps one piece", "reach-diagonal-only"),
    ("no piece is jumped twice", "reach-jumped-twice"),
    ("men move up, down, left and right, never diagonally", "reach-never-diagonal"),
    ("no single jump leads there", "reach-no-jump"),
    ("that takes several jumps, so choose each landing square", "reach-several-jumps"),
    ("no step or chain of jumps leads there", "reach-no-way"),
];

/// The arguments of a message, by name.
macro_rules! arguments {
    ($($name:ident = $value:expr),*) => {
        vec![$((stringify!($name), Argument::from($value))),*]
    };
}

fn refusal(words: Words, code: &str, arguments: Vec<(&str, Argument)>) -> String {
    words.message(&format!("refusal-{code}"), &arguments)
}

impl Phrase for Refusal {
    fn phrase(&self, words: Words) -> String {
        let arguments = match self {
            Refusal::Move(error) => return error.phrase(words),
            Refusal::AmbiguousLetters(moves) => arguments!(moves = words.either(moves)),
            Refusal::OutOfTurn { to_move } => arguments!(side = *to_move),
            _ => Vec::new(),
        };
        refusal(words, self.code(), arguments)
    }
}

impl Phrase for MoveError {
    fn phrase(&self, words: Words) -> String {
        let arguments = match self {
            MoveError::Square(error) => return error.phrase(words),
            MoveError::Unreadable { text, example } => {
                arguments!(text = text, example = words.either(example.split(" or ")))
            }
            MoveError::GameOver(outcome) => arguments!(outcome = outcome.phrase(words)),
            MoveError::NoPiece(square)
            | MoveError::Blocked(square)
            | MoveError::Occupied(square)
            | MoveError::EndsOnCrowning(square) => arguments!(square = words.notation(square)),
            MoveError::WrongSide { square, to_move } => {
                arguments!(square = words.notation(square), side = *to_move)
            }
            MoveError::OutOfReach { from, to, rule } => {
                let known = REACH_RULES.iter().find(|(wording, _)| wording == rule);
                let rule = known.map_or_else(|| (*rule).to_owned(), |(_, id)| say!(words, id));
                arguments!(from = words.notation(from), to = words.notation(to), rule = rule)
            }
            MoveError::NothingToJump { square, needed } => {
                let needed = if needed.starts_with("enemy") { "enemy" } else { "any" };
                arguments!(square = words.notation(square), needed = needed)
            }
            MoveError::MustCapture(moves)
            | MoveError::MustContinue(moves)
            | MoveError::Ambiguous(moves) => arguments!(moves = words.either(moves)),
            MoveError::Illegal(text) => arguments!(text = text),
            _ => Vec::new(),
        };
        refusal(words, self.code(), arguments)
    }
}

impl Phrase for LineError {
    fn phrase(&self, words: Words) -> String {
        let cause = self.cause.phrase(words);
        say!(words, "refusal-in-line", number = self.number, text = &self.text, cause = cause)
    }
}

impl Phrase for SquareError {
    fn phrase(&self, words: Words) -> String {
        let arguments = match self {
            SquareError::NotAlgebraic(text) | SquareError::NotNumbered(text) => {
                arguments!(text = text)
            }
            SquareError::Light(square) => arguments!(square = square.to_string()),
            _ => Vec::new(),
        };
        refusal(words, self.code(), arguments)
    }
}

impl Phrase for SetupError {
    fn phrase(&self, words: Words) -> String {
        let arguments = match *self {
            SetupError::SquareUsedTwice(square) => arguments!(square = square.to_string()),
            SetupError::TooManyPieces { side, count } => arguments!(side = side, count = count),
            SetupError::Uncrowned { side, square } => {
                arguments!(side = side, square = square.to_string())
            }
            SetupError::WrongArmy { side, count, needed } => {
                arguments!(side = side, count = count, needed = needed)
            }
            _ => Vec::new(),
        };
        refusal(words, self.code(), arguments)
    }
}

impl Phrase for FenError {
    fn phrase(&self, words: Words) -> String {
        let arguments = match self {
            FenError::Square(error) => return error.phrase(words),
            FenError::Setup(error) => return error.phrase(words),
            FenError::NoSideToMove(text)
            | FenError::UnknownField(text)
            | FenError::BackwardRange(text) => arguments!(text = text),
            FenError::MissingList(side) => arguments!(side = *side),
            FenError::RepeatedField(field) => arguments!(field = field.to_string()),
            FenError::BadCounter { field, least, text } => {
                arguments!(field = field.to_string(), least = *least, text = text)
            }
            _ => Vec::new(),
        };
        refusal(words, self.code(), arguments)
    }
}

impl Phrase for RulesError {
    fn phrase(&self, words: Words) -> String {
        let arguments = match self {
            RulesError::Unknown { name, known } => arguments!(name = name, known = known),
            RulesError::BadValue { name, expected, value } => {
                let expected = match *expected {
                    RuleValues::Choice(all) => {
                        let mut others = all.to_vec();
                        others.sort_unstable();
                        let last = others.pop().unwrap_or_default();
                        say!(words, "takes-choice", others = others.join(", "), last = last)
                    }
                    RuleValues::MoveNumber { .. } => say!(words, "takes-move-number"),
                    RuleValues::Count { least, .. } => say!(words, "takes-count", least = least),
                    _ => say!(words, "takes-switch"),
                };
                arguments!(name = *name, expected = expected, value = value)
            }
            RulesError::Conflict(name) => arguments!(name = *name),
            _ => Vec::new(),
        };
        refusal(words, self.code(), arguments)
    }
}

impl Phrase for StartError {
    fn phrase(&self, words: Words) -> String {
        match self {
            StartError::Fen(error) => error.phrase(words),
            StartError::Rules(error) => error.phrase(words),
            _ => self.to_string(),
        }
    }
}

impl Phrase for GameKindError {
    fn phrase(&self, words: Words) -> String {
        say!(words, "no-such-game", name = &self.name)
    }
}

impl Phrase for LanguageError {
    fn phrase(&self, words: Words) -> String {
        say!(words, "no-such-language", name = &self.name)
    }
}

impl Phrase for TimeControlError {
    fn phrase(&self, words: Words) -> String {
        say!(words, "no-such-clock", text = &self.text)
    }
}

impl Phrase for BadGame {
    fn phrase(&self, words: Words) -> String {
        let cause = match &self.fault {
            _ if self.resembles.is_some() => say!(words, "record-other-variant"),
            Fault::Move { text, cause } => {
                say!(words, "record-move", text = text, cause = cause.phrase(words))
            }
            Fault::Start(error) => error.phrase(words),
            Fault::OtherVariant(_) | Fault::OtherGame { .. } => say!(words, "record-other-variant"),
            Fault::Unclosed(_) | Fault::StrayBrace => say!(words, "record-unbalanced"),
            Fault::SetupInGame => say!(words, "record-setup-in-game"),
            Fault::TooLong | Fault::TooManyItems | Fault::TooManyTags | Fault::TooDeep => {
                say!(words, "record-too-large")
            }
            _ => say!(words, "record-unreadable"),
        };
        say!(words, "record-bad-game", number = self.number, line = self.line, cause = cause)
    }
}

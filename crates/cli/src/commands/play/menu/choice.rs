//! The rows of the menu, and their words.

use board_core::GameKind::{self, Checkers, Ugolki};
use board_play::{Language, Level, Words, say};

use crate::words::capitalised;

pub const FRIEND: &str = "friend";
pub const BALLOT: &str = "ballot";

/// What a row decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Game,
    Opponent,
    /// Which side one takes against the computer.
    Side,
    /// Whether two friends draw lots.
    Lots,
    /// Whether the first moves are free, or drawn.
    Opening,
    Clock,
    Teaching,
    Language,
    Squares,
    /// A game's rule option, by its name.
    Rule(GameKind, &'static str),
}

/// A row of the menu. Its values are spelled as on the command line, and the default is empty.
pub struct Choice {
    pub topic: Topic,
    pub values: Vec<String>,
    pub chosen: usize,
}

pub fn all() -> Vec<Choice> {
    let levels = Level::ALL.iter().map(Level::to_string);
    let homes = ["", "home=3x4", "home=4x3", "home=4x4", "home=2x2", "home=triangle"];
    vec![
        Choice::new(Topic::Game, GameKind::ALL),
        Choice::new(Topic::Opponent, [FRIEND.to_owned()].into_iter().chain(levels)),
        Choice::new(Topic::Side, ["first", "second", "random"]),
        Choice::new(Topic::Lots, ["agreed", "random"]),
        Choice::new(Topic::Opening, ["", BALLOT]),
        Choice::new(Topic::Clock, ["", "3+2", "5+3", "10+5", "30+10"]),
        Choice::new(Topic::Teaching, ["", "teach"]),
        Choice::new(Topic::Language, Language::ALL),
        Choice::new(Topic::Squares, ["", "letters"]),
        Choice::new(Topic::Rule(Checkers, "repetitions"), ["", "repetitions=off"]),
        Choice::new(Topic::Rule(Checkers, "quiet-plies"), ["", "quiet-plies=off"]),
        Choice::new(Topic::Rule(Ugolki, "home"), homes),
        Choice::new(Topic::Rule(Ugolki, "diagonal"), ["", "diagonal"]),
        Choice::new(Topic::Rule(Ugolki, "must-leave"), ["", "must-leave"]),
        Choice::new(Topic::Rule(Ugolki, "equalize"), ["", "equalize"]),
        Choice::new(Topic::Rule(Ugolki, "leave-by"), ["", "leave-by=40"]),
        Choice::new(Topic::Rule(Ugolki, "limit"), ["", "limit=80"]),
    ]
}

impl Choice {
    fn new(topic: Topic, values: impl IntoIterator<Item: ToString>) -> Choice {
        Choice { topic, values: values.into_iter().map(|it| it.to_string()).collect(), chosen: 0 }
    }

    pub fn value(&self) -> &str {
        &self.values[self.chosen]
    }

    /// Chooses `value`, which is added if the row does not have it.
    pub fn choose(&mut self, value: &str) {
        self.chosen = self.values.iter().position(|held| held == value).unwrap_or_else(|| {
            self.values.push(value.into());
            self.values.len() - 1
        });
    }

    pub fn name(&self, words: Words) -> String {
        match self.topic {
            Topic::Game => say!(words, "menu-game"),
            Topic::Opponent => say!(words, "menu-opponent"),
            Topic::Side => say!(words, "menu-side"),
            Topic::Lots => say!(words, "menu-lots"),
            Topic::Opening => say!(words, "menu-opening"),
            Topic::Clock => say!(words, "menu-clock"),
            Topic::Teaching => say!(words, "menu-teaching"),
            Topic::Language => say!(words, "menu-language"),
            Topic::Squares => say!(words, "menu-squares"),
            Topic::Rule(_, name) => say!(words, &format!("rule-{name}")),
        }
    }

    pub fn help(&self, words: Words) -> String {
        match self.topic {
            Topic::Game => say!(words, &format!("how-to-play-{}", self.value())),
            Topic::Opponent => say!(words, "menu-opponent-help"),
            Topic::Side | Topic::Lots => say!(words, "menu-side-help"),
            Topic::Opening => say!(words, "menu-opening-help"),
            Topic::Clock => say!(words, "menu-clock-help"),
            Topic::Teaching => say!(words, "menu-teaching-help"),
            Topic::Language => say!(words, "menu-language-help"),
            Topic::Squares => say!(words, "menu-squares-help"),
            Topic::Rule(_, name) => say!(words, &format!("rule-{name}-help")),
        }
    }

    pub fn label(&self, value: &str, words: Words) -> String {
        let setting = value.rsplit('=').next().unwrap_or(value);
        let number: u16 = setting.parse().unwrap_or_default();
        match (self.topic, setting) {
            (Topic::Game | Topic::Side | Topic::Lots, _) | (Topic::Opponent, FRIEND) => {
                say!(words, &format!("menu-{value}"))
            }
            (Topic::Opponent, _) => capitalised(&say!(words, &format!("level-{value}"))),
            (Topic::Language, _) => words.phrase(&value.parse::<Language>().unwrap_or_default()),
            (Topic::Opening, "") => say!(words, "menu-free"),
            (Topic::Opening, _) => say!(words, "menu-ballot"),
            (Topic::Squares, "") => "1-32".into(),
            (Topic::Squares, _) => "a1-h8".into(),
            (Topic::Rule(Checkers, _), "") => say!(words, "menu-draws"),
            (Topic::Rule(Checkers, _), "off") => say!(words, "menu-play-on"),
            (Topic::Rule(_, "home"), "") => "3x3".into(),
            (Topic::Rule(_, "home"), "triangle") => say!(words, "menu-triangle"),
            (Topic::Rule(_, "leave-by"), "") => say!(words, "menu-any-time"),
            (Topic::Rule(_, "leave-by"), _) => say!(words, "menu-by-move", number = number),
            (Topic::Clock | Topic::Rule(_, "limit"), "") => say!(words, "menu-none"),
            (Topic::Rule(_, "limit"), _) => say!(words, "menu-moves", number = number),
            (Topic::Clock | Topic::Rule(Checkers, _) | Topic::Rule(_, "home"), _) => setting.into(),
            (_, "") => say!(words, "menu-no"),
            (_, _) => say!(words, "menu-yes"),
        }
    }
}

//! The rows of the menu, and their words.

use board_core::{GameKind, Notation, RuleOption, RuleValues, for_game};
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
    Rule(GameKind, &'static RuleOption),
}

/// A row of the menu. Its values are spelled as on the command line, and the default is empty.
pub struct Choice {
    pub topic: Topic,
    pub values: Vec<String>,
    pub chosen: usize,
}

pub fn all() -> Vec<Choice> {
    let levels = Level::ALL.iter().map(Level::to_string);
    let mut rows = vec![
        Choice::new(Topic::Game, GameKind::ALL),
        Choice::new(Topic::Opponent, [FRIEND.to_owned()].into_iter().chain(levels)),
        Choice::new(Topic::Side, ["first", "second", "random"]),
        Choice::new(Topic::Lots, ["agreed", "random"]),
        Choice::new(Topic::Opening, ["", BALLOT]),
        Choice::new(Topic::Clock, ["", "3+2", "5+3", "10+5", "30+10"]),
        Choice::new(Topic::Teaching, ["", "teach"]),
        Choice::new(Topic::Language, Language::ALL),
        Choice::new(Topic::Squares, ["", "letters"]),
    ];
    for &game in GameKind::ALL {
        rows.extend(for_game!(game, P => P::RULE_OPTIONS).iter().map(|option| {
            let mut values = option.usual_values();
            values[1..].sort();
            Choice::new(Topic::Rule(game, option), values.iter().map(|value| option.entry(value)))
        }));
    }
    rows
}

/// The name of a value of a rule option, which is given as an entry of a rule list.
fn rule_label(option: &RuleOption, entry: &str, words: Words) -> String {
    let value = option.value_in(entry);
    match (option.values, value.parse::<u16>()) {
        (RuleValues::Switch, _) => {
            say!(words, if entry.is_empty() { "menu-no" } else { "menu-yes" })
        }
        (RuleValues::MoveNumber { .. }, Ok(number)) => say!(words, "menu-move", number = number),
        (RuleValues::MoveNumber { .. }, Err(_)) => say!(words, "menu-no"),
        (RuleValues::Count { .. }, _) if entry.is_empty() => say!(words, "menu-draws"),
        (RuleValues::Count { .. }, Err(_)) => say!(words, "menu-play-on"),
        _ if value.starts_with(char::is_alphabetic) => say!(words, &format!("menu-{value}")),
        _ => value,
    }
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
            Topic::Rule(_, option) => say!(words, &format!("rule-{}", option.name)),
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
            Topic::Rule(_, option) => say!(words, &format!("rule-{}-help", option.name)),
        }
    }

    pub fn label(&self, value: &str, words: Words) -> String {
        match (self.topic, value) {
            (Topic::Game | Topic::Side | Topic::Lots, _) | (Topic::Opponent, FRIEND) => {
                say!(words, &format!("menu-{value}"))
            }
            (Topic::Opponent, _) => capitalised(&say!(words, &format!("level-{value}"))),
            (Topic::Language, _) => words.phrase(&value.parse::<Language>().unwrap_or_default()),
            (Topic::Opening, "") => say!(words, "menu-free"),
            (Topic::Opening, _) => say!(words, "menu-ballot"),
            (Topic::Squares, "") => "1-32".into(),
            (Topic::Squares, _) => "a1-h8".into(),
            (Topic::Rule(_, option), _) => rule_label(option, value, words),
            (Topic::Clock, "") => say!(words, "menu-none"),
            (Topic::Clock, _) => value.into(),
            (_, "") => say!(words, "menu-no"),
            (_, _) => say!(words, "menu-yes"),
        }
    }
}

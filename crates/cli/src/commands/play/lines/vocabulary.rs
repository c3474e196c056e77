//! The words that a line may begin with: in any language, and under either keyboard layout.

use anyhow::Context;
use board_play::{Language, Level, Words, keyboard::latin_text, say};
use clap::ValueEnum;

use crate::words::words_in;

/// Each has the message `word-` and its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Command {
    Help,
    Quit,
    Board,
    Flip,
    Moves,
    Undo,
    Redo,
    Goto,
    Next,
    Back,
    Hint,
    Analyse,
    Review,
    Resign,
    Draw,
    Accept,
    Decline,
    Rule,
    Swap,
    Computer,
    Level,
    Clock,
    Teach,
    Squares,
    Lang,
    Fen,
    Save,
    Load,
    Resume,
    Games,
    Game,
    Puzzle,
    New,
}

impl Command {
    /// The command with which `line` begins, and the rest of the line.
    pub fn split(line: &str) -> Option<(Command, &str)> {
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let word = if word == "?" { "help" } else { word };
        let is_meant = |command: &&Command| {
            command
                .to_possible_value()
                .is_some_and(|it| means(word, &format!("word-{}", it.get_name())))
        };
        Some((*Command::value_variants().iter().find(is_meant)?, rest.trim()))
    }
}

/// Whether `typed` is one of the words of the message `id`.
fn means(typed: &str, id: &str) -> bool {
    // Most people type е for ё.
    let plain = |word: &str| word.to_lowercase().replace('ё', "е");
    let readings = [plain(typed), latin_text(typed)];
    Language::ALL.iter().any(|&language| {
        say!(words_in(language), id).split(' ').any(|word| readings.contains(&plain(word)))
    })
}

fn choose_by_message<T>(words: Words, typed: &str, choices: Vec<(String, T)>) -> anyhow::Result<T> {
    let first_word = |id: &String| say!(words, id).split(' ').take(1).collect::<String>();
    let listed: Vec<String> = choices.iter().map(|(id, _)| first_word(id)).collect();
    let chosen = choices.into_iter().find(|(id, _)| means(typed, id)).map(|(_, value)| value);
    chosen.with_context(|| say!(words, "lines-choices", choices = listed.join(", ")))
}

/// The value whose English name, or a translation of it, was typed.
pub fn choose<T: Copy>(words: Words, typed: &str, choices: &[(&str, T)]) -> anyhow::Result<T> {
    let by_message = choices.iter().map(|&(name, value)| (format!("word-{name}"), value));
    choose_by_message(words, typed, by_message.collect())
}

pub fn level(words: Words, typed: &str) -> anyhow::Result<Level> {
    let by_message = Level::ALL.iter().map(|&level| (format!("level-{level}"), level));
    choose_by_message(words, typed, by_message.collect())
}

pub fn language(typed: &str) -> anyhow::Result<Language> {
    let is_named = |language: &&Language| {
        words_in(**language).phrase(*language).to_lowercase() == typed.to_lowercase()
    };
    match Language::ALL.iter().find(is_named) {
        Some(&language) => Ok(language),
        None => Ok(typed.parse().or_else(|error| latin_text(typed).parse().map_err(|_| error))?),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_word_of_each_language_names_its_own_command() {
        for &command in Command::value_variants() {
            let id = format!("word-{}", command.to_possible_value().unwrap().get_name());
            for &language in Language::ALL {
                let listed = say!(words_in(language), &id);
                assert_ne!(listed, id);
                assert!(listed.split(' ').all(|word| Command::split(word) == Some((command, ""))));
            }
        }
    }
}

//! `--help` in another language than the English that stands beside each flag.

use std::ffi::OsString;

use board_core::{Checkers, Notation, Ugolki};
use board_play::{Language, Words, say};
use clap::{Arg, ArgAction, Command};

use super::{CATALOGUE, locale};

/// The commands that have `--lang`.
pub(super) const TRANSLATED: [&str; 2] = ["play", "review"];

/// The language that a command line asks for, which is needed before the line can be parsed.
pub fn requested_language(arguments: impl IntoIterator<Item = OsString>) -> Language {
    let arguments: Vec<String> =
        arguments.into_iter().skip(1).map(|it| it.to_string_lossy().into_owned()).collect();
    let command = arguments.iter().find(|&word| word != "help");
    if !command.is_some_and(|command| TRANSLATED.contains(&command.as_str())) {
        return Language::English;
    }
    let mut words = arguments.iter().flat_map(|argument| argument.splitn(2, '='));
    let named = words.find(|&word| word == "--lang").and_then(|_| words.next()?.parse().ok());
    named.unwrap_or_else(locale)
}

pub fn translated_help(board: Command, words: Words) -> Command {
    if words.language() == Language::English {
        return board;
    }
    TRANSLATED.into_iter().fold(board, |board, name| {
        board.mut_subcommand(name, |command| translated_command(command, words))
    })
}

fn translated_command(command: Command, words: Words) -> Command {
    let name = command.get_name().to_owned();
    let template = format!("{{about}}\n\n{} {{usage}}\n\n{{all-args}}", say!(words, "help-usage"));
    let help = Arg::new("help").short('h').long("help").action(ArgAction::Help);
    let command = command.disable_help_flag(true).arg(help).mut_args(|argument| {
        let Some(id) = help_id(words.language(), &name, &argument) else { return argument };
        let heading = match argument.is_positional() {
            true => say!(words, "help-arguments"),
            false => say!(words, "help-options"),
        };
        let takes_values = argument.get_action().takes_values();
        let argument = argument.hide_possible_values(takes_values).hide_default_value(takes_values);
        let help =
            say!(words, &id, checkers = Checkers::rule_usage(), ugolki = Ugolki::rule_usage());
        argument.help(help).long_help(None).help_heading(heading)
    });
    command.about(say!(words, &format!("help-{name}"))).help_template(template)
}

/// The message that explains an argument, for this command alone or for any.
pub(super) fn help_id(language: Language, command: &str, argument: &Arg) -> Option<String> {
    let ids = [command, "any"].map(|scope| format!("help-{scope}-{}", argument.get_id()));
    ids.into_iter().find(|id| CATALOGUE.has(language, id))
}

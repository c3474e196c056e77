//! Tests that the command takes what the manual shows.

use std::{fs, path::Path};

use clap::{Command, CommandFactory};

use crate::Cli;

/// These show the flags of other programs too.
const OF_OTHER_PROGRAMS: [&str; 10] = [
    "bots",
    "changelog",
    "clusters",
    "engine",
    "javascript",
    "library",
    "performance",
    "strength",
    "testing",
    "training",
];

fn pages() -> Vec<(String, String)> {
    let docs = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs");
    let paths = fs::read_dir(docs).unwrap().map(|entry| entry.unwrap().path());
    let page =
        |path: &Path| Some((path.file_stem()?.to_str()?.into(), fs::read_to_string(path).ok()?));
    paths.filter_map(|path| page(&path)).collect()
}

fn has_flag(command: &Command, name: &str) -> bool {
    command.get_arguments().any(|flag| flag.get_long() == Some(name))
        || command.get_subcommands().any(|command| has_flag(command, name))
}

#[test]
fn every_command_line_in_the_manual_parses() {
    let mut count = 0;
    for (page, text) in pages() {
        let scripts = text.split("```sh\n").skip(1).filter_map(|rest| rest.split("```").next());
        for line in scripts.collect::<String>().replace("\\\n", " ").lines() {
            let words = shlex::split(line).unwrap_or_default();
            let commands = words.split(|word| word.starts_with(['|', '>', '<', '&']));
            for words in commands.filter(|words| words.first().is_some_and(|it| it == "board")) {
                let refusal = Cli::command().try_get_matches_from(words).err();
                assert!(refusal.as_ref().is_none_or(|it| !it.use_stderr()), "{page}: {line}");
                count += 1;
            }
        }
    }
    assert!(count > 20, "only {count} command lines were found");
}

#[test]
fn every_flag_in_the_manual_is_there() {
    let mut board = Cli::command();
    board.build();
    for (page, text) in pages().iter().filter(|(page, _)| !OF_OTHER_PROGRAMS.contains(&&**page)) {
        for rest in text.split("`--").skip(1) {
            let name = rest.split(|it: char| !it.is_ascii_alphanumeric() && it != '-').next();
            let name = name.unwrap_or_default();
            assert!(name.is_empty() || has_flag(&board, name), "{page}: --{name}");
        }
    }
}

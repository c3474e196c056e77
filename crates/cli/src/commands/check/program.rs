//! Running the program that is being checked, which may hang, crash or flood its output.

use std::{
    ffi::OsString,
    io,
    process::{Command, Stdio},
    time::Duration,
};

use anyhow::Context;
use board_host::{Capture, Process};
use perft::{Answer, Fault, NoAnswer};

use crate::text::printable;

pub struct Program<'a> {
    name: &'a OsString,
    arguments: &'a [OsString],
    timeout: Duration,
    start_error: Option<io::Error>,
}

impl<'a> Program<'a> {
    pub fn new(words: &'a [OsString], timeout: Duration) -> anyhow::Result<Program<'a>> {
        let (name, arguments) = words.split_first().context("name a program, after --")?;
        Ok(Program { name, arguments, timeout, start_error: None })
    }

    /// A program that cannot be started is unusable input, and no fault of its generator.
    pub fn ensure_started(&mut self) -> anyhow::Result<()> {
        let name = printable(&self.name.to_string_lossy());
        self.start_error.take().map_or(Ok(()), Err).with_context(|| format!("cannot run {name}"))
    }

    pub fn ask(&mut self, depth: u32, fen: &str, moves: &[&str]) -> Result<Answer, NoAnswer> {
        let mut command = Command::new(self.name);
        command.args(self.arguments).args([&depth.to_string(), fen, &moves.join(" ")]);
        self.run(command).unwrap_or_else(|error| {
            Err(NoAnswer::Fatal(self.start_error.insert(error).to_string()))
        })
    }

    /// The command line that shows `fault`, for a shell.
    pub fn repeating(&self, fault: &Fault) -> String {
        let own = [self.name].into_iter().chain(self.arguments);
        let own = own.map(|word| word.to_string_lossy().into_owned());
        let given = [fault.depth.to_string(), fault.fen.clone(), fault.spelled_moves.join(" ")];
        own.chain(given).map(|word| quoted(&word)).collect::<Vec<_>>().join(" ")
    }

    fn run(&self, mut command: Command) -> io::Result<Result<Answer, NoAnswer>> {
        let mut process = Process::spawn(command.stdin(Stdio::null()))?;
        let output =
            Capture::start(process.take_output()?, |kept| kept.len() <= Answer::MAX_BYTES)?;
        let status = process.wait(self.timeout, || output.kept_bytes() > Answer::MAX_BYTES);
        let errors = process.end();

        let output = output.finish();
        // A flood may also end in a crash, once its pipe is closed.
        let is_flood = output.len() > Answer::MAX_BYTES;
        let with_errors = |cause: String| cause + &last_lines(&errors);
        Ok(match status {
            Some(status) if !status.success() && !is_flood => {
                Err(NoAnswer::Failed(with_errors(format!("The program crashed ({status})."))))
            }
            None if !is_flood => Err(NoAnswer::Fatal(with_errors(format!(
                "The program hangs: it did not end in {} s. If it is only slow, raise --timeout.",
                self.timeout.as_secs_f64()
            )))),
            _ => answer(&output).map_err(|cause| NoAnswer::Failed(with_errors(cause))),
        })
    }
}

fn answer(output: &[u8]) -> Result<Answer, String> {
    let text = match output.len() > Answer::MAX_BYTES {
        // A flood is refused for its size, whatever is in it.
        true => String::from_utf8_lossy(output).into_owned(),
        false => io::read_to_string(board_host::TextReader::new(output, None))
            .map_err(|cause| format!("The program's output cannot be read: {cause}."))?,
    };
    Answer::parse(&text).map_err(|cause| cause.to_string())
}

fn last_lines(errors: &[String]) -> String {
    let shown: String = errors.iter().map(|line| format!("\n    {}", printable(line))).collect();
    if shown.is_empty() { shown } else { format!(" Its stderr ends:\n{shown}") }
}

fn quoted(word: &str) -> String {
    let is_plain = |letter: char| letter.is_alphanumeric() || "-_./:=,+".contains(letter);
    let word = printable(word);
    if !word.is_empty() && word.chars().all(is_plain) {
        word
    } else if cfg!(windows) {
        format!("\"{word}\"")
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}

//! What every command shares on the way out: exit status, JSON lines and progress.
//!
//! Commands write with `writeln!` and pass errors up, since `println!` panics on a closed pipe.

use std::{
    env,
    io::{self, Write},
    process::{self, ExitCode},
};

use board_play::WonRace;
use indicatif::{ProgressBar, ProgressStyle};

use crate::text::{is_obeyed, printable};

/// How a command ended, given that its input was usable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Success,
    /// A check, or a game in a file, failed.
    Failed,
}

pub fn exit_code(result: anyhow::Result<Status>) -> ExitCode {
    match result {
        Ok(Status::Success) => ExitCode::SUCCESS,
        Ok(Status::Failed) => ExitCode::from(1),
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            // With stderr closed too, the status is all that is left to say it with.
            let _ = writeln!(io::stderr(), "error: {}", printable(&format!("{error:#}")));
            ExitCode::from(2)
        }
    }
}

/// Ends with clap's help or complaint, which may quote the arguments.
pub fn exit_on_usage(error: clap::Error) -> ! {
    if !env::args_os().any(|argument| argument.to_string_lossy().contains(is_obeyed)) {
        error.exit();
    }
    let lines: Vec<String> = error.render().to_string().lines().map(printable).collect();
    let _ = match error.use_stderr() {
        true => writeln!(io::stderr(), "{}", lines.join("\n")),
        false => writeln!(io::stdout(), "{}", lines.join("\n")),
    };
    process::exit(error.exit_code())
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    causes.any(is_closed)
}

/// Whether a write failed because nobody reads any more.
pub fn is_closed(error: &io::Error) -> bool {
    const ERROR_PIPE_NOT_CONNECTED: i32 = 233;
    error.kind() == io::ErrorKind::BrokenPipe
        || cfg!(windows) && error.raw_os_error() == Some(ERROR_PIPE_NOT_CONNECTED)
}

/// Prints one object on a line of stdout.
pub fn json_line(object: &serde_json::Value) -> io::Result<()> {
    writeln!(io::stdout(), "{}", json_text(object))
}

/// The `margin` of a game: null unless it is a race that was won.
pub fn margin_json(race: Option<WonRace>) -> serde_json::Value {
    let margin = race.map(|race| race.margin);
    margin.map(|it| serde_json::json!({ "least": it.least, "most": it.most })).into()
}

/// `object` with an escape for all that a terminal would obey: JSON itself asks for fewer.
pub fn json_text(object: &serde_json::Value) -> String {
    let mut text = String::new();
    for letter in object.to_string().chars() {
        match is_obeyed(letter) {
            true => text += &format!("\\u{:04x}", u32::from(letter)),
            false => text.push(letter),
        }
    }
    text
}

/// A bar of `length` steps on stderr, which draws on a terminal only and clears when dropped.
pub fn progress_bar(length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent}%, about {eta} left");
    ProgressBar::new(length).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}

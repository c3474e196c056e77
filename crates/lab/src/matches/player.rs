//! A Hub engine in a process of its own.

use std::{
    fmt,
    io::{BufRead, BufReader, Write},
    process::{Child, ChildStdin, Command, Stdio},
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, anyhow, bail};
use board_hub::Message;

use super::command_line;

const START_UP_TIME: Duration = Duration::from_secs(60);

/// How an engine can lose other than on the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    Crash,
    IllegalMove(String),
    LostOnTime,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Fault::Crash => write!(f, "crashed"),
            Fault::IllegalMove(cause) => write!(f, "made an illegal move ({cause})"),
            Fault::LostOnTime => write!(f, "lost on time"),
        }
    }
}

/// How to start an engine.
#[derive(Clone, Copy, Debug)]
pub struct Entrant<'a> {
    pub command: &'a str,
    pub parameters: &'a [(String, String)],
}

pub struct Answer {
    pub mv: String,
    pub time: Duration,
    pub nodes: u64,
}

pub struct Player {
    process: Child,
    input: ChildStdin,
    lines: Receiver<Message>,
}

impl Player {
    pub fn start(entrant: Entrant<'_>) -> anyhow::Result<Player> {
        let start = || {
            let mut player = Player::spawn(entrant.command)?;
            let declared = player.converse(&[Message::new("hub")], "wait")?;
            // An engine ignores a misspelt parameter, and the match would measure nothing.
            if let Some((name, _)) = entrant.parameters.iter().find(|it| !declared.contains(&it.0))
            {
                bail!("it has no parameter {name}");
            }
            let set = |(name, value): &(_, _)| {
                Message::new("set-param").with("name", name).with("value", value)
            };
            let mut lines: Vec<Message> = entrant.parameters.iter().map(set).collect();
            lines.push(Message::new("init"));
            player.converse(&lines, "ready")?;
            anyhow::Ok(player)
        };
        start().with_context(|| format!("cannot start the engine `{}`", entrant.command))
    }

    fn spawn(command: &str) -> anyhow::Result<Player> {
        let words = command_line::split(command)?;
        let (program, arguments) = words.split_first().context("the command is empty")?;
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut process = command.spawn()?;
        let (input, output) =
            process.stdin.take().zip(process.stdout.take()).context("no pipes")?;
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            let lines = BufReader::new(output).split(b'\n').map_while(Result::ok);
            let mut messages = lines.filter_map(|line| String::from_utf8_lossy(&line).parse().ok());
            messages.try_for_each(|message| sender.send(message))
        });
        Ok(Player { process, input, lines })
    }

    /// Returns the names of the parameters that the engine declares meanwhile.
    fn converse(&mut self, lines: &[Message], awaited: &str) -> anyhow::Result<Vec<String>> {
        let (mut complaint, mut declared) = (None, Vec::new());
        let reply = self.ask(lines, awaited, START_UP_TIME, |line| {
            complaint = complaint.take().or(line.get("message").map(str::to_owned));
            declared
                .extend(line.get("name").filter(|_| line.command() == "param").map(str::to_owned));
        });
        if let Some(complaint) = complaint {
            bail!("it said: {complaint}");
        }
        reply.map(|_| declared).map_err(|_| anyhow!("it did not say `{awaited}`"))
    }

    /// Returns once the engine is ready, so that clearing its table is not on its clock.
    pub fn new_game(&mut self) -> Result<(), Fault> {
        let lines = [Message::new("new-game"), Message::new("ping")];
        self.ask(&lines, "pong", START_UP_TIME, |_| {}).map(drop)
    }

    pub fn think(
        &mut self,
        position: Message,
        level: Message,
        patience: Duration,
    ) -> Result<Answer, Fault> {
        let (started, mut nodes) = (Instant::now(), 0);
        let lines = [position, level, Message::new("go").with_flag("think")];
        let done = self.ask(&lines, "done", patience, |info| {
            nodes = info.get("nodes").and_then(|count| count.parse().ok()).unwrap_or(nodes);
        })?;
        Ok(Answer {
            mv: done.get("move").unwrap_or_default().into(),
            time: started.elapsed(),
            nodes,
        })
    }

    /// Sends `lines`, and shows `overhear` each reply until the `awaited` one.
    fn ask(
        &mut self,
        lines: &[Message],
        awaited: &str,
        patience: Duration,
        mut overhear: impl FnMut(&Message),
    ) -> Result<Message, Fault> {
        let started = Instant::now();
        let text: String = lines.iter().map(|line| format!("{line}\n")).collect();
        self.input.write_all(text.as_bytes()).map_err(|_| Fault::Crash)?;
        loop {
            let time_left = patience.checked_sub(started.elapsed()).ok_or(Fault::LostOnTime)?;
            match self.lines.recv_timeout(time_left) {
                Ok(reply) if reply.command() == awaited => return Ok(reply),
                Ok(reply) => overhear(&reply),
                Err(RecvTimeoutError::Timeout) => return Err(Fault::LostOnTime),
                Err(RecvTimeoutError::Disconnected) => return Err(Fault::Crash),
            }
        }
    }
}

impl Drop for Player {
    fn drop(&mut self) {
        // Either fails only if the engine has already gone.
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

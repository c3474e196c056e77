//! A Hub engine in a process of its own.

use std::{ffi::OsString, io, process::Command};

use board_core::{Game, excerpt};
use board_hub::{HubGame, Message};
use search::{Score, Stop};

use super::{Deadline, Decision, Parameter, Player, pipes::Pipes};
use crate::{EntrantError, Fault, FaultKind, TimeControl};

/// As much of a complaint or a status line as is kept.
const KEPT_LETTERS: usize = 300;

#[derive(Clone, Copy)]
pub enum Parameters<'a> {
    /// An engine ignores a misspelt parameter, and the match would measure nothing. So each must
    /// be among those that it declares.
    Declared(&'a [Parameter]),
    /// The engine declares none, but complains of those that it lacks.
    Undeclared(&'a [Parameter]),
}

pub struct HubPlayer(Pipes);

impl HubPlayer {
    pub fn start(
        words: &[OsString],
        parameters: Parameters<'_>,
        stop: &Stop,
    ) -> Result<HubPlayer, EntrantError> {
        let (program, arguments) = words.split_first().ok_or(EntrantError::EmptyCommand)?;
        let pipes = Pipes::spawn(Command::new(program).args(arguments));
        let mut player = HubPlayer(pipes.map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => EntrantError::NoProgram(excerpt(&program.to_string_lossy())),
            _ => error.into(),
        })?);

        let (Parameters::Declared(given) | Parameters::Undeclared(given)) = parameters;
        let mut unknown: Vec<&Parameter> = given.iter().collect();
        player.greet(&[Message::new("hub")], "wait", stop, |line| {
            unknown.retain(|it| line.command() != "param" || line.get("name") != Some(&it.name));
        })?;
        if let (Parameters::Declared(_), Some(parameter)) = (parameters, unknown.first()) {
            return Err(parameter.unknown());
        }
        let set = |it: &Parameter| {
            Message::new("set-param").with("name", &it.name).with("value", &it.value)
        };
        let lines: Vec<Message> = given.iter().map(set).chain([Message::new("init")]).collect();
        player.greet(&lines, "ready", stop, |_| {})?;
        Ok(player)
    }

    fn greet(
        &mut self,
        lines: &[Message],
        awaited: &'static str,
        stop: &Stop,
        mut overhear: impl FnMut(&Message),
    ) -> Result<(), EntrantError> {
        let mut complaint = None;
        let reply = self.ask(lines, awaited, &Deadline::for_preparation(stop), |line| {
            complaint = complaint.take().or(complaint_in(line));
            overhear(line);
        });
        if let Some(complaint) = complaint {
            return Err(EntrantError::Refused(format!("it said: {complaint}")));
        }
        reply.map(drop).map_err(|fault| EntrantError::NoGreeting {
            awaited,
            fault: fault.with_last_lines(self.0.end()),
        })
    }

    /// Sends `lines`, and shows `overhear` each reply until the `awaited` one.
    fn ask(
        &mut self,
        lines: &[Message],
        awaited: &str,
        deadline: &Deadline<'_>,
        mut overhear: impl FnMut(&Message),
    ) -> Result<Message, Fault> {
        self.0.send(lines.iter().map(|line| format!("{line}\n")).collect())?;
        loop {
            match self.0.next_line(deadline)?.parse::<Message>() {
                Ok(reply) if reply.command() == awaited => return Ok(reply),
                Ok(reply) => overhear(&reply),
                Err(_) => {}
            }
        }
    }
}

fn kept(text: &str) -> String {
    text.chars().take(KEPT_LETTERS).collect()
}

fn complaint_in(line: &Message) -> Option<String> {
    line.get("message").filter(|_| line.command() == "error").map(kept)
}

fn position_line<P: HubGame>(game: &Game<P>) -> Message {
    let moves: Vec<String> = game.moves().iter().map(|&mv| P::move_to_hub(mv)).collect();
    let line = Message::new("pos").with("pos", game.start().to_hub());
    if moves.is_empty() { line } else { line.with("moves", moves.join(" ")) }
}

fn level_line(control: TimeControl) -> Message {
    let level = Message::new("level");
    match control {
        TimeControl::MoveTime(time) => level.with("move-time", time.as_secs_f64()),
        TimeControl::Clock { time, increment } => {
            level.with("time", time.as_secs_f64()).with("inc", increment.as_secs_f64())
        }
        TimeControl::Nodes(nodes) => level.with("nodes", nodes),
    }
}

/// Keeps the latest of each figure.
fn note(said: &mut Decision<()>, info: &Message) {
    let men = info.get("score").and_then(|it| it.parse::<f64>().ok()).filter(|it| it.is_finite());
    said.score = men.map(|men| Score::Estimate((100.0 * men).round() as i16)).or(said.score);
    said.depth = info.get("depth").and_then(|it| it.parse().ok()).or(said.depth);
    said.nodes = info.get("nodes").and_then(|it| it.parse().ok()).or(said.nodes);
    said.status = info.get("status").filter(|it| !it.is_empty()).map(kept).or(said.status.take());
}

impl<P: HubGame> Player<P> for HubPlayer {
    fn new_game(&mut self, _: u64, stop: &Stop) -> Result<(), Fault> {
        let lines = [Message::new("new-game"), Message::new("ping")];
        self.ask(&lines, "pong", &Deadline::for_preparation(stop), |_| {}).map(drop)
    }

    fn decide(
        &mut self,
        game: &Game<P>,
        control: TimeControl,
        deadline: &Deadline<'_>,
    ) -> Result<Decision<P::Move>, Fault> {
        let lines =
            [position_line(game), level_line(control), Message::new("go").with_flag("think")];
        let (mut said, mut complaint) = (Decision::new(()), None);
        let done = self.ask(&lines, "done", deadline, |line| match line.command() {
            "info" => note(&mut said, line),
            _ => complaint = complaint.take().or(complaint_in(line)),
        })?;
        let text = done.get("move").ok_or("no move".to_owned());
        let mv = text.and_then(|it| game.position().read_hub_move(it).map_err(|it| it.to_string()));
        // A program that has refused the position may go on to play in another.
        let mv =
            mv.map_err(|cause| Fault::new(FaultKind::IllegalMove, complaint.unwrap_or(cause)))?;
        let Decision { score, depth, nodes, status, mv: () } = said;
        Ok(Decision { mv, score, depth, nodes, status })
    }

    fn end(&mut self) -> Vec<String> {
        self.0.end()
    }
}

impl Drop for HubPlayer {
    fn drop(&mut self) {
        self.0.close(format!("{}\n", Message::new("quit")));
    }
}

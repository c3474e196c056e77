//! Play by line: for scripts, pipes and screen readers.

use std::{
    io::{self, BufRead, Read, Write},
    num::NonZeroUsize,
    path::Path,
};

use anyhow::{Context, anyhow, bail, ensure};
use board_core::{Piece, Side, Square};
use clap::ValueEnum;
use search::{Engine, Stop};

use super::{
    kind::Kind,
    session::{self, AnySession, Players, Session, sentence},
};
use crate::{
    args::{GameName, PositionArgs},
    commands::review::{analysis::Review, summary},
    engine::EngineArgs,
    output::{self, Status},
};

const MAX_LINE_BYTES: u64 = 4096;

const COMMANDS: &str = "\
moves, board, flip        show the legal moves, the board, or the board from the other side
undo, redo, hint, resign
swap                      change sides with the computer
computer white|black|off  give the computer a side, or none
level easy|normal|hard|max
save FILE, load FILE
review                    find the mistakes of this game
new [checkers|ugolki], quit";

struct Lines<'a> {
    players: Players,
    engine: &'a EngineArgs,
    /// Turns to `Failed` when a file cannot be saved or loaded.
    status: Status,
}

/// What a command leads to.
enum Reply {
    Say(String),
    /// Says something, and shows the board.
    Show(String),
    Play(Box<AnySession>),
    Quit,
}

pub fn run(
    session: Option<AnySession>,
    players: Players,
    engine: &EngineArgs,
) -> anyhow::Result<Status> {
    let mut lines = Lines { players, engine, status: Status::Success };
    let mut next = match session {
        None => lines.ask_for_game()?,
        given => given,
    };
    while let Some(session) = next {
        next = match session {
            AnySession::Checkers(session) => lines.play(session)?,
            AnySession::Ugolki(session) => lines.play(session)?,
        };
    }
    Ok(lines.status)
}

fn say(text: &str) -> io::Result<()> {
    if text.is_empty() { Ok(()) } else { writeln!(io::stdout(), "{text}") }
}

/// The next line that is not blank.
fn read_line() -> anyhow::Result<Option<String>> {
    let mut bytes = Vec::new();
    while io::stdin().lock().take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes)? > 0 {
        ensure!(
            bytes.len() < MAX_LINE_BYTES as usize,
            "a line is longer than {MAX_LINE_BYTES} bytes"
        );
        let line = String::from_utf8_lossy(&bytes);
        match line.trim_start_matches('\u{feff}').trim() {
            "" => bytes.clear(),
            line => return Ok(Some(line.to_owned())),
        }
    }
    Ok(None)
}

/// The command word in lower case, and the rest.
fn split(line: &str) -> (String, &str) {
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (word.to_lowercase(), rest.trim().trim_matches('"'))
}

fn file(name: &str) -> anyhow::Result<&Path> {
    ensure!(!name.is_empty(), "name a file too");
    Ok(Path::new(name))
}

impl Lines<'_> {
    fn ask_for_game(&mut self) -> anyhow::Result<Option<AnySession>> {
        say("Which game? Enter checkers, ugolki, or load FILE.")?;
        let line = read_line()?.unwrap_or_default();
        match split(&line) {
            (word, _) if word == "quit" => Ok(None),
            (word, name) if word == "load" => self.load(name).map(Some),
            _ => self.start(&line, None).map(Some),
        }
    }

    fn start(&mut self, name: &str, rules: Option<String>) -> anyhow::Result<AnySession> {
        let name = GameName::from_str(name, true)
            .map_err(|_| anyhow!("name a game: checkers or ugolki"))?;
        AnySession::new(name, &PositionArgs { rules, ..PositionArgs::default() }, &mut self.players)
    }

    fn load(&mut self, name: &str) -> anyhow::Result<AnySession> {
        AnySession::load(file(name)?, NonZeroUsize::MIN, &mut self.players)
    }

    /// Plays one game, and returns the next.
    fn play<P: Kind>(&mut self, mut session: Session<P>) -> anyhow::Result<Option<AnySession>> {
        let mut engine = self.engine.engine::<P>()?;
        let (title, example) = (P::TITLE, P::EXAMPLE_MOVE);
        say(&format!("{title}. Enter a move such as {example}, or help."))?;
        let mut reply = Reply::Show(std::mem::take(&mut session.greeting));
        loop {
            match reply {
                Reply::Say(text) => say(&text)?,
                Reply::Show(text) => {
                    say(&text)?;
                    if session.is_computers_turn() {
                        let best = engine.search(&session.game, &session.limits()).best();
                        say(&session.play(best.context("the computer found no move")?)?)?;
                    }
                    say(&picture(&session))?;
                }
                Reply::Play(next) => return Ok(Some(*next)),
                Reply::Quit => return Ok(None),
            }
            let Some(line) = read_line()? else { return Ok(None) };
            let obeyed = self.obey(&line, &mut session, &mut engine);
            reply = obeyed.unwrap_or_else(|error| Reply::Say(sentence(error)));
        }
    }

    fn obey<P: Kind>(
        &mut self,
        line: &str,
        session: &mut Session<P>,
        engine: &mut Engine<P>,
    ) -> anyhow::Result<Reply> {
        let (word, rest) = split(line);
        let position = *session.game.position();
        Ok(match word.as_str() {
            "help" | "?" => Reply::Say(format!("{}\n\n{COMMANDS}", P::HOW_TO_PLAY)),
            "quit" | "exit" => Reply::Quit,
            "board" => Reply::Show(String::new()),
            "flip" => {
                session.bottom = !session.bottom;
                Reply::Show(String::new())
            }
            "moves" => {
                session.check_is_on()?;
                let mut moves = position.legal_moves();
                moves.sort_by_key(|&mv| P::action(mv));
                Reply::Say(moves.iter().map(ToString::to_string).collect::<Vec<_>>().join(" "))
            }
            "undo" => Reply::Show(session.undo()?),
            "redo" => Reply::Show(session.redo()?),
            "hint" => {
                session.check_is_on()?;
                let best = engine.search(&session.game, &session::HINT).best();
                Reply::Say(format!(
                    "Hint: {}",
                    position.spelled_out(best.context("there is no move")?)
                ))
            }
            "resign" => session.resign().map(|()| Reply::Show(String::new()))?,
            "swap" => Reply::Show(session.swap_sides()),
            "computer" => Reply::Show(session.seat_computer(match rest.to_lowercase().as_str() {
                "white" => Some(Side::White),
                "black" | "red" => Some(Side::Black),
                "off" => None,
                _ => bail!("enter computer white, computer black or computer off"),
            })),
            "level" => {
                session.level = rest.parse()?;
                self.players.level = Some(session.level);
                Reply::Say(format!("The level is now {}.", session.level))
            }
            "save" => {
                let saved = file(rest).and_then(|path| session.save(path, None));
                Reply::Say(saved.inspect_err(|_| self.status = Status::Failed)?)
            }
            "load" => {
                Reply::Play(self.load(rest).inspect_err(|_| self.status = Status::Failed)?.into())
            }
            "new" if rest.is_empty() => {
                Reply::Play(self.start(P::NAME, Some(P::rule_list(&session.game)))?.into())
            }
            "new" => Reply::Play(self.start(rest, None)?.into()),
            "review" => Reply::Say(review(session, engine)?),
            _ => {
                session.check_is_on()?;
                Reply::Show(session.play(position.parse_move(line)?)?)
            }
        })
    }
}

fn review<P: Kind>(session: &Session<P>, engine: &mut Engine<P>) -> anyhow::Result<String> {
    let moves = session.game.moves().len();
    ensure!(moves > 0, "there are no moves to review");
    let bar = output::progress_bar(moves as u64).with_message("Reviewing");
    let review = Review::of(&session.game, engine, &session::REVIEW, &Stop::new(), || bar.inc(1));
    bar.finish_and_clear();
    let mut text = Vec::new();
    summary::write(&mut text, &review)?;
    Ok(String::from_utf8(text)?.trim_end().to_owned())
}

/// The board with its square names, how each side stands, and whose turn it is.
fn picture<P: Kind>(session: &Session<P>) -> String {
    let position = session.game.position();
    let mut squares: Vec<Square> = Square::all().collect();
    if session.bottom == Side::Black {
        squares.reverse();
    }
    let mut text = String::new();
    for rank in squares.chunks(8).rev() {
        let mut row = format!("\n{} ", rank[0].rank() + 1);
        for &square in rank {
            let empty = match position.home_at(square) {
                Some(_) => '+',
                None => P::square_name(square).map_or(' ', |_| '.'),
            };
            row.extend([' ', position.piece_at(square).map_or(empty, Piece::letter)]);
        }
        if P::IS_NUMBERED {
            row += "    ";
            row.extend(
                rank.iter()
                    .map(|&square| format!("{:>2}", P::square_name(square).unwrap_or_default())),
            );
        }
        text += row.trim_end();
    }
    text += "\n  ";
    text.extend(squares[..8].iter().flat_map(|square| [' ', char::from(b'a' + square.file())]));

    let [white, black] = Side::BOTH.map(|side| position.tally(side));
    let state = match session.outcome() {
        Some(outcome) => format!("{outcome}."),
        None if position.must_capture().is_empty() => {
            format!("{} to move.", session.side_to_move())
        }
        None => format!("{} to move, and must capture.", session.side_to_move()),
    };
    let reminder = position.reminder().filter(|_| session.outcome().is_none());
    let reminder = reminder.map(|reminder| format!(" {reminder}")).unwrap_or_default();
    format!("{text}\n\nWhite (w): {white}. Black (b): {black}.\n{state}{reminder}")
}

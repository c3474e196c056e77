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
    sitting::{self, AnySitting, Players, Sitting, sentence},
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
    Play(Box<AnySitting>),
    Quit,
}

pub fn run(
    sitting: Option<AnySitting>,
    players: Players,
    engine: &EngineArgs,
) -> anyhow::Result<Status> {
    let mut lines = Lines { players, engine, status: Status::Success };
    let mut next = match sitting {
        None => lines.ask_for_game()?,
        given => given,
    };
    while let Some(sitting) = next {
        next = match sitting {
            AnySitting::Checkers(sitting) => lines.play(sitting)?,
            AnySitting::Ugolki(sitting) => lines.play(sitting)?,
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
    fn ask_for_game(&mut self) -> anyhow::Result<Option<AnySitting>> {
        say("Which game? Enter checkers, ugolki, or load FILE.")?;
        let line = read_line()?.unwrap_or_default();
        match split(&line) {
            (word, _) if word == "quit" => Ok(None),
            (word, name) if word == "load" => self.load(name).map(Some),
            _ => self.start(&line, None).map(Some),
        }
    }

    fn start(&mut self, name: &str, rules: Option<String>) -> anyhow::Result<AnySitting> {
        let name = GameName::from_str(name, true)
            .map_err(|_| anyhow!("name a game: checkers or ugolki"))?;
        AnySitting::new(name, &PositionArgs { rules, ..PositionArgs::default() }, &mut self.players)
    }

    fn load(&mut self, name: &str) -> anyhow::Result<AnySitting> {
        AnySitting::load(file(name)?, NonZeroUsize::MIN, &mut self.players)
    }

    /// Plays one game, and returns the next.
    fn play<P: Kind>(&mut self, mut sitting: Sitting<P>) -> anyhow::Result<Option<AnySitting>> {
        let mut engine = self.engine.engine::<P>()?;
        let (title, example) = (P::TITLE, P::EXAMPLE_MOVE);
        say(&format!("{title}. Enter a move such as {example}, or help."))?;
        let mut reply = Reply::Show(std::mem::take(&mut sitting.greeting));
        loop {
            match reply {
                Reply::Say(text) => say(&text)?,
                Reply::Show(text) => {
                    say(&text)?;
                    if sitting.is_computers_turn() {
                        let best = engine.search(&sitting.game, &sitting.limits()).best();
                        say(&sitting.play(best.context("the computer found no move")?)?)?;
                    }
                    say(&picture(&sitting))?;
                }
                Reply::Play(next) => return Ok(Some(*next)),
                Reply::Quit => return Ok(None),
            }
            let Some(line) = read_line()? else { return Ok(None) };
            let obeyed = self.obey(&line, &mut sitting, &mut engine);
            reply = obeyed.unwrap_or_else(|error| Reply::Say(sentence(error)));
        }
    }

    fn obey<P: Kind>(
        &mut self,
        line: &str,
        sitting: &mut Sitting<P>,
        engine: &mut Engine<P>,
    ) -> anyhow::Result<Reply> {
        let (word, rest) = split(line);
        let position = *sitting.game.position();
        Ok(match word.as_str() {
            "help" | "?" => Reply::Say(format!("{}\n\n{COMMANDS}", P::HOW_TO_PLAY)),
            "quit" | "exit" => Reply::Quit,
            "board" => Reply::Show(String::new()),
            "flip" => {
                sitting.bottom = !sitting.bottom;
                Reply::Show(String::new())
            }
            "moves" => {
                sitting.check_is_on()?;
                let mut moves = position.legal_moves();
                moves.sort_by_key(|&mv| P::action(mv));
                Reply::Say(moves.iter().map(ToString::to_string).collect::<Vec<_>>().join(" "))
            }
            "undo" => Reply::Show(sitting.undo()?),
            "redo" => Reply::Show(sitting.redo()?),
            "hint" => {
                sitting.check_is_on()?;
                let best = engine.search(&sitting.game, &sitting::HINT).best();
                Reply::Say(format!(
                    "Hint: {}",
                    position.spelled_out(best.context("there is no move")?)
                ))
            }
            "resign" => sitting.resign().map(|()| Reply::Show(String::new()))?,
            "swap" => Reply::Show(sitting.swap_sides()),
            "computer" => Reply::Show(sitting.seat_computer(match rest.to_lowercase().as_str() {
                "white" => Some(Side::White),
                "black" | "red" => Some(Side::Black),
                "off" => None,
                _ => bail!("enter computer white, computer black or computer off"),
            })),
            "level" => {
                sitting.level = rest.parse()?;
                self.players.level = Some(sitting.level);
                Reply::Say(format!("The level is now {}.", sitting.level))
            }
            "save" => {
                let saved = file(rest).and_then(|path| sitting.save(path, None));
                Reply::Say(saved.inspect_err(|_| self.status = Status::Failed)?)
            }
            "load" => {
                Reply::Play(self.load(rest).inspect_err(|_| self.status = Status::Failed)?.into())
            }
            "new" if rest.is_empty() => {
                Reply::Play(self.start(P::NAME, Some(P::rule_list(&sitting.game)))?.into())
            }
            "new" => Reply::Play(self.start(rest, None)?.into()),
            "review" => Reply::Say(review(sitting, engine)?),
            _ => {
                sitting.check_is_on()?;
                Reply::Show(sitting.play(position.parse_move(line)?)?)
            }
        })
    }
}

fn review<P: Kind>(sitting: &Sitting<P>, engine: &mut Engine<P>) -> anyhow::Result<String> {
    let moves = sitting.game.moves().len();
    ensure!(moves > 0, "there are no moves to review");
    let bar = output::progress_bar(moves as u64).with_message("Reviewing");
    let review = Review::of(&sitting.game, engine, &sitting::REVIEW, &Stop::new(), || bar.inc(1));
    bar.finish_and_clear();
    let mut text = Vec::new();
    summary::write(&mut text, &review)?;
    Ok(String::from_utf8(text)?.trim_end().to_owned())
}

/// The board with its square names, how each side stands, and whose turn it is.
fn picture<P: Kind>(sitting: &Sitting<P>) -> String {
    let position = sitting.game.position();
    let mut squares: Vec<Square> = Square::all().collect();
    if sitting.bottom == Side::Black {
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
    let state = match sitting.outcome() {
        Some(outcome) => format!("{outcome}."),
        None if position.must_capture().is_empty() => {
            format!("{} to move.", sitting.side_to_move())
        }
        None => format!("{} to move, and must capture.", sitting.side_to_move()),
    };
    let reminder = position.reminder().filter(|_| sitting.outcome().is_none());
    let reminder = reminder.map(|reminder| format!(" {reminder}")).unwrap_or_default();
    format!("{text}\n\nWhite (w): {white}. Black (b): {black}.\n{state}{reminder}")
}

//! Play by line: for scripts, pipes and screen readers.

mod input;
mod picture;
mod reading;
mod vocabulary;

use std::{
    io::{self, IsTerminal, Write},
    num::NonZeroUsize,
    path::Path,
    time::Instant,
};

use anyhow::{Context, ensure};
use board_core::{GameKind, Side};
use board_play::{Computer, Refusal, SquareNames, Words, say, with_session};
use board_study::{Puzzle, QUICK_REVIEW, StudyGame};
use search::Limits;

use super::{
    keeper::Shelf,
    library::Library,
    local_game::{Feedback, LocalGame, sentences},
    movetext,
    preferences::{Opened, Preferences, Purpose, Start},
    puzzles::Puzzles,
};
use crate::{
    commands::review::{self, summary},
    engine,
    output::Status,
    words::explain,
};
use input::read_line;
use picture::picture;
use vocabulary::{Command, choose};

const ANALYSIS: Limits = Limits::nodes(1_000_000).with_lines(NonZeroUsize::new(3).unwrap());

struct Lines {
    computer: Computer,
    /// The moment from which the clocks are told the time.
    epoch: Instant,
    /// Turns to `Failed` when a file cannot be saved or loaded.
    status: Status,
    /// The last file of several games.
    library: Option<Library>,
    shelf: Option<Shelf>,
}

/// What a command leads to.
enum Reply {
    Say(String),
    /// Says something, lets the computer move, and shows the board.
    Show(String),
    /// Says something and shows the board.
    Look(String),
    Play(Box<Start>),
    Quit,
}

pub fn run(
    opened: Option<Opened>,
    mut preferences: Preferences,
    computer: Computer,
) -> anyhow::Result<Status> {
    let mut lines = Lines {
        computer,
        epoch: Instant::now(),
        status: Status::Success,
        library: None,
        shelf: Shelf::of_user(),
    };
    if let Some(game) = lines.shelf.as_ref().and_then(Shelf::interrupted) {
        let words = preferences.words;
        print(&format!("{} {}", game.describe(words), say!(words, "lines-how-to-resume")))?;
    }
    let opened = match opened {
        None => lines.ask_for_game(&mut preferences)?,
        given => given,
    };
    let mut next = opened.map(|opened| lines.first_game(opened, &mut preferences)).transpose()?;
    while let Some(Start { session, seating }) = next {
        next = with_session!(session, session => {
            let mut game = LocalGame::begin(session, seating, preferences, lines.shelf.clone())?;
            let next = lines.play(&mut game)?;
            preferences = game.preferences;
            next
        });
    }
    Ok(lines.status)
}

fn print(text: &str) -> io::Result<()> {
    if text.is_empty() { Ok(()) } else { writeln!(io::stdout(), "{text}") }
}

fn file(words: Words, name: &str) -> anyhow::Result<&Path> {
    ensure!(!name.is_empty(), say!(words, "lines-name-a-file"));
    Ok(Path::new(name.trim_matches('"')))
}

fn start_named(preferences: &mut Preferences, name: &str) -> anyhow::Result<Start> {
    let games = [("checkers", GameKind::Checkers), ("ugolki", GameKind::Ugolki)];
    let kind = choose(preferences.words, name, &games)?;
    preferences.start_new(kind, "")
}

fn load(preferences: &mut Preferences, name: &str) -> anyhow::Result<Opened> {
    preferences.open(file(preferences.words, name)?)
}

impl Lines {
    fn ask_for_game(&self, preferences: &mut Preferences) -> anyhow::Result<Option<Opened>> {
        let words = preferences.words;
        print(&say!(words, "which-game"))?;
        let line = read_line(words)?.unwrap_or_default();
        match Command::split(&line) {
            Some((Command::Quit, _)) => Ok(None),
            Some((Command::Load, name)) => load(preferences, name).map(Some),
            Some((Command::Resume, _)) => Ok(Some(Opened::Game(self.resume(preferences)?.into()))),
            _ => Ok(Some(Opened::Game(start_named(preferences, &line)?.into()))),
        }
    }

    fn resume(&self, preferences: &Preferences) -> anyhow::Result<Start> {
        let game = self.shelf.as_ref().and_then(Shelf::interrupted);
        Ok(preferences.resume(game.with_context(|| say!(preferences.words, "lines-none-kept"))?))
    }

    /// A file of several games is listed, and its first one is loaded.
    fn first_game(
        &mut self,
        opened: Opened,
        preferences: &mut Preferences,
    ) -> anyhow::Result<Start> {
        let library = match opened {
            Opened::Game(start) => return Ok(*start),
            Opened::List(library) => self.library.insert(library),
        };
        print(&reading::list(library, "", preferences.words))?;
        preferences
            .start_listed(library, 0)
            .with_context(|| say!(preferences.words, "lines-no-such-game"))
    }

    fn library(&self, words: Words) -> anyhow::Result<&Library> {
        self.library.as_ref().with_context(|| say!(words, "lines-no-list"))
    }

    /// Plays one game, and returns the next.
    fn play<P: StudyGame>(&mut self, game: &mut LocalGame<P>) -> anyhow::Result<Option<Start>> {
        let title = game.title();
        let example = game.example_move();
        print(&say!(game.words(), "lines-welcome", title = title, example = example))?;
        let mut greeting = vec![std::mem::take(&mut game.seating.greeting)];
        let is_to_be_read = matches!(game.seating.purpose, Purpose::Reading { .. });
        if is_to_be_read {
            greeting.extend(movetext::heading(game.session(), game.words()));
        }
        let mut reply = match game.table.is_looking() {
            true => Reply::Look(
                [
                    greeting.join("\n"),
                    reading::notes(game),
                    say!(game.words(), "lines-how-to-read"),
                ]
                .join("\n")
                .replace("\n\n", "\n"),
            ),
            false => Reply::Show(greeting.join("\n")),
        };
        loop {
            match reply {
                Reply::Say(text) => keep(game).and_then(|()| print(&text))?,
                Reply::Look(text) => {
                    print(&text)?;
                    print(&picture(game))?;
                }
                Reply::Show(text) => {
                    keep(game)?;
                    print(&text)?;
                    let moved = self.let_computer_reply(game);
                    keep(game)?;
                    print(&moved.unwrap_or_else(|error| explain(game.words(), error)))?;
                    print(&picture(game))?;
                }
                Reply::Play(next) => {
                    game.leave();
                    return Ok(Some(*next));
                }
                Reply::Quit => {
                    // Here nobody is asked to save, so only a script has meant to drop its game.
                    if !io::stdin().is_terminal() {
                        game.leave();
                    }
                    return Ok(None);
                }
            }
            engine::pass_on_warnings(game.words(), &mut self.computer);
            game.table.resume(self.epoch.elapsed());
            let Some(line) = read_line(game.words())? else {
                reply = Reply::Quit;
                continue;
            };
            if game.table.tick(self.epoch.elapsed()).is_some() {
                print(&picture(game))?;
            }
            let obeyed = self.obey(&line, game);
            reply = obeyed.unwrap_or_else(|error| Reply::Say(explain(game.words(), error)));
        }
    }

    fn let_computer_reply<P: StudyGame>(
        &mut self,
        game: &mut LocalGame<P>,
    ) -> anyhow::Result<String> {
        if !game.session().awaits_computer() {
            return Ok(String::new());
        }
        game.table.tick(self.epoch.elapsed());
        let reply = self.computer.reply(game.session(), || false)?;
        match game.table.tick(self.epoch.elapsed()) {
            None => Ok(game.take_reply(reply)?),
            Some(_) => Ok(String::new()),
        }
    }

    fn obey<P: StudyGame>(&mut self, line: &str, game: &mut LocalGame<P>) -> anyhow::Result<Reply> {
        let Some((command, rest)) = Command::split(line) else { return make_move(line, game) };
        let words = game.words();
        let show = |()| Reply::Show(String::new());
        let redraw = if game.table.is_looking() { Reply::Look(String::new()) } else { show(()) };
        Ok(match command {
            Command::Help => {
                Reply::Say(format!("{}\n\n{}", game.how_to_play(), say!(words, "lines-help")))
            }
            Command::Quit => Reply::Quit,
            Command::Board => redraw,
            Command::Flip => {
                game.seating.bottom = !game.seating.bottom;
                redraw
            }
            Command::Moves => Reply::Say(legal_moves(game)?),
            Command::Undo => Reply::Show(game.undo()?),
            Command::Redo => Reply::Show(game.redo()?),
            Command::Goto => Reply::Look(reading::go_to_move(game, rest)?),
            Command::Next => Reply::Look(reading::step(game, 1)?),
            Command::Back => Reply::Look(reading::step(game, -1)?),
            Command::Hint => Reply::Say(self.hint(game)?),
            Command::Analyse => Reply::Say(self.analyse(game)?),
            Command::Review => Reply::Say(self.review(game)?),
            Command::Resign => game.table.resign(game.own_side()).map(show)?,
            Command::Draw => offer_draw(game)?,
            Command::Accept => game.table.answer_draw(true).map(drop).map(show)?,
            Command::Decline => {
                Reply::Say(say!(words, "draw-declined", side = game.table.answer_draw(false)?))
            }
            Command::Rule => Reply::Show(game.forbid_stalling()?),
            Command::Swap => Reply::Show(game.swap_sides()?),
            Command::Computer => {
                let sides =
                    [("white", Some(Side::White)), ("black", Some(Side::Black)), ("off", None)];
                Reply::Show(game.seat_computer(choose(words, rest, &sides)?)?)
            }
            Command::Level => {
                let level = vocabulary::level(words, rest)?;
                game.preferences.level = Some(level);
                Reply::Say(game.set_level(level))
            }
            Command::Clock => {
                let off = choose(words, rest, &[("off", None)]);
                Reply::Say(game.set_clock(off.or_else(|_| rest.parse().map(Some))?))
            }
            Command::Teach => {
                Reply::Say(game.set_teaching(choose(words, rest, &[("on", true), ("off", false)])?))
            }
            Command::Squares => {
                let names =
                    [("numbers", SquareNames::Numbers), ("letters", SquareNames::Algebraic)];
                game.set_square_names(choose(words, rest, &names)?);
                redraw
            }
            Command::Lang => {
                game.preferences.words = words.with_language(vocabulary::language(rest)?);
                redraw
            }
            Command::Fen if rest.is_empty() => Reply::Say(game.in_view().fen()),
            Command::Fen => Reply::Show(game.set_position(rest)?),
            Command::Save => {
                let saved = file(words, rest).and_then(|path| game.save(path, None));
                Reply::Say(saved.inspect_err(|_| self.status = Status::Failed)?)
            }
            Command::Load => {
                let loaded = load(&mut game.preferences, rest);
                let opened = loaded.inspect_err(|_| self.status = Status::Failed)?;
                Reply::Play(self.first_game(opened, &mut game.preferences)?.into())
            }
            Command::Games => Reply::Say(reading::list(self.library(words)?, rest, words)),
            Command::Game => Reply::Play(
                reading::choose(self.library(words)?, rest, &mut game.preferences)?.into(),
            ),
            Command::Resume => {
                // The game in progress is among the kept ones, and is not the one that is meant.
                game.leave();
                Reply::Play(self.resume(&game.preferences)?.into())
            }
            Command::Puzzle => pose_puzzle(rest, game)?,
            Command::New if rest.is_empty() => Reply::Play(
                game.preferences
                    .start_new(P::NAME.parse()?, &game.session().agreed_rules())?
                    .into(),
            ),
            Command::New => Reply::Play(start_named(&mut game.preferences, rest)?.into()),
        })
    }

    fn hint<P: StudyGame>(&mut self, game: &LocalGame<P>) -> anyhow::Result<String> {
        game.table.check_is_open()?;
        let session = game.table.session_in_view();
        let best = match game.puzzle_hint() {
            Some(mv) => mv,
            None => self.computer.hint(&session, || false)?.ok_or(Refusal::NoSuchMove)?,
        };
        Ok(say!(game.words(), "lines-hint", notation = game.spelled_out(best)))
    }

    fn analyse<P: StudyGame>(&mut self, game: &LocalGame<P>) -> anyhow::Result<String> {
        let words = game.words();
        let side = game.in_view().position().side_to_move();
        game.table.check_is_open()?;
        let report = self.computer.engine()?.search(game.in_view(), &ANALYSIS);
        let mut text = say!(words, "analysis-depth", side = side, depth = report.depth());
        for line in report.lines() {
            let moves: Vec<String> = line.moves().iter().map(|mv| words.notation(mv)).collect();
            text += &format!("\n{:>6}  {}", words.phrase(&line.score()), moves.join(" "));
        }
        Ok(text)
    }

    fn review<P: StudyGame>(&mut self, game: &mut LocalGame<P>) -> anyhow::Result<String> {
        let words = game.words();
        let moves = game.session().game().moves().len();
        ensure!(moves > 0, say!(words, "no-moves-to-review"));
        game.table.pause(self.epoch.elapsed());
        let engine = self.computer.engine()?;
        let review = review::with_progress(game.session().game(), engine, &QUICK_REVIEW, words);
        let mut text = Vec::new();
        summary::write(&mut text, &review, words)?;
        Ok(String::from_utf8(text)?.trim_end().to_owned())
    }
}

/// A game that cannot be kept is still played.
fn keep<P: StudyGame>(game: &mut LocalGame<P>) -> io::Result<()> {
    game.keep().or_else(|error| writeln!(io::stderr(), "{}", explain(game.words(), error)))
}

fn offer_draw<P: StudyGame>(game: &mut LocalGame<P>) -> Result<Reply, Refusal> {
    let words = game.words();
    let side = game.table.offer_draw()?;
    if game.session().awaits_computer() || game.session().is_finished() {
        return Ok(Reply::Show(String::new()));
    }
    let offered = say!(words, "draw-offered", side = side);
    Ok(Reply::Say(format!("{offered} {}", say!(words, "lines-answer-offer", side = side))))
}

fn make_move<P: StudyGame>(typed: &str, game: &mut LocalGame<P>) -> anyhow::Result<Reply> {
    let mv = game.parse_move(typed)?;
    Ok(match game.attempt(mv)? {
        Feedback::Played { said, praise } => Reply::Show(sentences([Some(said), praise])),
        Feedback::Held(warning) => Reply::Say(warning),
    })
}

/// The puzzle with this number or, with none, the next.
fn pose_puzzle<P: StudyGame>(number: &str, game: &mut LocalGame<P>) -> anyhow::Result<Reply> {
    let asked = Some(number).filter(|text| !text.is_empty()).map(|text| text.parse().unwrap_or(0));
    if game.puzzles.is_none() {
        game.take_up_puzzles(Puzzles::new(Puzzle::shipped(), asked.unwrap_or(1), game.words())?);
    } else {
        game.pose_puzzle(|number| asked.unwrap_or(number + 1))?;
    }
    Ok(Reply::Show(String::new()))
}

fn legal_moves<P: StudyGame>(game: &LocalGame<P>) -> Result<String, Refusal> {
    game.table.check_is_open()?;
    let mut moves = game.in_view().position().legal_moves();
    moves.sort_by_key(|&mv| P::action(mv));
    Ok(moves.iter().map(|mv| game.words().notation(mv)).collect::<Vec<_>>().join(" "))
}

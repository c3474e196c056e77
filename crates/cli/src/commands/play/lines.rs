//! Play by line: for scripts, pipes and screen readers.

mod picture;
mod reading;
mod vocabulary;

use std::{
    io::{self, BufRead, Read, Write},
    num::NonZeroUsize,
    path::Path,
    time::Instant,
};

use anyhow::{Context, ensure};
use board_core::{GameKind, Side};
use board_play::{Computer, Refusal, Seat, SquareNames, Words, say, with_session};
use board_study::{Puzzle, QUICK_REVIEW, StudyGame};
use search::Limits;

use super::{
    library::Library,
    local_game::{Attempt, LocalGame},
    movetext,
    preferences::{Occasion, Opened, Preferences, Start},
    puzzles::Puzzles,
};
use crate::{
    commands::review::{self, summary},
    engine,
    output::Status,
    words::explain,
};
use picture::picture;
use vocabulary::{Command, choose};

const MAX_LINE_BYTES: u64 = 4096;
const ANALYSIS: Limits = Limits::nodes(1_000_000).with_lines(NonZeroUsize::new(3).unwrap());

struct Lines {
    computer: Computer,
    /// The moment from which the clocks are told the time.
    epoch: Instant,
    /// Turns to `Failed` when a file cannot be saved or loaded.
    status: Status,
    /// The last file of several games.
    library: Option<Library>,
    /// Whether the game is being stepped through, so that the computer waits.
    is_browsing: bool,
}

/// What a command leads to.
enum Reply {
    Say(String),
    /// Says something, lets the computer move, and shows the board.
    Show(String),
    /// Says something and shows the board, while the computer waits.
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
        is_browsing: false,
    };
    let opened = match opened {
        None => ask_for_game(&mut preferences)?,
        given => given,
    };
    let mut next = opened.map(|opened| lines.first_game(opened, &mut preferences)).transpose()?;
    while let Some(Start { session, seating }) = next {
        next = with_session!(session, session => {
            let mut game = LocalGame::begin(session, seating, preferences)?;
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

/// The next line that is not blank.
fn read_line(words: Words) -> anyhow::Result<Option<String>> {
    let mut bytes = Vec::new();
    while io::stdin().lock().take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes)? > 0 {
        let fits = bytes.len() < MAX_LINE_BYTES as usize;
        ensure!(fits, say!(words, "lines-too-long", bytes = MAX_LINE_BYTES));
        let line = String::from_utf8_lossy(&bytes);
        match line.trim_start_matches('\u{feff}').trim() {
            "" => bytes.clear(),
            line => return Ok(Some(line.to_owned())),
        }
    }
    Ok(None)
}

fn file(words: Words, name: &str) -> anyhow::Result<&Path> {
    ensure!(!name.is_empty(), say!(words, "lines-name-a-file"));
    Ok(Path::new(name.trim_matches('"')))
}

fn ask_for_game(preferences: &mut Preferences) -> anyhow::Result<Option<Opened>> {
    let words = preferences.words;
    print(&say!(words, "which-game"))?;
    let line = read_line(words)?.unwrap_or_default();
    match Command::split(&line) {
        Some((Command::Quit, _)) => Ok(None),
        Some((Command::Load, name)) => load(preferences, name).map(Some),
        _ => Ok(Some(Opened::Game(start_named(preferences, &line)?.into()))),
    }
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
        library.start(0, preferences).with_context(|| say!(preferences.words, "lines-no-such-game"))
    }

    fn library(&self, words: Words) -> anyhow::Result<&Library> {
        self.library.as_ref().with_context(|| say!(words, "lines-no-list"))
    }

    /// Saving and reviewing are of the whole game, and not of the part that has been read.
    fn stop_browsing<P: StudyGame>(&mut self, game: &mut LocalGame<P>) -> Result<(), Refusal> {
        if self.is_browsing { game.session.go_to_ply(game.length()) } else { Ok(()) }
    }

    /// Plays one game, and returns the next.
    fn play<P: StudyGame>(&mut self, game: &mut LocalGame<P>) -> anyhow::Result<Option<Start>> {
        let title = game.title();
        let example = game.example_move();
        print(&say!(game.words(), "lines-welcome", title = title, example = example))?;
        let mut greeting = vec![std::mem::take(&mut game.seating.greeting)];
        let is_to_be_read = matches!(game.seating.occasion, Occasion::Reading { .. });
        if is_to_be_read {
            greeting.extend(movetext::heading(&game.session, game.words()));
        }
        let mut reply = match is_to_be_read && game.session.game().moves().len() < game.length() {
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
                Reply::Say(text) => print(&text)?,
                Reply::Look(text) => {
                    self.is_browsing = true;
                    print(&text)?;
                    print(&picture(game))?;
                }
                Reply::Show(text) => {
                    self.is_browsing = false;
                    print(&text)?;
                    let moved = self.let_computer_move(game);
                    print(&moved.unwrap_or_else(|error| explain(game.words(), error)))?;
                    print(&picture(game))?;
                }
                Reply::Play(next) => return Ok(Some(*next)),
                Reply::Quit => return Ok(None),
            }
            if let Some(fault) = self.computer.take_warning() {
                engine::warn(game.words(), fault);
            }
            game.tick(self.epoch.elapsed());
            let Some(line) = read_line(game.words())? else { return Ok(None) };
            if game.tick(self.epoch.elapsed()) {
                print(&picture(game))?;
            }
            let obeyed = self.obey(&line, game);
            reply = obeyed.unwrap_or_else(|error| Reply::Say(explain(game.words(), error)));
        }
    }

    fn let_computer_move<P: StudyGame>(
        &mut self,
        game: &mut LocalGame<P>,
    ) -> anyhow::Result<String> {
        game.tick(self.epoch.elapsed());
        let chosen = self.computer.choose_move(&game.session, || false)?;
        match chosen.filter(|_| !game.tick(self.epoch.elapsed())) {
            Some(mv) => Ok(game.play(mv)?),
            None => Ok(String::new()),
        }
    }

    fn obey<P: StudyGame>(&mut self, line: &str, game: &mut LocalGame<P>) -> anyhow::Result<Reply> {
        let Some((command, rest)) = Command::split(line) else {
            if self.is_browsing {
                game.take_over();
            }
            return make_move(line, game);
        };
        let words = game.words();
        let offered_to = game.session.draw_offer().map_or(game.own_side(), Side::opponent);
        let show = |()| Reply::Show(String::new());
        let redraw = if self.is_browsing { Reply::Look(String::new()) } else { show(()) };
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
            Command::Goto => go_to_move(rest, game).map(show)?,
            Command::Next => Reply::Look(reading::step(game, 1)?),
            Command::Back => Reply::Look(reading::step(game, -1)?),
            Command::Hint => Reply::Say(self.hint(game)?),
            Command::Analyse => Reply::Say(self.analyse(game)?),
            Command::Review => Reply::Say(self.review(game)?),
            Command::Resign => game.session.resign(game.own_side()).map(show)?,
            Command::Draw => self.offer_draw(game)?,
            Command::Accept => game.session.accept_draw(offered_to).map(show)?,
            Command::Decline => {
                game.session.decline_draw(offered_to)?;
                Reply::Say(say!(words, "draw-declined", side = offered_to))
            }
            Command::Rule => Reply::Show(game.forbid_stalling()?),
            Command::Swap => Reply::Show(game.swap_sides()),
            Command::Computer => {
                let sides =
                    [("white", Some(Side::White)), ("black", Some(Side::Black)), ("off", None)];
                Reply::Show(game.seat_computer(choose(words, rest, &sides)?))
            }
            Command::Level => {
                let level = vocabulary::level(words, rest)?;
                game.preferences.level = Some(level);
                Reply::Say(game.set_level(level))
            }
            Command::Clock => {
                let off = choose(words, rest, &[("off", None)]);
                game.preferences.clock = off.or_else(|_| rest.parse().map(Some))?;
                Reply::Say(game.set_clock(game.preferences.clock))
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
            Command::Fen if rest.is_empty() => Reply::Say(game.session.game().fen()),
            Command::Fen => Reply::Show(game.replace_session(game.session_at(rest)?)),
            Command::Save => {
                self.stop_browsing(game)?;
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
            Command::Puzzle => pose_puzzle(rest, game)?,
            Command::New if rest.is_empty() => Reply::Play(
                game.preferences.start_new(P::NAME.parse()?, &game.session.game().rules())?.into(),
            ),
            Command::New => Reply::Play(start_named(&mut game.preferences, rest)?.into()),
        })
    }

    fn hint<P: StudyGame>(&mut self, game: &LocalGame<P>) -> anyhow::Result<String> {
        game.session.check_turn(game.session.side_to_move())?;
        let best = match game.puzzle_hint() {
            Some(mv) => mv,
            None => self.computer.hint(&game.session, || false)?.ok_or(Refusal::NoSuchMove)?,
        };
        Ok(say!(game.words(), "lines-hint", notation = game.spelled_out(best)))
    }

    fn analyse<P: StudyGame>(&mut self, game: &LocalGame<P>) -> anyhow::Result<String> {
        let words = game.words();
        let side = game.session.side_to_move();
        game.session.check_turn(side)?;
        let report = self.computer.engine()?.search(game.session.game(), &ANALYSIS);
        let mut text = say!(words, "analysis-depth", side = side, depth = report.depth());
        for line in report.lines() {
            let moves: Vec<String> = line.moves().iter().map(|mv| words.notation(mv)).collect();
            text += &format!("\n{:>6}  {}", words.phrase(&line.score()), moves.join(" "));
        }
        Ok(text)
    }

    fn review<P: StudyGame>(&mut self, game: &mut LocalGame<P>) -> anyhow::Result<String> {
        let words = game.words();
        self.stop_browsing(game)?;
        let moves = game.session.game().moves().len();
        ensure!(moves > 0, say!(words, "no-moves-to-review"));
        game.session.pause();
        let engine = self.computer.engine()?;
        let review = review::with_progress(game.session.game(), engine, &QUICK_REVIEW, words);
        let mut text = Vec::new();
        summary::write(&mut text, &review, words)?;
        Ok(String::from_utf8(text)?.trim_end().to_owned())
    }

    fn offer_draw<P: StudyGame>(&mut self, game: &mut LocalGame<P>) -> anyhow::Result<Reply> {
        let words = game.words();
        let side = game.own_side();
        game.session.offer_draw(side)?;
        self.computer.answer_draw_offer(&mut game.session)?;
        Ok(match (game.session.outcome(), game.session.draw_offer()) {
            (Some(_), _) => Reply::Show(String::new()),
            (None, None) => Reply::Say(say!(words, "draw-declined", side = !side)),
            (None, Some(_)) => {
                let offered = say!(words, "draw-offered", side = side);
                Reply::Say(format!("{offered} {}", say!(words, "lines-answer-offer", side = side)))
            }
        })
    }
}

fn make_move<P: StudyGame>(typed: &str, game: &mut LocalGame<P>) -> anyhow::Result<Reply> {
    let mv = game.parse_move(typed)?;
    Ok(match game.attempt(mv)? {
        Attempt::Played(said, None) => Reply::Show(said),
        Attempt::Played(said, Some(goal)) => {
            Reply::Show(format!("{said} {}", goal.praise(game.words())))
        }
        Attempt::Held(warning) => Reply::Say(warning),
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
    game.session.check_turn(game.session.side_to_move())?;
    let mut moves = game.session.position().legal_moves();
    moves.sort_by_key(|&mv| P::action(mv));
    Ok(moves.iter().map(|mv| game.words().notation(mv)).collect::<Vec<_>>().join(" "))
}

/// Goes to a person's first turn with this number.
fn go_to_move<P: StudyGame>(number: &str, game: &mut LocalGame<P>) -> anyhow::Result<()> {
    let number: usize =
        number.parse().ok().with_context(|| say!(game.words(), "lines-name-a-move"))?;
    let played = game.session.game();
    let first = played.start().side_to_move();
    let is_wanted = |&ply: &usize| {
        let side = if ply % 2 == 0 { first } else { !first };
        played.move_number(ply) == number && game.session.seats()[side] == Seat::Person
    };
    let ply = (0..=game.length()).find(is_wanted);
    Ok(game.session.go_to_ply(ply.ok_or(Refusal::NoSuchMove)?)?)
}

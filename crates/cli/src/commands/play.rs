//! `board play`: two views of a [`board_play::Table`].
//!
//! A [`local_game`] is a table at this keyboard. The [`game_screen`] shows it on the whole
//! terminal, and [`lines`] plays it by line.

mod board_view;
mod dialog;
mod game_screen;
mod keeper;
mod library;
mod lines;
mod list_screen;
mod local_game;
mod menu;
mod movetext;
mod preferences;
mod puzzles;
mod resume_screen;
mod screen;
mod terminal;
#[cfg(test)]
mod tests;
mod theme;
mod viewer;
mod worker;

use std::{
    env,
    hash::{BuildHasher, RandomState},
    io::{self, IsTerminal},
    num::{NonZeroU64, NonZeroUsize},
    path::PathBuf,
    time::Duration,
};

use anyhow::{Context, ensure};
use board_core::GameKind;
use board_play::{AnySession, Computer, Level, Session, TableGame, TimeControl, say, with_session};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use search::Limits;

use crate::{
    args::{GameName, PositionArgs},
    engine::{BookArgs, EngineArgs},
    files,
    output::Status,
    words::WordsArgs,
};
use game_screen::GameScreen;
use keeper::Shelf;
use list_screen::ListScreen;
use local_game::LocalGame;
use menu::Menu;
use preferences::{Opened, Preferences, SideChoice, Start};
use puzzles::PuzzleChoice;
use resume_screen::ResumeScreen;
use screen::Exit;
use terminal::Terminal;
use theme::Theme;
use worker::Worker;

const NOT_WITH_PUZZLES: [&str; 5] = ["load", "ballot", "fen", "moves", "rules"];

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The game to play [default: choose in a menu]
    game: Option<GameName>,

    /// How well the computer plays [default: normal]
    #[arg(long, ignore_case = true, value_parser = level_parser())]
    level: Option<Level>,

    /// The side that you play [default: the one that moves first]
    #[arg(long, ignore_case = true)]
    side: Option<SideChoice>,

    /// Play against a friend, with no computer. With --side random, you draw lots
    #[arg(long)]
    two_players: bool,

    /// Play with clocks: the minutes for each side, and the seconds gained with each move
    #[arg(long, value_name = "5+3")]
    clock: Option<TimeControl>,

    /// Set short goals, and warn before a move that gives pieces away [default: at the lowest
    /// levels]
    #[arg(long, overrides_with = "no_teach")]
    teach: bool,

    /// Switch teaching off
    #[arg(long)]
    no_teach: bool,

    /// Make the lots and the computer's choices the same in every run
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Start checkers from a three-move ballot, drawn by lot
    #[arg(long, conflicts_with_all = ["load", "fen", "moves"])]
    ballot: bool,

    /// Solve puzzles: the built-in ones, or those in a file from `board puzzles --write`
    #[arg(long, value_name = "FILE", conflicts_with_all = NOT_WITH_PUZZLES)]
    puzzles: Option<Option<PathBuf>>,

    /// The puzzle to begin with
    #[arg(long, value_name = "N", conflicts_with_all = NOT_WITH_PUZZLES)]
    puzzle: Option<NonZeroUsize>,

    /// Go on with the game in a PDN file, or choose among its games
    #[arg(long, value_name = "FILE", conflicts_with_all = ["fen", "moves", "rules"])]
    load: Option<PathBuf>,

    /// The game's place in that file
    #[arg(long = "game", value_name = "N", requires = "load")]
    number: Option<NonZeroUsize>,

    #[command(flatten)]
    position: PositionArgs,

    /// At full strength, think for this many milliseconds [default: for 3 million positions]
    #[arg(long, value_name = "MS")]
    time: Option<NonZeroU64>,

    #[command(flatten)]
    text: files::TextArgs,

    #[command(flatten)]
    engine: EngineArgs,

    #[command(flatten)]
    book: BookArgs,

    #[command(flatten)]
    words: WordsArgs,

    /// Use no colours, as when NO_COLOR is set
    #[arg(long, alias = "no-colour")]
    no_color: bool,

    /// Take moves and commands by line, as when standard input is not a terminal
    #[arg(long)]
    plain: bool,
}

fn level_parser() -> impl TypedValueParser<Value = Level> {
    PossibleValuesParser::new(Level::ALL.iter().map(Level::to_string)).try_map(|name| name.parse())
}

impl Args {
    fn is_by_line(&self) -> bool {
        let is_dumb = env::var_os("TERM").is_some_and(|term| term == "dumb");
        self.plain || is_dumb || !io::stdin().is_terminal() || !io::stdout().is_terminal()
    }

    fn preferences(&self) -> Preferences {
        Preferences {
            words: self.words.words(),
            two_players: self.two_players,
            side: self.side,
            level: self.level,
            clock: self.clock,
            draws_ballot: self.ballot,
            teaching: (self.teach || self.no_teach).then_some(self.teach),
            text: self.text,
            is_by_line: self.is_by_line(),
            seed: self.seed.unwrap_or_else(|| RandomState::new().hash_one(())),
        }
    }

    /// What the flags ask for, if they name a game or a file.
    fn opened(&self, preferences: &mut Preferences) -> anyhow::Result<Option<Opened>> {
        let words = preferences.words;
        let kind = self.game.map(GameKind::from);
        if let Some(path) = &self.load {
            let opened = match self.number {
                Some(number) => Opened::Game(preferences.load(path, number)?.into()),
                None => preferences.open(path)?,
            };
            ensure!(
                kind.is_none_or(|kind| kind == first_kind(&opened)),
                say!(words, "other-game-in-file")
            );
            return Ok(Some(opened));
        }
        let start = match kind {
            _ if self.puzzles.is_some() || self.puzzle.is_some() => {
                self.start_puzzles(kind, preferences)?
            }
            Some(kind) => self.start_game(kind, preferences)?,
            None if self.ballot => self.start_game(GameKind::Checkers, preferences)?,
            None => {
                let PositionArgs { fen, moves, rules } = &self.position;
                ensure!(
                    fen.is_none() && moves.is_none() && rules.is_none(),
                    say!(words, "name-the-game")
                );
                return Ok(None);
            }
        };
        Ok(Some(Opened::Game(start.into())))
    }

    fn start_game(&self, kind: GameKind, preferences: &mut Preferences) -> anyhow::Result<Start> {
        if self.ballot {
            let has_ballots = board_core::for_game!(kind, P => P::openings().is_some());
            ensure!(has_ballots, say!(preferences.words, "no-ballots"));
            return preferences.start_new(kind, self.position.rules.as_deref().unwrap_or_default());
        }
        let session =
            board_core::for_game!(kind, P => Session::new(self.position.game::<P>()?).into());
        Ok(preferences.start(session))
    }

    fn start_puzzles(
        &self,
        kind: Option<GameKind>,
        preferences: &mut Preferences,
    ) -> anyhow::Result<Start> {
        let choice = PuzzleChoice {
            file: self.puzzles.clone().flatten(),
            first: self.puzzle,
            text: self.text,
        };
        if let Some(path) = &choice.file {
            preferences.check_is_file(path)?;
        }
        let kind = match (kind, &choice.file) {
            (None, Some(path)) => {
                let (first, _) = self.text.nth_game(path, NonZeroUsize::MIN)?;
                AnySession::from_record(first.record()).kind()
            }
            _ => kind.with_context(|| say!(preferences.words, "name-the-game"))?,
        };
        preferences.start_puzzles(kind, choice)
    }

    /// The engine is put together only when it is needed, but wrong flags are refused now.
    fn computer(&self, opened: Option<&Opened>) -> anyhow::Result<Computer> {
        let settings = self.engine.settings().with_book(self.book.source().unwrap_or_default());
        let kind = opened.map_or(GameKind::Checkers, first_kind);
        board_core::for_game!(kind, P => settings.check::<P>()?);
        let computer = Computer::new(settings);
        Ok(match self.time {
            Some(ms) => {
                computer.with_full_strength(Limits::move_time(Duration::from_millis(ms.get())))
            }
            None => computer,
        })
    }
}

fn first_kind(opened: &Opened) -> GameKind {
    match opened {
        Opened::Game(start) => start.session.kind(),
        Opened::List(library) => library.collection.games()[0].kind(),
    }
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let mut preferences = args.preferences();
    let opened = args.opened(&mut preferences)?;
    let computer = args.computer(opened.as_ref())?;
    match args.is_by_line() {
        true => lines::run(opened, preferences, computer),
        false => {
            run_screens(opened, preferences, &Worker::new(computer), Theme::detect(args.no_color))
        }
    }
}

fn run_screens(
    opened: Option<Opened>,
    preferences: Preferences,
    worker: &Worker,
    theme: Theme,
) -> anyhow::Result<Status> {
    let mut menu = Menu::new(preferences, theme);
    if let Some(Opened::Game(start)) = &opened {
        menu.adopt(&start.session);
    }
    let mut terminal = Terminal::enter()?;
    let mut list = None;
    let mut exit = opened.map_or(Exit::Menu, Exit::from);
    let shelf = Shelf::of_user();
    if let Some((shelf, game)) = shelf.clone().zip(shelf.as_ref().and_then(Shelf::interrupted)) {
        exit = terminal.run(&mut ResumeScreen::new(shelf, game, exit, preferences, theme))?;
    }
    loop {
        exit = match (exit, &mut list) {
            (Exit::Quit, _) => return Ok(Status::Success),
            (Exit::Menu, _) | (Exit::BackToList, None) => terminal.run(&mut menu)?,
            (Exit::List(library), list) => {
                terminal.run(list.insert(ListScreen::new(library, menu.preferences(), theme)))?
            }
            (Exit::BackToList, Some(list)) => {
                list.preferences = menu.preferences();
                terminal.run(list)?
            }
            (Exit::Play(start), _) => with_session!(start.session, session => {
                let game = LocalGame::begin(session, start.seating, menu.preferences(), shelf.clone())?;
                let mut screen = GameScreen::new(game, worker.clone(), theme);
                let exit = terminal.run(&mut screen)?;
                menu.set_preferences(screen.preferences());
                exit
            }),
        };
    }
}

//! `board play`.
//!
//! A [`sitting`] holds a game and who plays it. The full-screen [`table`] and the plain
//! [`lines`] are two ways to it.

mod board_view;
mod dialog;
mod job;
mod kind;
mod lines;
mod menu;
mod screen;
mod sitting;
mod table;
mod terminal;
#[cfg(test)]
mod tests;
mod theme;

use std::{
    env,
    hash::{BuildHasher, RandomState},
    io::{self, IsTerminal},
    num::{NonZeroU64, NonZeroUsize},
    path::PathBuf,
    time::Duration,
};

use anyhow::ensure;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use search::Level;

use crate::{
    args::{GameName, PositionArgs},
    engine::EngineArgs,
    output::Status,
};
use menu::Menu;
use screen::Exit;
use sitting::{AnySitting, Players, Seat};
use table::Table;
use terminal::Terminal;
use theme::Theme;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The game to play [default: choose in a menu]
    game: Option<GameName>,

    /// How well the computer plays [default: normal]
    #[arg(long, ignore_case = true, value_parser = level_parser())]
    level: Option<Level>,

    /// The side that you play [default: the one that moves first]
    #[arg(long, ignore_case = true)]
    side: Option<Seat>,

    /// Play against a friend, with no computer
    #[arg(long, conflicts_with = "side")]
    two_players: bool,

    /// Make the lots and the computer's choices the same in every run
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Go on with a game from a PDN file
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
    engine: EngineArgs,

    /// Use no colours, as when NO_COLOR is set
    #[arg(long, alias = "no-colour")]
    no_color: bool,

    /// Take moves and commands by line, as when standard input is not a terminal
    #[arg(long)]
    plain: bool,
}

fn level_parser() -> impl TypedValueParser<Value = Level> {
    PossibleValuesParser::new(["easy", "normal", "hard", "max"]).try_map(|name| name.parse())
}

impl Args {
    fn players(&self) -> Players {
        Players {
            seat: if self.two_players { Some(Seat::Both) } else { self.side },
            level: self.level,
            seed: self.seed.unwrap_or_else(|| RandomState::new().hash_one(())),
            time: self.time.map(|ms| Duration::from_millis(ms.get())),
        }
    }

    /// The game that the flags ask for, if they name one.
    fn sitting(&self, players: &mut Players) -> anyhow::Result<Option<AnySitting>> {
        if let Some(path) = &self.load {
            let sitting =
                AnySitting::load(path, self.number.unwrap_or(NonZeroUsize::MIN), players)?;
            let is_as_named = self.game.is_none_or(|name| name == sitting.name());
            ensure!(is_as_named, "the file holds the other game: leave out the game's name");
            return Ok(Some(sitting));
        }
        let PositionArgs { fen, moves, rules } = &self.position;
        let is_set_up = fen.is_some() || moves.is_some() || rules.is_some();
        ensure!(self.game.is_some() || !is_set_up, "name the game too: checkers or ugolki");
        self.game.map(|name| AnySitting::new(name, &self.position, players)).transpose()
    }
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let mut players = args.players();
    let mut sitting = args.sitting(&mut players)?;
    let is_dumb = env::var_os("TERM").is_some_and(|term| term == "dumb");
    if args.plain || is_dumb || !io::stdin().is_terminal() || !io::stdout().is_terminal() {
        return lines::run(sitting, players, &args.engine);
    }

    let theme = Theme::detect(args.no_color);
    let mut menu = Menu::new(players, theme);
    if let Some(sitting) = &sitting {
        menu.adopt(sitting);
    }
    let mut terminal = Terminal::enter()?;
    loop {
        let exit = match sitting.take() {
            None => terminal.run(&mut menu)?,
            Some(AnySitting::Checkers(sitting)) => {
                terminal.run(&mut Table::new(sitting, args.engine.engine()?, players, theme))?
            }
            Some(AnySitting::Ugolki(sitting)) => {
                terminal.run(&mut Table::new(sitting, args.engine.engine()?, players, theme))?
            }
        };
        match exit {
            Exit::Quit => return Ok(Status::Success),
            Exit::Menu => {}
            Exit::Play(next) => sitting = Some(*next),
        }
    }
}

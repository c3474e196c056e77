//! `board hub`.

use std::io::{self, BufReader};

use board_core::{Game, for_game};
use board_hub::{Choice, HubEngine, HubGame, Parameter, Server};
use board_play::{Answer, BookSource, Endgames, FullEngine, TableGame};
use search::{Engine, Limits, Report, Stop};

use crate::{
    args::GameName,
    engine::{BookArgs, EngineArgs, warn_in_english, warn_of_book_in_english},
    output::Status,
};

#[derive(Debug, clap::Args)]
pub struct Args {
    game: GameName,

    /// Rule options, separated by commas, as for `board moves`
    #[arg(long, value_name = "LIST")]
    rules: Option<String>,

    /// A client whose habits need allowing for
    #[arg(long)]
    client: Option<Client>,

    #[command(flatten)]
    engine: EngineArgs,

    #[command(flatten)]
    book: BookArgs,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum Client {
    /// pydraughts 0.6.7, which sends checkers positions turned round
    Pydraughts,
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    for_game!(args.game.into(), P => serve::<P>(args))
}

fn serve<P: TableGame + HubGame>(args: &Args) -> anyhow::Result<Status> {
    let game = P::new_game(None, args.rules.as_deref().unwrap_or_default())?;
    let is_turned = args.client == Some(Client::Pydraughts) && args.game == GameName::Checkers;
    let book = args.book.source().unwrap_or(BookSource::None);
    let engine = FullEngine::new(args.engine.settings().with_book(book.clone()), warn_in_english)?;
    engine.unpack_book();
    let book = if book == BookSource::None { BookSource::BuiltIn } else { book };
    let server = Server::new(Player { engine, book, has_warned: false }, game)
        .with_turned_positions(is_turned);
    server.serve(BufReader::new(io::stdin()), io::stdout())?;
    Ok(Status::Success)
}

/// The full engine, in the protocol's terms.
struct Player<P: TableGame> {
    engine: FullEngine<P>,
    /// What the parameter `book` switches on.
    book: BookSource,
    /// Whether stderr has been told that the book is for other rules.
    has_warned: bool,
}

impl<P: TableGame> HubEngine<P> for Player<P> {
    type Evaluator = P::Evaluator;

    fn searcher(&mut self) -> &mut Engine<P> {
        self.engine.search()
    }

    fn book(&self) -> Option<bool> {
        Some(*self.engine.settings().book() != BookSource::None)
    }

    fn endgames(&self) -> Option<String> {
        let folder = self.engine.settings().endgames().folder().unwrap_or_default();
        P::ORACLE.map(|_| folder.display().to_string())
    }

    fn set(&mut self, parameter: Parameter<'_>) -> Result<(), String> {
        let changed = match parameter {
            Parameter::Threads(threads) => self.engine.set_threads(threads),
            Parameter::Hash(mib) => self.engine.set_table_mib(mib),
            Parameter::Book(true) => self.engine.set_book(self.book.clone()),
            Parameter::Book(false) => self.engine.set_book(BookSource::None),
            Parameter::Endgames(Some(dir)) => {
                self.engine.set_endgames(Endgames::Folder(dir.into()))
            }
            Parameter::Endgames(None) => self.engine.set_endgames(Endgames::None),
        };
        self.engine.unpack_book();
        changed.map_err(|error| format!("{:#}", anyhow::Error::from(error)))
    }

    fn think(
        &mut self,
        game: &Game<P>,
        limits: &Limits,
        stop: &Stop,
        progress: &mut dyn FnMut(&Report<P::Move>),
    ) -> Choice<P::Move> {
        if !self.has_warned
            && let Err(rules) = self.engine.check_book(game)
        {
            self.has_warned = true;
            warn_of_book_in_english(rules);
        }
        match self.engine.think(game, limits, || stop.is_stopped(), progress) {
            Answer::Book(lines) => Choice::Book(lines[0].moves()[0]),
            Answer::Search(report) => Choice::Search(report),
        }
    }
}

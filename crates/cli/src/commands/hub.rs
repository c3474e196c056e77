//! `board hub`.

use std::io::{self, BufReader};

use board_hub::{HubGame, Server};
use board_play::TableGame;

use crate::{
    args::{GameName, for_game},
    engine::{BookArgs, EngineArgs, open_endgames},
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
    for_game!(args.game, serve(args))
}

fn serve<P: TableGame + HubGame>(args: &Args) -> anyhow::Result<Status> {
    let game = P::new_game(None, args.rules.as_deref().unwrap_or_default())?;
    let is_turned = args.client == Some(Client::Pydraughts) && args.game == GameName::Checkers;
    let mut server = Server::new(args.engine.engine::<P>()?, game).with_turned_positions(is_turned);
    if P::ORACLE.is_some() {
        let in_use = args.engine.endgames().folder();
        let cache_mib = args.engine.endgame_cache;
        server = server.with_endgames(in_use.as_deref(), move |dir| {
            open_endgames(dir, cache_mib).map_err(|error| format!("{error:#}"))
        });
    }
    let asked = args.book.open::<P>()?;
    server = server.with_book(asked.is_some(), move |game, seed| match &asked {
        Some(book) => book.choose(game, seed),
        None => P::book()?.choose(game, seed),
    });
    server.serve(BufReader::new(io::stdin()), io::stdout())?;
    Ok(Status::Success)
}

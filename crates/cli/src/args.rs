//! The arguments that several commands share.

use std::io::{self, Write};

use anyhow::{Context, bail};
use board_core::{Checkers, Game, GameKind, Notation, Ugolki};
use board_pdn::AnyRecord;
use board_study::{NearestPlayers, Query, ResultFilter, StudyGame};

use crate::text::printable;

/// A [`GameKind`] as an argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum GameName {
    /// American checkers (English draughts)
    Checkers,
    /// Ugolki (Corners)
    #[value(alias = "corners")]
    Ugolki,
}

impl From<GameName> for GameKind {
    fn from(name: GameName) -> GameKind {
        match name {
            GameName::Checkers => GameKind::Checkers,
            GameName::Ugolki => GameKind::Ugolki,
        }
    }
}

/// The flags that name a position, with its history.
#[derive(Clone, Debug, Default, clap::Args)]
pub struct PositionArgs {
    /// The position to start from [default: the start of a game]
    #[arg(long)]
    pub fen: Option<String>,

    /// Moves to play from there, such as "11-15 22-18"
    #[arg(long)]
    pub moves: Option<String>,

    /// Rule options, separated by commas
    #[arg(long, value_name = "LIST", long_help = rules_help())]
    pub rules: Option<String>,
}

fn rules_help() -> String {
    let (checkers, ugolki) = (Checkers::rule_usage(), Ugolki::rule_usage());
    format!("Rule options, separated by commas\n\nUgolki: {ugolki}. Checkers: {checkers}.")
}

impl PositionArgs {
    pub fn game<P: Notation>(&self) -> anyhow::Result<Game<P>> {
        let mut game = P::new_game(self.fen.as_deref(), self.rules.as_deref().unwrap_or_default())?;
        game.play_all(self.moves.as_deref().unwrap_or_default()).context("--moves")?;
        Ok(game)
    }
}

/// The flags that say what to look for in files, which may hold either game.
#[derive(Clone, Debug, clap::Args)]
pub struct SoughtArgs {
    #[command(flatten)]
    position: PositionArgs,

    /// The game [default: the one that the position and the files are of]
    #[arg(long, value_name = "GAME")]
    kind: Option<GameName>,

    /// Only this player's games; initials, accents and the order of the words may differ
    #[arg(long, value_name = "NAME")]
    player: Option<String>,

    /// Only games that ended so: 1-0, 0-1, draw, unknown, white, black, or the player's win or loss
    #[arg(long, value_name = "RESULT")]
    result: Option<ResultFilter>,
}

impl SoughtArgs {
    /// Asks for the player and the result.
    pub fn query<P: StudyGame>(&self) -> Query<P> {
        let query =
            self.player.iter().fold(Query::default(), |query, name| query.with_player(name));
        self.result.into_iter().fold(query, Query::with_result)
    }

    pub fn namesakes(&self) -> Namesakes {
        Namesakes(self.player.as_deref().map(NearestPlayers::to))
    }

    pub fn names_a_position(&self) -> bool {
        let PositionArgs { fen, moves, rules } = &self.position;
        [fen, moves, rules].iter().any(|flag| flag.is_some())
    }

    /// The position in each game that the flags fit, which is at least one.
    pub fn positions(&self) -> anyhow::Result<(Option<Checkers>, Option<Ugolki>)> {
        let checkers = self.position.game::<Checkers>().map(|game| *game.position());
        let ugolki = self.position.game::<Ugolki>().map(|game| *game.position());
        Ok(match (self.kind, checkers, ugolki) {
            (Some(GameName::Checkers), checkers, _) => (Some(checkers?), None),
            (Some(GameName::Ugolki), _, ugolki) => (None, Some(ugolki?)),
            (None, Err(checkers), Err(ugolki)) => {
                bail!(
                    "the position is of neither game. In checkers, {checkers:#}. In Ugolki, {ugolki:#}"
                )
            }
            (None, checkers, ugolki) => (checkers.ok(), ugolki.ok()),
        })
    }
}

/// What to suggest if no game has the player who is sought.
pub struct Namesakes(Option<NearestPlayers>);

impl Namesakes {
    pub fn meet(&mut self, record: &AnyRecord) {
        let Some(nearest) = self.0.as_mut().filter(|it| !it.has_sought()) else { return };
        for side in ["White", "Black"] {
            let player = board_core::with_game!(record, it => it.tag(side));
            player.into_iter().for_each(|name| nearest.add(name));
        }
    }

    pub fn suggest(&self) {
        let Some(nearest) = self.0.as_ref().filter(|it| !it.has_sought()) else { return };
        let advice = match nearest.names().join("; ") {
            names if names.is_empty() => "or one like it".to_owned(),
            names => format!("but the nearest are: {}", printable(&names)),
        };
        let _ = writeln!(io::stderr(), "No player has that name, {advice}");
    }
}

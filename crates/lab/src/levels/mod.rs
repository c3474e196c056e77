//! Matches between the playing levels and simple players. They are seeded and read no clock, so
//! they give the same results on every machine.

pub mod simple;
pub mod tricks;

use std::{
    fmt,
    io::{self, Write},
    path::PathBuf,
};

use anyhow::Context;
use board_core::{Game, Side, Verdict};
use fastrand::Rng;
use search::{Engine, Level, Limits};

use crate::lab_game::LabGame;
use simple::SimplePlayer;
use tricks::Trickster;

#[derive(Debug, clap::Args)]
pub struct LevelsArgs {
    /// The level or simple player whose result is reported [default: beginner and easy against
    /// their simple players, and each level against the one below]
    #[arg(requires = "second")]
    first: Option<String>,
    /// Its opponent
    second: Option<String>,
    /// Rule options
    #[arg(long, value_name = "LIST", default_value = "")]
    rules: String,
    /// The first position [default: the start]
    #[arg(long)]
    fen: Option<String>,
    /// Games in each match, with the colours in turn
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    /// The first player always moves first
    #[arg(long)]
    no_swap: bool,
    /// Nodes a move for max
    #[arg(long, value_name = "N", default_value_t = 50_000)]
    nodes: u64,
    /// The folder of endgame databases for max
    #[arg(long, value_name = "DIR")]
    endgames: Option<PathBuf>,
    /// A game that is this long counts as unfinished, and drawn
    #[arg(long, value_name = "N", default_value_t = 600)]
    max_plies: usize,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

enum Contestant<P: LabGame> {
    Level(Level),
    Simple(&'static SimplePlayer<P>),
    Tricky(&'static Trickster<P>),
}

impl<P: LabGame> Contestant<P> {
    fn all() -> impl Iterator<Item = Contestant<P>> {
        let levels = Level::ALL.iter().copied().map(Contestant::Level);
        let simple = P::SIMPLE_PLAYERS.iter().map(Contestant::Simple);
        levels.chain(simple).chain(P::TRICKSTERS.iter().map(Contestant::Tricky))
    }

    fn named(name: &str) -> anyhow::Result<Contestant<P>> {
        Contestant::all().find(|it| it.to_string() == name).with_context(|| {
            let names: Vec<_> = Contestant::<P>::all().map(|it| it.to_string()).collect();
            format!("there is no player {name:?}; there are {}", names.join(", "))
        })
    }
}

impl<P: LabGame> fmt::Display for Contestant<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Contestant::Level(level) => level.fmt(f),
            Contestant::Simple(player) => f.pad(player.name),
            Contestant::Tricky(player) => f.pad(player.name),
        }
    }
}

/// The first player's results.
#[derive(Default)]
struct Standing {
    wins: u32,
    draws: u32,
    losses: u32,
    unfinished: u32,
    /// The games in which a level had a man walled in at home.
    walled_in: u32,
    plies: usize,
}

impl fmt::Display for Standing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Standing { wins, draws, losses, unfinished, walled_in, plies } = *self;
        let games = wins + draws + losses;
        let percent = 50.0 * f64::from(2 * wins + draws) / f64::from(games);
        let plies = plies / games as usize;
        write!(
            f,
            "{games} games: +{wins} ={draws} -{losses}, {percent:.1}%; \
             {plies} plies a game, {unfinished} unfinished, {walled_in} walled in"
        )
    }
}

pub fn run<P: LabGame>(args: &LevelsArgs) -> anyhow::Result<()> {
    let matches = match args.first.as_deref().zip(args.second.as_deref()) {
        Some((first, second)) => vec![[Contestant::<P>::named(first)?, Contestant::named(second)?]],
        None => ladder(),
    };
    let start = P::new_game(args.fen.as_deref(), &args.rules)?;
    let mut engine = Engine::try_new(P::Evaluator::default())?;
    engine.set_oracle(args.endgames.as_deref().map(P::endgames).transpose()?);
    for players @ [first, second] in &matches {
        let standing = play_match(players, &start, &mut engine, args)?;
        writeln!(io::stdout(), "{first:8} against {second:12} {standing}")?;
    }
    Ok(())
}

fn ladder<P: LabGame>() -> Vec<[Contestant<P>; 2]> {
    let with_simple = Level::ALL.iter().zip(P::SIMPLE_PLAYERS);
    let with_simple =
        with_simple.map(|(&level, it)| [Contestant::Level(level), Contestant::Simple(it)]);
    let steps = Level::ALL.windows(2).map(|pair| [pair[1], pair[0]].map(Contestant::Level));
    with_simple.chain(steps).collect()
}

fn play_match<P: LabGame>(
    players: &[Contestant<P>; 2],
    start: &Game<P>,
    engine: &mut Engine<P>,
    args: &LevelsArgs,
) -> anyhow::Result<Standing> {
    let mut rng = Rng::with_seed(args.seed);
    let mut standing = Standing::default();
    for number in 0..args.games {
        let opener = start.position().side_to_move();
        let first_side = if args.no_swap || number % 2 == 0 { opener } else { !opener };
        let seats = Side::BOTH.map(|side| &players[usize::from(side != first_side)]);
        let game = play_game(seats, start, engine, args, &mut rng)?;

        match game.outcome().map_or(Verdict::Draw, |outcome| outcome.verdict(first_side)) {
            Verdict::Win => standing.wins += 1,
            Verdict::Draw => standing.draws += 1,
            Verdict::Loss => standing.losses += 1,
        }
        if game.outcome().is_none() {
            eprintln!("A game is unfinished in {}, with {} as White", game.position(), seats[0]);
            standing.unfinished += 1;
        }
        let was_walled_in = |side: Side| {
            matches!(seats[side as usize], Contestant::Level(_))
                && game.positions().iter().any(|position| position.is_walled_in(side))
        };
        standing.walled_in += u32::from(Side::BOTH.into_iter().any(was_walled_in));
        standing.plies += game.moves().len();
    }
    Ok(standing)
}

/// `seats` has White's player and Black's.
fn play_game<P: LabGame>(
    seats: [&Contestant<P>; 2],
    start: &Game<P>,
    engine: &mut Engine<P>,
    args: &LevelsArgs,
    rng: &mut Rng,
) -> anyhow::Result<Game<P>> {
    let seed = rng.u64(..);
    let mut game = start.clone();
    while game.outcome().is_none() && game.moves().len() < args.max_plies {
        let limits = |level| match level {
            Level::Max => Limits::nodes(args.nodes),
            _ => Limits::level(level, seed),
        };
        let mv = match *seats[game.position().side_to_move() as usize] {
            Contestant::Simple(player) => player.choose(game.position(), rng),
            Contestant::Tricky(player) => {
                let mut moves = game.position().legal_moves().to_vec();
                moves.retain(|&mv| (player.allows)(&game, mv));
                let search = engine.prepare(&game, &limits(Level::Normal));
                if moves.is_empty() { search } else { search.only(&moves)? }.run().best()
            }
            Contestant::Level(level) => {
                engine.search(&game, &limits(level).with_only_move_at_once(true)).best()
            }
        };
        game.play(mv.context("an unfinished game has a move")?)?;
    }
    Ok(game)
}

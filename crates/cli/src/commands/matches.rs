//! `board match`, and the process in which it loads a library.

mod report;

use std::{
    env,
    path::{Path, PathBuf},
    sync::mpsc,
    time::Duration,
};

use anyhow::Context;
use board_arena::{Entrant, Match, MatchGame, OpeningSet, Sprt, Standing, Stop, TimeControl};
use board_core::for_game;
use board_pdn::Recordable;

use crate::{
    args::GameName,
    files::{self, TextArgs, WriteArgs},
    interrupt,
    output::Status,
};
use report::Reporter;

/// How long a signal waits for the result so far to be written.
const WINDING_UP: Duration = Duration::from_secs(10);

#[derive(Debug, clap::Args)]
pub struct Args {
    game: GameName,

    /// The player whose result is reported: a level from beginner to max, the command line of a Hub
    /// program, or a library with CheckerBoard's interface
    first: String,

    /// Its opponent
    second: String,

    /// A parameter of the first player
    #[arg(long, value_name = "NAME=VALUE", value_parser = parameter)]
    first_param: Vec<(String, String)>,

    /// A parameter of the second player
    #[arg(long, value_name = "NAME=VALUE", value_parser = parameter)]
    second_param: Vec<(String, String)>,

    /// Rule options, separated by commas; give a Hub program the same in its command line
    #[arg(long, value_name = "LIST", default_value = "")]
    rules: String,

    /// ballots, 11-man, balanced, or a file: PDN, a FEN on each line, or a table with a fen column
    /// [default: ballots in checkers, balanced in Ugolki]
    #[arg(long, value_name = "NAME|FILE")]
    openings: Option<PathBuf>,

    /// Start from this many random plies instead
    #[arg(long, value_name = "N", conflicts_with = "openings")]
    random_plies: Option<u8>,

    /// Openings to play, each with both colours [default: all of a list, or 100]
    #[arg(long, value_name = "N")]
    pairs: Option<usize>,

    /// Chooses and orders the openings, and varies the levels
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,

    #[command(flatten)]
    time: TimeArgs,

    /// Stop once it is clear whether the first player is LOW or HIGH Elo stronger
    #[arg(long, value_name = "LOW,HIGH", allow_hyphen_values = true)]
    sprt: Option<Sprt>,

    /// A game that is this long is left unfinished, and counts as drawn [default: 1000]
    #[arg(long, value_name = "N")]
    max_plies: Option<usize>,

    /// Games at a time
    #[arg(long, value_name = "N", default_value_t = 1)]
    jobs: usize,

    #[command(flatten)]
    text: TextArgs,

    #[command(flatten)]
    write: WriteArgs,

    /// Print one JSON object for each game, and a last one for the match
    #[arg(long)]
    json: bool,
}

#[derive(Debug, clap::Args)]
struct TimeArgs {
    /// Milliseconds a move [default: 30]
    #[arg(long, value_name = "MS", group = "control")]
    move_time: Option<u64>,

    /// Milliseconds a side for the game
    #[arg(long, value_name = "MS", group = "control")]
    clock: Option<u64>,

    /// Milliseconds added to the clock before each move
    #[arg(long, value_name = "MS", requires = "clock", conflicts_with_all = ["move_time", "nodes"])]
    increment: Option<u64>,

    /// Nodes a move
    #[arg(long, value_name = "N", group = "control")]
    nodes: Option<u64>,

    /// Milliseconds past the move time after which a game is lost; a clock has none [default: 1000]
    #[arg(long, value_name = "MS")]
    grace: Option<u64>,
}

impl TimeArgs {
    fn control(&self) -> TimeControl {
        let increment = Duration::from_millis(self.increment.unwrap_or(0));
        let clock = |time| TimeControl::Clock { time: Duration::from_millis(time), increment };
        let move_time = self.move_time.map(Duration::from_millis).map(TimeControl::MoveTime);
        move_time
            .or(self.clock.map(clock))
            .or(self.nodes.map(TimeControl::Nodes))
            .unwrap_or_default()
    }
}

#[derive(Debug, clap::Args)]
pub struct LibraryArgs {
    /// A library with CheckerBoard's interface
    file: PathBuf,
}

fn parameter(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("write NAME=VALUE")?;
    Ok((name.into(), value.into()))
}

pub fn serve_library(args: &LibraryArgs) -> anyhow::Result<Status> {
    board_arena::serve_library(&args.file)?;
    Ok(Status::Success)
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    for_game!(args.game.into(), P => play::<P>(args))
}

fn play<P: MatchGame + Recordable>(args: &Args) -> anyhow::Result<Status> {
    let stop = Stop::new();
    let first = entrant::<P>(&args.first, &args.first_param)?;
    let second = entrant(&args.second, &args.second_param)?;
    let names = [first.name(), second.name()];
    let contest = configured(Match::new(first, second), args)?.with_stop(stop.clone());
    let inputs = args.openings.as_slice();
    let destination = args.write.open_apart_from(inputs)?;

    let (playing, over) = mpsc::channel::<()>();
    let stop = &stop;
    let wind_up = move || {
        stop.stop();
        let _ = over.recv_timeout(WINDING_UP);
    };
    interrupt::with_last_act(wind_up, move || {
        let _playing = playing;
        let mut reporter = Reporter::new(names, args.sprt, destination, args.json);
        let (mut so_far, mut reported) = (Standing::default(), Ok(()));
        let played = contest.play(|game, standing| {
            if reported.is_ok() {
                so_far.clone_from(standing);
                reported = reporter.game(game, standing).inspect_err(|_| stop.stop());
            }
        });
        let is_interrupted = stop.is_stopped() || played.is_err();
        let summed_up = match &played {
            Err(_) if so_far.games() == 0 => Ok(()),
            _ => reporter.finish(&so_far, is_interrupted),
        };
        played?;
        reported.and(summed_up).map(|()| Status::Success)
    })
}

fn entrant<P: MatchGame>(
    text: &str,
    parameters: &[(String, String)],
) -> anyhow::Result<Entrant<P>> {
    let entrant = Entrant::parse(text).with_context(|| format!("cannot start `{text}`"))?;
    let board = env::current_exe().unwrap_or_else(|_| "board".into());
    let entrant = entrant.with_library_host([board.as_os_str(), "serve-library".as_ref()]);
    Ok(parameters.iter().fold(entrant, |it, (name, value)| it.with_parameter(name, value)))
}

fn configured<P: MatchGame + Recordable>(it: Match<P>, args: &Args) -> anyhow::Result<Match<P>> {
    // Wrong rules are no fault of a file of openings.
    P::new_game(None, &args.rules)?;
    let openings = match (&args.openings, args.random_plies) {
        (Some(name), _) => openings(name, args)?,
        (None, plies) => plies.map(OpeningSet::random).unwrap_or_default(),
    };
    let it = it
        .with_rules(&args.rules)
        .with_openings(openings)
        .with_seed(args.seed)
        .with_jobs(args.jobs)
        .with_time_control(args.time.control());
    let it = args.time.grace.map(Duration::from_millis).into_iter().fold(it, Match::with_grace);
    let it = args.max_plies.into_iter().fold(it, Match::with_max_plies);
    let it = args.pairs.into_iter().fold(it, Match::with_pairs);
    Ok(args.sprt.into_iter().fold(it, Match::with_sprt))
}

fn openings<P: MatchGame + Recordable>(name: &Path, args: &Args) -> anyhow::Result<OpeningSet<P>> {
    if let Some(built_in) = name.to_str().and_then(OpeningSet::built_in) {
        return Ok(built_in);
    }
    let hint = "--openings takes ballots, 11-man, balanced, or a file";
    let read = OpeningSet::read(name, args.text.input(name).context(hint)?, &args.rules);
    read.with_context(|| files::cannot_read(name))
}
